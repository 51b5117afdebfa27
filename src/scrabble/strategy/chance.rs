//! A move's chance of winning the game, with how sure it is.

use std::cmp::Ordering;

use super::replies::Reply;
use crate::top::highest_first;

/// An estimate is rounded down to a thousandth. Finer differences are noise, so such moves count as
/// level, and the spread decides between them. Rounding up could put it above an exact equal.
const ESTIMATE_STEPS: f64 = 1e3;

/// An error is kept to a ten-thousandth, and a spread to a tenth of a point.
const ERROR_STEPS: f64 = 1e4;
const SPREAD_STEPS: f64 = 10.0;

/// Exact chances and losses are rounded only to hide the errors of floating point.
const FINE_STEPS: f64 = 1e6;

/// The points by which an endgame's spread may be wrong before any move is searched.
const DOUBT_WITHOUT_SEARCH: f64 = 18.0;

/// The share of that doubt that is left by each turn of a search.
const DOUBT_LEFT_BY_TURN: f64 = 0.6;

/// Two estimates are told apart if they differ by this many standard errors.
pub const SIGNIFICANT_ERRORS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    /// From 0 to 1. A tie counts as half a win.
    pub win: f64,
    /// The standard error of `win`, or `None` if it is exact.
    pub error: Option<f64>,
    /// The lead with which the mover can expect to finish, in points.
    pub spread: f64,
    /// Present if the move was simulated, and the game went on after it.
    pub reply: Option<Reply>,
}

impl Chance {
    pub fn exact(win: f64, spread: f64) -> Self {
        Self {
            win: round(win, FINE_STEPS),
            error: None,
            spread: round(spread, SPREAD_STEPS),
            reply: None,
        }
    }

    pub fn estimated(win: f64, error: f64, spread: f64) -> Self {
        // Floating point may fall a hair short of a whole step, which must not cost that step.
        let steps = round(win.clamp(0.0, 1.0) * ESTIMATE_STEPS, ESTIMATE_STEPS);
        Self {
            win: steps.floor() / ESTIMATE_STEPS,
            error: Some(round(error, ERROR_STEPS)),
            spread: round(spread, SPREAD_STEPS),
            reply: None,
        }
    }

    pub fn is_exact(self) -> bool {
        self.error.is_none()
    }

    /// Sorting by this puts the best chance first, and of level ones the best spread.
    pub fn rank(self) -> [i64; 2] {
        [self.win, self.spread].map(highest_first)
    }

    /// How much better this chance is than `other`, or 0 if it is not.
    pub fn excess_over(self, other: Self) -> f64 {
        round((self.win - other.win).max(0.0), FINE_STEPS)
    }

    /// Whether the two chances may differ only through the errors of their estimates.
    pub fn is_within_noise_of(self, other: Self) -> bool {
        let [own, others] = [self, other].map(|chance| chance.error.unwrap_or(0.0));
        let is_estimate = !(self.is_exact() && other.is_exact());
        is_estimate && (self.win - other.win).abs() <= SIGNIFICANT_ERRORS * own.hypot(others)
    }
}

/// Rounds away the errors of floating point, so that a sum prints as briefly as its terms do.
pub fn round_finely(value: f64) -> f64 {
    round(value, FINE_STEPS)
}

/// What finishing with a lead of `spread` counts as: a win, a tie or a loss.
pub fn result_of(spread: f64) -> f64 {
    match spread.partial_cmp(&0.0) {
        Some(Ordering::Greater) => 1.0,
        Some(Ordering::Less) => 0.0,
        _ => 0.5,
    }
}

/// What a game will probably count as, when its spread is only an estimate.
#[derive(Clone, Copy)]
pub struct LikelyResult {
    pub win: f64,
    /// It is at its highest for a close game, and never quite vanishes.
    pub variance: f64,
}

impl LikelyResult {
    /// For the `spread` that a search of an endgame to this `depth` has found.
    pub fn after_search(spread: f64, depth: u8) -> Self {
        let doubt = DOUBT_WITHOUT_SEARCH * DOUBT_LEFT_BY_TURN.powi(depth.into());
        // This logistic curve has the same slope in the middle as the line of `win`.
        let upset = 1.0 / (1.0 + (2.0 * spread.abs() / doubt).exp());
        Self {
            win: (0.5 + spread / (2.0 * doubt)).clamp(0.0, 1.0),
            variance: upset * (1.0 - upset),
        }
    }
}

/// Rounds to the nearest multiple of `1 / steps`.
pub fn round(value: f64, steps: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (value * steps).round() / steps + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_decides_only_between_level_chances() {
        let rank = |win, spread| Chance::estimated(win, 0.01, spread).rank();
        assert!(rank(0.502, -40.0) < rank(0.501, 90.0));
        assert!(rank(0.9991, 90.0) < rank(0.9999, 40.0));
    }

    #[test]
    fn only_estimates_have_noise() {
        let estimate = Chance::estimated(0.5, 0.03, 0.0);
        assert!(estimate.is_within_noise_of(Chance::estimated(0.41, 0.04, 0.0)));
        assert!(!estimate.is_within_noise_of(Chance::estimated(0.39, 0.04, 0.0)));
        assert!(!Chance::exact(1.0, 9.0).is_within_noise_of(Chance::exact(1.0, 5.0)));
    }
}
