//! Finds collocates: the words that occur near the matches of a query.
//!
//! Each is scored by four standard measures of association, which compare how often it falls in
//! the window around a match with how often it occurs in the whole corpus.

use anyhow::Result;

use super::contingency::ContingencyTable;
use super::layout::Layout;
use super::listing::{Listing, Order, SAME_FOR_ALL};
use super::{List, word_rows};
use crate::concordance::corpus::Corpus;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::sources::Sources;
use crate::concordance::tally::frequency::Frequency;
use crate::concordance::tally::matrix::Selected;
use crate::concordance::tally::matrix_part::{MatrixCell, Totals};
use crate::concordance::tally::occurrences::Count;
use crate::concordance::tally::windows::{self, WordCounts};
use crate::concordance::text::stop_words::StopWords;
use crate::output::Cell;

/// The definition of logDice adds this, so that it is the score of words that never occur apart.
const LOG_DICE_OFFSET: f64 = 14.0;

struct Collocate {
    /// How often the word is in the window of a match. Between two matches it counts for both.
    frequency: Frequency,
    log_dice: f64,
    mutual_information: f64,
    t_score: f64,
    log_likelihood: f64,
}

/// The t-score or the log-likelihood has a column only when it is the order of the list.
pub fn list(
    sources: Sources,
    criteria: &Criteria,
    window: Window,
    listing: Listing,
    layout: &Layout,
) -> Result<List> {
    let names = sources.corpus.groups.clone();
    let (found, hit_count) = find(
        sources.corpus,
        criteria,
        window,
        &sources.stop_words,
        listing,
    )?;
    let order = listing.order;
    let (rows, groups) = word_rows::of_matrix(found, &names, layout);
    let table = word_rows::table(rows, groups, listing, |it| it.frequency.count)
        .column("log_dice", |row| Cell::Score(row.value.log_dice))
        .column("mi", |row| Cell::Score(row.value.mutual_information))
        .column_if(order == Order::TScore, "t_score", |row| {
            Cell::Score(row.value.t_score)
        })
        .column_if(order == Order::LogLikelihood, "log_likelihood", |row| {
            Cell::Score(row.value.log_likelihood)
        });
    let table = word_rows::with_range(table, listing, |it| it.frequency).build();
    Ok(List::new(table, Some(hit_count)))
}

/// The words within `window` of a hit that are to be listed, in order, and the number of hits. If
/// the list is divided, each group is scored as a corpus of its own.
fn find(
    corpus: Corpus,
    criteria: &Criteria,
    window: Window,
    stop_words: &StopWords,
    listing: Listing,
) -> Result<(Selected<Collocate>, u64)> {
    let has_units = corpus.options.within.is_some();
    let counts = if listing.is_by_group {
        windows::count_by_group(corpus, criteria, window)?
    } else {
        windows::count(corpus, criteria, window)?
    };
    let hit_count = counts.hit_count();
    let is_stop_word: Vec<_> = counts
        .words
        .iter()
        .map(|it| stop_words.contains(it))
        .collect();
    let is_listed = |cell: &&MatrixCell<WordCounts>| {
        listing.threshold.is_met_by(cell.value.frequency()) && !is_stop_word[cell.column as usize]
    };

    let selected = counts.select(|totals, cells| {
        // A unit cuts most windows short. The ends of files cut so few that they are not counted.
        let sample_size = if has_units {
            cells.iter().map(|cell| cell.value.in_window.count).sum()
        } else {
            totals.hits * window.size() as u64
        };
        let collocates = cells.iter().filter(is_listed).map(|cell| MatrixCell {
            column: cell.column,
            value: score(&cell.value, totals, sample_size),
        });
        listing.select_by_score(collocates, |it| it.score_for(listing.order))
    });
    Ok((selected, hit_count))
}

impl Collocate {
    fn score_for(&self, order: Order) -> f64 {
        match order {
            Order::Natural => SAME_FOR_ALL,
            Order::Count => self.frequency.count as f64,
            Order::LogDice => self.log_dice,
            Order::MutualInformation => self.mutual_information,
            Order::TScore => self.t_score,
            Order::LogLikelihood => self.log_likelihood,
        }
    }
}

/// `sample_size` is the number of words in all the windows together.
fn score(counts: &WordCounts, totals: Totals, sample_size: u64) -> Collocate {
    let observed = counts.in_window.count as f64;
    let frequency = counts.in_text as f64;
    let hits = totals.hits as f64;
    let total = totals.words as f64;
    let table = ContingencyTable {
        observed,
        sample_size: sample_size as f64,
        frequency,
        total,
    };
    Collocate {
        frequency: counts.frequency(),
        log_dice: LOG_DICE_OFFSET + (2.0 * observed / (hits + frequency)).log2(),
        mutual_information: (observed * total / (hits * frequency)).log2(),
        t_score: table.t_score(),
        log_likelihood: table.log_likelihood(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use itertools::Itertools;
    use proptest::collection::vec;

    use super::super::contingency::tests::assert_close;
    use super::*;
    use crate::concordance::corpus::options::Within;
    use crate::testing::for_all;

    fn collocates(corpus: Corpus, query: &str, window: Window) -> Vec<(String, Collocate)> {
        let criteria = Criteria::of(query);
        let none = &StopWords::default();
        let (found, _) = find(corpus, &criteria, window, none, Listing::ALL_WORDS).unwrap();
        found.into_entries()
    }

    #[test]
    fn the_measures_of_a_word_after_a_phrase() {
        // The windows hold 4 of the 12 words, and b occurs 3 times, so chance would put it in a
        // window once. It is there twice.
        let window = Window { left: 0, right: 2 };
        let corpus = Corpus::of("x y b c x y b d b e e e", 99);
        let (word, b) = &collocates(corpus, "x y", window)[0];
        assert_eq!((word.as_str(), b.frequency.count), ("b", 2));
        assert_close(b.log_dice, 13.6781); // 14 + log2 4/5
        assert_close(b.mutual_information, 2.0);
        assert_close(b.t_score, 0.5f64.sqrt());
        assert_close(b.log_likelihood, 1.9225); // 2 (2 ln 2 + 2 ln 2/3 + ln 1/2 + 7 ln 7/6)
    }

    #[test]
    fn chance_is_reckoned_from_what_units_leave_of_the_windows() {
        // The windows hold 2 of the 8 words, and b occurs twice, so chance would give it 0.5.
        let mut corpus = Corpus::of("x b\nx b\nc c c c", 99);
        corpus.options.within = Some(Within::Line);
        let window = Window { left: 5, right: 5 };
        let [(_, b)] = &collocates(corpus, "x", window)[..] else {
            panic!("expected one collocate");
        };
        assert_close(b.t_score, 1.5 / 2f64.sqrt());
    }

    #[test]
    fn counts_are_the_pairs_within_the_window() {
        let cases = (vec("[abc]", 0..20), 0..5usize, 0..5usize, 1..20usize);
        for_all(200, cases, |(words, left, right, chunk_size)| {
            let mut expected = BTreeMap::new();
            for hit in words.iter().positions(|word| word == "a") {
                let before = words[..hit].iter().rev().take(left);
                let after = words[hit + 1..].iter().take(right);
                for word in before.chain(after) {
                    *expected.entry(word.as_str()).or_insert(0) += 1;
                }
            }
            let corpus = Corpus::of(&words.join(" "), chunk_size);
            let found = collocates(corpus, "a", Window { left, right });
            let counts = found
                .iter()
                .map(|(word, it)| (word.as_str(), it.frequency.count));
            assert_eq!(counts.collect_vec(), Vec::from_iter(expected));
        });
    }
}
