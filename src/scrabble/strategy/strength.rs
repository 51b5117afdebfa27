//! Measures the built-in leave values, by a match against a player who always takes the top score.

use rayon::prelude::*;

use super::{Coach, MoveFilter, by_score};
use crate::scrabble::game::{Game, Move, Seat};
use crate::scrabble::testing::{built_in_leaves, coach, english, english_lexicon};
use crate::scrabble::tiles::Score;

/// Each deal is played twice, so that each player has both starting racks and moves first once.
const DEALS: u64 = 2000;

/// Plays a game to its end, and returns the points by which the coach wins it.
fn play(mut game: Game, coach: &Coach, coached: Seat) -> Score {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.spread(coached);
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
    let leaves = built_in_leaves("scrabble");
    let coach = coach(&leaves);

    let play_both_seats = |seed| {
        let game = Game::new(&rules, english_lexicon(), seed);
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
