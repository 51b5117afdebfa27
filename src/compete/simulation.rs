//! A Monte Carlo simulation: deals many games at random, plays them and sums them up.
//!
//! A seed must give the same deals in every release and on any number of threads. So the shuffle,
//! the generator and the size of a batch must never change.

use std::ops::Range;

use anyhow::{Context, Result};

use super::card::{Deck, Rank};
use super::deal::Deal;
use super::game;
use super::rules::Rules;
use super::summary::Summary;
use crate::parallel;
use crate::random::Random;

/// The games that a thread plays at a time, all dealt from one stream of random numbers.
const BATCH_SIZE: u64 = 4096;

/// How many games to deal, and from what.
#[derive(Clone, Copy)]
pub struct Simulation {
    pub games: u64,
    pub deck: Deck,
    /// The cards dealt to each player: up to half the deck.
    pub pile_size: usize,
}

impl Simulation {
    /// Plays the games, on all threads. `on_progress` is given the number of games in each batch as
    /// it is finished.
    pub fn run(self, rules: Rules, on_progress: fn(u64)) -> Result<Summary> {
        // Each batch has its own stream of random numbers, whichever thread plays it.
        let games_before = (0..self.games).step_by(BATCH_SIZE as usize);
        let batches = games_before.zip(Random::new(rules.seed).streams());
        Summary::of_batches(parallel::map(batches, move |(before, random)| {
            let games = BATCH_SIZE.min(self.games - before);
            let first = before + 1;
            let summary = self.play_batch(first..first + games, rules, random)?;
            on_progress(games);
            Ok(summary)
        }))
    }

    /// Deals and plays the games with these `numbers`, which count from 1.
    fn play_batch(self, numbers: Range<u64>, rules: Rules, mut random: Random) -> Result<Summary> {
        let mut summary = Summary::default();
        let sorted_deck = self.deck.cards();
        for number in numbers {
            let deal = random_deal(sorted_deck.clone(), self.pile_size, &mut random)
                .context("cannot deal such piles")?;
            let outcome = game::play(&deal, rules.for_game(number))
                .with_context(|| format!("seed {}", rules.seed))?;
            summary.add(outcome, deal);
        }
        Ok(summary)
    }
}

/// Deals two piles from `cards`. Returns `None` if there are too few, or `pile_size` is 0.
fn random_deal(mut cards: Vec<Rank>, pile_size: usize, random: &mut Random) -> Option<Deal> {
    let dealt = 2 * pile_size;
    if dealt > cards.len() {
        return None;
    }
    random.partial_shuffle(&mut cards, dealt);
    cards.truncate(dealt);
    Deal::new(cards, pile_size)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_rank_is_as_likely_in_every_place() {
        let mut random = Random::new(1);
        let mut counts = HashMap::new();
        for _ in 0..13_000 {
            let deal = random_deal(Deck::STANDARD.cards(), 26, &mut random).unwrap();
            for (place, rank) in deal.piles().concat().into_iter().enumerate() {
                *counts.entry((place, rank)).or_insert(0) += 1;
            }
        }
        assert_eq!(counts.len(), 52 * 13);
        // The expected count is 1000, with a standard deviation of 30.
        assert!(counts.values().all(|count| (870..1130).contains(count)));
    }
}
