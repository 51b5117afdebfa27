//! Shares out a simulation's continuations, so that most go to the moves that could still be best.
//! This is the *best-arm identification* problem of multi-armed bandits.
//!
//! Every candidate plays the deals in the same order, each as far as it deserves. The one that has
//! played the most is the *pacer*. Each other one is measured against the *field*, which is all
//! that have played further, on the deals that it has played itself. So it does not matter whether
//! those were lucky ones. The candidates with the highest upper confidence bounds play on in the
//! next round.
//!
//! A round is planned from the results of the earlier ones alone, so the threads cannot change it.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use rayon::prelude::*;

use super::Shown;
use super::playout::Payoff;
use crate::scrabble::strategy::budget::Budget;
use crate::scrabble::strategy::chance::Chance;
use crate::top::highest_first;

/// A simulation stops here even if it has time left. Its results then take 80 MB.
pub const MAX_CONTINUATIONS: u64 = 5_000_000;

/// How many candidates play on in each round for their upper bounds.
const CHALLENGERS: usize = 3;

/// An upper confidence bound is this many standard errors above the estimate.
const CONFIDENCE: f64 = 2.5;

/// In a round a candidate plays a quarter more deals than it has, and at least this many. With
/// more, a short search would spend all its time on a first round of poor moves.
const MIN_STEP: usize = 4;

/// Every candidate plays one deal for this many of the pacer's, in case its equity is far wrong.
const MAX_LAG: usize = 24;

/// The same for a move that will be shown.
const MAX_LAG_IF_SHOWN: usize = 6;

/// The same for the move that was played, since a review is about its distance from the best.
const MAX_LAG_IF_PLAYED: usize = 2;

/// The guess that is made without looking ahead counts as up to this many continuations.
const PRIOR_WEIGHT: f64 = 20.0;

/// The guess at a variance counts as this many.
const PRIOR_WEIGHT_OF_VARIANCE: f64 = 4.0;

/// The chance that a point of spread is worth by itself. It steers a race in which all moves win.
const WEIGHT_OF_SPREAD: f64 = 1e-5;

/// Returns a chance for each of the `priors`, which are the guesses at the candidates' payoffs,
/// and the number of continuations that were played. `play` is given a candidate's index and a
/// deal.
pub fn run(
    priors: Vec<Payoff>,
    shown: Shown,
    budget: &Budget,
    play: impl Fn(usize, u64) -> Payoff + Sync,
) -> (Vec<Chance>, u64) {
    let mut race = Race {
        results: vec![Vec::new(); priors.len()],
        priors,
    };
    let mut played = 0;
    loop {
        let Some(standings) = race.standings() else {
            return (Vec::new(), 0);
        };
        if budget.is_spent() || played >= MAX_CONTINUATIONS {
            return (standings.chances(), played);
        }
        let mut jobs = race.plan_round(&standings, shown);
        let allowed = budget
            .iterations_left()
            .unwrap_or(MAX_CONTINUATIONS - played);
        jobs.truncate(allowed as usize);

        let play_in_time = |&(index, deal): &(usize, usize)| {
            let payoff = (!budget.is_spent()).then(|| play(index, deal as u64));
            budget.count_iteration();
            payoff
        };
        let payoffs: Vec<_> = jobs.par_iter().map(play_in_time).collect();
        for ((index, deal), payoff) in jobs.into_iter().zip(payoffs) {
            // When time runs out, a deal may have been played though an earlier one has not.
            if let Some(payoff) = payoff
                && race.results[index].len() == deal
            {
                race.results[index].push(payoff);
                played += 1;
            }
        }
    }
}

struct Race {
    priors: Vec<Payoff>,
    /// For each candidate, its payoff in each deal from the first on.
    results: Vec<Vec<Payoff>>,
}

struct Standings {
    pacer: usize,
    of_pacer: Estimate,
    /// How much better each candidate does than the pacer.
    differences: Vec<Estimate>,
}

/// The mean of some candidates, each less its difference from the pacer. So it stands for the
/// pacer, but with less of the luck that was the pacer's alone.
struct Field {
    /// One for each deal.
    payoffs: Vec<Payoff>,
    prior: Payoff,
    /// How many candidates it has.
    size: f64,
}

impl Field {
    /// Adds a candidate that has played no further than the others, and is `ahead` of the pacer.
    fn add(&mut self, results: &[Payoff], prior: Payoff, ahead: Payoff) {
        self.size += 1.0;
        let means = chain([&mut self.prior], &mut self.payoffs);
        for (mean, &own) in means.zip(chain([&prior], results)) {
            let deviation = difference(difference(own, ahead), *mean);
            mean.win += deviation.win / self.size;
            mean.spread += deviation.spread / self.size;
        }
    }
}

