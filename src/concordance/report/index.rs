//! Prints an index: each word or phrase with how often, how widely and where it occurs.
//!
//! Formatting the places is as much work as finding them, so it too is done on all threads.

use std::io;

use foldhash::HashSet;
use itertools::Itertools;

use super::{Report, format_place};
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::place::Place;
use crate::concordance::tally::entries::WordEntry;
use crate::concordance::tally::frequency::Frequency;
use crate::concordance::tally::index::Index;
use crate::concordance::tally::occurrences::Occurrences;
use crate::concordance::views::listing::Listing;
use crate::output::{Cell, Format};
use crate::parallel;

/// The work that a thread takes at a time, where formatting one place costs 1.
const BATCH_COST: usize = 1 << 15;
/// What an entry costs besides its places.
const ENTRY_COST: usize = 20;

impl Report {
    pub fn index(&mut self, listing: Listing, index: Index) -> io::Result<()> {
        let headings = [
            Some("word"),
            listing.columns.counts.then_some("count"),
            listing.columns.groups.then_some("files"),
            listing.columns.places.then_some("places"),
        ];
        let formatter = RowFormatter {
            format: self.format,
            file_names: self.shown_names(|line_width| line_width / 3),
            has_places: listing.columns.places,
            labels: index.labels,
        };
        let batches = listing
            .select(index.concordance.into_entries(), |entry| entry.value.count)
            .batching(take_batch);
        let rows = parallel::map(batches, move |batch| {
            let rows = batch.into_iter().map(|entry| formatter.row(entry));
            rows.collect_vec()
        });
        self.table(headings, rows.flatten())
    }
}

/// Takes entries until they cost [`BATCH_COST`]. Returns `None` if there are no more.
fn take_batch(
    entries: &mut impl Iterator<Item = WordEntry<Occurrences>>,
) -> Option<Vec<WordEntry<Occurrences>>> {
    let mut batch = Vec::new();
    let mut cost = 0;
    while cost < BATCH_COST
        && let Some(entry) = entries.next()
    {
        cost += ENTRY_COST + entry.value.places.max_len();
        batch.push(entry);
    }
    if batch.is_empty() { None } else { Some(batch) }
}

/// What a worker thread needs to turn entries into rows.
struct RowFormatter {
    format: Format,
    file_names: Vec<String>,
    has_places: bool,
    labels: LabelTable,
}

impl RowFormatter {
    fn row(&self, WordEntry { word, value }: WordEntry<Occurrences>) -> [Cell<'static>; 4] {
        let places = if self.has_places {
            self.places_cell(&value.places.to_vec())
        } else {
            Cell::Absent
        };
        let word = word.into_string().into();
        let Frequency { count, group_count } = value.frequency();
        [word, count.into(), group_count.into(), places]
    }

    /// The lines of a single file are numbers, and any other places are text.
    fn places_cell(&self, places: &[Place]) -> Cell<'static> {
        if self.labels.is_empty() && self.file_names.len() == 1 {
            return Cell::counts(self.format, places.iter().map(|place| place.line()));
        }
        // Lines that are far apart may have the same label, which a row shows only once.
        let mut shown_labels = HashSet::default();
        let texts = places.iter().filter_map(|&place| {
            let label = match self.labels.get(place) {
                Some((id, _)) if !shown_labels.insert((place.file(), id)) => return None,
                Some((_, label)) => Some(label),
                None => None,
            };
            Some(format_place(&self.file_names, place, label))
        });
        Cell::texts(self.format, texts)
    }
}
