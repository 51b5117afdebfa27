//! Deals and plays many random games.
//!
//! A seed must give the same deals in every release, so the shuffle, the generator and the size
//! of a batch are all part of the format.

use std::ops::Range;

use anyhow::{Context, Result};

use super::card::{Deck, Rank};
use super::deal::Deal;
use super::game;
use super::rules::Rules;
use super::summary::Summary;
use crate::parallel;
use crate::random::Random;

const BATCH: u64 = 4096;

#[derive(Clone, Copy)]
pub struct Simulation {
    pub games: u64,
    pub deck: Deck,
    /// To a pile: up to half the deck.
    pub cards: usize,
}

impl Simulation {
    /// `advance` is told of the games as they are played.
    pub fn run(self, rules: Rules, advance: fn(u64)) -> Result<Summary> {
        // Each batch has its own stretch of the stream, whichever thread plays it.
        let batches = (0..self.games)
            .step_by(BATCH as usize)
            .zip(Random::new(rules.seed).stretches());
        let mut summaries = parallel::map(batches, move |(played, random)| {
            let games = BATCH.min(self.games - played);
            self.play(played + 1..played + games + 1, rules, random)
                .inspect(|_| advance(games))
        });
        summaries.try_fold(Summary::default(), |total, next| {
            Ok(total.followed_by(next?))
        })
    }

    fn play(self, games: Range<u64>, rules: Rules, mut random: Random) -> Result<Summary> {
        let (mut summary, deck) = (Summary::default(), self.deck.cards());
        for number in games {
            let deal =
                deal(deck.clone(), self.cards, &mut random).context("cannot deal such piles")?;
            let outcome = game::play(&deal, rules.for_game(number));
            summary.add(
                outcome.with_context(|| format!("seed {}", rules.seed))?,
                deal,
            );
        }
        Ok(summary)
    }
}

fn deal(mut deck: Vec<Rank>, pile_size: usize, random: &mut Random) -> Option<Deal> {
    let dealt = deck.get(..2 * pile_size)?.len();
    random.shuffle_start(&mut deck, dealt);
    deck.truncate(dealt);
    Deal::new(deck, pile_size)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_rank_is_as_likely_in_every_place() {
        let mut generator = Random::new(1);
        let deals = (0..13_000).map(|_| {
            deal(Deck::USUAL.cards(), 26, &mut generator)
                .unwrap()
                .piles()
                .concat()
        });
        let counts = deals
            .flat_map(|cards| cards.into_iter().enumerate())
            .counts();
        assert_eq!(counts.len(), 52 * 13);
        // The expected count is 1000, with a standard deviation of 30.
        assert!(counts.values().all(|count| (870..1130).contains(count)));
    }
}
