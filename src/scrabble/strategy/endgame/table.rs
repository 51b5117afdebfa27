//! The transposition table, which remembers what the search has found of each position.
//!
//! Different orders of moves often reach the same position, and each step of deepening meets the
//! positions of the last. All the threads of a search share one table, without locks.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::quality::FixedState;

use crate::scrabble::tiles::Score;

/// The greatest number of turns that a search may look ahead. It fits an entry's six bits.
pub const MAX_DEPTH: u8 = 61;

/// A short hash of a move, by which the search knows it again here or in a similar position. Tags
/// only decide the order in which moves are tried, so a collision costs nothing but time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveTag(NonZeroU32);

impl MoveTag {
    const BITS: u32 = 24;

    /// The tag of a play is odd, so this is the tag of no play.
    pub const PASS: Self = Self(NonZeroU32::new(2).unwrap());

    pub fn of_play(identity: impl Hash) -> Self {
        let hash = FixedState::default().hash_one(identity);
        Self(NonZeroU32::MIN | (hash >> (u64::BITS - Self::BITS)) as u32)
    }

    pub fn bits(self) -> u32 {
        self.0.get()
    }
}

/// How a stored value relates to the true one. A search that is cut off learns only a bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// The position is worth at least the value.
    Lower,
    /// The position is worth at most the value.
    Upper,
    Exact,
}

/// How far a value can be trusted. A greater depth is more trustworthy.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Depth {
    /// The search looked this many turns ahead, and estimated the rest.
    Turns(u8),
    /// The value rests on no estimate.
    Proved,
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableEntry {
    pub value: Score,
    pub bound: Bound,
    pub depth: Depth,
    /// The move to try first next time, if one stood out.
    pub best_move: Option<MoveTag>,
}

/// An entry is packed into 64 bits. From the top there are 32 for the value, 2 for the bound, 6 for
/// the depth and 24 for the move.
impl TableEntry {
    const VALUE_SHIFT: u32 = 32;
    const BOUND_SHIFT: u32 = 30;
    const DEPTH_SHIFT: u32 = MoveTag::BITS;
    const PROVED_DEPTH: u8 = 0b11_1111;

    fn pack(self) -> u64 {
        let depth = match self.depth {
            Depth::Turns(turns) => turns,
            Depth::Proved => Self::PROVED_DEPTH,
        };
        u64::from(self.value as u32) << Self::VALUE_SHIFT
            | (self.bound as u64) << Self::BOUND_SHIFT
            | u64::from(depth) << Self::DEPTH_SHIFT
            | u64::from(self.best_move.map_or(0, MoveTag::bits))
    }

    fn unpack(bits: u64) -> Self {
        let tag = bits as u32 & ((1 << MoveTag::BITS) - 1);
        Self {
            value: (bits >> Self::VALUE_SHIFT) as Score,
            bound: match bits >> Self::BOUND_SHIFT & 0b11 {
                0 => Bound::Lower,
                1 => Bound::Upper,
                _ => Bound::Exact,
            },
            depth: match (bits >> Self::DEPTH_SHIFT) as u8 & 0b11_1111 {
                Self::PROVED_DEPTH => Depth::Proved,
                turns => Depth::Turns(turns),
            },
            best_move: NonZeroU32::new(tag).map(MoveTag),
        }
    }
}

/// The place of one entry. This is Hyatt and Mann's lockless hashing: if two threads write at once
/// and the halves end up from different entries, together they match no key.
#[derive(Default)]
struct Cell {
    packed: AtomicU64,
    packed_xor_key: AtomicU64,
}

/// A hash table of a fixed size, in which a new entry always replaces the one in its place.
pub struct TranspositionTable {
    /// Their number is a power of two.
    cells: Vec<Cell>,
}

impl TranspositionTable {
    /// Makes a table for 2 to the power `bits` entries, of 16 bytes each.
    pub fn new(bits: usize) -> Self {
        let cells = (0..1 << bits).map(|_| Cell::default()).collect();
        Self { cells }
    }

    fn cell(&self, key: u64) -> &Cell {
        &self.cells[key as usize & (self.cells.len() - 1)]
    }

    pub fn get(&self, key: u64) -> Option<TableEntry> {
        let cell = self.cell(key);
        let packed = cell.packed.load(Relaxed);
        let stored_key = cell.packed_xor_key.load(Relaxed) ^ packed;
        (stored_key == key).then(|| TableEntry::unpack(packed))
    }

    pub fn put(&self, key: u64, entry: TableEntry) {
        let cell = self.cell(key);
        let packed = entry.pack();
        cell.packed.store(packed, Relaxed);
        cell.packed_xor_key.store(packed ^ key, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_own_key() {
        let table = TranspositionTable::new(4);
        for (value, bound, depth, best_move) in iproduct!(
            [-7, 9],
            [Bound::Lower, Bound::Upper, Bound::Exact],
            [Depth::Turns(0), Depth::Turns(MAX_DEPTH), Depth::Proved],
            [None, Some(MoveTag::PASS), Some(MoveTag::of_play("any"))]
        ) {
            let entry = TableEntry {
                value,
                bound,
                depth,
                best_move,
            };
            table.put(0x105, entry);
            assert_eq!(table.get(0x105), Some(entry));
            assert_eq!(table.get(0x205), None);
        }
    }
}
