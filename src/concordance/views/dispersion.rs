//! Measures dispersion: where in each group the matches of each query fall.
//!
//! The result for a group is a histogram, whose bins are equal shares of the group's words.

use std::ops::Range;

use anyhow::Result;
use compact_str::CompactString;

use super::List;
use super::layout::{Layout, MIN_NAME_WIDTH, NUMBERS_WIDTH};
use super::listing::Listing;
use super::word_rows::per_million;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::groups::Group;
use crate::concordance::corpus::passage::Passage;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::text::scanner::Scanner;
use crate::escape::printable;
use crate::output::width::{GUTTER, display_width};
use crate::output::{Cell, Table};

/// The number of bins in a group's histogram.
const BINS: usize = 50;

/// The characters of a plot, from no hits to the most that any part of the group has.
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// The result for one group and one query.
#[derive(Default)]
struct Dispersion {
    /// The length of the group in words.
    words: u64,
    /// For each match, the index of its first word among those.
    match_indices: Vec<u64>,
}

impl Dispersion {
    /// The number of matches whose first word is in each bin.
    fn histogram(&self) -> [u64; BINS] {
        let mut histogram = [0; BINS];
        for index in &self.match_indices {
            let bin = index * BINS as u64 / self.words;
            histogram[bin as usize] += 1;
        }
        histogram
    }

    fn hits(&self) -> u64 {
        self.match_indices.len() as u64
    }
}

/// Lists each group with each of the `queries`. A single query gets no column.
pub fn list(
    corpus: Corpus,
    criteria: &Criteria,
    queries: &[String],
    listing: Listing,
    layout: &Layout,
) -> Result<List> {
    let names = corpus.groups.clone();
    let results = find(corpus, criteria)?;
    let hit_count = results.iter().map(Dispersion::hits).sum();
    let (bins_per_character, row_width) = fit_plot(queries, layout.line_width());
    let names = layout.group_names(&names, row_width);

    let selected = select(results, queries.len(), listing);
    let pair_indices = selected.iter().map(|&(index, _)| index).collect();
    let has_several_queries = queries.len() > 1;
    let queries = queries.to_vec();
    let rows = selected.into_iter().map(move |(index, result)| Row {
        query: queries[index % queries.len()].clone(),
        group: names[index / queries.len()].clone(),
        result,
    });
    let format = layout.format;
    let table = Table::of(rows)
        .column_if(has_several_queries, "query", |row| {
            row.query.as_str().into()
        })
        .column("file", |row| row.group.as_str().into())
        .column("words", |row| row.result.words.into())
        .column("hits", |row| row.result.hits().into())
        .column("per_million", |row| {
            per_million(row.result.hits(), row.result.words)
        })
        .column("plot", move |row| {
            let histogram = row.result.histogram();
            if format.is_text() {
                draw_plot(&histogram, bins_per_character).into()
            } else {
                Cell::counts(format, histogram.into_iter())
            }
        })
        .build();
    Ok(List {
        table,
        hit_count: Some(hit_count),
        pair_indices,
    })
}

/// Orders the `results`, each with its index. The top is taken for each query, so none is dropped.
fn select(
    results: Vec<Dispersion>,
    query_count: usize,
    listing: Listing,
) -> Vec<(usize, Dispersion)> {
    let uncut = Listing {
        top: usize::MAX,
        ..listing
    };
    let ordered = uncut.select(results.into_iter().enumerate(), |(_, it)| it.hits());
    let mut rows_of_query = vec![0; query_count];
    let is_in_top = |(index, _): &(usize, Dispersion)| {
        let rows = &mut rows_of_query[index % query_count];
        *rows += 1;
        *rows <= listing.top
    };
    ordered.filter(is_in_top).collect()
}

struct Row {
    query: String,
    group: CompactString,
    result: Dispersion,
}

/// How many bins each character of a plot stands for, and how wide a row is then without its
/// group's name. On a narrow terminal the plot is half as wide, or a fifth beside long queries.
fn fit_plot(queries: &[String], line_width: Option<usize>) -> (usize, usize) {
    let mut fixed_width = NUMBERS_WIDTH;
    let mut narrowest = 2;
    if queries.len() > 1 {
        let widths = queries.iter().map(|query| display_width(&printable(query)));
        fixed_width += widths.fold("query".len(), usize::max) + GUTTER;
        narrowest = 5;
    }
    let row_width = |bins_per_character| fixed_width + BINS / bins_per_character;
    let fits = |&it: &usize| line_width.is_none_or(|width| MIN_NAME_WIDTH + row_width(it) <= width);
    let bins_per_character = [1, 2].into_iter().find(fits).unwrap_or(narrowest);
    (bins_per_character, row_width(bins_per_character))
}

