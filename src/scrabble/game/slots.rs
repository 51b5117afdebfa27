//! A lane as a play meets it: what each square holds, allows and adds.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::quality::FixedState;

use crate::scrabble::tiles::{BOARD_SIZE, Letter, LetterSet, Premium, Rules, Score, Tile, Word};
use crate::scrabble::words::Dawg;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub tile: Option<Tile>,
    /// The letters that make a legal cross-word here.
    pub allowed: LetterSet,
    /// The value of the cross-word's other tiles, or -1 where there are none.
    cross_value: i16,
    /// Every play covers an anchor: an empty square beside a tile, or at first the centre.
    pub is_anchor: bool,
    /// None once a tile has used it.
    pub premium: Premium,
}

pub type Slots = [Slot; BOARD_SIZE];

impl Slot {
    /// With nothing beside it.
    pub fn new(tile: Option<Tile>, premium: Premium) -> Self {
        Self {
            tile,
            allowed: LetterSet::ALL,
            cross_value: -1,
            is_anchor: false,
            premium: if tile.is_some() {
                Premium::NONE
            } else {
                premium
            },
        }
    }

    pub fn cross_value(&self) -> Option<Score> {
        (self.cross_value >= 0).then_some(self.cross_value.into())
    }

    /// A hash of all that can change in the slot numbered `place`.
    pub fn key(&self, place: usize) -> u64 {
        let tile = self.tile.map_or(0, |tile| {
            2 + 2 * tile.letter.index() as u64 + u64::from(tile.is_blank)
        });
        let rest = (place as u64) << 32
            | u64::from(self.cross_value as u16) << 16
            | tile << 1
            | u64::from(self.is_anchor);
        FixedState::default().hash_one((self.allowed, rest))
    }

    /// This empty square, where the lane that it is `at` in `crossing` has a tile beside it.
    pub fn crossed_by(self, crossing: &Slots, at: usize, lexicon: &Dawg, rules: &Rules) -> Self {
        let run = run_through(crossing, at);
        let tiles = |range: Range<usize>| crossing[range].iter().filter_map(|slot| slot.tile);
        let (before, after) = (tiles(run.start..at), tiles(at + 1..run.end));

        let stem = lexicon.follow(lexicon.root, before.clone().map(|tile| tile.letter));
        let ending = after.clone().map(|tile| tile.letter).collect();
        let allowed = stem.map_or(LetterSet::EMPTY, |stem| {
            lexicon.letters_between(stem, ending)
        });
        let value: Score = before.chain(after).map(|tile| rules.tile_value(tile)).sum();
        Self {
            allowed,
            cross_value: value as i16,
            is_anchor: true,
            ..self
        }
    }
}

/// The square `at`, and the unbroken tiles on either side of it.
pub fn run_through(slots: &Slots, at: usize) -> Range<usize> {
    let is_empty = |slot: &Slot| slot.tile.is_none();
    let start = slots[..at]
        .iter()
        .rposition(is_empty)
        .map_or(0, |gap| gap + 1);
    start
        ..slots[at + 1..]
            .iter()
            .position(is_empty)
            .map_or(BOARD_SIZE, |gap| at + 1 + gap)
}

/// The word that `letter` would make on the empty square `at`.
pub fn word_through(slots: &Slots, at: usize, letter: Letter) -> Word {
    slots[run_through(slots, at)]
        .iter()
        .map(|slot| slot.tile.map_or(letter, |tile| tile.letter))
        .collect()
}
