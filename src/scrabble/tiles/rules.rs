//! Rule sets, as data.

use super::alphabet::Alphabet;
use super::bag::Bag;
use super::letters::Letter;
use super::rack::{Rack, Tile, USUAL_SIZE};

pub type Score = i32;

/// The squares along a side of the board.
pub const SIZE: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// In English and in lower case.
    pub language: String,
    pub alphabet: Alphabet,
    /// The letter map.
    pub values: [u8; Letter::KINDS],
    /// All the tiles of a game.
    pub bag: Bag,
    /// For playing seven tiles or more.
    pub bonus: Score,
    pub layout: Option<Layout>,
}

pub type Layout = [[Premium; SIZE]; SIZE];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Premium {
    pub letter: u8,
    pub word: u8,
}

impl Premium {
    pub const NONE: Self = Self { letter: 1, word: 1 };
}

impl Rules {
    pub fn value(&self, letter: Letter) -> Score {
        self.values[letter.index()].into()
    }

    pub fn tile_value(&self, tile: Tile) -> Score {
        if tile.is_blank { 0 } else { self.value(tile.letter) }
    }

    pub fn total(&self, letters: impl Iterator<Item = Letter>) -> Score {
        letters.map(|letter| self.value(letter)).sum()
    }

    pub fn rack_value(&self, rack: Rack) -> Score {
        self.total(rack.letters.letters())
    }

    pub fn bonus(&self, tiles_played: usize) -> Score {
        if tiles_played >= USUAL_SIZE { self.bonus } else { 0 }
    }

    pub fn premium(&self, row: usize, column: usize) -> Premium {
        self.layout.as_ref().map_or(Premium::NONE, |layout| layout[row][column])
    }
}