/// Draws `histogram` as a row of shades. They are rounded up, so that a single hit always shows.
fn draw_plot(histogram: &[u64], bins_per_character: usize) -> String {
    let counts = histogram
        .chunks(bins_per_character)
        .map(|bins| bins.iter().sum::<u64>());
    // Starting from 1 avoids a division by zero for a group without hits.
    let max_count = counts.clone().fold(1, u64::max);
    let darkest = SHADES.len() as u64 - 1;
    counts
        .map(|count| SHADES[(darkest * count).div_ceil(max_count) as usize])
        .collect()
}

/// The dispersion of each query in the first group of `corpus`, then in the second, and so on.
fn find(corpus: Corpus, criteria: &Criteria) -> Result<Vec<Dispersion>> {
    let names = corpus.groups.clone();
    let headwords = corpus.headwords();
    let query_count = criteria.queries.len();
    let overlap = criteria.overlap(Window::NONE);
    let criteria = criteria.clone();
    let new = move || MatchLocator {
        finder: Finder::new(&criteria, Window::NONE, headwords),
        scanner: Scanner::new(headwords.language),
    };

    let mut rows: Vec<Dispersion> = Vec::new();
    for segments in corpus.map_passages(overlap, new, MatchLocator::count_passage) {
        for segment in segments? {
            let Group(number) = segment.group;
            let group_rows = number * query_count..(number + 1) * query_count;
            if rows.len() < group_rows.end {
                rows.resize_with(group_rows.end, Dispersion::default);
            }
            segment.add_to(&mut rows[group_rows]);
        }
    }

    // A group with no words has a name too.
    rows.resize_with(names.count() * query_count, Dispersion::default);
    Ok(rows)
}

struct SegmentCounts {
    group: Group,
    /// The number of words that are owned.
    words: u64,
    matches: Vec<MatchStart>,
}

struct MatchStart {
    query: usize,
    /// The index of its first word among those that are owned.
    index: u64,
}

impl SegmentCounts {
    /// Appends the segment to its group, which has one of the `rows` for each query.
    fn add_to(self, rows: &mut [Dispersion]) {
        for MatchStart { query, index } in self.matches {
            let row = &mut rows[query];
            row.match_indices.push(row.words + index);
        }
        for row in rows {
            row.words += self.words;
        }
    }
}

/// Finds how far into its segment each match is. This is no collector, because the index of a match
/// depends on all the words before it, and so the passages must be added up in text order.
struct MatchLocator {
    finder: Finder,
    /// Counts all words, of which the finder may skip most.
    scanner: Scanner<()>,
}

impl MatchLocator {
    fn count_passage(&mut self, passage: Passage) -> Vec<SegmentCounts> {
        let segments = passage.segments();
        segments.map(|segment| self.count(&segment)).collect()
    }

    fn count(&mut self, segment: &Segment) -> SegmentCounts {
        let mut offsets_and_queries = Vec::new();
        self.finder.for_each_match(segment, |found| {
            let offset = found.span().start;
            offsets_and_queries.extend(found.queries().map(|query| (offset, query)));
        });

        let mut words = 0;
        let mut matches = Vec::with_capacity(offsets_and_queries.len());
        let count_word = |span: Range<usize>, _: &mut ()| {
            while let Some(&(offset, query)) = offsets_and_queries.get(matches.len())
                && offset == span.start
            {
                matches.push(MatchStart {
                    query,
                    index: words,
                });
            }
            words += 1;
        };
        self.scanner.scan(segment.owned_words(), |_| (), count_word);

        SegmentCounts {
            group: segment.origin.group,
            words,
            matches,
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;

    use super::*;
    use crate::testing::for_all;

    fn dispersion(text: &str, query: &str, chunk_size: usize) -> Dispersion {
        let corpus = Corpus::of(text, chunk_size);
        find(corpus, &Criteria::of(query)).unwrap().remove(0)
    }

    #[test]
    fn a_single_hit_shows_beside_any_number() {
        assert_eq!(draw_plot(&[0, 1, 25, 26, 75, 100], 1), "·░░▒▓█");
        assert_eq!(draw_plot(&[0, 0, 1, 0, 1, 1], 2), "·▒█");
        assert_eq!(draw_plot(&[0, 0], 1), "··");
    }

    #[test]
    fn a_hit_falls_in_the_bin_of_its_first_word() {
        for_all(
            200,
            (vec("[ab]", 0..130), 1..40usize),
            |(words, chunk_size)| {
                let mut expected = [0; BINS];
                for index in words.windows(2).positions(|pair| pair == ["a", "b"]) {
                    expected[index * BINS / words.len()] += 1;
                }
                let found = dispersion(&words.join(" "), "a b", chunk_size);
                assert_eq!(found.words, words.len() as u64);
                assert_eq!(found.histogram(), expected);
            },
        );
    }
}
