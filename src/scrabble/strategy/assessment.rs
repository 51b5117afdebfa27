//! Says where a move of the user's own stands among all the moves of a position.

use super::advice::{Advice, Proof};
use super::chance::Chance;
use super::equity::Equity;
use super::ranking::RankedMove;
use super::review::Chances;
use crate::scrabble::game::{Move, Position};

/// How many times longer each list of moves is than the last. To ask for all the moves at once
/// would make an endgame search prove hundreds that do not matter.
const GROWTH: usize = 3;

pub struct Assessment {
    pub own: RankedMove,
    /// `None` if the moves are ranked by score, and there is no play.
    pub best: Option<RankedMove>,
    /// Present if the moves are ranked by them.
    pub chances: Option<Chances>,
    /// One more than the number of better moves, so that equal moves share a rank.
    pub rank: usize,
    /// How many moves the rank is among, if only the most promising were tried.
    pub tried: Option<usize>,
    /// Whether a longer search might change the rank or the loss.
    pub is_estimate: bool,
}

impl Assessment {
    /// Finds the best `count` moves of `position`, and where `mv` stands among them all. `advise`
    /// values the move that it is given, and lists as many of the best as it is asked for.
    pub fn with_advice(
        mv: Move,
        position: &Position,
        count: usize,
        advise: impl Fn(Move, usize) -> Advice,
    ) -> (Advice, Option<Self>) {
        let listed = position.as_listed(mv);
        let advice = advise(listed, count);
        let mut assessment = Self::of(&advice, count, |count| advise(listed, count));
        if let Some(assessment) = &mut assessment {
            // The move is shown as the user wrote it.
            assessment.own.mv = mv;
        }
        (advice, assessment)
    }

    /// Assesses the played move of `advice`, which lists up to `count` of the best moves of any
    /// kind. While a list does not reach down to that move, `advise` is asked for a longer one.
    fn of(advice: &Advice, mut count: usize, advise: impl Fn(usize) -> Advice) -> Option<Self> {
        let own = advice.played?;
        let best = advice.moves.first().copied();
        let chances = best.and_then(|best| Chances::of(advice, best.mv, own.mv));
        let mut is_estimate = has_estimates(advice);

        let mut tried = None;
        let mut better = count_better(advice);
        if advice.endgame.is_none()
            && let Some(chances) = chances
        {
            // Every move that was tried has a chance, even if it is not listed.
            let is_better = |chance: &&Chance| chance.rank() < chances.played.rank();
            better = advice.chances.values().filter(is_better).count();
            tried = Some(advice.chances.len());
        } else {
            while better == count {
                count = count.saturating_mul(GROWTH);
                let longer = advise(count);
                better = better.max(count_better(&longer));
                is_estimate |= has_estimates(&longer);
            }
        }
        Some(Self {
            own,
            best,
            chances,
            rank: better + 1,
            tried,
            is_estimate,
        })
    }

    pub fn mv(&self) -> Move {
        self.own.mv
    }

    /// What the move loses against the best: a chance if it has one, and otherwise points. A phony
    /// may beat the best legal move, and then loses nothing.
    pub fn loss(&self) -> f64 {
        if let Some(chances) = self.chances {
            return chances.loss();
        }
        let best = self.best.unwrap_or(self.own);
        (best.equity() - self.own.equity())
            .max(Equity::ZERO)
            .points()
    }
}

/// How many of the listed moves have more equity than the played one.
fn count_better(advice: &Advice) -> usize {
    let is_better = |it: &&RankedMove| advice.played.is_some_and(|own| it.equity() > own.equity());
    advice.moves.iter().filter(is_better).count()
}

fn has_estimates(advice: &Advice) -> bool {
    match &advice.endgame {
        Some(endgame) => endgame.proof != Proof::AllMoves,
        None => !advice.chances.values().copied().all(Chance::is_exact),
    }
}