impl Race {
    /// Returns `None` if there is no candidate.
    fn standings(&self) -> Option<Standings> {
        let by_itself = |index: usize| {
            let prior = self.priors[index];
            // No payoff between 0 and 1 with this mean can vary more.
            let variance = prior.win * (1.0 - prior.win) + WEIGHT_OF_SPREAD.powi(2);
            Estimate::new(self.results[index].iter().copied(), prior, variance)
        };
        let furthest = (0..self.priors.len()).max_set_by_key(|&index| self.results[index].len());
        let (pacer, of_pacer) = furthest
            .into_iter()
            .map(|index| (index, by_itself(index)))
            .min_by_key(|(_, estimate)| highest_first(utility(estimate.mean)))?;

        let mut field = Field {
            payoffs: self.results[pacer].clone(),
            prior: self.priors[pacer],
            size: 1.0,
        };
        let mut differences = vec![Estimate::default(); self.priors.len()];
        let others = (0..self.priors.len()).filter(|&index| index != pacer);
        for index in others.sorted_by_key(|&index| Reverse(self.results[index].len())) {
            let (results, prior) = (&self.results[index], self.priors[index]);
            let pairs = results.iter().zip(&field.payoffs);
            let samples = pairs.map(|(&own, &fields)| difference(own, fields));
            differences[index] =
                Estimate::new(samples, difference(prior, field.prior), of_pacer.variance);
            field.add(results, prior, differences[index].mean);
        }
        Some(Standings {
            pacer,
            of_pacer,
            differences,
        })
    }

    /// The continuations of the next round, each as a candidate's index and a deal.
    fn plan_round(&self, standings: &Standings, shown: Shown) -> Vec<(usize, usize)> {
        let deals_played = |index: usize| self.results[index].len();
        let pacer = standings.pacer;
        let lags =
            |index: usize, max_lag: usize| deals_played(index) < deals_played(pacer) / max_lag;

        let by_bound = standings.sorted_by(|it| utility(it.mean) + CONFIDENCE * it.error);
        let challengers = by_bound.filter(|&index| index != pacer).take(CHALLENGERS);
        let best = standings.sorted_by(|it| utility(it.mean)).take(shown.count);
        let listed = best.filter(|&index| lags(index, MAX_LAG_IF_SHOWN));
        let reviewed = shown.played.filter(|&index| lags(index, MAX_LAG_IF_PLAYED));
        let neglected = (0..self.results.len()).filter(|&index| lags(index, MAX_LAG));
        let chosen = chain!(challengers, listed, reviewed, neglected).unique();

        let next_goal = |index| deals_played(index) + MIN_STEP.max(deals_played(index) / 4);
        let mut goals = chosen.map(|index| (index, next_goal(index))).collect_vec();
        // The pacer plays only to keep up with the others, unless it is alone.
        let furthest = goals.iter().map(|&(_, goal)| goal).max();
        goals.insert(0, (pacer, furthest.unwrap_or_else(|| next_goal(pacer))));

        let deals = |(index, goal)| (deals_played(index)..goal).map(move |deal| (index, deal));
        // In this order, a round that is cut short still leaves the pacer ahead.
        let jobs = goals.into_iter().flat_map(deals);
        jobs.sorted_by_key(|&(index, deal)| (deal, Reverse(index == pacer)))
            .collect()
    }
}

impl Standings {
    /// The candidates' indices, from the highest `value` of their differences down.
    fn sorted_by(&self, value: impl Fn(&Estimate) -> f64) -> impl Iterator<Item = usize> {
        let rank = |&index: &usize| highest_first(value(&self.differences[index]));
        (0..self.differences.len()).sorted_by_key(rank)
    }

    fn chances(&self) -> Vec<Chance> {
        let pacer = self.of_pacer;
        let chance = |difference: &Estimate| {
            Chance::estimated(
                pacer.mean.win + difference.mean.win,
                pacer.error.hypot(difference.error),
                pacer.mean.spread + difference.mean.spread,
            )
        };
        self.differences.iter().map(chance).collect()
    }
}

/// The mean of some payoffs, or of differences between payoffs.
#[derive(Clone, Copy, Default)]
struct Estimate {
    mean: Payoff,
    /// The variance of one sample's utility.
    variance: f64,
    /// The standard error of the mean's utility.
    error: f64,
}

impl Estimate {
    /// Starts from guesses at the mean and the variance, which count for less as samples come in.
    /// Without them, a poor move could lead on a few lucky deals. `prior_variance` is above zero.
    fn new(samples: impl Iterator<Item = Payoff>, prior: Payoff, prior_variance: f64) -> Self {
        let mut count = 0.0;
        let mut sum = Payoff::default();
        let mut sum_of_squares = 0.0;
        for sample in samples {
            count += 1.0;
            sum.win += sample.win;
            sum.spread += sample.spread;
            sum_of_squares += utility(sample).powi(2);
        }
        let squared_deviations =
            (sum_of_squares - utility(sum).powi(2) / f64::max(count, 1.0)).max(0.0);
        let variance = (squared_deviations + PRIOR_WEIGHT_OF_VARIANCE * prior_variance)
            / (count + PRIOR_WEIGHT_OF_VARIANCE);

        // Samples that agree with each other soon outweigh the guess.
        let prior_weight = PRIOR_WEIGHT * (variance / prior_variance).min(1.0);
        let weight = count + prior_weight;
        Self {
            mean: Payoff {
                win: (sum.win + prior_weight * prior.win) / weight,
                spread: (sum.spread + prior_weight * prior.spread) / weight,
            },
            variance,
            error: (variance / weight).sqrt(),
        }
    }
}

