//! Counts the passes that end an endgame.
//!
//! A game ends after the rule set's number of scoreless turns, but the search need not play them
//! all. Once both players have passed, the position is as it was, and passing again offers neither
//! anything new. So two passes in a row stand for the end, and a position keeps its true value.

use crate::scrabble::game::{Move, Position};

/// How many passes in a row the search takes to end the game.
#[derive(Clone, Copy, Hash)]
pub struct Passes {
    /// The number from the present position on. It is at least 1.
    left: u32,
    /// The number once a play has started the count again.
    after_play: u32,
}

impl Passes {
    /// The count for finding the best move of `position`, and its value.
    pub fn for_best_move(position: &Position) -> Self {
        Self::at_most(2, position)
    }

    /// The count for valuing a move that may not be best. A player who passes by mistake can still
    /// play after the opponent has passed too, if the rules leave time for that.
    pub fn for_any_move(position: &Position) -> Self {
        Self::at_most(3, position)
    }

    /// A count of `limit` from `position` on, or fewer if the rules end the game sooner.
    pub fn at_most(limit: u32, position: &Position) -> Self {
        Self {
            left: position.scoreless_turns_left().clamp(1, limit),
            after_play: position.rules.limits.scoreless_turns.clamp(1, 2),
        }
    }

    pub fn left(self) -> u32 {
        self.left
    }

    /// The count after a move that does not end the game.
    pub fn after(self, mv: Move) -> Self {
        let left = match mv {
            Move::Pass => self.left - 1,
            // No exchange is legal in an endgame, but a record may hold one. It gets the benefit
            // of the doubt.
            Move::Place(_) | Move::Exchange(_) => self.after_play,
        };
        Self { left, ..self }
    }
}
