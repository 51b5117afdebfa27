//! The statistics of many games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::deal::Deal;
use super::game::{Ending, Outcome};
use super::table::Player;

#[derive(Default)]
pub struct Summary {
    pub player_one: u64,
    pub player_two: u64,
    pub ties: u64,
    pub loops: u64,
    pub lengths: Lengths,
    /// The first of the longest games that end.
    pub longest: Option<(Outcome, Deal)>,
    pub first_loop: Option<(Outcome, Deal)>,
}

impl Summary {
    pub fn add(&mut self, outcome: Outcome, deal: Deal) {
        match outcome.ending {
            Ending::Win(Player::One) => self.player_one += 1,
            Ending::Win(Player::Two) => self.player_two += 1,
            Ending::Tie => self.ties += 1,
            Ending::Loop { .. } => {
                self.loops += 1;
                self.first_loop.get_or_insert((outcome, deal));
                return;
            }
        }
        self.lengths.add(outcome.rounds, 1);
        self.keep_if_longest(outcome, deal);
    }

    pub fn followed_by(mut self, later: Self) -> Self {
        self.player_one += later.player_one;
        self.player_two += later.player_two;
        self.ties += later.ties;
        self.loops += later.loops;
        for (rounds, games) in later.lengths.0 {
            self.lengths.add(rounds, games);
        }
        if let Some((outcome, deal)) = later.longest {
            self.keep_if_longest(outcome, deal);
        }
        self.first_loop = self.first_loop.or(later.first_loop);
        self
    }

    fn keep_if_longest(&mut self, outcome: Outcome, deal: Deal) {
        if self
            .longest
            .as_ref()
            .is_none_or(|(longest, _)| outcome.rounds > longest.rounds)
        {
            self.longest = Some((outcome, deal));
        }
    }
}

/// How many games ended after each number of rounds.
#[derive(Default)]
pub struct Lengths(BTreeMap<u32, u64>);

#[derive(Debug, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub median: f64,
    pub min: u32,
    pub max: u32,
}

/// The games that lasted `from` to `to` rounds, both included.
#[derive(Debug, Serialize)]
pub struct Bin {
    pub from: u32,
    pub to: u32,
    pub games: u64,
}

impl Lengths {
    fn add(&mut self, rounds: u32, games: u64) {
        *self.0.entry(rounds).or_default() += games;
    }

    fn games(&self) -> u64 {
        self.0.values().sum()
    }

    /// The length of the game that `shorter` games come before.
    fn nth(&self, shorter: u64) -> Option<u32> {
        let mut seen = 0;
        self.0.iter().find_map(|(&rounds, games)| {
            seen += games;
            (seen > shorter).then_some(rounds)
        })
    }

    /// None if no game ended.
    pub fn spread(&self) -> Option<Spread> {
        let games = self.games();
        let last = games.checked_sub(1)?;
        let rounds = self
            .0
            .iter()
            .map(|(&rounds, &games)| f64::from(rounds) * games as f64);
        Some(Spread {
            mean: rounds.sum::<f64>() / games as f64,
            median: f64::from(self.nth(last / 2)? + self.nth(games / 2)?) / 2.0,
            min: self.nth(0)?,
            max: self.nth(last)?,
        })
    }

    /// Up to 15 bins of a round width for 99% of the games, and one for the long tail.
    pub fn histogram(&self) -> Vec<Bin> {
        let last = self.games().saturating_sub(1);
        let (Some(usual), Some(longest)) = (self.nth(last - last / 100), self.nth(last)) else {
            return Vec::new();
        };
        let mut widths = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10u32.pow(power)));
        let width = widths
            .find(|&width| usual.div_ceil(width) <= 15)
            .unwrap_or(usual);
        let tail = usual.next_multiple_of(width) + 1;

        let even = (1..tail)
            .step_by(width as usize)
            .map(|from| (from, from + width - 1));
        let bounds = even.chain((tail <= longest).then_some((tail, longest)));
        let games = |from, to| self.0.range(from..=to).map(|(_, games)| games).sum();
        bounds
            .map(|(from, to)| Bin {
                from,
                to,
                games: games(from, to),
            })
            .collect()
    }
}

/// Wilson's 95% interval for a share, which stays true near 0 and 1.
pub fn interval(count: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let (count, games) = (count as f64, games as f64);
    let margin = Z * (count * (games - count) / games + Z * Z / 4.0).sqrt();
    [-margin, margin]
        .map(|margin| ((count + Z * Z / 2.0 + margin) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(counts: &[(u32, u64)]) -> Lengths {
        Lengths(counts.iter().copied().collect())
    }

    #[test]
    fn the_median_of_an_even_number_of_games_is_between_the_middle_two() {
        let spread = Spread {
            mean: 4.0,
            median: 3.5,
            min: 1,
            max: 8,
        };
        assert_eq!(
            lengths(&[(1, 1), (3, 1), (4, 1), (8, 1)]).spread(),
            Some(spread)
        );
        assert_eq!(lengths(&[(1, 2), (9, 3)]).spread().unwrap().median, 9.0);
        assert_eq!(lengths(&[]).spread(), None);
    }

    #[test]
    fn the_long_tail_has_one_bin() {
        let bins = lengths(&[(1, 100), (29, 100), (900, 1)]).histogram();
        let bins: Vec<_> = bins
            .iter()
            .map(|bin| (bin.from, bin.to, bin.games))
            .collect();
        assert_eq!(bins[..2], [(1, 2, 100), (3, 4, 0)]);
        assert_eq!(bins[14..], [(29, 30, 100), (31, 900, 1)]);
        assert_eq!(lengths(&[(1, 200), (2, 1)]).histogram()[1].games, 1);
        assert!(lengths(&[]).histogram().is_empty());
    }

    #[test]
    fn intervals_are_wilsons() {
        let rounded = |count, games| interval(count, games).map(|end| (end * 1e4).round());
        assert_eq!(rounded(50, 100), [4038.0, 5962.0]);
        assert_eq!(rounded(0, 20), [0.0, 1611.0]);
    }
}
