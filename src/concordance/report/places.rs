//! An index: each word with its places.

use std::io;

use foldhash::HashSet;
use itertools::Itertools;

use super::lists::Listing;
use super::{Report, reference};
use crate::concordance::text::labels::LabelTable;
use crate::concordance::text::place::Place;
use crate::concordance::views::lists::{Concordance, Entry};
use crate::concordance::views::occurrences::Occurrences;
use crate::output::{Cell, Format};
use crate::parallel;

/// The places that a thread spells at a time, and what an entry costs in places beside its own.
const BATCH: usize = 1 << 15;
const ENTRY: usize = 20;

impl Report {
    /// Spelling the places is as much work as finding them, so it too is done on all threads.
    pub fn places(
        &mut self,
        listing: Listing,
        index: Concordance<Occurrences>,
        labels: LabelTable,
    ) -> io::Result<()> {
        let (files, format) = (self.names(|room| room / 3), self.format);
        let entries = listing.arrange(index.into_entries(), |entry| entry.value.count);
        let batches = entries.batching(|entries| {
            let mut work = 0;
            let batch = entries.take_while_inclusive(|entry| {
                work += ENTRY + entry.value.places.most();
                work < BATCH
            });
            Some(batch.collect_vec()).filter(|batch| !batch.is_empty())
        });
        let rows = parallel::map(batches, move |batch| {
            let row = |Entry { word, value }: Entry<Occurrences>| {
                [
                    word.into_string().into(),
                    list(format, &files, &labels, &value.places.to_vec()),
                ]
            };
            batch.into_iter().map(row).collect_vec()
        });
        self.table(&["word", "places"], rows.flatten())
    }
}

fn list(format: Format, files: &[String], labels: &LabelTable, places: &[Place]) -> Cell<'static> {
    if labels.is_empty() && files.len() == 1 {
        return Cell::counts(format, places.iter().map(|place| place.line()));
    }
    // Lines far apart may have one label, which a row gives once.
    let mut given = HashSet::default();
    let references = places.iter().filter_map(|&place| match labels.get(place) {
        Some((number, label)) => given
            .insert(number)
            .then(|| reference(files, place, Some(label))),
        None => Some(reference(files, place, None)),
    });
    Cell::texts(format, references)
}
