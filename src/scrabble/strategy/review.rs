//! Judges the turns of a recorded game: what each lost against the best move.

use super::advice::{Advice, EndgameResult, Proof};
use super::chance::Chance;
use super::equity::Equity;
use super::equity_ranker::EquityRanker;
use super::ranking::{MoveFilter, RankedMove};
use super::reason::Reason;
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
    /// Present in a review by the chance of winning.
    pub chances: Option<Chances>,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
pub struct Chances {
    pub best: Chance,
    pub played: Chance,
}

impl Chances {
    /// The chances of two moves, if `advice` has them.
    pub fn of(advice: &Advice, best: Move, played: Move) -> Option<Self> {
        Some(Self {
            best: advice.chance(best)?,
            played: advice.chance(played)?,
        })
    }

    /// The chance that the turn lost. A phony may beat the best legal move, and then loses nothing.
    pub fn loss(self) -> f64 {
        self.best.excess_over(self.played)
    }

    /// Whether there is a loss that the errors of the two estimates could explain.
    pub fn is_loss_within_noise(self) -> bool {
        self.loss() > 0.0 && self.best.is_within_noise_of(self.played)
    }
}

impl Judgement {
    /// Judges `turn`, if it can be judged. `position` is the one before it. `advise` finds the best
    /// move there, and values the move that it is given.
    pub fn of(
        turn: &RecordedTurn,
        position: &Position,
        equity_ranker: &EquityRanker,
        advise: impl FnOnce(Move) -> Advice,
    ) -> Option<Self> {
        if !turn.can_be_judged(position) {
            return None;
        }
        let advice = advise(move_to_judge(turn, position, Some(equity_ranker)));
        let best = *advice.moves.first()?;
        let played = advice.played?;
        Some(Self {
            best,
            played: played.equity(),
            chances: Chances::of(&advice, best.mv, played.mv),
            reason: Reason::of(&advice, position, Some(equity_ranker.leaves))?.for_turn(turn),
            endgame: advice.endgame,
        })
    }

    /// The equity that the turn lost. A phony may beat the best legal move, and then loses nothing.
    pub fn loss(&self) -> Equity {
        (self.best.equity() - self.played).max(Equity::ZERO)
    }

    /// The loss by the review's own measure: a chance if it has chances, or else points of equity.
    pub fn ranked_loss(&self) -> f64 {
        self.chances.map_or(self.loss().points(), Chances::loss)
    }

    /// Whether this is an endgame in which a value is only an estimate.
    pub fn is_unproved(&self) -> bool {
        let is_unproved = |endgame: &EndgameResult| endgame.proof != Proof::AllMoves;
        self.endgame.as_ref().is_some_and(is_unproved)
    }

    /// Whether the best move is the one of `turn`, even if that came off the board. `position` is
    /// the one before it.
    pub fn is_best_played(&self, turn: &RecordedTurn, position: &Position) -> bool {
        self.best.mv == position.as_listed(turn.mv)
    }

    /// A bingo that our list allows was found, even if the players' own list had it taken off.
    pub fn misses_bingo(&self, turn: &RecordedTurn) -> bool {
        let has_found_one = turn.mv.is_bingo() && (!turn.is_withdrawn || turn.phonies.is_empty());
        self.best.mv.is_bingo() && !has_found_one
    }
}

/// A withdrawn play has cost the turn, and so counts as a pass. An exchange of unnamed tiles gets
/// the benefit of the doubt, and counts as the best exchange of as many tiles.
pub fn move_to_judge(
    turn: &RecordedTurn,
    position: &Position,
    equity_ranker: Option<&EquityRanker>,
) -> Move {
    if turn.is_withdrawn {
        return Move::Pass;
    }
    if let Some(count) = turn.hidden_exchange
        && let Some(equity_ranker) = equity_ranker
        && !equity_ranker.is_endgame(position)
    {
        let ranked = equity_ranker
            .by_leaves(position, MoveFilter::ALL, None)
            .moves;
        let mut moves = ranked.into_iter().map(|ranked| ranked.mv);
        let exchange = moves.find(|mv| mv.play().is_none() && mv.tiles_used().len() == count);
        return exchange.unwrap_or(Move::Pass);
    }
    position.as_listed(turn.mv)
}
