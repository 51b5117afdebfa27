//! Lists words or n-grams, with how often and how widely each occurs.

use anyhow::Result;

use super::List;
use super::listing::Listing;
use super::word_rows::{self, HitsByGroup, WordRow};
use crate::concordance::sources::Sources;
use crate::concordance::tally::counts;

pub fn list(sources: Sources, gram_length: usize, listing: Listing) -> Result<List> {
    let has_groups = listing.needs_groups();
    let mut words = counts::count(sources.corpus, gram_length, has_groups, &sources.stop_words)?;
    words.retain(|&found| listing.threshold.is_met_by(found));
    let entries = listing.select(words.into_entries(), |it| it.value.count);
    let table = word_rows::table(entries.map(WordRow::from), vec![], listing, |it| it.count);
    let table = word_rows::with_range(table, listing, |&it| it).build();
    Ok(List::new(table, None))
}

pub fn list_by_group(hits: HitsByGroup<u64>, listing: Listing) -> List {
    let table = word_rows::table(hits.rows, hits.groups, listing, |&count| count).build();
    List::new(table, hits.hit_count)
}
