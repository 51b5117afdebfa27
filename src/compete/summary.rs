//! The statistics of many games: how often each result came up, and how long the games lasted.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::Result;
use serde::Serialize;

use super::deal::Deal;
use super::game::{Ending, GameOutcome};
use super::position::Player;

/// The most bins of equal width that a histogram has. One more may hold the long tail.
const MAX_EQUAL_BINS: u32 = 15;

/// What is kept of a series of games.
#[derive(Default)]
pub struct Summary {
    pub player_one_wins: u64,
    pub player_two_wins: u64,
    pub ties: u64,
    /// The number of games that never end.
    pub loops: u64,
    /// The lengths of the games that end.
    pub lengths: Lengths,
    /// The first of the longest games that end.
    pub longest: Option<PlayedGame>,
    /// The first game that never ends.
    pub first_loop: Option<PlayedGame>,
}

/// A game that is kept as an example.
pub struct PlayedGame {
    pub deal: Deal,
    pub outcome: GameOutcome,
}

impl Summary {
    /// Joins the summaries of consecutive batches of games. Stops at the first error.
    pub fn of_batches(batches: impl Iterator<Item = Result<Self>>) -> Result<Self> {
        let mut total = Self::default();
        for batch in batches {
            total.append(batch?);
        }
        Ok(total)
    }

    /// The number of games, whatever their result.
    pub fn games(&self) -> u64 {
        self.player_one_wins + self.player_two_wins + self.ties + self.loops
    }

    /// Counts the next game.
    pub fn add(&mut self, outcome: GameOutcome, deal: Deal) {
        match outcome.ending {
            Ending::Win(Player::One) => self.player_one_wins += 1,
            Ending::Win(Player::Two) => self.player_two_wins += 1,
            Ending::Tie => self.ties += 1,
            Ending::Loop { .. } => self.loops += 1,
        }
        let game = PlayedGame { deal, outcome };
        if matches!(outcome.ending, Ending::Loop { .. }) {
            self.first_loop.get_or_insert(game);
        } else {
            self.lengths.add(outcome.rounds, 1);
            self.keep_if_longest(game);
        }
    }

    /// Counts the games of `later`, which come after all those counted so far.
    fn append(&mut self, later: Self) {
        self.player_one_wins += later.player_one_wins;
        self.player_two_wins += later.player_two_wins;
        self.ties += later.ties;
        self.loops += later.loops;
        for (rounds, games) in later.lengths.games_by_rounds {
            self.lengths.add(rounds, games);
        }
        if let Some(game) = later.longest {
            self.keep_if_longest(game);
        }
        if self.first_loop.is_none() {
            self.first_loop = later.first_loop;
        }
    }

    fn keep_if_longest(&mut self, game: PlayedGame) {
        let is_longest = match &self.longest {
            Some(longest) => game.outcome.rounds > longest.outcome.rounds,
            None => true,
        };
        if is_longest {
            self.longest = Some(game);
        }
    }
}

/// The distribution of the lengths of games, in rounds.
#[derive(Default)]
pub struct Lengths {
    /// How many games ended after each number of rounds.
    games_by_rounds: BTreeMap<u32, u64>,
}

/// Summary statistics of the lengths of games, in rounds.
#[derive(Debug, PartialEq, Serialize)]
pub struct Statistics {
    pub mean: f64,
    pub median: f64,
    pub min: u32,
    pub max: u32,
}

/// A bin of a histogram: the number of games that lasted `from` to `to` rounds, both included.
#[derive(Debug, PartialEq, Serialize)]
pub struct Bin {
    pub from: u32,
    pub to: u32,
    pub games: u64,
}

impl Lengths {
    /// Returns `None` if there are no games.
    pub fn statistics(&self) -> Option<Statistics> {
        let games = self.games();
        let last = games.checked_sub(1)?;
        let mut total_rounds = 0.0;
        for (&rounds, &count) in &self.games_by_rounds {
            total_rounds += f64::from(rounds) * count as f64;
        }
        // These are the same game if the number of games is odd.
        let lower_middle = self.nth_shortest(last / 2)?;
        let upper_middle = self.nth_shortest(games / 2)?;
        Some(Statistics {
            mean: total_rounds / games as f64,
            median: f64::from(lower_middle + upper_middle) / 2.0,
            min: self.nth_shortest(0)?,
            max: self.nth_shortest(last)?,
        })
    }

