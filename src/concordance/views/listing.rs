//! Says in what order a list is shown, and how much of it.

use std::cmp::Reverse;

use itertools::Either;

use super::book::{Book, Uses};
use crate::concordance::tally::entries::WordEntry;
use crate::top;

/// The order of a list. By a count or a score the highest comes first, and ties keep their
/// natural order.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// Words in alphabetical order, and files in the order they were read.
    Natural,
    Count,
    LogDice,
    MutualInformation,
    TScore,
    LogLikelihood,
}

/// How a list is shown.
#[derive(Clone, Copy, PartialEq)]
pub struct Listing {
    pub order: Order,
    /// The most rows to show.
    pub top: usize,
    pub columns: Columns,
}

/// The columns that a list has only on request.
#[derive(Clone, Copy, PartialEq)]
pub struct Columns {
    pub counts: bool,
    /// The number of groups that an entry occurs in.
    pub groups: bool,
    pub places: bool,
    /// The share of a group's words that are in a list.
    pub coverage: bool,
}

impl Listing {
    /// Every word in alphabetical order, without counts.
    pub const ALL_WORDS: Self = Self {
        order: Order::Natural,
        top: usize::MAX,
        columns: Columns {
            counts: false,
            groups: false,
            places: false,
            coverage: false,
        },
    };

    /// The same, with counts.
    pub const COUNTED_WORDS: Self = Self {
        columns: Columns {
            counts: true,
            ..Self::ALL_WORDS.columns
        },
        ..Self::ALL_WORDS
    };

    /// The entries of `book` that are printed, in order.
    pub fn select_headwords(self, book: &Book) -> Vec<&WordEntry<Uses>> {
        let entries = book.headwords.entries();
        self.select(entries, |entry| entry.value.count()).collect()
    }

    /// Orders and cuts a list that has counts but no scores. `items` come in their natural order.
    pub fn select<T>(
        self,
        items: impl Iterator<Item = T>,
        count_of: impl Fn(&T) -> u64,
    ) -> impl Iterator<Item = T> {
        if self.order == Order::Count {
            let best = top::best(items, self.top, |item| Reverse(count_of(item)));
            Either::Left(best.into_iter())
        } else {
            Either::Right(items.take(self.top))
        }
    }
}
