//! Lists words or phrases with their places, as the index of a book does. A list of the distinct
//! matches of a query is one too, which shows what fills the gap in `as * as`.
//!
//! Spelling the places is as much work as finding them, so it too is done on all threads.

use anyhow::Result;
use foldhash::HashSet;
use itertools::Itertools;

use super::List;
use super::layout::{Layout, format_place};
use super::listing::Listing;
use super::word_rows::{self, HitsByGroup, WordRow};
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::place::Place;
use crate::concordance::search::criteria::Criteria;
use crate::concordance::sources::Sources;
use crate::concordance::tally::frequency::Frequency;
use crate::concordance::tally::index::Index;
use crate::concordance::tally::locator::Detail;
use crate::concordance::tally::occurrences::{Count, Occurrences};
use crate::output::{Cell, Format, RowGroup, Table};
use crate::parallel;

/// The work that a thread takes at a time, where formatting one place costs 1.
const BATCH_COST: usize = 1 << 15;
/// What an entry costs besides its places.
const ENTRY_COST: usize = 20;

/// Lists each distinct hit of `criteria`, which may take every word or n-gram.
pub fn list(
    sources: Sources,
    criteria: &Criteria,
    listing: Listing,
    layout: &Layout,
) -> Result<List> {
    let detail = Detail {
        has_places: listing.columns.places,
        has_groups: listing.needs_groups(),
    };
    let Index {
        mut concordance,
        labels,
    } = Index::of(sources.corpus, criteria, detail, &sources.stop_words)?;
    let counts = concordance.entries().map(|it| it.value.count);
    let hit_count = criteria.is_search.then(|| counts.sum());
    concordance.retain(|found| listing.threshold.is_met_by(found.frequency()));
    let entries = listing.select(concordance.into_entries(), |entry| entry.value.count);
    let table = table(entries.map(WordRow::from), vec![], labels, listing, layout);
    Ok(List::new(table, hit_count))
}

pub fn list_by_group(hits: HitsByGroup<Occurrences>, listing: Listing, layout: &Layout) -> List {
    let table = table(hits.rows, hits.groups, hits.labels, listing, layout);
    List::new(table, hits.hit_count)
}

fn table(
    rows: impl Iterator<Item = WordRow<Occurrences>> + Send + 'static,
    groups: Vec<RowGroup>,
    labels: LabelTable,
    listing: Listing,
    layout: &Layout,
) -> Table {
    let columns = listing.columns;
    let formatter = RowFormatter {
        format: layout.format,
        file_names: layout.file_names(3),
        has_places: columns.places,
        labels,
    };
    let rows = parallel::map(rows.batching(take_batch), move |batch| {
        let rows = batch.into_iter().map(|row| formatter.row(row));
        rows.collect_vec()
    });
    word_rows::table(rows.flatten(), groups, listing, |it| it.frequency.count)
        .column_if(columns.groups, "files", |row| {
            row.value.frequency.group_count.into()
        })
        .column_if(columns.places, "places", |row| row.value.places.borrowed())
        .build()
}

/// Occurrences with their places spelt out.
struct Formatted {
    frequency: Frequency,
    places: Cell<'static>,
}

/// Takes entries until they cost [`BATCH_COST`]. Returns `None` if there are no more.
fn take_batch(
    entries: &mut impl Iterator<Item = WordRow<Occurrences>>,
) -> Option<Vec<WordRow<Occurrences>>> {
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
    fn row(&self, row: WordRow<Occurrences>) -> WordRow<Formatted> {
        let places = if self.has_places {
            self.places_cell(&row.value.places.to_vec())
        } else {
            Cell::Absent
        };
        let frequency = row.value.frequency();
        WordRow {
            word: row.word,
            value: Formatted { frequency, places },
            group_size: row.group_size,
        }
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
