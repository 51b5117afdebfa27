//! How often and where something occurs.

use itertools::Itertools;

use super::places::Places;
use crate::concordance::text::place::Place;

#[derive(Default)]
pub struct Occurrences {
    pub count: u64,
    /// Where lines are not wanted, each file has one.
    pub places: Places,
}

impl Occurrences {
    #[inline]
    pub fn add(&mut self, place: Place) {
        self.count += 1;
        self.places.push(place);
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.places.merge(other.places);
    }

    pub fn files(&self) -> impl Iterator<Item = usize> {
        self.places.to_vec().into_iter().map(Place::file).dedup()
    }
}

/// What an entry of a list needs in order to stay in it.
#[derive(Clone, Copy, Default)]
pub struct Threshold {
    pub count: u64,
    pub files: usize,
}

impl Threshold {
    pub fn needs_files(self) -> bool {
        self.files > 1
    }

    pub fn is_met_by(self, found: &Occurrences) -> bool {
        found.count >= self.count
            && (!self.needs_files() || found.files().nth(self.files - 1).is_some())
    }
}
