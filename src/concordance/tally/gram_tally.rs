//! What a table of n-grams keeps for each: a count, and perhaps the groups that it occurs in.

use super::frequency::Frequency;
use crate::concordance::corpus::groups::Group;

pub trait GramTally: Copy + Default + Send + Sync + Into<Frequency> {
    /// The tally of one occurrence in `group`.
    fn once(group: Group) -> Self;

    /// This is 0 only for the default.
    fn count(self) -> u64;

    /// Groups are tallied in *blocks*, and an n-gram has a tally for each block that it occurs in.
    fn block(self) -> u32;

    /// Adds `other`, which is of the same block unless `self` is the default.
    fn plus(self, other: Self) -> Self;
}

impl GramTally for u64 {
    fn once(_: Group) -> Self {
        1
    }

    fn count(self) -> u64 {
        self
    }

    fn block(self) -> u32 {
        0
    }

    fn plus(self, other: Self) -> Self {
        self + other
    }
}

/// The occurrences in a block of 64 groups. Unlike a set of any groups, this fits in a slot.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct GroupTally {
    block: u32,
    /// A bit for each group of the block.
    groups: u64,
    count: u64,
}

impl GramTally for GroupTally {
    fn once(Group(number): Group) -> Self {
        let block_size = u64::BITS as usize;
        Self {
            block: (number / block_size) as u32,
            groups: 1 << (number % block_size),
            count: 1,
        }
    }

    fn count(self) -> u64 {
        self.count
    }

    fn block(self) -> u32 {
        self.block
    }

    fn plus(self, other: Self) -> Self {
        Self {
            block: other.block,
            groups: self.groups | other.groups,
            count: self.count + other.count,
        }
    }
}

impl From<GroupTally> for Frequency {
    fn from(tally: GroupTally) -> Self {
        Self {
            count: tally.count,
            group_count: tally.groups.count_ones().into(),
        }
    }
}
