//! What a recorded turn lost against the best move.

use super::coach::{Coach, Verdict};
use crate::scrabble::game::{Move, Position, RecordedTurn};
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::ranking::{MoveFilter, RankedMove};

pub struct JudgedTurn<'a> {
    pub turn: &'a RecordedTurn,
    /// Before the move.
    pub position: Position<'a>,
    pub judgement: Option<Judgement>,
}

pub struct Judgement {
    pub best: RankedMove,
    pub played: Equity,
    pub verdict: Option<Verdict>,
}

impl Judgement {
    /// `position` is the one before `turn`. None if the turn cannot be judged.
    pub fn of(turn: &RecordedTurn, position: &Position, coach: &Coach) -> Option<Self> {
        if !turn.can_be_judged(position) {
            return None;
        }
        // A withdrawn play has cost the turn. A hidden exchange gets the benefit of the doubt.
        let mut made = if turn.is_withdrawn {
            Move::Pass
        } else {
            turn.mv
        };
        if let Some(count) = turn
            .hidden_exchange
            .filter(|_| coach.bag_size(position) > 0)
        {
            let all = coach.advise(position, MoveFilter::ALL, None).moves;
            let fits = |made: &Move| made.play().is_none() && made.tiles_used().len() == count;
            made = all
                .into_iter()
                .map(|ranked| ranked.mv)
                .find(fits)
                .unwrap_or(made);
        }
        let advice = coach.advise(position, MoveFilter::BEST, Some(made));
        Some(Self {
            best: *advice.moves.first()?,
            played: advice.played?.equity(),
            verdict: advice.verdict,
        })
    }

    /// A word that is not in the list may do better than the best that is.
    pub fn loss(&self) -> Equity {
        (self.best.equity() - self.played).max(Equity(0))
    }

    pub fn is_proved(&self) -> Option<bool> {
        self.verdict.as_ref().map(|verdict| verdict.is_all_proved)
    }

    pub fn misses_bingo(&self, turn: &RecordedTurn) -> bool {
        self.best.mv.is_bingo() && (!turn.mv.is_bingo() || turn.is_withdrawn)
    }
}
