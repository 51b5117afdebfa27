//! Selects the best N items of a stream, in memory for only N (top-k selection with a bounded
//! heap).
//!
//! Each item has a rank, and a lower rank is better, so that the best items sort first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// Keeps the items with the lowest ranks. Ranks must differ, or ties fall in no fixed order.
pub struct Top<Rank, T> {
    /// The most items that are kept.
    limit: usize,
    /// A max-heap, so the worst item that is kept is on top, ready to be replaced.
    kept: BinaryHeap<Ranked<Rank, T>>,
}

impl<Rank: Ord, T> Top<Rank, T> {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            kept: BinaryHeap::new(),
        }
    }

    /// The rank that a new item must beat to be kept, or `None` while there is still room.
    pub fn cutoff(&self) -> Option<&Rank> {
        if self.kept.len() < self.limit {
            return None;
        }
        self.kept.peek().map(|worst| &worst.rank)
    }

    /// Keeps an item of this `rank` if it is among the best so far. Only then is `make_item`
    /// called.
    pub fn offer(&mut self, rank: Rank, make_item: impl FnOnce() -> T) {
        if self.kept.len() < self.limit {
            let item = make_item();
            self.kept.push(Ranked { rank, item });
        } else if let Some(mut worst) = self.kept.peek_mut()
            && rank < worst.rank
        {
            let item = make_item();
            *worst = Ranked { rank, item };
        }
    }

    /// Offers every item that `other` has kept.
    pub fn merge(&mut self, other: Self) {
        for Ranked { rank, item } in other.kept {
            self.offer(rank, || item);
        }
    }

    /// The ranks of the items that were kept, the best first.
    pub fn into_ranks(self) -> Vec<Rank> {
        let mut ranks: Vec<Rank> = self.kept.into_iter().map(|kept| kept.rank).collect();
        ranks.sort_unstable();
        ranks
    }

    /// The items that were kept, the best first.
    pub fn into_sorted(self) -> Vec<T> {
        let mut kept = self.kept.into_vec();
        kept.sort_unstable();
        kept.into_iter().map(|kept| kept.item).collect()
    }
}

/// Up to `limit` items with the lowest ranks, the best first. Ties keep their order.
pub fn best<T, Rank: Ord>(
    items: impl IntoIterator<Item = T>,
    limit: usize,
    rank_of: impl Fn(&T) -> Rank,
) -> Vec<T> {
    let mut top = Top::new(limit);
    for (index, item) in items.into_iter().enumerate() {
        top.offer((rank_of(&item), index), || item);
    }
    top.into_sorted()
}

/// Turns a score of which more is better into a rank. An `f64` cannot be one itself, as it is not
/// `Ord`.
pub fn highest_first(score: f64) -> i64 {
    // Adding zero turns -0.0 into 0.0, so that the two tie.
    let bits = (score + 0.0).to_bits() as i64;
    // As in `f64::total_cmp`: the bits of negative numbers run backwards, so all but their sign bit
    // are flipped.
    let ascending = if bits < 0 { bits ^ i64::MAX } else { bits };
    !ascending
}

/// An item that is compared by its rank alone.
struct Ranked<Rank, T> {
    rank: Rank,
    item: T,
}

impl<Rank: Ord, T> Ord for Ranked<Rank, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl<Rank: Ord, T> PartialOrd for Ranked<Rank, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<Rank: Ord, T> PartialEq for Ranked<Rank, T> {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl<Rank: Ord, T> Eq for Ranked<Rank, T> {}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::strategy::Strategy;

    use super::*;
    use crate::testing::for_all;

    #[test]
    fn the_best_are_the_start_of_a_stable_sort() {
        // Few different scores make ties common.
        let scores = vec((-4..4).prop_map(|thirds| f64::from(thirds) / 3.0), 0..30);
        for_all(300, (scores, 0..40usize), |(scores, limit)| {
            let mut items: Vec<(usize, f64)> = scores.into_iter().enumerate().collect();
            let found = best(items.clone(), limit, |&(_, score)| highest_first(score));

            items.sort_by(|(_, first), (_, second)| second.total_cmp(first));
            items.truncate(limit);
            assert_eq!(found, items);
        });
    }
}
