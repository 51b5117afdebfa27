//! The win model, which turns a lead in the middle of a game into a chance of winning it.
//!
//! The rest of a game is taken to be a random walk. It moves the lead by a *swing* whose mean is
//! the advantage of being the next to move, and whose variance grows with the tiles in the bag. The
//! chance of winning is that of a swing that leaves the lead above zero.
//!
//! So a model is three numbers. `fitting` measures them for each built-in rule set.

#[cfg(test)]
mod fitting;

use itertools::Itertools;

/// A line of headings, and then a line for each rule set with its name and its three numbers.
const BUILT_IN: &str = include_str!("../../../../../data/win-models.csv");

/// With this factor the logistic function is within 0.01 of the normal distribution function.
const LOGISTIC_SCALE: f64 = 1.702;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinModel {
    /// The mean swing in favour of the player who is to move, in points.
    tempo: f64,
    /// The variance of the swing when the bag is empty.
    variance: f64,
    /// What each tile in the bag adds to it.
    variance_per_tile: f64,
}

impl WinModel {
    /// The model of the built-in rule set with this name.
    pub fn built_in(name: &str) -> Option<Self> {
        let numbers_of = |line: &'static str| line.strip_prefix(name)?.strip_prefix(',');
        let numbers = BUILT_IN.lines().find_map(numbers_of)?.trim().split(',');
        let [tempo, variance, variance_per_tile] = numbers.flat_map(str::parse).collect_array()?;
        Some(Self {
            tempo,
            variance,
            variance_per_tile,
        })
    }

    /// The final lead that the player who is to move can expect, with a `lead` now.
    pub fn expected_spread(self, lead: f64) -> f64 {
        lead + self.tempo
    }

    /// The chance of winning for a player who expects this final lead.
    pub fn chance(self, expected_spread: f64, bag_size: usize) -> f64 {
        let deviation = (self.variance + self.variance_per_tile * bag_size as f64).sqrt();
        1.0 / (1.0 + (-LOGISTIC_SCALE * expected_spread / deviation).exp())
    }
}
