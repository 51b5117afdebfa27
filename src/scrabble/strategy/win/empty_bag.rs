//! The chances of winning once the bag is empty.
//!
//! The endgame search ranks the moves by their spreads. To prove a spread may take long, but a
//! chance needs only the winner. So the last of the time goes to proving that, by the search of a
//! pre-endgame, which here has a single draw.

use itertools::{Itertools, chain};

use super::playout::{Playouts, lead_of};
use super::{Shown, pre_endgame};
use crate::scrabble::game::{Move, Position};
use crate::scrabble::strategy::chance::{Chance, LikelyResult, result_of};
use crate::scrabble::strategy::endgame::{
    final_spread_of, greedy_line, is_searchable, with_both_racks,
};
use crate::scrabble::strategy::{Advice, Budget, MoveFilter, Proof, RankedMove, by_score};
use crate::scrabble::tiles::Score;
use crate::top::highest_first;

/// The share of the budget that the search for spreads may take.
const SHARE_OF_SPREADS: f64 = 0.75;

pub fn advise(
    playouts: &Playouts,
    filter: MoveFilter,
    played: Option<Move>,
    budget: &Budget,
) -> Advice {
    let position = &with_both_racks(&playouts.position);
    let solver = playouts.equity_ranker.endgame_solver;
    let mut advice = solver.advise(position, filter, played, budget.deadline(SHARE_OF_SPREADS));

    // A sure win beats a likely one by more, so the best way to go out is always a candidate.
    if let Some(ranked) = best_going_out(position, filter)
        && advice.moves.iter().all(|listed| listed.mv != ranked.mv)
    {
        advice.moves.push(ranked);
    }
    add_chances(&mut advice, position);
    if is_searchable(position) {
        prove_winners(&mut advice, playouts, budget);
    }

    // Moves whose chances are level keep the order of their spreads.
    let by_chance = |ranked: &RankedMove| highest_first(advice.chances[&ranked.mv].win);
    advice.moves.sort_by_key(by_chance);
    advice.moves.truncate(filter.count);
    if let (Some(best), Some(endgame)) = (advice.moves.first(), &mut advice.endgame)
        && endgame.line.first() != Some(&best.mv)
    {
        endgame.line = greedy_line(position, best.mv);
    }
    advice
}

fn best_going_out(position: &Position, filter: MoveFilter) -> Option<RankedMove> {
    let count = usize::MAX;
    let mut plays = by_score(position, MoveFilter { count, ..filter }).into_iter();
    plays.find_map(|RankedMove { mv, .. }| {
        Some(RankedMove::new(mv, final_spread_of(position, mv)?.into()))
    })
}

/// In an endgame a move's equity is what it adds to the lead.
fn spread_after(ranked: RankedMove, position: &Position) -> Score {
    lead_of(position).saturating_add(ranked.equity().whole_points())
}

/// Gives each move of `advice` the chance that follows from its spread.
pub(super) fn add_chances(advice: &mut Advice, position: &Position) {
    let (proof, steps) = advice
        .endgame
        .as_ref()
        .map_or((Proof::Nothing, 0), |it| (it.proof, it.steps));
    let spread_of = |&ranked: &RankedMove| f64::from(spread_after(ranked, position));
    let proved_best = advice.moves.first().filter(|_| proof != Proof::Nothing);
    // No move can do better than one that is proved to be the best.
    let ceiling = proved_best.map_or(1.0, |best| result_of(spread_of(best)));

    for ranked in chain(&advice.played, &advice.moves) {
        let spread = spread_of(ranked);
        let is_proved = proof == Proof::AllMoves
            || proved_best == Some(ranked)
            || final_spread_of(position, ranked.mv).is_some();
        let chance = if is_proved {
            Chance::exact(result_of(spread), spread)
        } else {
            let likely = LikelyResult::after_search(spread, steps);
            Chance::estimated(likely.win.min(ceiling), likely.variance.sqrt(), spread)
        };
        advice.chances.insert(ranked.mv, chance);
    }
}

/// Makes exact as many of the chances as the rest of the budget allows.
fn prove_winners(advice: &mut Advice, playouts: &Playouts, budget: &Budget) {
    let moves = chain(&advice.played, &advice.moves)
        .copied()
        .unique_by(|it| it.mv);
    let unproved = moves
        .filter(|it| !advice.chances[&it.mv].is_exact())
        .collect_vec();
    if unproved.is_empty() || budget.is_spent() {
        return;
    }
    let shown = Shown {
        count: unproved.len(),
        played: None,
    };
    let found = pre_endgame::search(playouts, &unproved, shown, budget);
    for (ranked, chance) in unproved.into_iter().zip(found) {
        // This search starts again from no depth, so its estimates are worse than those at hand.
        if let Some(proved) = chance.filter(|it| it.is_exact()) {
            let estimate = spread_after(ranked, &playouts.position);
            let spread = match result_of(estimate.into()) == proved.win {
                true => estimate.into(),
                false => proved.spread,
            };
            let chance = Chance::exact(proved.win, spread);
            advice.chances.insert(ranked.mv, chance);
        }
    }
}
