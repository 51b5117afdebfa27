//! Equity, the measure by which moves are compared.

use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Serialize, Serializer};

use crate::scrabble::tiles::Score;

const HUNDREDTHS: i64 = 100;

/// This is far more than any real leave is worth, and small enough that sums cannot overflow.
const MAX_LEAVE_POINTS: f64 = 10_000.0;

/// What a move is worth in the long run: its score, plus the value of the tiles that it keeps.
///
/// It is a whole number of hundredths of a point, so that sums are exact and moves that tie really
/// are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Equity(pub i64);

impl Equity {
    pub const ZERO: Self = Self(0);

    /// Rounds to a hundredth of a point.
    pub fn of_points(points: f64) -> Self {
        Self((points * HUNDREDTHS as f64).round() as i64)
    }

    /// Rounds the value that a file gives to a leave, unless no leave could be worth that.
    pub fn of_leave(points: f64) -> Option<Self> {
        (points.abs() <= MAX_LEAVE_POINTS).then(|| Self::of_points(points))
    }

    /// The value as a fraction, for printing or for the statistics of learning.
    pub fn points(self) -> f64 {
        self.0 as f64 / HUNDREDTHS as f64
    }

    /// The value without its fraction of a point.
    pub fn whole_points(self) -> Score {
        (self.0 / HUNDREDTHS) as Score
    }

    pub fn rounded_down(self) -> Score {
        self.0.div_euclid(HUNDREDTHS) as Score
    }

    pub fn rounded_up(self) -> Score {
        Self(self.0 + HUNDREDTHS - 1).rounded_down()
    }
}

impl From<Score> for Equity {
    fn from(score: Score) -> Self {
        Self(i64::from(score) * HUNDREDTHS)
    }
}

/// In JSON an equity is a number of points, such as `30.25`.
impl Serialize for Equity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.points())
    }
}

impl Add for Equity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Equity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Equity {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Self::add)
    }
}
