//! A tile, and a player's tiles.

use std::iter::{self, Sum};
use std::ops::{Add, Sub};

use super::letters::{Letter, LetterCounts};

pub const USUAL_SIZE: usize = 7;
pub const MOST_BLANKS: usize = 2;

/// A tile as it is played: a blank has been given its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub letter: Letter,
    pub is_blank: bool,
}

impl Tile {
    /// What it was on the rack.
    pub fn kind(self) -> Option<Letter> {
        Some(self.letter).filter(|_| !self.is_blank)
    }
}

/// Up to 15 tiles in no order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rack {
    pub letters: LetterCounts,
    pub blanks: usize,
}

impl Rack {
    /// In alphabetical order, and then None for each blank.
    pub fn tiles(self) -> impl Iterator<Item = Option<Letter>> + Clone {
        self.letters
            .letters()
            .map(Some)
            .chain(iter::repeat_n(None, self.blanks))
    }

    pub fn len(self) -> usize {
        self.tiles().count()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn count(self, kind: Option<Letter>) -> usize {
        kind.map_or(self.blanks, |letter| self.letters.count(letter))
    }

    pub fn contains(self, other: Self) -> bool {
        other
            .tiles()
            .all(|kind| other.count(kind) <= self.count(kind))
    }
}

impl From<Option<Letter>> for Rack {
    fn from(kind: Option<Letter>) -> Self {
        Self {
            letters: kind.map(Into::into).unwrap_or_default(),
            blanks: kind.is_none().into(),
        }
    }
}

impl Add for Rack {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            letters: self.letters + other.letters,
            blanks: self.blanks + other.blanks,
        }
    }
}

/// Takes away tiles that are there.
impl Sub for Rack {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            letters: self.letters - other.letters,
            blanks: self.blanks - other.blanks,
        }
    }
}

impl Sum<Option<Letter>> for Rack {
    fn sum<I: Iterator<Item = Option<Letter>>>(kinds: I) -> Self {
        kinds.fold(Self::default(), |rack, kind| rack + kind.into())
    }
}
