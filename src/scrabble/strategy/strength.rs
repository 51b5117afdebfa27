//! Measures the ways of choosing a move, by matches between them. The ignored tests give the
//! figures of the manual. No search here is timed, so each gives the same result on every run.

use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Budget, Level, Limit, MoveFilter, by_score};
use crate::scrabble::game::{BySeat, Game, Move, Position, Seat};
use crate::scrabble::testing::{
    built_in_leaves, english_lexicon, english_rules, equity_ranker, lexicon_at, win_ranker,
};
use crate::scrabble::tiles::Score;

/// The continuations of a search in a measurement. In real play it gets far more.
const ITERATIONS: u64 = 1000;

trait Player: Fn(&Position) -> Move + Sync {}

impl<T: Fn(&Position) -> Move + Sync> Player for T {}

fn at_level(level: Level, iterations: u64) -> impl Player {
    let win_ranker = win_ranker(iterations);
    move |position: &Position| {
        let budget = Budget::start(Limit::Iterations(iterations));
        let position = Position::new(position.setup().clone(), position.rules, lexicon_at(level));
        level.choose(&position, &win_ranker, &budget)
    }
}

/// The final scores of each game of a match, with the challenger's first.
struct Match(Vec<[Score; 2]>);

impl Match {
    /// Plays each deal twice, so that each player has both starting racks and moves first once.
    fn play(challenger: &impl Player, defender: &impl Player, deals: u64) -> Self {
        let play_from = |seed, seat: Seat| {
            let players = BySeat::starting_with(seat, [challenger as &dyn Player, defender]);
            let scores = play_game(players, seed);
            [scores[seat], scores[seat.other()]]
        };
        let play_both_seats = |seed| Seat::BOTH.map(|seat| play_from(seed, seat));
        let deals = (0..deals).into_par_iter();
        Self(deals.flat_map_iter(play_both_seats).collect())
    }

    fn mean_of(&self, measure: impl Fn([Score; 2]) -> f64) -> f64 {
        self.0.iter().copied().map(measure).sum::<f64>() / self.0.len() as f64
    }

    fn mean_score(&self) -> f64 {
        self.mean_of(|[own, _]| own.into())
    }

    fn mean_spread(&self) -> f64 {
        self.mean_of(|[own, others]| (own - others).into())
    }

    /// A tie counts as half a win.
    fn percentage_won(&self) -> f64 {
        self.mean_of(|[own, others]| 50.0 + 50.0 * f64::from((own - others).signum()))
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let games = self.0.len();
        let won = self.percentage_won();
        let spread = self.mean_spread();
        write!(f, "wins {won:.1}% of {games} games, by {spread:.1} points")
    }
}

/// Plays a game, in which every move must be legal, and returns the final scores.
fn play_game(players: BySeat<&dyn Player>, seed: u64) -> BySeat<Score> {
    let mut game = Game::new(english_rules(), english_lexicon(), seed);
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.scores;
        }
        let mv = players[game.to_move()](game.position());
        game.try_play(mv).unwrap();
    }
}

#[test]
fn the_first_level_scores_about_200_and_each_of_the_next_three_more() {
    let casual = at_level(Level::Two, 0);
    let mean = |&level: &Level| Match::play(&at_level(level, 0), &casual, 5).mean_score();
    let means = Level::ALL[..4].iter().map(mean).collect_vec();
    assert!((175.0..235.0).contains(&means[0]), "{means:?}");
    assert!(
        means.is_sorted_by(|lower, higher| lower + 30.0 < *higher),
        "{means:?}"
    );
}

#[test]
#[ignore = "plays 4,000 games"]
fn equity_beats_the_top_score() {
    let leaves = built_in_leaves("scrabble");
    let equity_ranker = equity_ranker(&leaves);
    let by_equity = |position: &Position| {
        let budget = Budget::start(equity_ranker.endgame_solver.limit);
        let advice = equity_ranker.advise(position, MoveFilter::BEST, None, &budget);
        advice.moves.first().map_or(Move::Pass, |best| best.mv)
    };
    let by_top_score = |position: &Position| {
        let moves = by_score(position, MoveFilter::BEST);
        moves.first().map_or(Move::Pass, |best| best.mv)
    };
    let result = Match::play(&by_equity, &by_top_score, 2000);
    println!("equity {result}");
    assert!(result.mean_spread() >= 35.0);
}

#[test]
#[ignore = "plays 1,000 games with a search at every turn"]
fn looking_ahead_beats_equity() {
    let looking_ahead = at_level(Level::Five, ITERATIONS);
    let result = Match::play(&looking_ahead, &at_level(Level::Four, 0), 500);
    println!("looking ahead {result}");
    assert!(result.percentage_won() >= 54.0);
}

#[test]
#[ignore = "plays 8,400 games, some with a search"]
fn measure_the_levels() {
    let mut last_mean = 0.0;
    for level in Level::ALL {
        let deals = if level == Level::Five { 100 } else { 500 };
        let player = at_level(level, ITERATIONS);
        let [casual, strong] = [Level::Two, Level::Four]
            .map(|other| Match::play(&player, &at_level(other, ITERATIONS), deals).mean_score());
        println!("level {level}: {casual:.0} against level 2, and {strong:.0} against level 4");
        // Level 5 plays to win, which need not raise its score.
        assert!(casual > last_mean || level == Level::Five);
        last_mean = casual;
    }
}
