//! How often, and in how many groups, an entry of a list occurs, and whether that is enough.

use super::occurrences::{Count, Occurrence};

#[derive(Clone, Copy, Default)]
pub struct Frequency {
    pub count: u64,
    /// This is 0 if groups were not recorded.
    pub group_count: u64,
}

/// Merging adds the numbers of groups, so the two must have no group in common.
impl Count for Frequency {
    #[inline]
    fn add(&mut self, _: Occurrence) {
        self.count += 1;
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.group_count += other.group_count;
    }

    fn frequency(&self) -> Frequency {
        *self
    }
}

impl From<u64> for Frequency {
    fn from(count: u64) -> Self {
        Self {
            count,
            group_count: 0,
        }
    }
}

/// How often, and in how many groups, an entry must occur to be listed.
#[derive(Clone, Copy, PartialEq)]
pub struct Threshold {
    pub min_count: u64,
    pub min_groups: u64,
}

impl Threshold {
    /// Every entry meets this.
    pub const NONE: Self = Self {
        min_count: 1,
        min_groups: 1,
    };

    /// Whether an entry's groups must be recorded. Every entry is in at least one.
    pub fn needs_groups(self) -> bool {
        self.min_groups > 1
    }

    pub fn is_met_by(self, frequency: Frequency) -> bool {
        frequency.count >= self.min_count
            && (!self.needs_groups() || frequency.group_count >= self.min_groups)
    }
}
