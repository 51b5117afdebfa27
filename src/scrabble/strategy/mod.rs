//! Which move is best.

mod coach;
mod endgame;
pub mod learning;
pub mod leaves;
mod ranking;
mod regression;
pub mod review;
#[cfg(test)]
mod strength;

pub use self::coach::{Advice, Coach, Verdict};
pub use self::ranking::{Equity, Wish, by_score};
