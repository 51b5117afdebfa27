//! Plays a whole game, until it ends or is found to repeat for ever.
//!
//! Unless the pickup is random, each position decides the next, so a game that comes back to a
//! position loops. Brent's cycle detection finds that in constant memory.

use anyhow::{Result, bail};

use super::deal::Deal;
use super::fast_game::{self, Finish};
use super::position::{Player, Position};
use super::rules::{Pickup, Rules};

/// A game that has neither ended nor repeated a position after this many rounds is an error.
const MAX_ROUNDS: u32 = 100_000_000;

/// How a game turns out, and after how long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameOutcome {
    pub ending: Ending,
    /// The rounds played or, for a loop, the rounds before the first position that comes back.
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Win(Player),
    /// Both players run out of cards in the same round.
    Tie,
    /// The game never ends: the same positions come back every `period` rounds.
    Loop {
        period: u32,
    },
}

impl GameOutcome {
    /// The outcome of a game that is over.
    fn of_finished(winner: Option<Player>, rounds: u32) -> Self {
        let ending = winner.map_or(Ending::Tie, Ending::Win);
        Self { ending, rounds }
    }

    /// The length of the loop, if the game never ends.
    pub fn period(self) -> Option<u32> {
        match self.ending {
            Ending::Loop { period } => Some(period),
            Ending::Win(_) | Ending::Tie => None,
        }
    }

    /// The rounds until the game ends or a position first comes back.
    pub fn rounds_to_decide(self) -> u32 {
        self.rounds + self.period().unwrap_or(0)
    }
}

/// Plays `deal` out. Fails if that takes more than [`MAX_ROUNDS`].
pub fn play(deal: &Deal, rules: Rules) -> Result<GameOutcome> {
    let Some(outcome) = play_within(MAX_ROUNDS, deal, rules) else {
        let millions = MAX_ROUNDS / 1_000_000;
        bail!("found a game of over {millions} million rounds, expected it to end or repeat")
    };
    Ok(outcome)
}

/// The outcome of the game, if it ends or first repeats a position within `limit` rounds.
fn play_within(limit: u32, deal: &Deal, rules: Rules) -> Option<GameOutcome> {
    let outcome = if rules.pickup.is_random() {
        // A shuffle can lead out of any loop, so there is none to look for.
        let mut position = Position::new(deal, rules);
        let rounds = play_until(&mut position, rules, limit, |_| false);
        position
            .is_over()
            .then(|| GameOutcome::of_finished(position.winner(), rounds))?
    } else {
        play_watching_for_loop(limit, deal, rules)?
    };
    (outcome.rounds_to_decide() <= limit).then_some(outcome)
}

/// Finds any outcome that is decided within `limit` rounds, and perhaps one that takes longer.
fn play_watching_for_loop(limit: u32, deal: &Deal, rules: Rules) -> Option<GameOutcome> {
    // Nearly every game that ends does so within this many rounds, and need not pay for the search.
    let unwatched_rounds = (deal.size().pow(2) as u32 / 2).min(limit);
    if rules.are_default()
        && let Some(Finish { winner, rounds }) = fast_game::play(deal, unwatched_rounds)
    {
        return Some(GameOutcome::of_finished(winner, rounds));
    }

    let mut position = Position::new(deal, rules);
    let mut rounds = play_until(&mut position, rules, unwatched_rounds, |_| false);

    // Brent's algorithm: save the position, and watch for it for as many rounds as have been
    // played. The last one is saved at or past the limit, so no loop within the limit is missed.
    while !position.is_over() {
        let window = rounds.min(limit);
        let saved = position.clone();
        let played = play_until(&mut position, rules, window, |now| *now == saved);
        if position == saved {
            return Some(GameOutcome {
                ending: Ending::Loop { period: played },
                rounds: rounds_before_loop(deal, rules, played),
            });
        }
        if window == limit {
            return None;
        }
        rounds += played;
    }
    Some(GameOutcome::of_finished(position.winner(), rounds))
}

/// Finds where a loop of a known `period` begins. Two copies of the game, one a period ahead of the
/// other, first have the same position there.
fn rounds_before_loop(deal: &Deal, rules: Rules, period: u32) -> u32 {
    let mut behind = Position::new(deal, rules);
    let mut ahead = Position::new(deal, rules);
    play_until(&mut ahead, rules, period, |_| false);
    let mut rounds = 0;
    while behind != ahead {
        behind.play_round(rules, |_| ());
        ahead.play_round(rules, |_| ());
        rounds += 1;
    }
    rounds
}

