//! Deals and plays many random games.
//!
//! A seed must give the same deals in every release, so the shuffle, the generator and the size
//! of a batch are all part of the format.

use std::iter;

use anyhow::{Context, Result};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::card::Rank;
use super::game;
use super::summary::Summary;
use super::table::{Deal, Rules};
use crate::parallel;

const BATCH: u64 = 4096;

#[derive(Clone, Copy)]
pub struct Simulation {
    pub games: u64,
    /// To a pile, from 1 to 26.
    pub cards: u8,
    pub seed: u64,
    pub rules: Rules,
}

impl Simulation {
    /// `advance` is told of the games as they are played.
    pub fn run(self, advance: fn(u64)) -> Result<Summary> {
        // Each batch has its own stretch of the stream, whichever thread plays it.
        let first = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let generators = iter::successors(Some(first), |generator| {
            let mut next = generator.clone();
            next.jump();
            Some(next)
        });
        let batches = (0..self.games).step_by(BATCH as usize).zip(generators);
        let mut summaries = parallel::map(batches, move |(played, generator)| {
            let games = BATCH.min(self.games - played);
            self.play(games, generator).inspect(|_| advance(games))
        });
        summaries.try_fold(Summary::default(), |total, next| Ok(total.followed_by(next?)))
    }

    fn play(self, games: u64, mut generator: impl Rng) -> Result<Summary> {
        let mut summary = Summary::default();
        for _ in 0..games {
            let deal = deal(self.cards.into(), &mut generator).context("cannot deal such piles")?;
            let outcome = game::play(&deal, self.rules);
            summary.add(outcome.with_context(|| format!("seed {}", self.seed))?, deal);
        }
        Ok(summary)
    }
}

/// The first steps of a Fisher-Yates shuffle. The one in `rand` may change between releases.
fn deal(pile_size: usize, generator: &mut impl Rng) -> Option<Deal> {
    let mut deck = Rank::deck();
    let dealt = deck.get(..2 * pile_size)?.len();
    for card in 0..dealt {
        // Scaling 64 random bits to at most 52 choices is biased by less than 2^-58.
        let choice = (u128::from(generator.next_u64()) * (deck.len() - card) as u128) >> 64;
        deck.swap(card, card + choice as usize);
    }
    Deal::new(deck[..dealt].to_vec())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_rank_is_as_likely_in_every_place() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
        let deals = (0..13_000).map(|_| deal(26, &mut generator).unwrap().piles().concat());
        let counts = deals.flat_map(|cards| cards.into_iter().enumerate()).counts();
        assert_eq!(counts.len(), 52 * 13);
        // The expected count is 1000, with a standard deviation of 30.
        assert!(counts.values().all(|count| (870..1130).contains(count)));
    }
}
