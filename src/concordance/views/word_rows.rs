//! The rows of any list of words or phrases, which may be divided by group, and the columns that
//! they all start with.

use std::iter::repeat_n;

use anyhow::Result;

use super::layout::Layout;
use super::listing::Listing;
use crate::concordance::corpus::groups::GroupNames;
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::search::criteria::Criteria;
use crate::concordance::sources::Sources;
use crate::concordance::tally::by_group;
use crate::concordance::tally::entries::WordEntry;
use crate::concordance::tally::frequency::Frequency;
use crate::concordance::tally::locator::Detail;
use crate::concordance::tally::matrix::Selected;
use crate::concordance::tally::occurrences::Count;
use crate::concordance::text::spelling::Word;
use crate::output::{Cell, RowGroup, Table, TableBuilder};

pub struct WordRow<T> {
    pub word: Word,
    pub value: T,
    /// The number of words in its group. It is not used unless the list is divided.
    pub group_size: u64,
}

impl<T> From<WordEntry<T>> for WordRow<T> {
    fn from(WordEntry { word, value }: WordEntry<T>) -> Self {
        Self {
            word,
            value,
            group_size: 0,
        }
    }
}

/// The distinct hits in each group, thinned out, ordered and cut.
pub struct HitsByGroup<T> {
    pub rows: Box<dyn Iterator<Item = WordRow<T>> + Send>,
    pub groups: Vec<RowGroup>,
    /// Empty unless the corpus has labels and places are listed.
    pub labels: LabelTable,
    /// The number of all hits, listed or not, if the criteria are a search.
    pub hit_count: Option<u64>,
}

impl<T: Count + 'static> HitsByGroup<T> {
    pub fn find(
        sources: Sources,
        criteria: &Criteria,
        listing: Listing,
        layout: &Layout,
    ) -> Result<Self> {
        let names = sources.corpus.groups.clone();
        let detail = Detail {
            has_places: listing.columns.places,
            has_groups: false,
        };
        let (counts, labels) =
            by_group::count(sources.corpus, criteria, detail, &sources.stop_words)?;
        let hit_count = criteria.is_search.then(|| counts.hit_count());
        let (rows, groups) = of_matrix(listing.select_in_groups(counts), &names, layout);
        Ok(Self {
            rows: Box::new(rows),
            groups,
            labels,
            hit_count,
        })
    }
}

/// A row for each cell that is `selected`, and the groups that they fall into.
pub fn of_matrix<T>(
    selected: Selected<T>,
    names: &GroupNames,
    layout: &Layout,
) -> (impl Iterator<Item = WordRow<T>> + use<T>, Vec<RowGroup>) {
    let Selected { words, batches } = selected;
    // A name has a line of a terminal to itself.
    let names = layout.group_names(names, 0);
    let without_rows = |name| RowGroup { name, row_count: 0 };
    let mut groups: Vec<_> = names.into_iter().map(without_rows).collect();
    let mut sizes = Vec::new();
    for batch in &batches {
        for (run, row_count) in batch.runs.iter().zip(batch.run_lengths()) {
            // An undivided list has one row of the matrix, even if the corpus has no group.
            if let Some(group) = groups.get_mut(run.group.0) {
                group.row_count = row_count;
            }
            sizes.push(repeat_n(run.totals.words, row_count));
        }
    }
    let cells = batches.into_iter().flat_map(|batch| batch.cells);
    let cells = cells.zip(sizes.into_iter().flatten());
    let rows = cells.map(move |(cell, group_size)| WordRow {
        word: words[cell.column as usize].clone(),
        value: cell.value,
        group_size,
    });
    (rows, groups)
}

/// Starts the table of a list. The `groups` are used only if the list is divided.
pub fn table<T: Send + 'static, Rows: Iterator<Item = WordRow<T>> + 'static>(
    rows: Rows,
    groups: Vec<RowGroup>,
    listing: Listing,
    count_of: fn(&T) -> u64,
) -> TableBuilder<Rows> {
    let has_counts = listing.columns.counts;
    Table::of(rows)
        .in_groups(listing.is_by_group.then_some(groups))
        .column("word", |row| row.word.as_str().into())
        .column_if(has_counts, "count", move |row| count_of(&row.value).into())
        .column_if(
            has_counts && listing.is_by_group,
            "per_million",
            move |row| per_million(count_of(&row.value), row.group_size),
        )
}

/// Adds the column of `--files`, if it is asked for.
pub fn with_range<T: Send + 'static, Rows: Iterator<Item = WordRow<T>> + 'static>(
    table: TableBuilder<Rows>,
    listing: Listing,
    frequency_of: fn(&T) -> Frequency,
) -> TableBuilder<Rows> {
    table.column_if(listing.columns.groups, "files", move |row| {
        frequency_of(&row.value).group_count.into()
    })
}

/// The rate of `count` in a text of `size` words, which is 0 in an empty one.
pub fn per_million(count: u64, size: u64) -> Cell<'static> {
    Cell::Score(1e6 * count as f64 / size.max(1) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_for_a_million_words() {
        assert_eq!(per_million(2, 5).to_text(), "400000.00");
        assert_eq!(per_million(0, 0).to_text(), "0.00");
    }
}
