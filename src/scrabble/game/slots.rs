//! What the move generator needs to know of each square: its cross-check set, its cross-score and
//! whether it is an anchor.
//!
//! A tile that is placed in one lane may also join tiles in the lane that crosses it, and so form a
//! *cross-word*. That depends on the direction of the play, so every square has two [`Slot`]s, one
//! in its row and one in its column.

use std::ops::Range;

use crate::scrabble::tiles::{BOARD_SIZE, Letter, LetterSet, Premium, Rules, Score, Tile, Word};
use crate::scrabble::words::Dawg;

/// One square, as a play along one lane meets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub tile: Option<Tile>,
    /// The letters that may be placed here: those that make a legal cross-word, or all of them if
    /// there is no cross-word.
    pub cross_checks: LetterSet,
    /// These two hold [`Slot::cross_score`]. As an `Option` they would make a slot half as large
    /// again.
    has_cross_word: bool,
    cross_score: i16,
    /// An anchor is an empty square beside a tile, or the centre of an empty board. Every play
    /// covers one.
    pub is_anchor: bool,
    /// A premium counts only for a new tile, so an occupied square has [`Premium::NONE`].
    pub premium: Premium,
}

/// The slots of one lane, by their offsets.
pub type Slots = [Slot; BOARD_SIZE];

impl Slot {
    /// An empty slot with no premium and no tile beside it.
    pub const EMPTY: Self = Self {
        tile: None,
        cross_checks: LetterSet::ALL,
        has_cross_word: false,
        cross_score: 0,
        is_anchor: false,
        premium: Premium::NONE,
    };

    pub fn of_tile(tile: Tile) -> Self {
        Self {
            tile: Some(tile),
            ..Self::EMPTY
        }
    }

    /// The points of the cross-word's other tiles, if a tile placed here would form a cross-word.
    pub fn cross_score(&self) -> Option<Score> {
        self.has_cross_word.then_some(self.cross_score.into())
    }

    /// This empty slot, with its cross-checks and cross-score worked out. Its square is at `offset`
    /// in the `crossing` lane, and has a tile beside it there.
    pub fn with_cross_word(
        self,
        crossing: &Slots,
        offset: usize,
        dawg: &Dawg,
        rules: &Rules,
    ) -> Self {
        let run = run_through(crossing, offset);
        let tiles = |range: Range<usize>| crossing[range].iter().filter_map(|slot| slot.tile);
        let before = tiles(run.start..offset);
        let after = tiles(offset + 1..run.end);

        let prefix = before.clone().map(|tile| tile.letter).collect();
        let suffix = after.clone().map(|tile| tile.letter).collect();
        let cross_checks = dawg.letters_between(prefix, suffix);
        let cross_score: Score = before.chain(after).map(|tile| rules.tile_value(tile)).sum();
        Self {
            cross_checks,
            has_cross_word: true,
            cross_score: cross_score as i16,
            is_anchor: true,
            ..self
        }
    }
}

/// The offsets of the square at `offset` and of the unbroken tiles on either side of it.
pub fn run_through(slots: &Slots, offset: usize) -> Range<usize> {
    let is_empty = |slot: &Slot| slot.tile.is_none();
    let gap_before = slots[..offset].iter().rposition(is_empty);
    let gap_after = slots[offset + 1..].iter().position(is_empty);
    let start = gap_before.map_or(0, |gap| gap + 1);
    let end = gap_after.map_or(BOARD_SIZE, |gap| offset + 1 + gap);
    start..end
}

/// The offsets just before and just after `run`, as far as they are on the board.
pub fn ends_of(run: Range<usize>) -> impl Iterator<Item = usize> {
    [run.start.wrapping_sub(1), run.end]
        .into_iter()
        .filter(|&offset| offset < BOARD_SIZE)
}

/// The word that `letter` would form if it were placed on the empty square at `offset`.
pub fn word_through(slots: &Slots, offset: usize, letter: Letter) -> Word {
    slots[run_through(slots, offset)]
        .iter()
        .map(|slot| slot.tile.map_or(letter, |tile| tile.letter))
        .collect()
}
