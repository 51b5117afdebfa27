//! Measures a short search against a long one, on a fixed set of close positions.
//!
//! A match needs thousands of games to show a gain of one per cent, since most of a game is luck.
//! Here the two moves that are compared meet the same deals in the same position, so a few minutes
//! show a tenth of that. The long search shares the assumptions of the short one, and only a match
//! can judge those.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::continuation::GAIN_OF_SEARCH;
use super::playout::{Playouts, lead_of};
use super::{Shown, WinRanker, pre_endgame};
use crate::random::Random;
use crate::scrabble::game::{Game, Position};
use crate::scrabble::strategy::chance::SIGNIFICANT_ERRORS;
use crate::scrabble::strategy::{Budget, Limit, MoveFilter, RankedMove};
use crate::scrabble::testing::{english_lexicon, english_rules, win_ranker};

/// The stages of a game, by the tiles in the bag.
const STAGES: [RangeInclusive<usize>; 4] = [1..=2, 3..=7, 8..=14, 15..=86];

const POSITIONS_PER_STAGE: usize = 200;

/// Outside these chances, the choice of a move seldom matters.
const CLOSE: RangeInclusive<f64> = 0.12..=0.88;

const SHORT_SEARCH: u64 = 1000;

/// The long search is of one move only.
const REFERENCE_DEALS: u64 = 3000;
const REFERENCE_IN_PRE_ENDGAME: Limit = Limit::Iterations(20_000);

/// Plays a game by equity, and returns it as it stood before each turn.
fn turns_of_game(seed: u64) -> Vec<Game<'static>> {
    let equity_ranker = win_ranker(0).equity_ranker;
    let mut game = Game::new(english_rules(), english_lexicon(), seed);
    let mut turns = Vec::new();
    while game.outcome().is_none() {
        turns.push(game.clone());
        game.play(equity_ranker.quick_move(game.position()).mv);
    }
    turns
}

/// Its deals are not those of the short search.
fn reference_playouts<'a>(ranker: &'a WinRanker, position: &Position<'a>) -> Playouts<'a> {
    Playouts::new(
        position,
        &ranker.equity_ranker,
        ranker.model,
        ranker.seed + 1,
    )
}

/// No two are from one game.
fn close_positions(stage: &RangeInclusive<usize>) -> Vec<Position<'static>> {
    let ranker = win_ranker(0);
    let of_game = |seed| {
        let mut turns = turns_of_game(seed);
        turns.retain(|game| stage.contains(&game.bag().len()));
        let position = turns.get(Random::new(seed).below(turns.len()))?.position();
        let by_equity = ranker.equity_ranker.quick_move(position);
        let guess = reference_playouts(&ranker, position).guess(by_equity);
        CLOSE.contains(&guess.win).then(|| position.clone())
    };
    (0..)
        .filter_map(of_game)
        .take(POSITIONS_PER_STAGE)
        .collect()
}

fn reference_chance(ranker: &WinRanker, position: &Position, ranked: RankedMove) -> f64 {
    let playouts = reference_playouts(ranker, position);
    if ranker.is_enumerable(position) {
        let shown = Shown {
            count: 1,
            played: None,
        };
        let budget = Budget::start(REFERENCE_IN_PRE_ENDGAME);
        return pre_endgame::chances(&playouts, &[ranked], shown, &budget)[0].win;
    }
    let wins = (0..REFERENCE_DEALS).map(|deal| playouts.play(ranked, deal, |_| ()).win);
    wins.sum::<f64>() / REFERENCE_DEALS as f64
}

/// What the long search says of the move that a short one chose.
struct Verdict {
    gain_over_equity: f64,
    is_error_honest: bool,
}

fn judge(position: &Position) -> Verdict {
    let ranker = win_ranker(SHORT_SEARCH);
    let budget = Budget::start(Limit::Iterations(SHORT_SEARCH));
    let advice = ranker.advise(position, MoveFilter::BEST, None, &budget);
    let chosen = advice.moves[0];
    let stated = advice.chances[&chosen.mv];
    let reference = reference_chance(&ranker, position, chosen);

    let by_equity = ranker.equity_ranker.quick_move(position);
    let gain_over_equity = match by_equity == chosen {
        true => 0.0,
        false => reference - reference_chance(&ranker, position, by_equity),
    };
    // An estimate is rounded down to a thousandth.
    let allowed = SIGNIFICANT_ERRORS * stated.error.unwrap_or(0.0) + 1e-3;
    Verdict {
        gain_over_equity,
        is_error_honest: (stated.win - reference).abs() <= allowed,
    }
}

fn mean<T>(items: &[T], value: impl Fn(&T) -> f64) -> f64 {
    items.iter().map(value).sum::<f64>() / items.len() as f64
}

#[test]
#[ignore = "searches 800 positions at length"]
fn a_short_search_gains_on_equity_and_states_honest_errors() {
    for stage in STAGES {
        let verdicts: Vec<_> = close_positions(&stage).par_iter().map(judge).collect();
        let gain = 100.0 * mean(&verdicts, |it| it.gain_over_equity);
        let honest = 100.0 * mean(&verdicts, |it| f64::from(it.is_error_honest));
        println!("bag {stage:?}: gains {gain:.2} points of chance, {honest:.1}% within two errors");
        assert!(gain > 0.0 && honest >= 90.0);
    }
}

#[test]
#[ignore = "searches 1,000 endgames"]
fn whoever_starts_an_endgame_gains_by_searching_what_a_continuation_credits() {
    let equity_ranker = win_ranker(SHORT_SEARCH).equity_ranker;
    let gain_in_game = |seed| {
        let mut turns = turns_of_game(seed).into_iter();
        let mut game = turns.find(|game| game.bag().len() == 0)?;
        let budget = Budget::start(equity_ranker.endgame_solver.limit);
        let advice = equity_ranker.advise(game.position(), MoveFilter::BEST, None, &budget);
        let searched = lead_of(game.position()) + advice.moves[0].equity().whole_points();

        let seat = game.to_move();
        let quick_moves = std::iter::from_fn(|| {
            let is_going_on = game.outcome().is_none();
            is_going_on.then(|| game.play(equity_ranker.quick_move(game.position()).mv))
        });
        // As in a continuation, a game that ends at once gets no credit.
        let has_choices = quick_moves.count() > 1;
        has_choices.then_some(searched - game.outcome()?.spread(seat))
    };
    let gains: Vec<_> = (0..1000).into_par_iter().filter_map(gain_in_game).collect();
    let gain = mean(&gains, |&gain| gain.into());
    println!("a search gains {gain:.1} points");
    assert!((gain - GAIN_OF_SEARCH).abs() < 1.0);
}
