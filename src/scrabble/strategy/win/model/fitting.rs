//! Fits the built-in win models to games that the program plays against itself by equity.

use std::fmt::Write;
use std::{env, fs};

use itertools::Itertools;
use rayon::prelude::*;

use super::WinModel;
use crate::name::Name;
use crate::scrabble::game::Game;
use crate::scrabble::notation::{rule_file, word_list};
use crate::scrabble::strategy::chance::result_of;
use crate::scrabble::strategy::win::continuation::Continuation;
use crate::scrabble::strategy::win::timing::Timing;
use crate::scrabble::testing::{built_in_leaves, english, english_lexicon, equity_ranker};
use crate::scrabble::tiles::{Rules, Word};
use crate::scrabble::words::Lexicon;

const GAMES: u64 = 4000;

/// One turn of a game, seen by its mover.
struct Sample {
    lead: f64,
    bag_size: usize,
    final_spread: f64,
}

/// Plays the games with these seeds, and takes a sample at each turn that has tiles in the bag.
fn play_games(name: &str, rules: &Rules, lexicon: &Lexicon, games: u64) -> Vec<Sample> {
    let leaves = built_in_leaves(name);
    let equity_ranker = equity_ranker(&leaves);
    let play_game = |seed| {
        let mut continuation =
            Continuation::new(Game::new(rules, lexicon, seed), Timing::default());
        let mut turns = Vec::new();
        let outcome = loop {
            let game = &continuation.game;
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            if game.bag().len() > 0 {
                turns.push((
                    game.to_move(),
                    continuation.lead_with_leaves(),
                    game.bag().len(),
                ));
            }
            continuation.play(continuation.quick_move(&equity_ranker));
        };
        turns.into_iter().map(move |(seat, lead, bag_size)| Sample {
            lead,
            bag_size,
            final_spread: outcome.spread(seat).into(),
        })
    };
    (0..games)
        .into_par_iter()
        .flat_map_iter(play_game)
        .collect()
}

fn mean(samples: &[Sample], value: impl Fn(&Sample) -> f64) -> f64 {
    samples.iter().map(value).sum::<f64>() / samples.len() as f64
}

/// Takes the mean swing, and the least-squares line through its squared deviations by bag size.
fn fit(samples: &[Sample]) -> WinModel {
    let swing = |sample: &Sample| sample.final_spread - sample.lead;
    let tempo = mean(samples, swing);
    let square = |sample: &Sample| (swing(sample) - tempo).powi(2);

    let mean_bag = mean(samples, |sample| sample.bag_size as f64);
    let bag_deviation = |sample: &Sample| sample.bag_size as f64 - mean_bag;
    let covariance = mean(samples, |sample| bag_deviation(sample) * square(sample));
    let variance_per_tile = covariance / mean(samples, |sample| bag_deviation(sample).powi(2));
    WinModel {
        tempo,
        variance: mean(samples, square) - variance_per_tile * mean_bag,
        variance_per_tile,
    }
}

/// Sorts the turns into fifths by their predicted chance, and returns the largest gap between a
/// fifth's mean prediction and the share of its games that were won.
fn calibration_error(model: WinModel, samples: Vec<Sample>) -> f64 {
    let predict = |it: &Sample| model.chance(model.expected_spread(it.lead), it.bag_size);
    let fifths = samples
        .into_iter()
        .into_group_map_by(|sample| (predict(sample) * 5.0).min(4.0) as usize);
    let miss = |sample: &Sample| predict(sample) - result_of(sample.final_spread);
    let gaps = fifths.values().map(|fifth| mean(fifth, miss).abs());
    gaps.fold(0.0, f64::max)
}

fn debian_lexicon(rules: &Rules) -> Lexicon {
    let file = rules.language.replace("german", "ngerman");
    let path = format!("/usr/share/dict/{file}");
    let text = fs::read_to_string(&path).expect(&path);
    let name = Name::of(path.as_ref());
    Lexicon::new(word_list::parse(&text, &name, rules, Word::MAX_LENGTH).unwrap())
}

#[test]
#[ignore = "plays 4,000 games for each rule set, and needs Debian's word lists"]
fn the_win_models_are_what_their_games_give() {
    let mut table = "rules,tempo,variance,variance_per_tile\n".to_owned();
    for (name, _) in rule_file::BUILT_IN {
        let rules = rule_file::built_in(name).unwrap();
        let samples = match rules.language.as_str() {
            "english" => play_games(name, &rules, english_lexicon(), GAMES),
            _ => play_games(name, &rules, &debian_lexicon(&rules), GAMES),
        };
        let model = fit(&samples);
        let WinModel {
            tempo,
            variance,
            variance_per_tile,
        } = model;
        writeln!(
            table,
            "{name},{tempo:.1},{variance:.0},{variance_per_tile:.1}"
        )
        .unwrap();
        let error = 100.0 * calibration_error(model, samples);
        println!("{name}: no fifth of the predictions is off by over {error:.1} points");
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/data/win-models.csv");
    if env::var_os("WORDGAMES_UPDATE_WIN_MODELS").is_some() {
        fs::write(path, &table).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), table);
}

#[test]
fn every_built_in_rule_set_has_a_model() {
    for (name, _) in rule_file::BUILT_IN {
        let model = WinModel::built_in(name).unwrap();
        assert!(
            model.variance > 0.0 && model.variance_per_tile > 0.0,
            "{name}"
        );
    }
}

#[test]
fn the_english_model_predicts_how_often_games_are_won() {
    let samples = play_games("scrabble", &english(), english_lexicon(), 400);
    let error = calibration_error(WinModel::built_in("scrabble").unwrap(), samples);
    assert!(error < 0.05, "{error}");
}
