//! A rule set: the tiles, their values, the board's premium squares and the limits on passing.
//!
//! The rules of every game and language are values of one type, [`Rules`], read from a rule file.

use serde::Deserialize;

use super::alphabet::Alphabet;
use super::letters::Letter;
use super::rack::{Rack, STANDARD_RACK_SIZE, Tile};
use super::tile_counts::TileCounts;

/// A number of points.
pub type Score = i32;

/// The number of squares along each side of the board.
pub const BOARD_SIZE: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// The English name of the language, in lower case.
    pub language: String,
    pub alphabet: Alphabet,
    /// The letter map, which gives the points for each letter by its index.
    pub values: [u8; Letter::MAX_KINDS],
    /// The tile distribution: all the tiles that a game starts with.
    pub distribution: TileCounts,
    /// The extra points for a bingo, which is a play of seven tiles or more.
    pub bonus: Score,
    /// The premium squares. A rule set that is only for racks has none.
    pub layout: Option<Layout>,
    pub limits: Limits,
    pub going_out: GoingOut,
}

/// What the tiles left on the other rack do to the scores, when a player has placed their last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GoingOut {
    /// That player gains twice their value, as at a tournament.
    #[default]
    Double,
    /// That player gains their value, and the other loses it.
    Transfer,
}

/// The limits on scoreless turns, which are exchanges and passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The fewest tiles that the bag must hold for an exchange to be allowed.
    pub tiles_for_exchange: usize,
    /// The number of scoreless turns in a row that ends the game.
    pub scoreless_turns: u32,
    /// Whether an exchange starts that count again, as a play does.
    pub only_passes_count: bool,
    /// Whether no number of such turns ends a game in which nobody has scored yet.
    pub goes_on_at_zero: bool,
}

impl Limits {
    pub const STANDARD: Self = Self {
        tiles_for_exchange: STANDARD_RACK_SIZE,
        scoreless_turns: 6,
        only_passes_count: false,
        goes_on_at_zero: false,
    };

    /// The largest number that a file may give for either limit.
    pub const MAX_VALUE: u16 = 9999;

    /// The count of scoreless turns after an exchange, if it was `count` before.
    pub fn count_after_exchange(self, count: u32) -> u32 {
        if self.only_passes_count {
            0
        } else {
            count.saturating_add(1)
        }
    }

    /// The most tiles that may be exchanged while the bag holds `bag_size`. The new tiles are drawn
    /// before the old ones go back, so it is never more than the bag holds.
    pub fn largest_exchange(self, bag_size: usize) -> usize {
        if bag_size >= self.tiles_for_exchange {
            bag_size
        } else {
            0
        }
    }
}

/// The premium of each square of the board, by row and then by column.
pub type Layout = [[Premium; BOARD_SIZE]; BOARD_SIZE];

/// What a square multiplies by, when a tile is newly placed on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Premium {
    /// The factor for that tile's value.
    pub letter: u8,
    /// The factor for each word that the tile is part of.
    pub word: u8,
}

impl Premium {
    pub const NONE: Self = Self { letter: 1, word: 1 };
}

impl Rules {
    pub fn is_english(&self) -> bool {
        self.language == "english"
    }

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

    pub fn total_value(&self, letters: impl Iterator<Item = Letter>) -> Score {
        letters.map(|letter| self.value(letter)).sum()
    }

    pub fn rack_value(&self, rack: Rack) -> Score {
        self.total_value(rack.letters.letters())
    }

    /// The bingo bonus that a play of this many tiles earns, which may be 0.
    pub fn bonus(&self, tiles_played: usize) -> Score {
        if tiles_played >= STANDARD_RACK_SIZE {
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
