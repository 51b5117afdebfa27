//! What is said of a position: its best moves, and how sure an endgame's values are.

use std::collections::BTreeMap;

use super::chance::Chance;
use super::ranking::RankedMove;
use crate::scrabble::game::Move;

/// The measure by which moves are put in order.
#[derive(Clone, Copy, PartialEq)]
pub enum Ranking {
    /// The points of this turn alone. Only plays are listed.
    Score,
    /// The score plus the value of the leave, or in an endgame the result of a search. Exchanges
    /// and the pass are listed too.
    Equity,
    /// The chance of winning the game, found by looking ahead.
    Win,
}

#[derive(Default)]
pub struct Advice {
    /// The moves that were asked for, the best first.
    pub moves: Vec<RankedMove>,
    /// The move that a player made, if one was given to compare, with its equity.
    pub played: Option<RankedMove>,
    /// Present only if the bag is empty, and the moves are not ranked by score.
    pub endgame: Option<EndgameResult>,
    /// Empty unless the moves are ranked by their chances of winning.
    pub chances: BTreeMap<Move, Chance>,
    /// How many continuations a simulation has played to find those.
    pub continuations: u64,
}

impl Advice {
    pub fn chance(&self, mv: Move) -> Option<Chance> {
        self.chances.get(&mv).copied()
    }
}

/// What is known of an endgame, besides the values of its moves.
pub struct EndgameResult {
    pub proof: Proof,
    /// The principal variation: the best move, and the moves of both players after it to the end of
    /// the game. It is empty if no move was asked for.
    pub line: Vec<Move>,
    /// How many steps of deepening the search of the best move completed.
    pub steps: u8,
}

/// Which of the values in some [`Advice`] are exact, and rest on no estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proof {
    Nothing,
    /// The first move is the best, and has exactly its equity. The other values may be estimates.
    BestMove,
    AllMoves,
}
