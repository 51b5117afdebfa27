//! Lists of words, with their counts, places or scores.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Either;

use super::Report;
use crate::concordance::views::collocates::Collocate;
use crate::concordance::views::keyness::Keyword;
use crate::concordance::views::lists::{Concordance, Entry};
use crate::output::{Cell, Format};
use crate::top;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Word,
    Count,
    LogDice,
    Mi,
    TScore,
    LogLikelihood,
}

/// How a list is shown. Ties in any order stay alphabetical.
#[derive(Clone, Copy)]
pub struct Listing {
    pub order: Order,
    pub top: usize,
    pub with_counts: bool,
}

impl Listing {
    /// Items keep their order, unless that is to be by `count`.
    pub(super) fn arrange<T>(
        self,
        items: impl Iterator<Item = T>,
        count: impl Fn(&T) -> u64,
    ) -> impl Iterator<Item = T> {
        if self.order == Order::Count {
            Either::Left(top::best(items, self.top, |item| Reverse(count(item))).into_iter())
        } else {
            Either::Right(items.take(self.top))
        }
    }
}

impl Report {
    pub fn words<T>(
        &mut self,
        listing: Listing,
        words: &Concordance<T>,
        count: fn(&T) -> u64,
    ) -> io::Result<()> {
        let mut entries = listing.arrange(words.entries(), |entry| count(&entry.value));
        // The plain list may have millions of lines, and no word needs escaping.
        if !listing.with_counts && self.format == Format::Text && self.room().is_none() {
            return entries.try_for_each(|Entry { word, .. }| {
                self.rows += 1;
                self.out.write_all(word.as_bytes())?;
                self.out.write_all(b"\n")
            });
        }
        let columns = &["word", "count"][..1 + usize::from(listing.with_counts)];
        let rows = entries.map(|Entry { word, value }| [word.as_str().into(), count(value).into()]);
        self.table(columns, rows)
    }

    pub fn collocates(&mut self, listing: Listing, found: &[Collocate]) -> io::Result<()> {
        let best = top::best(found, listing.top, |collocate| match listing.order {
            Order::Word => 0,
            Order::Count => top::highest_first(collocate.count as f64),
            Order::LogDice => top::highest_first(collocate.log_dice),
            Order::Mi => top::highest_first(collocate.mi),
            Order::TScore => top::highest_first(collocate.t_score),
            Order::LogLikelihood => top::highest_first(collocate.log_likelihood),
        });
        let mut columns = vec!["word", "count", "log_dice", "mi"];
        columns.extend(match listing.order {
            Order::TScore => Some("t_score"),
            Order::LogLikelihood => Some("log_likelihood"),
            Order::Word | Order::Count | Order::LogDice | Order::Mi => None,
        });
        let rows = best.into_iter().map(|each| {
            let added = if listing.order == Order::TScore {
                each.t_score
            } else {
                each.log_likelihood
            };
            let [log_dice, mi, added] = [each.log_dice, each.mi, added].map(Cell::Score);
            [
                each.word.as_str().into(),
                each.count.into(),
                log_dice,
                mi,
                added,
            ]
        });
        self.table(&columns, rows)
    }

    pub fn keywords(&mut self, listing: Listing, found: &[Keyword]) -> io::Result<()> {
        let best = top::best(found, listing.top, |keyword| match listing.order {
            Order::Word => 0,
            Order::Count => top::highest_first(keyword.count as f64),
            _ => top::highest_first(keyword.log_likelihood),
        });
        let rows = best.into_iter().map(|each| {
            let [log_likelihood, log_ratio] =
                [each.log_likelihood, each.log_ratio].map(Cell::Score);
            [
                each.word.into(),
                each.count.into(),
                each.reference.into(),
                log_likelihood,
                log_ratio,
            ]
        });
        self.table(
            &["word", "count", "reference", "log_likelihood", "log_ratio"],
            rows,
        )
    }
}
