//! Prints lists of words, with their counts or their scores.

use std::io;

use super::Report;
use crate::concordance::tally::entries::{Concordance, WordEntry};
use crate::concordance::tally::frequency::Frequency;
use crate::concordance::views::collocates::Collocate;
use crate::concordance::views::keyness::Keyword;
use crate::concordance::views::listing::{Listing, Order};
use crate::output::Cell;
use crate::top;

/// When every row has this score, they all tie and so stay in alphabetical order.
const SAME_FOR_ALL: f64 = 0.0;

impl Report {
    /// Prints words or n-grams without their places.
    pub fn words(&mut self, listing: Listing, words: &Concordance<Frequency>) -> io::Result<()> {
        let headings = [
            Some("word"),
            listing.columns.counts.then_some("count"),
            listing.columns.groups.then_some("files"),
        ];
        let selected = listing.select(words.entries(), |entry| entry.value.count);
        let rows = selected.map(|WordEntry { word, value }| {
            [
                word.as_str().into(),
                value.count.into(),
                value.group_count.into(),
            ]
        });
        self.table(headings, rows)
    }

    /// Prints `collocates`, which come in alphabetical order. The t-score or the log-likelihood is
    /// shown only when it is the order of the list.
    pub fn collocates(&mut self, listing: Listing, collocates: &[Collocate]) -> io::Result<()> {
        let sort_score = |collocate: &Collocate| match listing.order {
            Order::Natural => SAME_FOR_ALL,
            Order::Count => collocate.count as f64,
            Order::LogDice => collocate.log_dice,
            Order::MutualInformation => collocate.mutual_information,
            Order::TScore => collocate.t_score,
            Order::LogLikelihood => collocate.log_likelihood,
        };
        let headings = [
            Some("word"),
            Some("count"),
            Some("log_dice"),
            Some("mi"),
            (listing.order == Order::TScore).then_some("t_score"),
            (listing.order == Order::LogLikelihood).then_some("log_likelihood"),
            listing.columns.groups.then_some("files"),
        ];
        let rows = highest(collocates, listing.top, sort_score).map(|collocate| {
            [
                collocate.word.as_str().into(),
                collocate.count.into(),
                Cell::Score(collocate.log_dice),
                Cell::Score(collocate.mutual_information),
                Cell::Score(collocate.t_score),
                Cell::Score(collocate.log_likelihood),
                collocate.group_count.into(),
            ]
        });
        self.table(headings, rows)
    }

    /// Prints `keywords`, which come in alphabetical order.
    pub fn keywords(&mut self, listing: Listing, keywords: &[Keyword]) -> io::Result<()> {
        let sort_score = |keyword: &Keyword| match listing.order {
            Order::Natural => SAME_FOR_ALL,
            Order::Count => keyword.count as f64,
            // The settings allow keywords no other order.
            _ => keyword.log_likelihood,
        };
        let headings = [
            Some("word"),
            Some("count"),
            Some("reference"),
            Some("log_likelihood"),
            Some("log_ratio"),
            listing.columns.groups.then_some("files"),
        ];
        let rows = highest(keywords, listing.top, sort_score).map(|keyword| {
            [
                keyword.word.into(),
                keyword.count.into(),
                keyword.reference_count.into(),
                Cell::Score(keyword.log_likelihood),
                Cell::Score(keyword.log_ratio),
                keyword.group_count.into(),
            ]
        });
        self.table(headings, rows)
    }
}

/// Up to `limit` of the `items`, from the highest score down. Ties keep their order.
fn highest<T>(items: &[T], limit: usize, score: impl Fn(&T) -> f64) -> impl Iterator<Item = &T> {
    top::best(items, limit, |item| top::highest_first(score(item))).into_iter()
}