    /// Bins of an equal, round width that cover 99% of the games, and one for any longer games.
    pub fn histogram(&self) -> Vec<Bin> {
        let last = self.games().saturating_sub(1);
        let Some(longest) = self.nth_shortest(last) else {
            return Vec::new();
        };
        let percentile_99 = self.nth_shortest(last - last / 100).unwrap_or(longest);
        let width = bin_width(percentile_99);
        let tail_start = percentile_99.next_multiple_of(width) + 1;

        let mut bins = Vec::new();
        for from in (1..tail_start).step_by(width as usize) {
            bins.push(self.bin(from..=from + width - 1));
        }
        if tail_start <= longest {
            bins.push(self.bin(tail_start..=longest));
        }
        bins
    }

    fn add(&mut self, rounds: u32, games: u64) {
        *self.games_by_rounds.entry(rounds).or_default() += games;
    }

    fn games(&self) -> u64 {
        self.games_by_rounds.values().sum()
    }

    /// The length of the game at `index`, counting from 0, if the games were sorted by length.
    fn nth_shortest(&self, index: u64) -> Option<u32> {
        let mut seen = 0;
        for (&rounds, games) in &self.games_by_rounds {
            seen += games;
            if seen > index {
                return Some(rounds);
            }
        }
        None
    }

    fn bin(&self, rounds: RangeInclusive<u32>) -> Bin {
        let counts = self.games_by_rounds.range(rounds.clone());
        Bin {
            from: *rounds.start(),
            to: *rounds.end(),
            games: counts.map(|(_, games)| games).sum(),
        }
    }
}

/// The least of 1, 2, 5, 10, 20, 50 and so on with which [`MAX_EQUAL_BINS`] cover `rounds`.
fn bin_width(rounds: u32) -> u32 {
    let mut power_of_ten = 1;
    loop {
        for width in [power_of_ten, 2 * power_of_ten, 5 * power_of_ten] {
            if rounds.div_ceil(width) <= MAX_EQUAL_BINS {
                return width;
            }
        }
        power_of_ten *= 10;
    }
}

/// The low and high ends of the 95% Wilson score interval for the proportion `count / games`.
/// Unlike the normal approximation, it stays accurate near 0 and 1. There must be at least one
/// game.
pub fn wilson_interval(count: u64, games: u64) -> [f64; 2] {
    /// The 97.5th percentile of the standard normal distribution.
    const Z: f64 = 1.959_964;
    let count = count as f64;
    let games = games as f64;
    let centre = count + Z * Z / 2.0;
    let margin = Z * (count * (games - count) / games + Z * Z / 4.0).sqrt();
    let low = (centre - margin) / (games + Z * Z);
    let high = (centre + margin) / (games + Z * Z);
    [low.clamp(0.0, 1.0), high.clamp(0.0, 1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes pairs of a number of rounds and the games that lasted that long.
    fn lengths(games_by_rounds: &[(u32, u64)]) -> Lengths {
        Lengths {
            games_by_rounds: games_by_rounds.iter().copied().collect(),
        }
    }

    #[test]
    fn the_median_of_an_even_number_of_games_is_between_the_middle_two() {
        let even = lengths(&[(1, 1), (3, 1), (4, 1), (8, 1)]);
        let expected = Statistics {
            mean: 4.0,
            median: 3.5,
            min: 1,
            max: 8,
        };
        assert_eq!(even.statistics(), Some(expected));

        let odd = lengths(&[(1, 2), (9, 3)]);
        assert_eq!(odd.statistics().unwrap().median, 9.0);
    }

    #[test]
    fn no_games_have_no_statistics_and_no_bins() {
        assert_eq!(lengths(&[]).statistics(), None);
        assert_eq!(lengths(&[]).histogram(), []);
    }

    #[test]
    fn the_long_tail_has_one_bin() {
        let bin = |from, to, games| Bin { from, to, games };
        let bins = lengths(&[(1, 100), (29, 100), (900, 1)]).histogram();
        assert_eq!(bins[..2], [bin(1, 2, 100), bin(3, 4, 0)]);
        assert_eq!(bins[14..], [bin(29, 30, 100), bin(31, 900, 1)]);

        let bins = lengths(&[(1, 200), (2, 1)]).histogram();
        assert_eq!(bins, [bin(1, 1, 200), bin(2, 2, 1)]);
    }

    #[test]
    fn bins_have_round_widths() {
        assert_eq!([15, 16, 31, 76].map(bin_width), [1, 2, 5, 10]);
        assert_eq!(bin_width(u32::MAX), 500_000_000);
    }

    #[test]
    fn intervals_are_wilsons() {
        let rounded = |interval: [f64; 2]| interval.map(|end| format!("{end:.4}"));
        assert_eq!(rounded(wilson_interval(50, 100)), ["0.4038", "0.5962"]);
        assert_eq!(rounded(wilson_interval(0, 20)), ["0.0000", "0.1611"]);
    }
}
