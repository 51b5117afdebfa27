//! Ranks moves by their chance of winning the game, by the method that suits its stage.
//!
//! | Tiles in the bag | Method |
//! |---|---|
//! | Three or more | A Monte Carlo simulation, which `race` directs and `playout` plays |
//! | One or two | `pre_endgame` goes through every draw, and searches the endgame after it |
//! | None | `empty_bag` searches the endgame for its spread, and then for its winner |
//!
//! `shortlist` chooses the moves that are tried. A `continuation` is one trial of a simulation, in
//! which `timing` says what the size of the bag is worth, and `model` turns a lead into a chance.

mod continuation;
mod empty_bag;
mod model;
mod playout;
mod pre_endgame;
mod race;
mod shortlist;
mod timing;

use std::collections::BTreeMap;

use itertools::Itertools;
use parking_lot::Mutex;

pub use self::model::WinModel;
use self::playout::Playouts;
pub use self::race::MAX_CONTINUATIONS;
use self::shortlist::Shortlist;
use super::advice::Advice;
use super::budget::Budget;
use super::chance::Chance;
use super::equity_ranker::EquityRanker;
use super::ranking::{MoveFilter, RankedMove};
use super::replies::Replies;
use crate::scrabble::game::{Move, Position};
use crate::scrabble::tiles::STANDARD_RACK_SIZE;

/// With three tiles there are up to 120 draws, too many to search an endgame for each.
const MAX_BAG_FOR_ENUMERATION: usize = 2;

/// Looks ahead, where an [`EquityRanker`] judges a move by itself.
pub struct WinRanker<'a> {
    /// Proposes the moves, and plays for both sides after them.
    pub equity_ranker: EquityRanker<'a>,
    pub model: WinModel,
    /// Fixes the tiles that are dealt in a simulation.
    pub seed: u64,
}

/// The moves whose chances will be shown, and so need more care than it takes to rule them out.
#[derive(Clone, Copy)]
struct Shown {
    /// How many of the best.
    count: usize,
    /// The place among the candidates of a move that is shown whatever its chance.
    played: Option<usize>,
}

impl WinRanker<'_> {
    /// Finds the moves that `filter` asks for, and values the move that was `played`, if any. Of
    /// the opponent's rack it uses only the tiles that have been shown.
    pub fn advise(
        &self,
        position: &Position,
        filter: MoveFilter,
        played: Option<Move>,
        budget: &Budget,
    ) -> Advice {
        let playouts = Playouts::new(position, &self.equity_ranker, self.model, self.seed);
        if self.equity_ranker.is_endgame(position) {
            return empty_bag::advise(&playouts, filter, played, budget);
        }

        let is_enumerable = self.is_enumerable(position);
        let mut shortlist = Shortlist::new(&playouts, filter, played, budget);
        if is_enumerable {
            shortlist.add_the_rest();
        }
        let candidates = shortlist.moves();
        let shown = Shown {
            count: filter.count,
            played: candidates.iter().position(|it| Some(it.mv) == played),
        };

        let mut advice = Advice {
            played: shown.played.map(|index| candidates[index]),
            ..Advice::default()
        };
        let chances = if is_enumerable {
            pre_endgame::chances(&playouts, &candidates, shown, budget)
        } else {
            let (chances, continuations) = simulate(&playouts, &candidates, shown, budget);
            advice.continuations = continuations;
            chances
        };
        let moves = candidates.iter().map(|candidate| candidate.mv);
        advice.chances = moves.zip(chances).collect();
        advice.moves = sort_by_chance(candidates, &advice.chances);
        advice
            .moves
            .retain(|candidate| shortlist.may_advise(candidate.mv));
        advice.moves.truncate(filter.count);
        advice
    }

    /// Whether every draw can be tried. That needs the whole rack, of a size that can be searched.
    fn is_enumerable(&self, position: &Position) -> bool {
        let rack_size = self.equity_ranker.rack_size;
        self.equity_ranker.bag_size(position) <= MAX_BAG_FOR_ENUMERATION
            && position.rack().len() == rack_size
            && rack_size <= STANDARD_RACK_SIZE
    }
}

/// Returns the chance of each candidate, and the number of continuations that were played.
fn simulate(
    playouts: &Playouts,
    candidates: &[RankedMove],
    shown: Shown,
    budget: &Budget,
) -> (Vec<Chance>, u64) {
    let priors = candidates
        .iter()
        .map(|&candidate| playouts.guess(candidate));
    let replies = candidates.iter().map(|_| Mutex::<Replies>::default());
    let replies = replies.collect_vec();
    let play = |index: usize, deal| {
        playouts.play(candidates[index], deal, |reply| {
            replies[index].lock().add(reply)
        })
    };
    let (mut chances, continuations) = race::run(priors.collect(), shown, budget, play);
    for (chance, replies) in chances.iter_mut().zip(&replies) {
        chance.reply = replies.lock().summary();
    }
    (chances, continuations)
}

/// The candidates that have chances. Those that are level in chance and in spread keep their order.
fn sort_by_chance(
    candidates: Vec<RankedMove>,
    chances: &BTreeMap<Move, Chance>,
) -> Vec<RankedMove> {
    let with_rank = |candidate: RankedMove| Some((chances.get(&candidate.mv)?.rank(), candidate));
    let ranked = candidates.into_iter().filter_map(with_rank);
    let sorted = ranked.sorted_by_key(|&(rank, _)| rank);
    sorted.map(|(_, candidate)| candidate).collect()
}

#[cfg(test)]
mod measuring;
#[cfg(test)]
mod tests;
