//! Plays an endgame out to its end without a search. A *line* is the moves of both players in turn.

use itertools::Itertools;

use super::passes::Passes;
use crate::scrabble::game::{Ending, Move, Position, Subrack};
use crate::scrabble::strategy::equity::Equity;
use crate::scrabble::strategy::ranking::{self, MoveFilter};
use crate::scrabble::tiles::Score;

/// What greedy play takes going out to be worth, besides the score of the move.
const GOING_OUT_BONUS: Score = 20;

/// If `mv` ends the game, the points that the mover gains on the opponent by it.
pub fn final_spread(position: &Position, passes: Passes, mv: Move) -> Option<Score> {
    // Most plays keep a tile, and counting is quicker than working out which.
    if mv
        .play()
        .is_some_and(|play| play.new_tile_count() < position.rack().len())
    {
        return None;
    }
    // The bag is empty, so nothing is drawn.
    let own_rack = position.rack().without(mv.tiles_used());
    let opponent_rack = position.opponent_rack();
    let ending = Ending::after(mv, own_rack, opponent_rack, passes.left(), position.rules)?;
    Some(mv.score() + ending.spread())
}

/// Continues `line` to the end of the game by greedy play, and returns the points that its first
/// player gains on the other by all of it.
pub fn play_out(position: &Position, mut passes: Passes, line: &mut Vec<Move>) -> Score {
    let mut position = position.clone();
    let mut spread = 0;
    // This is 1 on the first player's turns, and -1 on the other's.
    let mut sign = 1;
    let mut turn = 0;
    loop {
        if turn == line.len() {
            line.push(greedy_move(&position));
        }
        let mv = line[turn];
        if let Some(last) = final_spread(&position, passes, mv) {
            return spread + sign * last;
        }
        spread += sign * mv.score();
        position.make(mv);
        passes = passes.after(mv);
        sign = -sign;
        turn += 1;
    }
}

/// The play with the best score, less twice the points of the tiles that it keeps, which is what
/// they cost if the opponent goes out. Without any play, it is a pass.
pub fn greedy_move(position: &Position) -> Move {
    let kept_values = Subrack::values(position.rack(), position.rules).into_iter();
    let mut leave_values = kept_values
        .map(|value| Equity::from(-2 * value))
        .collect_vec();
    leave_values[Subrack::EMPTY.index()] = GOING_OUT_BONUS.into();
    let plays = ranking::rank(position, MoveFilter::BEST, &leave_values, []);
    plays.first().map_or(Move::Pass, |best| best.mv)
}
