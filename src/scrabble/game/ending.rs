//! When a game ends, and what the tiles that are left do to the scores.
//!
//! [`Ending::after`] is the only statement of these rules. Whole games, transcripts and the
//! endgame search all ask it.

use super::moves::Move;
use crate::scrabble::tiles::{GoingOut, Rack, Rules, Score};

/// How a game ended, seen by the player who made the last move. Each value is the sum of the points
/// on the tiles that are left on a rack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// The player placed their last tile, and the bag had no more.
    WentOut { opponent_value: Score },
    /// The rule set's limit of scoreless turns in a row was reached.
    Scoreless {
        own_value: Score,
        opponent_value: Score,
    },
}

impl Ending {
    /// Says whether the move `mv` ends the game, and how.
    ///
    /// `own_rack` is what its player holds after moving and drawing. `scoreless_turns_left` is how
    /// many more such turns in a row would have ended the game, before this move was made.
    #[inline]
    pub fn after(
        mv: Move,
        own_rack: Rack,
        opponent_rack: Rack,
        scoreless_turns_left: u32,
        rules: &Rules,
    ) -> Option<Self> {
        match mv {
            Move::Place(_) if own_rack.is_empty() => Some(Self::WentOut {
                opponent_value: rules.rack_value(opponent_rack),
            }),
            Move::Exchange(_) if rules.limits.only_passes_count => None,
            Move::Exchange(_) | Move::Pass if scoreless_turns_left <= 1 => Some(Self::Scoreless {
                own_value: rules.rack_value(own_rack),
                opponent_value: rules.rack_value(opponent_rack),
            }),
            _ => None,
        }
    }

    /// What is added to the score of the player who moved last, and then to the opponent's.
    pub fn adjustments(self, going_out: GoingOut) -> [Score; 2] {
        match self {
            Self::WentOut { opponent_value } => match going_out {
                GoingOut::Double => [2 * opponent_value, 0],
                GoingOut::Transfer => [opponent_value, -opponent_value],
            },
            Self::Scoreless {
                own_value,
                opponent_value,
            } => [-own_value, -opponent_value],
        }
    }

    /// The points that the player who moved last gains on the opponent by the adjustments. Both
    /// rules for going out give the same, so a search need not know which is in use.
    pub fn spread(self) -> Score {
        let [own, opponent] = self.adjustments(GoingOut::Double);
        own - opponent
    }
}
