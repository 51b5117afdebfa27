//! Part of a rack, as a small number that can index a table.

use crate::scrabble::tiles::Rack;

/// Some tiles of a rack, a bit each in the order of [`Rack::tiles`]. Of equal tiles, the first is
/// always spent first, so the same tiles are always the same hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand(pub u16);

impl Hand {
    /// Each distinct choice of tiles from `rack`, from none to all.
    pub fn all(rack: Rack) -> impl Iterator<Item = Self> {
        let pairs = rack.tiles().zip(rack.tiles().skip(1)).enumerate();
        let twins: u16 = pairs
            .map(|(at, (tile, next))| u16::from(tile == next) << at)
            .sum();
        (0..1 << rack.len())
            .filter(move |hand| hand & twins & !(hand >> 1) == 0)
            .map(Self)
    }

    /// The hand of `rack` that has the tiles `kept`.
    pub fn keeping(kept: Rack, rack: Rack) -> Self {
        let mut spent = rack.without(kept);
        let bits = rack.tiles().enumerate().map(|(at, kind)| {
            if spent.count(kind) == 0 {
                return 1 << at;
            }
            spent = spent.without(kind.into());
            0
        });
        Self(bits.sum())
    }

    pub fn of(self, rack: Rack) -> Rack {
        rack.tiles()
            .enumerate()
            .filter(|(at, _)| self.0 >> at & 1 == 1)
            .map(|(_, kind)| kind)
            .sum()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Without the first of `tiles` that it has.
    pub(super) fn spend(self, tiles: u16) -> Self {
        let tiles = self.0 & tiles;
        Self(self.0 ^ (tiles & tiles.wrapping_neg()))
    }
}
