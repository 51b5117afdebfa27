//! When passing ends an endgame.
//!
//! A game ends after the rule set's number of scoreless turns, but the search need not play them
//! all. Once both players have passed, the position is as it was, and passing again offers neither
//! anything new. So two passes in a row stand for the end, and a position keeps its true value.

use crate::scrabble::game::{Move, Position};

#[derive(Clone, Copy, Debug, Hash)]
pub struct Passes {
    /// How many more in a row are taken to end the game. At least 1.
    pub left: u32,
    /// The same, once a play has started the count again.
    after_play: u32,
}

impl Passes {
    /// For finding the best move of `position`, and its value.
    pub fn for_best_move(position: &Position) -> Self {
        Self::at_most(2, position)
    }

    /// For valuing a move that may not be best. A player who passes by mistake can still play
    /// after the other has passed too, if the rules leave time for that.
    pub fn for_any_move(position: &Position) -> Self {
        Self::at_most(3, position)
    }

    fn at_most(most: u32, position: &Position) -> Self {
        let limit = position.rules.limits.scoreless_turns;
        let left = limit.saturating_sub(position.setup().scoreless_turns);
        Self {
            left: left.clamp(1, most),
            after_play: limit.clamp(1, 2),
        }
    }

    pub fn next_ends_game(self) -> bool {
        self.left == 1
    }

    /// After a move that does not end the game.
    pub fn after(self, made: Move) -> Self {
        Self {
            left: if made == Move::Pass {
                self.left - 1
            } else {
                self.after_play
            },
            ..self
        }
    }
}
