//! Lists words or n-grams, with how often and how widely each occurs.

use anyhow::Result;

use super::List;
use super::listing::Listing;
use crate::concordance::sources::Sources;
use crate::concordance::tally::counts;
use crate::output::Table;

pub fn list(sources: Sources, gram_length: usize, listing: Listing) -> Result<List> {
    let has_groups = listing.needs_groups();
    let mut words = counts::count(sources.corpus, gram_length, has_groups, &sources.stop_words)?;
    words.retain(|&found| listing.threshold.is_met_by(found));
    let columns = listing.columns;
    let table = Table::of(listing.select(words.into_entries(), |it| it.value.count))
        .column("word", |it| it.word.as_str().into())
        .column_if(columns.counts, "count", |it| it.value.count.into())
        .column_if(columns.groups, "files", |it| it.value.group_count.into())
        .build();
    Ok(List::new(table, None))
}
