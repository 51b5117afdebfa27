//! A lane as a play meets it: what each square holds, allows and adds.

use super::grid::{Board, Direction, Lane, Row, SIZE, Square, Tile};
use super::lexicon::Lexicon;
use crate::scrabble::letters::LetterSet;
use crate::scrabble::rules::{Premium, Rules, Score};

#[derive(Clone, Copy)]
pub struct Slot {
    pub tile: Option<Tile>,
    /// The letters that make a legal cross-word here.
    pub allowed: LetterSet,
    /// The value of the cross-word's other tiles, where there are any.
    pub cross_value: Option<Score>,
    /// Every play covers an anchor: an empty square beside a tile, or at first the centre.
    pub is_anchor: bool,
    pub premium: Premium,
}

pub type Slots = [Slot; SIZE];

/// The slots of each lane that has an anchor.
pub fn survey(board: &Board, lexicon: &Lexicon, rules: &Rules) -> Vec<(Lane, Slots)> {
    let is_opening = board.is_empty();
    let mut lanes = Vec::with_capacity(2 * SIZE);
    for lane in Lane::all() {
        let tiles = board.tiles(lane);
        let slots: Slots = std::array::from_fn(|at| {
            let square = lane.square(at);
            let premium = rules.premium(square.row, square.column);
            let (tile, allowed) = (tiles[at], LetterSet::ALL);
            let mut slot = Slot { tile, allowed, cross_value: None, is_anchor: false, premium };
            if is_opening {
                slot.is_anchor = square == Square::CENTRE && lane.direction == Direction::Across;
            } else if tile.is_none() {
                let crossing = lane.crossing(at);
                if has_neighbour(board, crossing, lane.number) {
                    let (allowed, value) =
                        cross_word(&board.tiles(crossing), lane.number, lexicon, rules);
                    (slot.allowed, slot.cross_value) = (allowed, Some(value));
                }
                slot.is_anchor = slot.cross_value.is_some() || has_neighbour(board, lane, at);
            }
            slot
        });
        if slots.iter().any(|slot| slot.is_anchor) {
            lanes.push((lane, slots));
        }
    }
    lanes
}

fn has_neighbour(board: &Board, lane: Lane, at: usize) -> bool {
    let has_tile = |at| at < SIZE && board[lane.square(at)].is_some();
    has_tile(at.wrapping_sub(1)) | has_tile(at + 1)
}

/// The letters that make a word on the empty square `at`, and the value of its other tiles.
fn cross_word(tiles: &Row, at: usize, lexicon: &Lexicon, rules: &Rules) -> (LetterSet, Score) {
    let start = tiles[..at].iter().rposition(Option::is_none).map_or(0, |gap| gap + 1);
    let before = tiles[start..at].iter().flatten().copied();
    let after = tiles[at + 1..].iter().map_while(|&tile| tile);

    let stem = lexicon.follow(lexicon.root, before.clone().map(|tile| tile.letter));
    let allowed = stem.map_or(LetterSet::EMPTY, |stem| {
        let completes = |&letter: &_| {
            let rest = [letter].into_iter().chain(after.clone().map(|tile| tile.letter));
            lexicon.follow(stem, rest).is_some_and(|end| end.is_word)
        };
        stem.next.letters().filter(completes).collect()
    });
    (allowed, before.chain(after).map(|tile| tile.value(rules)).sum())
}
