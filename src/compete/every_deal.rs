//! Plays each distinct deal of a deck once, which gives the exact odds of each result.
//!
//! A deal is the start of a permutation of the deck, in which cards of one rank are not told apart.
//! The deals are numbered in lexicographic order and shared among the threads in batches. A thread
//! finds the first deal of its batch from its number (unranking), and steps from there with the
//! usual next-permutation algorithm.

use std::ops::Range;

use anyhow::{Context, Result};

use super::card::{Deck, Rank};
use super::deal::Deal;
use super::game;
use super::rules::Rules;
use super::summary::Summary;
use crate::parallel;

/// The deals that a thread plays at a time.
const BATCH_SIZE: u64 = 1 << 14;

/// The most deals that one run plays.
const MAX_DEALS: f64 = 1e10;

/// The distinct deals of a deck, all equally likely.
#[derive(Clone, Copy)]
pub struct EveryDeal {
    deck: Deck,
    /// The cards dealt to each player: up to half the deck.
    pile_size: usize,
    /// The number of distinct deals.
    pub count: u64,
}

/// Why the deals of a deck cannot each be played once.
#[derive(Debug)]
pub enum Refusal {
    /// The deck has several suits and two or more cards stay undealt. A deal that leaves out
    /// different ranks is then likelier than one that leaves out a pair.
    NotEquallyLikely,
    /// There are more than [`MAX_DEALS`]. The number is infinite if an `f64` cannot hold it.
    TooMany { deals: f64 },
}

impl EveryDeal {
    pub fn new(deck: Deck, pile_size: usize) -> Result<Self, Refusal> {
        let undealt = deck.size() - 2 * pile_size;
        if deck.suits() > 1 && undealt > 1 {
            return Err(Refusal::NotEquallyLikely);
        }
        let deals = count_deals(deck, undealt);
        if deals > MAX_DEALS {
            return Err(Refusal::TooMany { deals });
        }
        Ok(Self {
            deck,
            pile_size,
            count: deals as u64,
        })
    }

    /// Plays every deal, on all threads. `on_progress` is given the number of games in each batch
    /// as it is finished.
    pub fn run(self, rules: Rules, on_progress: fn(u64)) -> Result<Summary> {
        let batch_starts = (0..self.count).step_by(BATCH_SIZE as usize);
        Summary::of_batches(parallel::map(batch_starts, move |start| {
            let end = self.count.min(start + BATCH_SIZE);
            let summary = self.play_batch(start..end, rules)?;
            on_progress(end - start);
            Ok(summary)
        }))
    }

    fn play_batch(self, numbers: Range<u64>, rules: Rules) -> Result<Summary> {
        let mut summary = Summary::default();
        let mut order = self.unrank(numbers.start);
        for _ in numbers {
            let cards = order[..self.dealt()].to_vec();
            let deal = Deal::new(cards, self.pile_size).context("cannot deal such piles")?;
            summary.add(game::play(&deal, rules)?, deal);
            self.next_permutation(&mut order);
        }
        Ok(summary)
    }

    /// The number of cards in both piles together.
    fn dealt(self) -> usize {
        2 * self.pile_size
    }

    /// The order of the whole deck for the deal of that `number`, counting from 0. Any undealt
    /// cards come last, sorted.
    fn unrank(self, mut number: u64) -> Vec<Rank> {
        let mut order = self.deck.cards();
        // The deals that start with the cards placed so far. `number` counts among these.
        let mut deals = self.count;
        for place in 0..self.dealt() {
            // The unplaced cards are sorted, and each comes next in an equal share of the deals.
            let unplaced = &mut order[place..];
            let choices = unplaced.len() as u64;
            let rank = unplaced[(number * choices / deals) as usize];

            let lower = unplaced.partition_point(|&card| card < rank);
            let equal = unplaced.iter().filter(|&&card| card == rank).count();
            number -= deals * lower as u64 / choices;
            deals = deals * equal as u64 / choices;

            // Bring the first card of that rank to the front, and leave the others sorted.
            unplaced[..=lower].rotate_right(1);
        }
        order
    }

    /// Changes `order` to the next permutation that differs from it in a dealt card.
    fn next_permutation(self, order: &mut [Rank]) {
        // Descending is the last order of the undealt cards, so this skips all their other orders.
        order[self.dealt()..].reverse();
        let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
            return;
        };
        let successor = order.iter().rposition(|&card| card > order[pivot]);
        order.swap(pivot, successor.unwrap_or(pivot));
        order[pivot + 1..].reverse();
    }
}

/// The number of distinct deals. For a deck of one suit it is `size! / undealt!`. For any other, of
/// which at most one card is undealt, it is the multinomial coefficient `size! / suits!^ranks`.
fn count_deals(deck: Deck, undealt: usize) -> f64 {
    let cancelled_factors = if deck.suits() == 1 { undealt } else { 0 };
    let mut count = 1.0;
    // Each step leaves a whole number, which an `f64` holds exactly far past `MAX_DEALS`.
    for card in cancelled_factors..deck.size() {
        let cards_so_far = card + 1;
        let of_this_rank = card % deck.suits() + 1;
        count = count * cards_so_far as f64 / of_this_rank as f64;
    }
    count
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn unranking_and_stepping_both_give_each_distinct_deal_in_order() {
        for (deck, pile_size) in [
            ("3x2", 3),
            ("2x4", 4),
            ("3x3", 4),
            ("1x2", 1),
            ("5x1", 2),
            ("7x1", 1),
        ] {
            let deck: Deck = deck.parse().unwrap();
            let deals = EveryDeal::new(deck, pile_size).unwrap();
            let permutations = deck.cards().into_iter().permutations(deals.dealt());
            let expected = permutations.sorted().dedup().collect_vec();
            assert_eq!(deals.count as usize, expected.len());

            let mut order = deals.unrank(0);
            for (number, deal) in (0..).zip(expected) {
                assert_eq!(order[..deals.dealt()], deal);
                assert_eq!(order, deals.unrank(number));
                deals.next_permutation(&mut order);
            }
        }
    }

    #[test]
    fn the_last_batch_ends_with_the_last_deal() {
        let deals = EveryDeal::new("8x1".parse().unwrap(), 4).unwrap();
        let summary = deals.run(Rules::default(), |_| ()).unwrap();
        assert_eq!(summary.player_one_wins, 40_320 / 2);
        assert_eq!(summary.player_two_wins, 40_320 / 2);
    }
}
