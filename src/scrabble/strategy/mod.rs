//! Which move is best.

mod coach;
mod endgame;
mod equity;
pub mod learning;
pub mod leaves;
mod ranking;
mod regression;
pub mod review;
#[cfg(test)]
mod strength;

pub use self::coach::{Advice, Coach, Verdict};
pub use self::equity::Equity;
pub use self::ranking::{MoveFilter, by_score};
