//! Records how often and where a word or phrase occurs, and decides whether that is often enough.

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
pub struct Location {
    pub place: Option<Place>,
    pub group: Option<Group>,
}

impl From<Group> for Location {
    fn from(group: Group) -> Self {
        Self {
            place: None,
            group: Some(group),
        }
    }
}

impl Occurrences {
    #[inline]
    pub fn add(&mut self, location: impl Into<Location>) {
        let Location { place, group } = location.into();
        self.count += 1;
        if let Some(place) = place {
            self.places.push(place);
        }
        if let Some(group) = group {
            self.groups.get_or_insert_default().insert(group);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.places.merge(other.places);
        if let Some(groups) = other.groups {
            self.groups.get_or_insert_default().merge(*groups);
        }
    }

    /// This is 0 if groups were not recorded.
    pub fn group_count(&self) -> u64 {
        self.groups
            .as_ref()
            .map_or(0, |groups| groups.iter().count() as u64)
    }
}

/// How often, and in how many groups, an entry must occur to be listed. The default lists all.
#[derive(Clone, Copy, Default)]
pub struct Threshold {
    pub min_count: u64,
    pub min_groups: u64,
}

impl Threshold {
    /// Whether an entry's groups must be recorded. Every entry is in at least one.
    pub fn needs_groups(self) -> bool {
        self.min_groups > 1
    }

    pub fn is_met_by(self, occurrences: &Occurrences) -> bool {
        self.admits(occurrences.count, || occurrences.group_count())
    }

    /// `group_count` is called only if [`Self::needs_groups`].
    pub fn admits(self, count: u64, group_count: impl FnOnce() -> u64) -> bool {
        count >= self.min_count && (!self.needs_groups() || group_count() >= self.min_groups)
    }
}
