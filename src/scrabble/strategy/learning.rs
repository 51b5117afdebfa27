//! Learns what leaves are worth, from games that the program plays against itself.
//!
//! A *leave* is the tiles that a move keeps, and a move's *equity* is its score plus the value of
//! its leave. A leave is worth the equity of its player's next turn, less that of a turn with all
//! new tiles. So each leave in a game, with the equity that followed it, is one sample, and a ridge
//! regression fits a [`Model`] to the samples. The model has a value for each *term*, which is a
//! few tiles that a leave may contain, and for each *balance* of vowels and consonants.
//!
//! The next turn's equity includes the value of the next leave, which is what is being learnt. So
//! the games are played in rounds, and each round plays by the model that the last one fitted.
//!
//! The schedule and the penalties below are not derived from theory. To judge a change to them,
//! learn new values and play the match in `strength.rs`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;

use super::equity::Equity;
use super::leaves::{Balance, Leave, LeaveValues, Model};
use super::ranking::{self, MoveFilter};
use super::regression::{self, Observations};
use crate::parallel;
use crate::random::Random;
use crate::scrabble::game::{BySeat, Game, IllegalMove, Move, Position, Subrack};
use crate::scrabble::tiles::{RackTile, Rules, STANDARD_RACK_SIZE};
use crate::scrabble::words::Lexicon;

/// One round of games, after which the model is fitted again.
struct Round {
    /// How many of all the games have been played when the round ends, in 32nds.
    end: u64,
    /// The factor for the weights of all earlier samples. The first models play badly, so what was
    /// seen under them is mostly forgotten.
    decay: f64,
}

const ROUNDS: [Round; 8] = [
    Round { end: 1, decay: 0.0 },
    Round { end: 2, decay: 0.2 },
    Round { end: 4, decay: 0.3 },
    Round { end: 6, decay: 0.4 },
    Round {
        end: 10,
        decay: 0.7,
    },
    Round {
        end: 16,
        decay: 0.9,
    },
    Round {
        end: 24,
        decay: 1.0,
    },
    Round {
        end: 32,
        decay: 1.0,
    },
];

/// The most tiles that a term of the model may have.
const MAX_TERM_TILES: usize = 3;

/// Ridge penalties, by the number of tiles in a term. Larger terms are rarer, so they shrink more.
const RIDGE_PENALTIES: [f64; MAX_TERM_TILES + 1] = [1.0, 5.0, 100.0, 600.0];
const RIDGE_PENALTY_OF_BALANCE: f64 = 20.0;

/// A term that is worth less than a tenth of a point, either way, is left out to keep the model
/// small.
const SMALLEST_TERM: Equity = Equity(10);

/// How many games a thread takes at a time.
const GAMES_PER_BATCH: u64 = 8;

pub struct Learner {
    pub rules: Rules,
    pub lexicon: Lexicon,
    /// Fixes every game, and so the result, for any number of threads.
    pub seed: u64,
}

/// A leave, and the equity in points of its player's next turn.
struct Sample {
    leave: Leave,
    next_equity: f64,
}

/// The samples of one leave, summed.
#[derive(Default)]
struct SampleSums {
    weight: f64,
    weighted_equity: f64,
}

/// A leave whose player has not had their next turn yet.
struct PendingSample {
    leave: Leave,
    /// How much better than average the tiles were that were drawn to it, in points. That says
    /// nothing of the leave, so taking it off the next turn's equity removes some noise.
    luck: f64,
}

/// Something that a leave has, and that the regression gives a value.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    /// The leave contains these tiles. Every leave has the empty term, which is the intercept.
    Term(Leave),
    /// The leave has these numbers of vowels and consonants.
    Balance(Balance),
}

impl Learner {
    /// Plays `game_count` games, and returns the last model. `on_games` is told how many more have
    /// been started. An error would be a bug in the move generator.
    pub fn learn(self, game_count: u64, on_games: fn(u64)) -> Result<Model, IllegalMove> {
        let mut model = Model {
            vowels: self.rules.alphabet.vowels(),
            ..Model::default()
        };
        // The map is ordered, so that floating-point sums are taken in the same order on every run.
        let mut sums = BTreeMap::<Leave, SampleSums>::new();
        let learner = Arc::new(self);
        let mut played = 0;
        for round in ROUNDS {
            for earlier in sums.values_mut() {
                earlier.weight *= round.decay;
                earlier.weighted_equity *= round.decay;
            }
            let end = (game_count * round.end).div_ceil(32);
            for game in Arc::clone(&learner).play_games(played..end, model.clone(), on_games) {
                for sample in game? {
                    let of_leave = sums.entry(sample.leave).or_default();
                    of_leave.weight += 1.0;
                    of_leave.weighted_equity += sample.next_equity;
                }
            }
            model = fit(&sums, &model);
            played = end;
        }
        Ok(model)
    }

