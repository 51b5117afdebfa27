//! The best N of a stream, in memory for N.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// Keeps the items with the lowest ranks. Ranks must differ, or ties fall in no fixed order.
pub struct Top<Rank, T> {
    most: usize,
    kept: BinaryHeap<Ranked<Rank, T>>,
}

impl<Rank: Ord, T> Top<Rank, T> {
    pub fn new(most: usize) -> Self {
        Self {
            most,
            kept: BinaryHeap::new(),
        }
    }

    /// The rank that a new item must beat, once there is no more room.
    pub fn bar(&self) -> Option<&Rank> {
        self.kept
            .peek()
            .filter(|_| self.kept.len() >= self.most)
            .map(|worst| &worst.0)
    }

    /// `item` is made only if it is kept.
    pub fn offer(&mut self, rank: Rank, item: impl FnOnce() -> T) {
        if self.kept.len() < self.most {
            self.kept.push(Ranked(rank, item()));
        } else if let Some(mut worst) = self.kept.peek_mut().filter(|worst| rank < worst.0) {
            *worst = Ranked(rank, item());
        }
    }

    pub fn merge(&mut self, other: Self) {
        other
            .kept
            .into_iter()
            .for_each(|Ranked(rank, item)| self.offer(rank, || item));
    }

    /// The best first.
    pub fn into_ranks(self) -> Vec<Rank> {
        let mut ranks: Vec<_> = self
            .kept
            .into_vec()
            .into_iter()
            .map(|Ranked(rank, _)| rank)
            .collect();
        ranks.sort_unstable();
        ranks
    }

    /// The best first.
    pub fn into_sorted(self) -> Vec<T> {
        let mut kept = self.kept.into_vec();
        kept.sort_unstable();
        kept.into_iter().map(|Ranked(_, item)| item).collect()
    }
}

/// The `most` items with the lowest ranks, the best first. Ties keep their order.
pub fn best<T, Rank: Ord>(
    items: impl IntoIterator<Item = T>,
    most: usize,
    rank: impl Fn(&T) -> Rank,
) -> Vec<T> {
    let mut top = Top::new(most);
    items
        .into_iter()
        .enumerate()
        .for_each(|(at, item)| top.offer((rank(&item), at), || item));
    top.into_sorted()
}

/// A rank for a figure of which more is better.
pub fn highest_first(figure: f64) -> i64 {
    let bits = (figure + 0.0).to_bits() as i64;
    !(bits ^ (bits >> 63 & i64::MAX))
}

struct Ranked<Rank, T>(Rank, T);

impl<Rank: Ord, T> Ord for Ranked<Rank, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<Rank: Ord, T> PartialOrd for Ranked<Rank, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<Rank: Ord, T> PartialEq for Ranked<Rank, T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<Rank: Ord, T> Eq for Ranked<Rank, T> {}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::testing::for_all;

    #[test]
    fn the_best_are_the_start_of_a_stable_sort() {
        for_all(300, (vec(-4..4i8, 0..30), 0..40usize), |(figures, most)| {
            let thirds = figures.into_iter().map(|figure| f64::from(figure) / 3.0);
            let mut items: Vec<_> = thirds.enumerate().collect();
            let found = best(items.clone(), most, |item| highest_first(item.1));
            items.sort_by(|a, b| b.1.total_cmp(&a.1));
            items.truncate(most);
            assert_eq!(found, items);
        });
    }
}
