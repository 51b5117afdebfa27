//! The end of a game, when the bag is empty and so both racks are known.
//!
//! Going out gains twice the other rack. If passes end the game, each player loses their own tiles.

mod choices;
mod deepening;
mod hashing;
mod line;
mod passes;
mod search;
mod table;

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;

use self::choices::Choices;
use self::deepening::deepen;
use self::passes::Passes;
use self::table::Table;
use super::coach::{Advice, Verdict};
use crate::scrabble::game::{Move, Position};
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::ranking::{self, MoveFilter, RankedMove};
use crate::scrabble::tiles::STANDARD_RACK_SIZE;

/// 32 MiB of records.
const TABLE_BITS: usize = 21;

pub fn advise(
    position: &Position,
    wish: MoveFilter,
    played: Option<Move>,
    time: Duration,
) -> Advice {
    let began = Instant::now();
    let mut position = position.clone();
    position.set_opponent_rack(position.unseen().tiles().sum());
    let guesses = guesses(&position);
    let guess = |made: Move| {
        // A play that is not legal has no guess of its own.
        let known = guesses.iter().find(|known| known.mv == made);
        known
            .copied()
            .unwrap_or(RankedMove::new(made, made.score().into()))
    };
    let mut moves = guesses.clone();
    if wish.word.is_some() || wish.through.is_some() {
        let wanted = ranking::by_score(
            &position,
            MoveFilter {
                count: usize::MAX,
                ..wish
            },
        );
        moves = wanted
            .into_iter()
            .map(|wanted| guess(wanted.mv))
            .sorted()
            .collect();
    }
    let mut advice = Advice {
        moves,
        played: played.map(guess),
        verdict: None,
    };

    let mut verdict = Verdict::default();
    let is_small = position
        .setup()
        .racks
        .iter()
        .all(|rack| (1..=STANDARD_RACK_SIZE).contains(&rack.len()));
    let time_left = time.saturating_sub(began.elapsed());
    if !time_left.is_zero() && is_small && !advice.moves.is_empty() {
        verdict = solve(&position, &mut advice, wish.count, time_left);
    }
    if verdict.line.is_empty() {
        verdict
            .line
            .extend(advice.moves.first().map(|best| best.mv));
    }
    if verdict.is_best_proved {
        line::play_out(
            &position,
            Passes::for_best_move(&position),
            &mut verdict.line,
        );
    } else {
        agree_with_line(&position, &mut advice, &mut verdict.line);
    }
    advice.moves.truncate(wish.count);
    Advice {
        verdict: Some(verdict),
        ..advice
    }
}

/// An estimate need not be what any line adds up to. So the best move gets the value of its line,
/// played to the end, and the others keep their distance from it.
fn agree_with_line(position: &Position, advice: &mut Advice, line: &mut Vec<Move>) {
    let Some(&best) = advice.moves.first() else {
        return;
    };
    let passes = Passes::for_best_move(position);
    let correction = Equity::from(line::play_out(position, passes, line)) - best.equity();
    for ranked in advice.moves.iter_mut().chain(&mut advice.played) {
        // A move that ends the game has a sure value, and may now be the best.
        let sure = line::final_gain(position, passes, ranked.mv).map(Equity::from);
        *ranked = RankedMove::new(ranked.mv, sure.unwrap_or(ranked.equity() + correction));
    }
    advice.moves.sort_by_key(|ranked| Reverse(ranked.equity()));
    if advice.moves[0].mv != best.mv {
        *line = vec![advice.moves[0].mv];
    }
}

/// Every move, by the guess at its value.
fn guesses(position: &Position) -> Vec<RankedMove> {
    let hashed = hashing::HashedPosition::new(position.clone());
    let (mut choices, mut all) = (Choices::new(usize::MAX), Vec::new());
    let (turn, other) = (choices.turn(&hashed, 0), choices.turn(&hashed, 1));
    turn.each_choice(
        &other,
        position,
        Passes::for_best_move(position),
        |choice| all.push(RankedMove::new(turn.get(choice), choice.guess.into())),
    );
    all.sort_unstable();
    all
}

/// Finds the best move first, and spends the time that is left on the others that are asked for.
fn solve(position: &Position, advice: &mut Advice, top: usize, time: Duration) -> Verdict {
    // Each search has all the cores, and its own time.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let began = Instant::now();
    let tiles: usize = position.setup().racks.iter().map(|rack| rack.len()).sum();
    let table = Table::new(TABLE_BITS.min(tiles + 10));
    let deepen = |passes, moves: &[RankedMove], top, share| {
        deepen(
            position,
            passes,
            &table,
            moves,
            top,
            began + time.mul_f64(share),
        )
    };
    let for_any_move = Passes::for_any_move(position);

    let has_more = top.min(advice.moves.len()) > 1 || advice.played.is_some();
    let first = deepen(
        Passes::for_best_move(position),
        &advice.moves,
        1,
        if has_more { 0.7 } else { 1.0 },
    );
    let (best, mut is_all_proved) = (first.moves[0], first.is_proved);
    advice.moves = first.moves;
    if top > 1 && advice.moves.len() > 1 {
        let others = deepen(for_any_move, &advice.moves[1..], top - 1, 1.0);
        // They may have been searched less deeply than the move that was found to beat them.
        let capped = others
            .moves
            .iter()
            .map(|other| other.capped_at(best.equity()));
        advice.moves = [best].into_iter().chain(capped).collect();
        is_all_proved &= others.is_proved;
    }
    if let Some(played) = advice.played {
        let own = (played.mv != best.mv).then(|| deepen(for_any_move, &[played], 1, 1.0));
        is_all_proved &= own.as_ref().is_none_or(|own| own.is_proved);
        advice.played = Some(own.map_or(best, |own| own.moves[0]));
    }
    Verdict {
        is_best_proved: first.is_proved,
        is_all_proved,
        line: first.line,
    }
}

#[cfg(test)]
mod tests;
