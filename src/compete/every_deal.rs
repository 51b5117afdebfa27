//! Plays each distinct deal of a deck once.

use anyhow::{Context, Result};

use super::card::{Deck, Rank};
use super::deal::Deal;
use super::game;
use super::rules::Rules;
use super::summary::Summary;
use crate::parallel;

const BATCH: u64 = 1 << 14;

/// Deals in order of their cards, all equally likely.
#[derive(Clone, Copy)]
pub struct EveryDeal {
    deck: Deck,
    /// To a pile.
    cards: usize,
    pub count: u64,
}

pub enum Refusal {
    /// Some ranks would be left out more often than others.
    Uneven,
    /// With their number.
    TooMany(f64),
}

impl EveryDeal {
    pub fn of(deck: Deck, cards: usize) -> Result<Self, Refusal> {
        const MOST: f64 = 1e10;
        if deck.suits() > 1 && deck.size() > 2 * cards + 1 {
            return Err(Refusal::Uneven);
        }
        // Card by card, the orders of all but those left out, less those of the suits of a rank.
        // Each step leaves a whole number, which a float holds exactly far past the limit.
        let left_out = if deck.suits() == 1 {
            deck.size() - 2 * cards
        } else {
            0
        };
        let count = (left_out..deck.size()).fold(1.0, |count, card| {
            count * (card + 1) as f64 / (card % deck.suits() + 1) as f64
        });
        if count > MOST {
            Err(Refusal::TooMany(count))
        } else {
            Ok(Self {
                deck,
                cards,
                count: count as u64,
            })
        }
    }

    /// `advance` is told of the games as they are played.
    pub fn run(self, rules: Rules, advance: fn(u64)) -> Result<Summary> {
        let mut summaries = parallel::map((0..self.count).step_by(BATCH as usize), move |first| {
            let (mut order, mut summary, games) = (
                self.nth(first),
                Summary::default(),
                BATCH.min(self.count - first),
            );
            for _ in 0..games {
                let deal = Deal::new(order[..2 * self.cards].to_vec(), self.cards)
                    .context("cannot deal such piles")?;
                summary.add(game::play(&deal, rules)?, deal);
                self.step(&mut order);
            }
            advance(games);
            anyhow::Ok(summary)
        });
        summaries.try_fold(Summary::default(), |total, next| {
            Ok(total.followed_by(next?))
        })
    }

    /// The deck as it lies for a deal, with any cards that are left out in order.
    fn nth(self, mut number: u64) -> Vec<Rank> {
        let (mut order, mut deals) = (self.deck.cards(), self.count);
        for place in 0..2 * self.cards {
            // Each card that is left starts an equal share of the deals that are left.
            let rest = &mut order[place..];
            let (all, rank) = (
                rest.len() as u64,
                rest[(number * rest.len() as u64 / deals) as usize],
            );
            let (lower, equal) = (
                rest.partition_point(|&card| card < rank),
                rest.iter().filter(|&&card| card == rank).count(),
            );
            (number, deals) = (
                number - deals * lower as u64 / all,
                deals * equal as u64 / all,
            );
            rest[..=lower].rotate_right(1);
        }
        order
    }

    /// The next permutation that changes a dealt card.
    fn step(self, order: &mut [Rank]) {
        order[2 * self.cards..].reverse();
        if let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) {
            let higher = order
                .iter()
                .rposition(|&card| card > order[pivot])
                .unwrap_or(pivot);
            order.swap(pivot, higher);
            order[pivot + 1..].reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn numbering_and_stepping_both_give_each_distinct_deal_in_order() {
        for (deck, cards) in [
            ("3x2", 3),
            ("2x4", 4),
            ("3x3", 4),
            ("1x2", 1),
            ("5x1", 2),
            ("7x1", 1),
        ] {
            let deck: Deck = deck.parse().unwrap();
            let Ok(deals) = EveryDeal::of(deck, cards) else {
                panic!("{deck}")
            };
            let expected = deck
                .cards()
                .into_iter()
                .permutations(2 * cards)
                .sorted()
                .dedup()
                .collect_vec();
            assert_eq!(deals.count as usize, expected.len());

            let mut order = deals.nth(0);
            for (number, deal) in (0..).zip(expected) {
                assert_eq!((&order[..2 * cards], &order), (&*deal, &deals.nth(number)));
                deals.step(&mut order);
            }
        }
    }

    #[test]
    fn the_last_batch_ends_with_the_last_deal() {
        let Ok(deals) = EveryDeal::of("8x1".parse().unwrap(), 4) else {
            panic!()
        };
        let summary = deals.run(Rules::default(), drop).unwrap();
        assert_eq!([summary.player_one, summary.player_two], [40_320 / 2; 2]);
    }
}
