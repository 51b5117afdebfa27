//! A lane as a play meets it: what each square holds, allows and adds.

use super::grid::{Board, Direction, Lane, SIZE, Square, Tile};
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
    let lanes = Lane::all().map(|lane| {
        let tiles = board.tiles(lane);
        let slots: Slots = std::array::from_fn(|at| {
            let square = lane.square(at);
            let (allowed, cross_value) = cross_word(board, lane, at, lexicon, rules);
            let is_anchor = if is_opening {
                square == Square::CENTRE && lane.direction == Direction::Across
            } else {
                let beside = &tiles[at.saturating_sub(1)..(at + 2).min(SIZE)];
                tiles[at].is_none() && (cross_value.is_some() || beside.iter().any(Option::is_some))
            };
            let premium = rules.premium(square.row, square.column);
            Slot { tile: tiles[at], allowed, cross_value, is_anchor, premium }
        });
        (lane, slots)
    });
    lanes.filter(|(_, slots)| slots.iter().any(|slot| slot.is_anchor)).collect()
}

fn cross_word(
    board: &Board,
    lane: Lane,
    at: usize,
    lexicon: &Lexicon,
    rules: &Rules,
) -> (LetterSet, Option<Score>) {
    let (crossing, here) = (lane.crossing(at), lane.number);
    let tile = move |at| board[crossing.square(at)];
    let start = here - (0..here).rev().map_while(tile).count();
    let (before, after) = ((start..here).map_while(tile), (here + 1..SIZE).map_while(tile));
    if tile(here).is_some() || before.clone().chain(after.clone()).next().is_none() {
        return (LetterSet::ALL, None);
    }

    let stem = lexicon.follow(lexicon.root(), before.clone().map(|tile| tile.letter));
    let allowed = stem.map_or(LetterSet::EMPTY, |stem| {
        let completes = |&letter: &_| {
            let rest = [letter].into_iter().chain(after.clone().map(|tile| tile.letter));
            lexicon.follow(stem, rest).is_some_and(|end| lexicon.word(end).is_some())
        };
        stem.next.letters().filter(completes).collect()
    });
    (allowed, Some(before.chain(after).map(|tile| tile.value(rules)).sum()))
}
