//! A measure of the built-in leave values: a match against the top score.

use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Coach, Wish, by_score};
use crate::input::Input;
use crate::random::Random;
use crate::scrabble::game::{Move, Position, Setup};
use crate::scrabble::notation::{leave_file, word_list};
use crate::scrabble::testing::english;
use crate::scrabble::tiles::{STANDARD_RACK_SIZE, Score, Word};
use crate::scrabble::words::Dawg;

/// The points by which the coach wins. The seats draw from opposite ends of the bag, so that the
/// two games of a deal give each seat like tiles.
fn play(mut position: Position, coach: &Coach, deal: u64, coached_seat: usize) -> Score {
    let (mut random, mut bag) = (
        Random::new(deal),
        position.rules.distribution.tiles().collect_vec(),
    );
    random.shuffle_start(&mut bag, position.rules.distribution.len());
    for seat in (0..2).cycle() {
        // The player who has just moved draws first.
        for (rack, seat) in position.racks_mut().iter_mut().rev().zip([1 - seat, seat]) {
            while rack.len() < STANDARD_RACK_SIZE && !bag.is_empty() {
                *rack = *rack + bag.remove(seat * (bag.len() - 1)).into();
            }
        }
        let Setup {
            racks,
            scores,
            scoreless_turns,
            ..
        } = *position.setup();
        if racks[1].is_empty() || scoreless_turns == position.rules.limits.scoreless_turns {
            let caught = if racks[1].is_empty() {
                2 * position.rules.rack_value(racks[0])
            } else {
                0
            };
            return (scores[0] - scores[1] - caught) * if seat == coached_seat { 1 } else { -1 };
        }
        let moves = if seat == coached_seat {
            coach.advise(&position, Wish::BEST, None).moves
        } else {
            by_score(&position, Wish::BEST)
        };
        let made = moves.first().map_or(Move::Pass, |best| best.made);
        position.make(made);
        if let Move::Exchange(tiles) = made {
            // They go back out of reach of the draw that replaces them.
            let (reach, drawn) = (bag.len() - tiles.len(), tiles.len() * (1 - seat));
            tiles
                .tiles()
                .for_each(|kind| bag.insert(drawn + random.below(reach + 1), kind));
        }
    }
    unreachable!("the seats take turns for ever")
}

#[test]
#[ignore = "plays 4,000 games"]
fn equity_beats_the_top_score() {
    let rules = english();
    let lexicon = Dawg::new(word_list::built_in(&rules.alphabet, Word::MAX_LENGTH));
    let leaves = leave_file::read(Input::of(leave_file::BUILT_IN[0].1), &rules.alphabet).unwrap();
    let coach = Coach {
        leaves: &leaves,
        time: Duration::ZERO,
        rack_size: STANDARD_RACK_SIZE,
    };
    let start = Position::new(Setup::default(), &rules, &lexicon);

    let games = (0..4000)
        .into_par_iter()
        .map(|game: u64| play(start.clone(), &coach, game / 2, game as usize % 2));
    let spreads: Vec<f64> = games.map(f64::from).collect();
    let mean =
        |figure: fn(&f64) -> f64| spreads.iter().map(figure).sum::<f64>() / spreads.len() as f64;
    let (spread, wins) = (
        mean(|&spread| spread),
        mean(|spread| spread.clamp(-0.5, 0.5) + 0.5),
    );
    println!(
        "equity wins {:.1}% of the games, by {spread:.1} points a game",
        100.0 * wins
    );
    assert!(spread >= 35.0);
}
