//! Matches the numbers in a graph's nodes with the letters of our alphabet.

use anyhow::{Error, anyhow};

use crate::input::excerpt;
use crate::scrabble::tiles::{Alphabet, Letter};

pub enum TileCode {
    /// 1 is the first letter of an alphabet that the file does not name, 2 the second, and so on.
    ByPosition,
    /// Each number is an index into these spellings.
    Spelt(Vec<String>),
}

impl TileCode {
    /// The letter for each number, where `alphabet` has one.
    pub fn letters(&self, alphabet: &Alphabet) -> Vec<Option<Letter>> {
        match self {
            Self::ByPosition => {
                let letters = alphabet.all().letters().map(Some);
                std::iter::once(None).chain(letters).collect()
            }
            Self::Spelt(spellings) => {
                let letter = |spelling: &String| alphabet.letter_spelt(spelling);
                spellings.iter().map(letter).collect()
            }
        }
    }

    /// The error for a number that stands for no letter of `alphabet`.
    pub fn unknown_tile(&self, tile: u8, alphabet: &Alphabet) -> Error {
        let spelling = match self {
            Self::ByPosition => None,
            Self::Spelt(spellings) => spellings.get(usize::from(tile)),
        };
        let found = spelling.map_or_else(|| format!("number {tile}"), |it| excerpt(it));
        let count = alphabet.all().letters().count();
        let letters = alphabet.describe();
        anyhow!(
            "found the tile {found}, expected one of the rule set's {count} ({letters}); \
             name the file's language with --rules"
        )
    }
}
