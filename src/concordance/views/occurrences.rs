//! Records how often and where a word or phrase occurs, and decides whether that is often enough.

use itertools::Itertools;

use super::places::Places;
use crate::concordance::corpus::place::Place;

/// The occurrences of one word or phrase.
#[derive(Default)]
pub struct Occurrences {
    pub count: u64,
    /// As the view needs: the lines, one place for each file, or nothing.
    pub places: Places,
}

impl Occurrences {
    pub fn without_places(count: u64) -> Self {
        Self {
            count,
            places: Places::default(),
        }
    }

    #[inline]
    pub fn add(&mut self, place: Place) {
        self.count += 1;
        self.places.push(place);
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.places.merge(other.places);
    }

    /// The numbers of the files that have an occurrence, each once and in order.
    pub fn files(&self) -> impl Iterator<Item = usize> {
        self.places.to_vec().into_iter().map(Place::file).dedup()
    }
}

/// How often, and in how many files, an entry must occur to be listed. The default lists all.
#[derive(Clone, Copy, Default)]
pub struct Threshold {
    pub min_count: u64,
    pub min_files: usize,
}

impl Threshold {
    /// Whether an entry's files must be recorded. Every entry is in at least one.
    pub fn needs_files(self) -> bool {
        self.min_files > 1
    }

    pub fn is_met_by(self, occurrences: &Occurrences) -> bool {
        occurrences.count >= self.min_count
            && (!self.needs_files() || occurrences.files().count() >= self.min_files)
    }
}
