//! Selects the best N items of a stream, in memory that grows only with N (top-k selection).
//!
//! Each item has a rank, and a lower rank is better, so that the best items sort first.

use std::collections::BinaryHeap;

use itertools::Itertools;

/// Up to `limit` items with the lowest ranks, the best first. Ties keep their order.
pub fn best<T, Rank: Ord>(
    items: impl IntoIterator<Item = T>,
    limit: usize,
    rank_of: impl Fn(&T) -> Rank,
) -> Vec<T> {
    let numbered = items.into_iter().enumerate();
    let ranked = numbered.map(|(index, item)| ((rank_of(&item), index), item));
    // The library holds up to twice the limit, which must not overflow.
    let best = ranked.k_smallest_relaxed_by(limit.min(usize::MAX / 2), |a, b| a.0.cmp(&b.0));
    best.map(|(_, item)| item).collect()
}

/// The lowest ranks so far, for a search that skips whatever cannot join them.
pub struct Top<Rank> {
    /// The most ranks that are kept.
    limit: usize,
    /// A max-heap, so the worst that is kept is on top, ready to be replaced.
    kept: BinaryHeap<Rank>,
}

impl<Rank: Ord> Top<Rank> {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            kept: BinaryHeap::new(),
        }
    }

    /// The rank that a new one must beat to be kept, or `None` while there is still room.
    pub fn cutoff(&self) -> Option<&Rank> {
        self.kept.peek().filter(|_| self.kept.len() == self.limit)
    }

    pub fn offer(&mut self, rank: Rank) {
        if self.kept.len() < self.limit {
            self.kept.push(rank);
        } else if let Some(mut worst) = self.kept.peek_mut()
            && rank < *worst
        {
            *worst = rank;
        }
    }

    /// The best first.
    pub fn into_sorted(self) -> Vec<Rank> {
        self.kept.into_iter().sorted_unstable().collect()
    }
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
        assert_eq!(best([2, 1], usize::MAX, |&it| it), [1, 2]);
    }
}