/// Plays up to `max_rounds`, and returns how many it played. It stops early after a round that ends
/// the game or satisfies `should_stop`.
fn play_until(
    position: &mut Position,
    rules: Rules,
    max_rounds: u32,
    should_stop: impl Fn(&Position) -> bool,
) -> u32 {
    if rules.pickup == Pickup::Compete {
        play_rounds::<true>(position, rules, max_rounds, should_stop)
    } else {
        play_rounds::<false>(position, rules, max_rounds, should_stop)
    }
}

/// The loop of [`play_until`]. It is never inlined, so that the counters of both piles stay in
/// registers.
#[inline(never)]
fn play_rounds<const IS_DEFAULT_PICKUP: bool>(
    position: &mut Position,
    mut rules: Rules,
    max_rounds: u32,
    should_stop: impl Fn(&Position) -> bool,
) -> u32 {
    if IS_DEFAULT_PICKUP {
        // This changes no value. It makes the pickup a constant in this copy of the function, so
        // that the compiler removes every test of it from the loop.
        rules.pickup = Pickup::Compete;
    }
    for round in 1..max_rounds + 1 {
        position.play_round(rules, |_| ());
        if position.is_over() || should_stop(position) {
            return round;
        }
    }
    max_rounds
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use itertools::Itertools;

    use super::*;
    use crate::compete::deal::tests::any_deal;
    use crate::compete::rules::tests::any_rules;
    use crate::testing::for_all;

    /// The plain way to find a loop, against which Brent's algorithm is checked.
    fn play_remembering_every_position(deal: &Deal, rules: Rules) -> GameOutcome {
        let mut position = Position::new(deal, rules);
        let mut first_seen = HashMap::new();
        let mut rounds = 0;
        while !position.is_over() {
            let one = position.one.cards().collect_vec();
            let two = position.two.cards().collect_vec();
            if let Some(earlier) = first_seen.insert((one, two), rounds) {
                let period = rounds - earlier;
                return GameOutcome {
                    ending: Ending::Loop { period },
                    rounds: earlier,
                };
            }
            position.play_round(rules, |_| ());
            rounds += 1;
        }
        GameOutcome::of_finished(position.winner(), rounds)
    }

    #[test]
    fn loops_are_found_exactly_up_to_the_limit() {
        let fixed_pickups = Pickup::ALL
            .into_iter()
            .filter(|&pickup| !pickup.is_random());
        let games = (any_deal(), any_rules(&fixed_pickups.collect_vec()));
        for_all(1000, games, |(deal, rules)| {
            let outcome = play_remembering_every_position(&deal, rules);
            assert_eq!(play(&deal, rules).unwrap(), outcome);

            let needed = outcome.rounds_to_decide();
            assert_eq!(play_within(needed, &deal, rules), Some(outcome));
            if needed > 1 {
                assert_eq!(play_within(needed - 1, &deal, rules), None);
                assert_eq!(play_within(needed / 2, &deal, rules), None);
            }
        });
    }

    #[test]
    fn a_shuffled_game_ends_or_passes_the_limit() {
        let rules = Rules {
            pickup: Pickup::Shuffled,
            ..Rules::default()
        };
        for_all(1000, any_deal(), |deal| {
            let outcome = play(&deal, rules).unwrap();
            assert_eq!(outcome.period(), None);
            assert_eq!(play_within(outcome.rounds - 1, &deal, rules), None);
        });
    }

    #[test]
    fn swapping_the_piles_swaps_the_winner() {
        for_all(1000, any_deal(), |deal| {
            let outcome = play(&deal, Rules::default()).unwrap();
            let ending = match outcome.ending {
                Ending::Win(Player::One) => Ending::Win(Player::Two),
                Ending::Win(Player::Two) => Ending::Win(Player::One),
                no_winner => no_winner,
            };
            let expected = GameOutcome { ending, ..outcome };

            let [one, two] = deal.piles();
            let swapped = Deal::new([two, one].concat(), two.len()).unwrap();
            assert_eq!(play(&swapped, Rules::default()).unwrap(), expected);
        });
    }
}
