//! Measures the built-in leave values, by a match against a player who always takes the top score.

use std::num::NonZeroUsize;
use std::time::Duration;

use rayon::prelude::*;

use super::{Coach, EndgameSolver, MoveFilter, by_score};
use crate::input::Input;
use crate::scrabble::game::{Game, Move, Seat};
use crate::scrabble::notation::{leave_file, word_list};
use crate::scrabble::testing::english;
use crate::scrabble::tiles::{STANDARD_RACK_SIZE, Score, Word};
use crate::scrabble::words::Lexicon;

/// Each deal is played twice, so that each player has both starting racks and moves first once.
const DEALS: u64 = 2000;

/// Plays a game to its end, and returns the points by which the coach wins it.
fn play(mut game: Game, coach: &Coach, coached: Seat) -> Score {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.scores[coached] - outcome.scores[coached.other()];
        }
        let moves = if game.to_move() == coached {
            coach.advise(game.position(), MoveFilter::BEST, None).moves
        } else {
            by_score(game.position(), MoveFilter::BEST)
        };
        let mv = moves.first().map_or(Move::Pass, |best| best.mv);
        game.try_play(mv).unwrap();
    }
}

#[test]
#[ignore = "plays 4,000 games"]
fn equity_beats_the_top_score() {
    let rules = english();
    let lexicon = Lexicon::new(word_list::built_in(&rules.alphabet, Word::MAX_LENGTH));
    let leaves = Input::of(leave_file::BUILT_IN[0].1);
    let coach = Coach {
        leaves: &leave_file::read(leaves, &rules.alphabet).unwrap(),
        endgame_solver: EndgameSolver {
            time: Duration::ZERO,
            threads: NonZeroUsize::MIN,
        },
        rack_size: STANDARD_RACK_SIZE,
    };

    let play_both_seats = |seed| {
        let game = Game::new(&rules, &lexicon, seed);
        Seat::BOTH.map(|seat| play(game.clone(), &coach, seat))
    };
    let deals = (0..DEALS).into_par_iter();
    let spreads: Vec<Score> = deals.flat_map_iter(play_both_seats).collect();

    let games = spreads.len() as f64;
    let wins = spreads.iter().filter(|&&spread| spread > 0).count() as f64;
    let ties = spreads.iter().filter(|&&spread| spread == 0).count() as f64;
    let percentage = 100.0 * (wins + ties / 2.0) / games;
    let mean_spread = f64::from(spreads.iter().sum::<Score>()) / games;
    println!("equity wins {percentage:.1}% of the games, by {mean_spread:.1} points a game");
    assert!(mean_spread >= 35.0);
}
