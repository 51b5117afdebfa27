//! The set of the groups in which a word or phrase occurs.

use crate::concordance::corpus::groups::Group;

/// The groups that a set holds without allocating.
const INLINE_GROUPS: usize = u64::BITS as usize;

/// The groups of a table may come in any order, and each any number of times. The memory of this
/// set grows only with the distinct ones.
#[derive(Default)]
pub struct GroupSet {
    /// A bit for each of the first 64 groups, which are all that most corpora have.
    first: u64,
    /// This is boxed to keep a set small, as every word of a corpus may have one.
    later: Option<Box<LaterGroups>>,
}

/// Groups in no order, with a few repeats.
#[derive(Default)]
struct LaterGroups(Vec<Group>);

impl GroupSet {
    #[inline]
    pub fn insert(&mut self, group: Group) {
        if group.0 < INLINE_GROUPS {
            self.first |= 1 << group.0;
        } else {
            self.later.get_or_insert_default().insert(group);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.first |= other.first;
        for group in other.later.into_iter().flat_map(|later| later.0) {
            self.insert(group);
        }
    }

    pub fn len(&self) -> u64 {
        self.iter().count() as u64
    }

    /// Each group once, in order.
    pub fn iter(&self) -> impl Iterator<Item = Group> + use<> {
        let mut later = self
            .later
            .as_ref()
            .map_or(Vec::new(), |later| later.0.clone());
        sort_and_dedup(&mut later);
        let bits = self.first;
        let end = (u64::BITS - bits.leading_zeros()) as usize;
        let first = (0..end).filter(move |index| (bits >> index) & 1 == 1);
        first.map(Group).chain(later)
    }
}

impl LaterGroups {
    fn insert(&mut self, group: Group) {
        let groups = &mut self.0;
        if groups.last() == Some(&group) {
            return;
        }
        // Repeats are removed before the list grows. Half of it is then left free, so that the
        // cost of sorting is spread over many insertions.
        if groups.len() == groups.capacity() {
            sort_and_dedup(groups);
            groups.reserve(groups.len());
        }
        groups.push(group);
    }
}

fn sort_and_dedup(groups: &mut Vec<Group>) {
    // The stable sort finds the part that is already in order, and only merges it.
    groups.sort();
    groups.dedup();
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;

    use super::*;
    use crate::testing::for_all;

    fn set_of(numbers: impl IntoIterator<Item = usize>) -> GroupSet {
        let mut set = GroupSet::default();
        for number in numbers {
            set.insert(Group(number));
        }
        set
    }

    #[test]
    fn what_is_inserted_and_merged_comes_back_once_and_in_order() {
        let numbers = || vec(0..100usize, 0..100);
        for_all(200, (numbers(), numbers()), |(some, others)| {
            let expected: BTreeSet<_> = some.iter().chain(&others).copied().collect();
            let mut set = set_of(some);
            set.merge(set_of(others));
            assert!(set.iter().map(|group| group.0).eq(expected));
        });
    }

    #[test]
    fn groups_that_take_turns_take_no_more_memory() {
        let set = set_of((100..110).cycle().take(10_000));
        assert!(set.later.unwrap().0.capacity() <= 40);
    }
}
