//! A whole game: played until it ends or a position comes back.

use anyhow::{Result, anyhow};

use super::deal::Deal;
use super::rules::{Pickup, Rules};
use super::table::{Player, Table};

const MOST_ROUNDS: u32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    /// For a loop, the rounds before the first position that comes back.
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Win(Player),
    Tie,
    Loop { period: u32 },
}

impl Outcome {
    pub fn period(self) -> Option<u32> {
        match self.ending {
            Ending::Loop { period } => Some(period),
            _ => None,
        }
    }

    /// The rounds until the game ends or a position first comes back.
    pub fn rounds_to_decide(self) -> u32 {
        self.rounds + self.period().unwrap_or(0)
    }
}

pub fn play(deal: &Deal, rules: Rules) -> Result<Outcome> {
    play_within(MOST_ROUNDS, deal, rules).ok_or_else(|| {
        let millions = MOST_ROUNDS / 1_000_000;
        anyhow!("found a game of over {millions} million rounds, expected it to end or repeat")
    })
}

fn play_within(limit: u32, deal: &Deal, rules: Rules) -> Option<Outcome> {
    let mut table = Table::new(deal, rules);

    // Nearly every game that ends has done so by now, and need not pay for a search for loops.
    // One that shuffles may leave any loop.
    let is_shuffled = rules.pickup == Pickup::Shuffled;
    let usual = if is_shuffled {
        limit
    } else {
        deal.size().pow(2) as u32 / 2
    };
    let mut rounds = play_until(&mut table, rules, usual.min(limit), |_| false);

    if is_shuffled && !table.is_over() {
        return None;
    }

    // Brent's method, in constant memory: mark a position, and watch for it for as many rounds
    // as have been played. The last mark is set at the limit, so no loop within it is missed.
    let mut patience = rounds;
    while !table.is_over() {
        let mark = table.clone();
        let period = play_until(&mut table, rules, patience, |table| *table == mark);
        if table == mark {
            let (ending, rounds) = (Ending::Loop { period }, lead_in(deal, rules, period));
            return (rounds + period <= limit).then_some(Outcome { ending, rounds });
        }
        rounds += period;
        if patience == limit {
            return None;
        }
        patience = rounds.min(limit);
    }
    let ending = table.winner().map_or(Ending::Tie, Ending::Win);
    (rounds <= limit).then_some(Outcome { ending, rounds })
}

/// Plays `most` rounds unless the game ends or `stop` says so first, and counts them.
fn play_until(table: &mut Table, rules: Rules, most: u32, stop: impl Fn(&Table) -> bool) -> u32 {
    match rules.pickup {
        Pickup::Compete => play_rounds::<true>(table, rules, most, stop),
        _ => play_rounds::<false>(table, rules, most, stop),
    }
}

/// Kept apart from its callers, so that the counters of both piles stay in registers.
/// The usual pickup has a copy of its own, which never asks which it is.
#[inline(never)]
fn play_rounds<const IS_USUAL: bool>(
    table: &mut Table,
    rules: Rules,
    most: u32,
    stop: impl Fn(&Table) -> bool,
) -> u32 {
    let rules = if IS_USUAL {
        Rules {
            pickup: Pickup::Compete,
            ..rules
        }
    } else {
        rules
    };
    for round in 1..most + 1 {
        table.play_round(rules, drop);
        if table.is_over() || stop(table) {
            return round;
        }
    }
    most
}

/// Two copies of a game, one a period ahead, meet where the loop begins.
fn lead_in(deal: &Deal, rules: Rules, period: u32) -> u32 {
    let (mut behind, mut ahead) = (Table::new(deal, rules), Table::new(deal, rules));
    play_until(&mut ahead, rules, period, |_| false);
    let mut rounds = 0;
    while behind != ahead {
        behind.play_round(rules, drop);
        ahead.play_round(rules, drop);
        rounds += 1;
    }
    rounds
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::super::deal::tests::any_deal;
    use super::super::table::tests::any_rules;
    use super::*;
    use crate::testing::seeded;

    fn play_remembering_every_position(deal: &Deal, rules: Rules) -> Outcome {
        let (mut table, mut seen) = (Table::new(deal, rules), HashMap::new());
        while !table.is_over() {
            let now = seen.len() as u32;
            let position: [Vec<_>; 2] = [&table.one, &table.two].map(|pile| pile.cards().collect());
            if let Some(rounds) = seen.insert(position, now) {
                let ending = Ending::Loop {
                    period: now - rounds,
                };
                return Outcome { ending, rounds };
            }
            table.play_round(rules, drop);
        }
        let ending = table.winner().map_or(Ending::Tie, Ending::Win);
        Outcome {
            ending,
            rounds: seen.len() as u32,
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn loops_are_found_exactly_up_to_the_limit(deal in any_deal(), rules in any_rules()) {
            prop_assume!(rules.pickup != Pickup::Shuffled);
            let outcome = play_remembering_every_position(&deal, rules);
            prop_assert_eq!(play(&deal, rules).unwrap(), outcome);

            let needed = outcome.rounds_to_decide();
            prop_assert_eq!(play_within(needed, &deal, rules), Some(outcome));
            if needed > 1 {
                prop_assert_eq!(play_within(needed - 1, &deal, rules), None);
                prop_assert_eq!(play_within(needed / 2, &deal, rules), None);
            }
        }

        #[test]
        fn a_shuffled_game_ends_or_passes_the_limit(deal in any_deal()) {
            let rules = Rules { pickup: Pickup::Shuffled, ..Rules::default() };
            let outcome = play(&deal, rules).unwrap();
            prop_assert_eq!((outcome.period(), play_within(outcome.rounds - 1, &deal, rules)), (None, None));
        }

        #[test]
        fn swapping_the_piles_swaps_the_winner(deal in any_deal()) {
            let [one, two] = deal.piles();
            let swapped = Deal::new([two, one].concat(), two.len()).unwrap();
            let outcome = play(&deal, Rules::default()).unwrap();
            let ending = match outcome.ending {
                Ending::Win(Player::One) => Ending::Win(Player::Two),
                Ending::Win(Player::Two) => Ending::Win(Player::One),
                even => even,
            };
            let expected = Outcome { ending, ..outcome };
            prop_assert_eq!(play(&swapped, Rules::default()).unwrap(), expected);
        }
    }
}
