//! Lists words or n-grams, with how often and how widely each occurs.

use anyhow::Result;

use super::List;
use super::layout::Layout;
use super::listing::Listing;
use super::word_rows::{self, WordRow};
use crate::concordance::search::criteria::Criteria;
use crate::concordance::sources::Sources;
use crate::concordance::tally::locator::Detail;
use crate::concordance::tally::{by_group, counts};

pub fn list(sources: Sources, gram_length: usize, listing: Listing) -> Result<List> {
    let has_groups = listing.needs_groups();
    let mut words = counts::count(sources.corpus, gram_length, has_groups, &sources.stop_words)?;
    words.retain(|&found| listing.threshold.is_met_by(found));
    let entries = listing.select(words.into_entries(), |it| it.value.count);
    let table = word_rows::table(entries.map(WordRow::from), vec![], listing, |it| it.count)
        .column_if(listing.columns.groups, "files", |row| {
            row.value.group_count.into()
        })
        .build();
    Ok(List::new(table, None))
}

/// Lists each distinct hit of `criteria` in each group.
pub fn list_by_group(
    sources: Sources,
    criteria: &Criteria,
    listing: Listing,
    layout: &Layout,
) -> Result<List> {
    let names = sources.corpus.groups.clone();
    let detail = Detail::default();
    let (counts, _) = by_group::count(sources.corpus, criteria, detail, &sources.stop_words)?;
    let hit_count = criteria.is_search.then(|| counts.hit_count());
    let selected = listing.select_in_groups(counts);
    let (rows, groups) = word_rows::of_matrix(selected, &names, layout);
    let table = word_rows::table(rows, groups, listing, |&count| count).build();
    Ok(List::new(table, hit_count))
}
