//! A line: the moves of both players from a position to the end of the game.

use itertools::Itertools;

use super::passes::Passes;
use crate::scrabble::game::{Move, Position, Subrack};
use crate::scrabble::strategy::ranking::{self, Equity, Wish};
use crate::scrabble::tiles::Score;

/// What going out is taken to be worth beside its score, in a quick choice of a move.
const GOING_OUT: Score = 20;

/// What the mover gains on the other player by `made`, if that ends the game.
pub fn final_gain(position: &Position, passes: Passes, made: Move) -> Option<Score> {
    let [own, other] = position.setup().racks;
    let value = |rack| position.rules.rack_value(rack);
    match made {
        Move::Pass if passes.next_ends_game() => Some(value(other) - value(own)),
        Move::Place(play) if play.filled_squares().count_ones() as usize == own.len() => {
            Some(play.score + 2 * value(other))
        }
        _ => None,
    }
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
    ranking::rank(position, Wish::BEST, &worth, [])
        .first()
        .map_or(Move::Pass, |best| best.made)
}
