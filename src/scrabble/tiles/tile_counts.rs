//! Counts of tiles, for collections that are larger than a rack: a whole set, or the unseen tiles.

use std::iter;

use super::letters::{Letter, LetterSet};
use super::rack::{Rack, RackTile};

/// How many there are of each tile.
///
/// A count may go below zero. That is how a position with more of a tile than the set has is
/// found, by [`TileCounts::overdrawn`]. Every other method treats such a count as zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileCounts([i16; Letter::MAX_KINDS + 1]);

impl TileCounts {
    pub const EMPTY: Self = Self([0; Letter::MAX_KINDS + 1]);

    fn index(tile: RackTile) -> usize {
        match tile {
            RackTile::Letter(letter) => letter.index(),
            RackTile::Blank => Letter::MAX_KINDS,
        }
    }

    /// Every kind of tile, in alphabetical order and with the blank last.
    fn kinds() -> impl Iterator<Item = RackTile> + Clone {
        let letters = LetterSet::ALL.letters().map(RackTile::Letter);
        letters.chain([RackTile::Blank])
    }

    pub fn count(&self, tile: RackTile) -> usize {
        self.0[Self::index(tile)].max(0) as usize
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|&count| count.max(0) as usize).sum()
    }

    /// Whether there are as many of each tile as `rack` has.
    pub fn contains(&self, rack: Rack) -> bool {
        rack.tiles()
            .all(|tile| rack.count(tile) <= self.count(tile))
    }

    pub fn add(&mut self, tile: RackTile, count: i16) {
        self.0[Self::index(tile)] += count;
    }

    pub fn remove_one(&mut self, tile: RackTile) {
        self.add(tile, -1);
    }

    /// Yields each tile as often as it is counted, in alphabetical order and with the blanks last.
    pub fn tiles(self) -> impl Iterator<Item = RackTile> + Clone {
        Self::kinds().flat_map(move |tile| iter::repeat_n(tile, self.count(tile)))
    }

    /// The first kind of tile that has been removed more often than it was added.
    pub fn overdrawn(&self) -> Option<RackTile> {
        Self::kinds().find(|&tile| self.0[Self::index(tile)] < 0)
    }
}
