//! Tiles, on the board and on a rack, and the rack itself.

use std::iter::{self, Sum};
use std::ops::Add;

use super::letters::{Letter, LetterCounts};

/// The number of tiles that a player holds, unless the user asks for another.
pub const STANDARD_RACK_SIZE: usize = 7;

/// The largest number of blanks that a rack, a board or a set of tiles may have.
pub const MAX_BLANKS: usize = 2;

/// A tile on the board. If it is a blank, its player has chosen the letter that it stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub letter: Letter,
    pub is_blank: bool,
}

impl Tile {
    /// What this tile was before it was played.
    pub fn on_rack(self) -> RackTile {
        if self.is_blank {
            RackTile::Blank
        } else {
            RackTile::Letter(self.letter)
        }
    }
}

/// A tile on a rack or in the bag, where a blank does not stand for any letter yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RackTile {
    Letter(Letter),
    Blank,
}

impl From<Letter> for RackTile {
    fn from(letter: Letter) -> Self {
        Self::Letter(letter)
    }
}

/// Up to 15 tiles in no order: a player's rack, or any part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rack {
    pub letters: LetterCounts,
    pub blanks: usize,
}

impl Rack {
    /// Yields the letters in alphabetical order, and then the blanks.
    pub fn tiles(self) -> impl Iterator<Item = RackTile> + Clone {
        let letters = self.letters.letters().map(RackTile::Letter);
        letters.chain(iter::repeat_n(RackTile::Blank, self.blanks))
    }

    pub fn len(self) -> usize {
        self.letters.len() + self.blanks
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn count(self, tile: RackTile) -> usize {
        match tile {
            RackTile::Letter(letter) => self.letters.count(letter),
            RackTile::Blank => self.blanks,
        }
    }

    /// Whether this rack has every tile of `other`, as many times as `other` has it.
    pub fn contains(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    /// The smallest rack that contains both this one and `other`.
    pub fn union(self, other: Self) -> Self {
        self + other.without(self)
    }

    /// Removes the tiles of `other`. A tile that is not there is ignored, so a caller that must
    /// refuse it asks [`Rack::contains`] first.
    pub fn without(self, other: Self) -> Self {
        Self {
            letters: self.letters.without(other.letters),
            blanks: self.blanks.saturating_sub(other.blanks),
        }
    }
}

impl From<RackTile> for Rack {
    fn from(tile: RackTile) -> Self {
        match tile {
            RackTile::Letter(letter) => Self {
                letters: letter.into(),
                blanks: 0,
            },
            RackTile::Blank => Self {
                letters: LetterCounts::default(),
                blanks: 1,
            },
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

impl Sum<RackTile> for Rack {
    fn sum<I: Iterator<Item = RackTile>>(tiles: I) -> Self {
        tiles.fold(Self::default(), |rack, tile| rack + tile.into())
    }
}

#[cfg(test)]
mod tests {
    use crate::scrabble::testing::rack;

    #[test]
    fn taking_tiles_that_a_rack_lacks_takes_no_others() {
        assert_eq!(rack("BBC").without(rack("AB?")), rack("BC"));
        assert_eq!(rack("AAB?").without(rack("AAA??")), rack("B"));
    }

    #[test]
    fn a_rack_contains_tiles_only_as_often_as_it_has_them() {
        assert!(rack("AAB?").contains(rack("AA?")));
        for too_many in ["AAA", "C", "??"] {
            assert!(!rack("AAB?").contains(rack(too_many)), "{too_many}");
        }
    }
}
