//! Lists words or phrases with their places, as the index of a book does. A list of the distinct
//! matches of a query is one too, which shows what fills the gap in `as * as`.

use anyhow::Result;
use foldhash::HashSet;

use super::List;
use super::layout::{Layout, Share, format_place};
use super::listing::Listing;
use super::word_rows::{self, HitsByGroup, WordRow};
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::place::Place;
use crate::concordance::search::criteria::Criteria;
use crate::concordance::sources::Sources;
use crate::concordance::tally::index::Index;
use crate::concordance::tally::locator::Detail;
use crate::concordance::tally::occurrences::{Count, Occurrences};
use crate::output::{Cell, Format, RowGroup, Table};

/// Spelling this many places is as much work as a whole row without any.
const PLACES_PER_ROW: usize = 20;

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
    let formatter = PlaceFormatter {
        format: layout.format,
        file_names: layout.file_names(Share::Third),
        labels,
    };
    let table = word_rows::table(rows, groups, listing, |it| it.count);
    word_rows::with_range(table, listing, |it| it.frequency())
        .column_if(listing.columns.places, "places", move |row| {
            formatter.cell(&row.value.places.to_vec())
        })
        .weighted(|row| 1 + row.value.places.max_len() / PLACES_PER_ROW)
        .build()
}

struct PlaceFormatter {
    format: Format,
    file_names: Vec<String>,
    labels: LabelTable,
}

impl PlaceFormatter {
    /// The lines of a single file are numbers, and any other places are text.
    fn cell(&self, places: &[Place]) -> Cell<'static> {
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
