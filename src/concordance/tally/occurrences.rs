//! Records how often and where a word or phrase occurs.

use super::frequency::Frequency;
use super::group_set::GroupSet;
use super::places::Places;
use crate::concordance::corpus::groups::Group;
use crate::concordance::corpus::place::Place;

/// The occurrences of one word or phrase. Places and groups are recorded only if a view needs them.
#[derive(Default)]
pub struct Occurrences {
    pub count: u64,
    pub places: Places,
    /// This is boxed because an index of a million words seldom needs it.
    groups: Option<Box<GroupSet>>,
}

/// What is recorded of one occurrence.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub place: Option<Place>,
    pub group: Option<Group>,
}

impl From<Group> for Occurrence {
    #[inline]
    fn from(group: Group) -> Self {
        Self {
            place: None,
            group: Some(group),
        }
    }
}

/// What is kept of an entry: its count, and perhaps its groups and its places.
pub trait Count: Default + Send + Sync {
    fn add(&mut self, occurrence: Occurrence);
    fn merge(&mut self, other: Self);
    fn frequency(&self) -> Frequency;
}

impl Count for Occurrences {
    #[inline]
    fn add(&mut self, Occurrence { place, group }: Occurrence) {
        self.count += 1;
        if let Some(place) = place {
            self.places.push(place);
        }
        if let Some(group) = group {
            self.groups.get_or_insert_default().insert(group);
        }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.places.merge(other.places);
        if let Some(groups) = other.groups {
            self.groups.get_or_insert_default().merge(*groups);
        }
    }

    fn frequency(&self) -> Frequency {
        let groups = self.groups.as_ref();
        Frequency {
            count: self.count,
            group_count: groups.map_or(0, |groups| groups.len()),
        }
    }
}

/// Occurrences with their groups and no places, in under half the memory of [`Occurrences`].
#[derive(Default)]
pub struct GroupedCount {
    pub count: u64,
    groups: GroupSet,
}

impl Count for u64 {
    #[inline]
    fn add(&mut self, _: Occurrence) {
        *self += 1;
    }

    fn merge(&mut self, other: Self) {
        *self += other;
    }

    fn frequency(&self) -> Frequency {
        (*self).into()
    }
}

impl Count for GroupedCount {
    #[inline]
    fn add(&mut self, occurrence: Occurrence) {
        self.count += 1;
        if let Some(group) = occurrence.group {
            self.groups.insert(group);
        }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.groups.merge(other.groups);
    }

    fn frequency(&self) -> Frequency {
        Frequency {
            count: self.count,
            group_count: self.groups.len(),
        }
    }
}
