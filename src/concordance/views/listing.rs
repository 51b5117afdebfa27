//! Says which entries a list shows, in what order and with which columns.

use std::cmp::Reverse;
use std::mem;

use itertools::Either;

use crate::concordance::tally::frequency::Threshold;
use crate::concordance::tally::matrix::{Matrix, Selected};
use crate::concordance::tally::matrix_part::MatrixCell;
use crate::concordance::tally::occurrences::Count;
use crate::top;

/// When every row has this score, they all tie and so stay in their natural order.
pub const SAME_FOR_ALL: f64 = 0.0;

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
    pub threshold: Threshold,
    pub order: Order,
    /// The most rows to show.
    pub top: usize,
    /// Whether each group has a list of its own, to which the threshold and the top apply.
    pub is_by_group: bool,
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
        threshold: Threshold::NONE,
        order: Order::Natural,
        top: usize::MAX,
        is_by_group: false,
        columns: Columns {
            counts: false,
            groups: false,
            places: false,
            coverage: false,
        },
    };

    /// Whether the groups that each entry occurs in must be recorded.
    pub fn needs_groups(self) -> bool {
        self.columns.groups || self.threshold.needs_groups()
    }

    /// Orders and cuts a list that has counts but no scores. `items` come in their natural order.
    pub fn select<T>(
        self,
        items: impl Iterator<Item = T>,
        count_of: fn(&T) -> u64,
    ) -> impl Iterator<Item = T> {
        if self.order == Order::Count {
            let best = top::best(items, self.top, |item| Reverse(count_of(item)));
            Either::Left(best.into_iter())
        } else {
            Either::Right(items.take(self.top))
        }
    }

    /// Thins out, orders and cuts the list of each group.
    pub fn select_in_groups<T: Count>(self, counts: Matrix<T>) -> Selected<T> {
        counts.select(|_, cells| {
            let is_listed =
                |cell: &&mut MatrixCell<T>| self.threshold.is_met_by(cell.value.frequency());
            let listed = cells.iter_mut().filter(is_listed).map(|cell| MatrixCell {
                column: cell.column,
                value: mem::take(&mut cell.value),
            });
            self.select_by_score(listed, |value| match self.order {
                Order::Count => value.frequency().count as f64,
                _ => SAME_FOR_ALL,
            })
        })
    }

    /// Orders and cuts a row of a matrix. `score_of` gives what the list is ordered by.
    pub fn select_by_score<T>(
        self,
        cells: impl Iterator<Item = MatrixCell<T>>,
        score_of: impl Fn(&T) -> f64,
    ) -> Vec<MatrixCell<T>> {
        let rank = |cell: &MatrixCell<T>| (top::highest_first(score_of(&cell.value)), cell.column);
        top::best(cells, self.top, rank)
    }
}
