//! Learns what leaves are worth, from games against itself.
//!
//! A leave is worth the equity of the turn that follows it, less that of a turn with all new
//! tiles. That equity counts the next leave too, so the games are played in rounds, each with
//! what the last one learnt.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;

use super::leaves::{Balance, Leave, Leaves, Model};
use super::ranking::{self, Equity, Wish};
use super::regression::{self, Group};
use crate::parallel;
use crate::random::Random;
use crate::scrabble::game::{Move, Position, Setup, Subrack};
use crate::scrabble::tiles::{Rack, RackTile, Rules, STANDARD_RACK_SIZE};
use crate::scrabble::words::Dawg;

/// For each round, the 32nds of all games that are played by its end, and the weight that it
/// leaves to the rounds before it.
const ROUNDS: [(u64, f64); 8] = [
    (1, 0.0),
    (2, 0.2),
    (4, 0.3),
    (6, 0.4),
    (10, 0.7),
    (16, 0.9),
    (24, 1.0),
    (32, 1.0),
];

/// By the tiles in a term, the turns that it takes to believe half of what they say of it.
const DOUBTS: [f64; 4] = [1.0, 5.0, 100.0, 600.0];
const DOUBT_OF_BALANCE: f64 = 20.0;

/// A smaller term is left out.
const LEAST: Equity = Equity(10);

const BATCH: u64 = 8;

pub struct Learner {
    pub rules: Rules,
    pub lexicon: Dawg,
    pub seed: u64,
}

#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Term(Leave),
    Balance(Balance),
}

impl Learner {
    /// `advance` is told of the games as they are played.
    pub fn learn(self, games: u64, advance: fn(u64)) -> Model {
        let mut model = Model {
            vowels: self.rules.alphabet.vowels(),
            ..Model::default()
        };
        // For each leave, the weight of the turns that followed it, and the sum of their equities.
        let mut seen = BTreeMap::<Leave, [f64; 2]>::new();
        let (learner, mut played) = (Arc::new(self), 0);
        for (share, memory) in ROUNDS {
            let (learner, leaves, end) = (
                learner.clone(),
                Leaves::Learnt(model.clone()),
                (games * share).div_ceil(32),
            );
            let batches = parallel::map((played..end).step_by(BATCH as usize), move |first| {
                let games = first..end.min(first + BATCH);
                advance(games.end - games.start);
                games
                    .flat_map(|game| learner.play(game, &leaves))
                    .collect_vec()
            });
            seen.values_mut().flatten().for_each(|sum| *sum *= memory);
            for (leave, equity) in batches.flatten() {
                let [weight, total] = seen.entry(leave).or_default();
                (*weight, *total) = (*weight + 1.0, *total + equity);
            }
            (model, played) = (fit(&model, &seen), end);
        }
        model
    }

    /// Each leave of a game, for as long as any tiles may be exchanged, with the next turn's equity.
    fn play(&self, game: u64, leaves: &Leaves) -> Vec<(Leave, f64)> {
        let mut random = Random::new(Random::seed_of(self.seed, game));
        let mut position = Position::new(Setup::default(), &self.rules, &self.lexicon);
        let (mut bag, mut turns) = (self.rules.distribution.tiles().collect_vec(), Vec::new());
        let value = |kind: RackTile| match leaves {
            Leaves::Learnt(model) => Leave::new(kind.into())
                .and_then(|one| model.terms.get(&one))
                .map_or(0.0, |term| term.points()),
            Leaves::Listed(_) => 0.0,
        };
        // The luck of a draw says nothing of the leave, so what is known of it is taken off.
        let mut refill = |rack: &mut Rack, bag: &mut Vec<RackTile>| {
            let (usual, mut luck) = (
                bag.iter().map(|&kind| value(kind)).sum::<f64>() / bag.len() as f64,
                0.0,
            );
            for _ in 0..(STANDARD_RACK_SIZE - rack.len()).min(bag.len()) {
                let drawn = bag.swap_remove(random.below(bag.len()));
                (*rack, luck) = (*rack + drawn.into(), luck + value(drawn) - usual);
            }
            luck
        };
        for rack in position.racks_mut() {
            refill(rack, &mut bag);
        }

        let mut waiting = [None, None];
        let limits = self.rules.limits;
        while limits.largest_exchange(bag.len()) >= STANDARD_RACK_SIZE
            && position.setup().scoreless_turns < limits.scoreless_turns
        {
            let rack = position.rack();
            let worth = leaves.worth(rack);
            let exchanges = Subrack::all(rack).map(|kept| (kept, worth[kept.index()]));
            let best = ranking::rank(&position, Wish::BEST, &worth, exchanges)[0];
            turns.extend(waiting[0].map(|(leave, luck)| (leave, best.equity().points() - luck)));

            position.make(best.made);
            let kept = &mut position.racks_mut()[1];
            let leave = Leave::new(*kept).filter(|_| best.made != Move::Pass);
            let luck = refill(kept, &mut bag);
            waiting = [waiting[1], leave.map(|leave| (leave, luck))];
            if let Move::Exchange(tiles) = best.made {
                bag.extend(tiles.tiles());
            }
        }
        turns
    }
}

fn fit(last: &Model, seen: &BTreeMap<Leave, [f64; 2]>) -> Model {
    let mut features = IndexSet::<Feature, RandomState>::default();
    let groups = seen.iter().map(|(leave, &[weight, total])| {
        let terms = Leave::parts(leave.rack(), DOUBTS.len() - 1)
            .into_iter()
            .map(|(_, term)| Feature::Term(term));
        let all = terms.chain([Feature::Balance(last.balance(leave.rack()))]);
        Group {
            features: all
                .map(|feature| features.insert_full(feature).0 as u32)
                .collect(),
            weight,
            total,
        }
    });
    let groups = groups.collect_vec();
    let doubt = |feature: &Feature| match feature {
        Feature::Term(term) => DOUBTS[term.rack().len()],
        Feature::Balance(_) => DOUBT_OF_BALANCE,
    };
    let values = regression::fit(&groups, &features.iter().map(doubt).collect_vec());

    // Keeping nothing is worth 0.
    let base = features
        .get_index_of(&Feature::Balance([0, 0]))
        .map_or(0.0, |at| values[at]);
    let mut model = Model {
        vowels: last.vowels,
        ..Model::default()
    };
    for (feature, value) in features.into_iter().zip(values) {
        match feature {
            Feature::Balance([vowels, consonants]) => {
                model.balances[vowels][consonants] = Equity::of_points(value - base)
            }
            Feature::Term(term) if term != Leave::default() && value.abs() >= LEAST.points() => {
                model.terms.insert(term, Equity::of_points(value));
            }
            Feature::Term(_) => {}
        }
    }
    model
}
