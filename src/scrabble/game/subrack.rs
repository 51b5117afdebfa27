//! A subset of a rack's tiles, as a bit mask that is small enough to index a table.
//!
//! A rack of seven tiles has 128 subsets. So a search can work out a fact about each of them once,
//! such as the value of keeping it, and then look that fact up for every move.

use crate::scrabble::tiles::{Rack, Rules, Score};

/// Some of the tiles of a rack. It means nothing without that rack.
///
/// Bit `n` stands for the `n`th of [`Rack::tiles`]. A rack may have equal tiles, and then a subrack
/// always holds the last of them. So each choice of tiles has exactly one mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subrack(pub u16);

impl Subrack {
    pub const EMPTY: Self = Self(0);

    pub fn whole(rack: Rack) -> Self {
        Self((Self::table_size(rack) - 1) as u16)
    }

    /// The length of a table that any subrack of `rack` can index.
    pub fn table_size(rack: Rack) -> usize {
        1 << rack.len()
    }

    /// Yields each distinct subrack of `rack`, from the empty one to the whole.
    pub fn all(rack: Rack) -> impl Iterator<Item = Self> {
        let equals_next = equals_next(rack);
        // A mask that holds a tile but not the equal one after it would repeat another mask.
        (0..=Self::whole(rack).0)
            .filter(move |mask| mask & equals_next & !(mask >> 1) == 0)
            .map(Self)
    }

    /// For each subrack of `rack`, the subrack of all its other tiles.
    pub fn complements(rack: Rack) -> Vec<Self> {
        let equals_next = equals_next(rack);
        let whole = Self::whole(rack).0;
        let complement = |mask: u16| {
            // Of equal tiles, the other bits stand for the first, and must move up to the last.
            let mut others = whole ^ mask;
            while let misplaced @ 1.. = others & equals_next & !(others >> 1) {
                others += misplaced;
            }
            Self(others)
        };
        (0..=whole).map(complement).collect()
    }

    /// For each subrack of `rack`, the points of its tiles.
    pub fn values(rack: Rack, rules: &Rules) -> Vec<Score> {
        let mut values = Vec::with_capacity(Self::table_size(rack));
        values.push(0);
        for tile in rack.tiles() {
            // The table doubles, and its new half is the subracks that hold this tile.
            let of_tile = rules.rack_value(tile.into());
            for without_tile in 0..values.len() {
                values.push(values[without_tile] + of_tile);
            }
        }
        values
    }

    /// The subrack of `rack` that holds `tiles`.
    pub fn from_tiles(tiles: Rack, rack: Rack) -> Self {
        let mut to_skip = rack.without(tiles);
        let mut mask = 0;
        for (bit, tile) in rack.tiles().enumerate() {
            if to_skip.count(tile) > 0 {
                to_skip = to_skip.without(tile.into());
            } else {
                mask |= 1 << bit;
            }
        }
        Self(mask)
    }

    /// The tiles of `rack` that this subrack holds.
    pub fn tiles(self, rack: Rack) -> Rack {
        rack.tiles()
            .enumerate()
            .filter(|(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, tile)| tile)
            .sum()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Removes the first tile that is also in `candidates`, if there is one.
    pub(super) fn without_first_of(self, candidates: Self) -> Self {
        let shared = self.0 & candidates.0;
        let lowest_bit = shared & shared.wrapping_neg();
        Self(self.0 ^ lowest_bit)
    }
}

/// A bit for each tile of `rack` that is the same as the one after it.
fn equals_next(rack: Rack) -> u16 {
    let pairs = rack.tiles().zip(rack.tiles().skip(1)).enumerate();
    pairs.fold(0, |mask, (bit, (tile, next))| {
        mask | u16::from(tile == next) << bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::testing::{english, rack};
    use crate::testing::for_all;

    #[test]
    fn the_tables_agree_with_the_tiles_of_each_subrack() {
        let rules = english();
        for_all(50, r"[abz]{1,7}\?{0,2}", |tiles| {
            let rack = rack(&tiles);
            let complements = Subrack::complements(rack);
            let values = Subrack::values(rack, &rules);
            for subrack in Subrack::all(rack) {
                let tiles = subrack.tiles(rack);
                let others = Subrack::from_tiles(rack.without(tiles), rack);
                assert_eq!(complements[subrack.index()], others);
                assert_eq!(values[subrack.index()], rules.rack_value(tiles));
            }
        });
    }
}