    /// Plays the games with these numbers on all threads, and yields their samples in order.
    fn play_games(
        self: Arc<Self>,
        numbers: Range<u64>,
        model: Model,
        on_games: fn(u64),
    ) -> impl Iterator<Item = Result<Vec<Sample>, IllegalMove>> {
        let values = LeaveValues::Learnt(model);
        let end = numbers.end;
        let batch_starts = numbers.step_by(GAMES_PER_BATCH as usize);
        let batches = parallel::map(batch_starts, move |start| {
            let batch = start..end.min(start + GAMES_PER_BATCH);
            on_games(batch.end - batch.start);
            batch
                .map(|number| self.play_game(number, &values))
                .collect_vec()
        });
        batches.flatten()
    }

    /// Plays a game for as long as a whole rack may be exchanged. With a smaller bag, the next
    /// turn depends on the end of the game as well as on the leave, so it makes a poor sample.
    fn play_game(&self, number: u64, values: &LeaveValues) -> Result<Vec<Sample>, IllegalMove> {
        let seed = Random::derive_seed(self.seed, number);
        let mut game = Game::new(&self.rules, &self.lexicon, seed);
        let mut pending: BySeat<Option<PendingSample>> = BySeat::default();
        let mut samples = Vec::new();
        while game.outcome().is_none()
            && self.rules.limits.largest_exchange(game.bag().len()) >= STANDARD_RACK_SIZE
        {
            let seat = game.to_move();
            let best = best_move(game.position(), values);
            if let Some(PendingSample { leave, luck }) = pending[seat].take() {
                let next_equity = best.equity().points() - luck;
                samples.push(Sample { leave, next_equity });
            }

            let kept = game.position().rack().without(best.mv.tiles_used());
            let average_draw = average_value(game.bag().tiles(), values);
            let drawn = game.try_play(best.mv)?;
            if best.mv != Move::Pass {
                let luck = drawn.into_iter().fold(0.0, |luck, tile| {
                    luck + values.of_single_tile(tile).points() - average_draw
                });
                // A leave has room for seven tiles, so no sample is lost here.
                pending[seat] = Leave::new(kept).map(|leave| PendingSample { leave, luck });
            }
        }
        Ok(samples)
    }
}

/// The move with the highest equity, where any exchange is allowed.
fn best_move(position: &Position, values: &LeaveValues) -> ranking::RankedMove {
    let table = values.of_subracks(position.rack());
    let exchanges = Subrack::all(position.rack()).map(|kept| (kept, table[kept.index()]));
    // The list cannot be empty, because keeping the whole rack is a pass.
    ranking::rank(position, MoveFilter::BEST, &table, exchanges)[0]
}

fn average_value(tiles: &[RackTile], values: &LeaveValues) -> f64 {
    let points = tiles
        .iter()
        .map(|&tile| values.of_single_tile(tile).points());
    points.sum::<f64>() / tiles.len() as f64
}

/// Fits a new model to the samples. The `previous` one only says which letters are vowels.
fn fit(sums: &BTreeMap<Leave, SampleSums>, previous: &Model) -> Model {
    // A feature's place in this set is its number in the regression.
    let mut features = IndexSet::<Feature, RandomState>::default();
    let mut observations = Vec::new();
    for (leave, of_leave) in sums {
        let numbers = features_of(*leave, previous)
            .map(|feature| features.insert_full(feature).0 as u32)
            .collect();
        observations.push(Observations {
            features: numbers,
            weight: of_leave.weight,
            weighted_sum: of_leave.weighted_equity,
        });
    }
    let penalties = features.iter().map(ridge_penalty).collect_vec();
    let coefficients = regression::fit(&observations, &penalties);

    // The values are shifted so that keeping nothing, which has no vowels and no consonants, is
    // worth 0. The intercept is dropped for the same reason.
    let no_letters = features.get_index_of(&Feature::Balance(Balance::default()));
    let baseline = no_letters.map_or(0.0, |number| coefficients[number]);
    let mut model = Model {
        vowels: previous.vowels,
        ..Model::default()
    };
    for (feature, points) in features.into_iter().zip(coefficients) {
        match feature {
            Feature::Balance(balance) => {
                model.set_balance_value(balance, Equity::of_points(points - baseline));
            }
            Feature::Term(term) => {
                if term != Leave::default() && points.abs() >= SMALLEST_TERM.points() {
                    model.terms.insert(term, Equity::of_points(points));
                }
            }
        }
    }
    model
}

fn features_of(leave: Leave, model: &Model) -> impl Iterator<Item = Feature> {
    let parts = Leave::parts_of(leave.rack(), MAX_TERM_TILES).into_iter();
    let terms = parts.map(|(_, term)| Feature::Term(term));
    terms.chain([Feature::Balance(model.balance(leave.rack()))])
}

fn ridge_penalty(feature: &Feature) -> f64 {
    match feature {
        Feature::Term(term) => RIDGE_PENALTIES[term.rack().len()],
        Feature::Balance(_) => RIDGE_PENALTY_OF_BALANCE,
    }
}
