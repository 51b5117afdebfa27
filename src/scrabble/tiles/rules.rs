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
    pub limits: Limits,
}

/// The limits on turns that lay no tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The fewest tiles that the bag must hold for an exchange.
    pub tiles_for_exchange: usize,
    /// So many such turns in a row end the game.
    pub scoreless_turns: u32,
}

impl Limits {
    pub const USUAL: Self = Self {
        tiles_for_exchange: USUAL_SIZE,
        scoreless_turns: 6,
    };

    /// The most that a file may give for either.
    pub const HIGHEST: u16 = 9999;

    /// The most tiles that may be exchanged while the bag holds `in_bag`.
    pub fn largest_exchange(self, in_bag: usize) -> usize {
        if in_bag >= self.tiles_for_exchange {
            in_bag
        } else {
            0
        }
    }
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
        if tile.is_blank {
            0
        } else {
            self.value(tile.letter)
        }
    }

    pub fn total(&self, letters: impl Iterator<Item = Letter>) -> Score {
        letters.map(|letter| self.value(letter)).sum()
    }

    pub fn rack_value(&self, rack: Rack) -> Score {
        self.total(rack.letters.letters())
    }

    pub fn bonus(&self, tiles_played: usize) -> Score {
        if tiles_played >= USUAL_SIZE {
            self.bonus
        } else {
            0
        }
    }

    pub fn premium(&self, row: usize, column: usize) -> Premium {
        self.layout
            .as_ref()
            .map_or(Premium::NONE, |layout| layout[row][column])
    }
}
