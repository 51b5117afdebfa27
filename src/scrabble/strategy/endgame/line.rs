//! A line: the moves of both players from a position to the end of the game.

use itertools::Itertools;

use super::passes::Passes;
use crate::scrabble::game::{Ending, Move, Position, Subrack};
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::ranking::{self, MoveFilter};
use crate::scrabble::tiles::Score;

/// What going out is taken to be worth beside its score, in a quick choice of a move.
const GOING_OUT: Score = 20;

/// What the mover gains on the other player by `made`, if that ends the game.
pub fn final_gain(position: &Position, passes: Passes, made: Move) -> Option<Score> {
    let kept = position.rack().without(made.tiles_used());
    let ending = Ending::after(
        made,
        kept,
        position.opponent_rack(),
        passes.left,
        position.rules,
    )?;
    Some(made.score() + ending.spread())
}

/// Continues `line` to the end of the game by quick choices, and returns what its first player
/// gains by all of it.
pub fn play_out(position: &Position, mut passes: Passes, line: &mut Vec<Move>) -> Score {
    let mut position = position.clone();
    let mut gain = 0;
    let mut sign = 1;
    let mut turn = 0;
    loop {
        if turn == line.len() {
            line.push(quick_choice(&position));
        }
        let made = line[turn];
        if let Some(last) = final_gain(&position, passes, made) {
            return gain + sign * last;
        }
        gain += sign * made.score();
        position.make(made);
        passes = passes.after(made);
        sign = -sign;
        turn += 1;
    }
}

/// The best play by its score, less twice the tiles that it keeps.
fn quick_choice(position: &Position) -> Move {
    let rack = position.rack();
    let worth = |kept: Subrack| match kept {
        Subrack::EMPTY => GOING_OUT,
        _ => -2 * position.rules.rack_value(kept.tiles(rack)),
    };
    let worth = (0..1 << rack.len())
        .map(|kept| Equity::from(worth(Subrack(kept))))
        .collect_vec();
    ranking::rank(position, MoveFilter::BEST, &worth, [])
        .first()
        .map_or(Move::Pass, |best| best.mv)
}
