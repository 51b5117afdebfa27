//! Judges the turns of a recorded game: how much equity each lost against the best move.

use super::advice::{EndgameResult, Proof};
use super::coach::Coach;
use super::equity::Equity;
use super::ranking::{MoveFilter, RankedMove};
use crate::scrabble::game::{Move, Position, RecordedTurn};

/// A turn of a review.
pub struct ReviewedTurn<'a> {
    pub turn: &'a RecordedTurn,
    /// The position before the move.
    pub position: Position<'a>,
    /// `None` if the turn cannot be judged, as when its rack is not known.
    pub judgement: Option<Judgement>,
}

/// The best move of a turn, beside the value of the one that was played.
pub struct Judgement {
    pub best: RankedMove,
    pub played: Equity,
    /// Present once the bag is empty.
    pub endgame: Option<EndgameResult>,
}

impl Judgement {
    /// Judges `turn`, if it can be judged. `position` is the one before it.
    pub fn of(turn: &RecordedTurn, position: &Position, coach: &Coach) -> Option<Self> {
        if !turn.can_be_judged(position) {
            return None;
        }
        let played = move_to_judge(turn, position, coach);
        let advice = coach.advise(position, MoveFilter::BEST, Some(played));
        Some(Self {
            best: *advice.moves.first()?,
            played: advice.played?.equity(),
            endgame: advice.endgame,
        })
    }

    /// The equity that the turn lost. A phony may beat the best legal move, and then loses nothing.
    pub fn loss(&self) -> Equity {
        (self.best.equity() - self.played).max(Equity::ZERO)
    }

    /// Whether this is an endgame in which a value is only an estimate.
    pub fn is_unproved(&self) -> bool {
        let is_unproved = |endgame: &EndgameResult| endgame.proof != Proof::AllMoves;
        self.endgame.as_ref().is_some_and(is_unproved)
    }

    pub fn misses_bingo(&self, turn: &RecordedTurn) -> bool {
        self.best.mv.is_bingo() && !turn.is_standing_bingo()
    }
}

/// A withdrawn play has cost the turn, and so counts as a pass. An exchange of unnamed tiles gets
/// the benefit of the doubt, and counts as the best exchange of so many.
fn move_to_judge(turn: &RecordedTurn, position: &Position, coach: &Coach) -> Move {
    if turn.is_withdrawn {
        return Move::Pass;
    }
    if let Some(count) = turn.hidden_exchange
        && !coach.is_endgame(position)
    {
        let ranked = coach.advise(position, MoveFilter::ALL, None).moves;
        let mut moves = ranked.into_iter().map(|ranked| ranked.mv);
        let exchange = moves.find(|mv| mv.play().is_none() && mv.tiles_used().len() == count);
        return exchange.unwrap_or(Move::Pass);
    }
    turn.mv
}
