//! Decides which moves are best.
//!
//! The [`EquityRanker`] is the way in. While the bag has tiles it ranks moves by their [`Equity`],
//! with values for the leaves that `learning` has found. Once the bag is empty it asks the
//! `endgame` search. The [`WinRanker`] builds on both, to rank moves by their [`Chance`] of
//! winning. `review` judges the turns of a recorded game, and an [`Assessment`] a move of the
//! user's own, and each has a `reason`. A [`Level`] chooses the program's move in a game against
//! the user.

mod advice;
mod assessment;
mod budget;
pub mod chance;
mod endgame;
mod equity;
mod equity_ranker;
pub mod learning;
pub mod leaves;
mod level;
mod ranking;
pub mod reason;
mod regression;
mod replies;
pub mod review;
#[cfg(test)]
mod strength;
mod win;

pub use self::advice::{Advice, EndgameResult, Proof, Ranking};
pub use self::assessment::Assessment;
pub use self::budget::{Budget, Limit};
pub use self::chance::Chance;
pub use self::endgame::EndgameSolver;
pub use self::equity::Equity;
pub use self::equity_ranker::EquityRanker;
pub use self::level::Level;
pub use self::ranking::{MoveFilter, RankedMove, by_score};
pub use self::win::{MAX_CONTINUATIONS, WinModel, WinRanker};
