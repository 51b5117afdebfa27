//! Any number of tiles, counted.

use std::iter;

use super::letters::{Letter, LetterSet};

/// A count is negative where more of a tile has been taken than there was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bag([i16; Letter::KINDS + 1]);

impl Bag {
    pub const EMPTY: Self = Self([0; Letter::KINDS + 1]);

    fn index(kind: Option<Letter>) -> usize {
        kind.map_or(Letter::KINDS, Letter::index)
    }

    /// Every kind of tile with its count, in alphabetical order, and last the blank as None.
    pub fn counts(self) -> impl Iterator<Item = (Option<Letter>, i16)> + Clone {
        LetterSet::first(Letter::KINDS)
            .letters()
            .map(Some)
            .chain([None])
            .zip(self.0)
    }

    pub fn count(&self, kind: Option<Letter>) -> usize {
        self.0[Self::index(kind)].max(0) as usize
    }

    pub fn add(&mut self, kind: Option<Letter>, count: i16) {
        self.0[Self::index(kind)] += count;
    }

    pub fn tiles(self) -> impl Iterator<Item = Option<Letter>> + Clone {
        self.counts()
            .flat_map(|(kind, count)| iter::repeat_n(kind, count.max(0) as usize))
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|&count| count.max(0) as usize).sum()
    }
}