fn utility(payoff: Payoff) -> f64 {
    payoff.win + WEIGHT_OF_SPREAD * payoff.spread
}

fn difference(one: Payoff, other: Payoff) -> Payoff {
    Payoff {
        win: one.win - other.win,
        spread: one.spread - other.spread,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, Barrier, Mutex};

    use rayon::ThreadPoolBuilder;

    use super::*;
    use crate::random::Random;
    use crate::scrabble::strategy::budget::Limit;

    const ITERATIONS: u64 = 20_000;

    const ONLY_THE_BEST: Shown = Shown {
        count: 1,
        played: None,
    };

    /// From -0.1 to 0.1, and fixed by the seed.
    fn noise(seed: u64) -> f64 {
        Random::new(seed).below(2001) as f64 / 10_000.0 - 0.1
    }

    /// Races candidates with these true chances, of which the first is guessed to be the best.
    /// Returns their chances, and how many deals each has played.
    fn race(truths: &[f64], shown: Shown) -> (Vec<Chance>, Vec<u64>) {
        let guess = |index| Payoff {
            win: 0.5 - index as f64 / 500.0,
            spread: 0.0,
        };
        let counts = Mutex::new(vec![0; truths.len()]);
        let play = |index: usize, deal: u64| {
            counts.lock().unwrap()[index] += 1;
            let luck_of_deal = 2.0 * noise(deal);
            let own_luck = noise((index as u64 + 1) << 32 | deal);
            Payoff {
                win: truths[index] + luck_of_deal + own_luck,
                spread: 0.0,
            }
        };
        let budget = Budget::start(Limit::Iterations(ITERATIONS));
        let (chances, played) = run((0..truths.len()).map(guess).collect(), shown, &budget, play);
        assert_eq!(played, ITERATIONS);
        (chances, counts.into_inner().unwrap())
    }

    #[test]
    fn the_best_is_found_though_it_was_guessed_worst_and_poor_moves_get_little_time() {
        let truths = [0.5, 0.495, 0.4, 0.49, 0.35, 0.45, 0.5, 0.42, 0.38, 0.51];
        let (chances, counts) = race(&truths, ONLY_THE_BEST);
        assert_eq!(chances.iter().position_min_by_key(|it| it.rank()), Some(9));
        assert_eq!(counts.iter().sum::<u64>(), ITERATIONS);
        assert!(counts[4] * 10 < counts[9], "{counts:?}");
        for (chance, truth) in chances.iter().zip(truths) {
            let allowed = 4.0 * chance.error.unwrap();
            assert!(
                (chance.win - truth).abs() < allowed && allowed < 0.04,
                "{chance:?} {truth}"
            );
        }
    }

    #[test]
    fn a_poor_move_plays_more_deals_if_it_will_be_shown() {
        let shown = Shown {
            count: 5,
            played: None,
        };
        let (_, counts) = race(&[0.6, 0.6, 0.6, 0.6, 0.4, 0.3], shown);
        assert!(counts[4] > 2 * counts[5], "{counts:?}");
    }

    #[test]
    fn a_round_that_is_cut_short_leaves_the_pacer_ahead() {
        let priors = [0.4, 0.6].map(|win| Payoff { win, spread: 0.0 });
        let counts = Mutex::new([0, 0]);
        let play = |index: usize, _deal| {
            counts.lock().unwrap()[index] += 1;
            priors[index]
        };
        let budget = Budget::start(Limit::Iterations(3));
        run(priors.into(), ONLY_THE_BEST, &budget, play);
        assert_eq!(counts.into_inner().unwrap(), [1, 2]);
    }

    #[test]
    fn a_deal_does_not_count_if_an_earlier_one_was_left_out() {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let budget =
            Budget::start(Limit::Iterations(ITERATIONS)).cancelled_by(is_cancelled.clone());
        // Each thread takes half of the round, and is stopped after the first deal of its half.
        let both_have_started = Barrier::new(2);
        let play = |_index, _deal| {
            both_have_started.wait();
            is_cancelled.store(true, Ordering::Relaxed);
            Payoff::default()
        };
        let pool = ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let priors = vec![Payoff::default()];
        let (_, played) = pool.install(|| run(priors, ONLY_THE_BEST, &budget, play));
        assert_eq!(played, 1);
    }

    #[test]
    fn a_lone_candidate_plays_every_deal() {
        let (chances, counts) = race(&[0.7], ONLY_THE_BEST);
        assert_eq!(counts, [ITERATIONS]);
        assert!((chances[0].win - 0.7).abs() < 0.005);
    }
}
