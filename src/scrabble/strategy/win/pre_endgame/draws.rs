//! One candidate of a pre-endgame, with the endgame that follows it after each possible draw.
//!
//! A move that empties the bag leads straight to an endgame, so its chance can be proved. After any
//! other move the search goes on as if both players saw the racks and the order of the bag. Real
//! players do not, so such a chance is exact only if the move ends the game.

use itertools::Itertools;

use crate::scrabble::game::{Move, Seat};
use crate::scrabble::strategy::chance::{Chance, LikelyResult, result_of};
use crate::scrabble::strategy::endgame::{Deal, Prober};
use crate::scrabble::strategy::win::playout::{Playouts, lead_of};
use crate::scrabble::tiles::{RackTile, Score};

pub struct Draws {
    candidate: Move,
    draws: Vec<Draw>,
    next_depth: u8,
    /// How many positions have been searched for it.
    pub work: u64,
}

/// One way for the tiles in the bag to lie, and what follows. Spreads are the candidate's player's.
struct Draw {
    /// How many ways to choose the bag's tiles from the unseen ones give this draw.
    ways: f64,
    /// Where the tiles lie after the candidate.
    deal: Deal,
    /// The lead at that point.
    lead: Score,
    /// Whether the candidate has ended the game.
    is_over: bool,
    verdict: Verdict,
}

/// What is known of the final spread after one draw.
#[derive(Clone, Copy)]
enum Verdict {
    Unknown,
    Estimated {
        spread: Score,
        result: LikelyResult,
    },
    /// Who wins is proved. By how much is still an estimate.
    Settled {
        spread: Score,
    },
}

impl Draws {
    pub fn new(playouts: &Playouts, candidate: Move) -> Self {
        let bag_size = playouts.equity_ranker.bag_size(&playouts.position);
        let mut draws = Vec::new();
        // A move that draws all of the tiles does not care about their order.
        let is_ordered = candidate
            .play()
            .is_none_or(|play| play.new_tile_count() < bag_size);
        for (in_bag, ways) in possible_bags(&playouts.hidden, bag_size, is_ordered) {
            draws.push(Draw::new(playouts, candidate, &in_bag, ways));
        }
        Self {
            candidate,
            draws,
            next_depth: 0,
            work: 0,
        }
    }

    /// Searches each draw that is not settled one step deeper, as far as the budget allows.
    pub fn deepen(&mut self, prober: &mut Prober) {
        let nodes_before = prober.nodes();
        for draw in &mut self.draws {
            match draw.search(prober, self.candidate, self.next_depth) {
                Some(verdict) => draw.verdict = verdict,
                None => return,
            }
        }
        self.work += prober.nodes() - nodes_before;
        self.next_depth = self.next_depth.saturating_add(1);
    }

    pub fn is_settled(&self) -> bool {
        self.draws
            .iter()
            .all(|draw| draw.settled_result().is_some())
    }

    pub fn proved_wins(&self) -> f64 {
        self.mean(|draw| draw.settled_result().unwrap_or(0.0))
    }

    pub fn possible_wins(&self) -> f64 {
        self.mean(|draw| draw.settled_result().unwrap_or(1.0))
    }

    /// Returns `None` until every draw has been looked at.
    pub fn chance(&self) -> Option<Chance> {
        let total_ways = self.total_ways();
        let mut win = 0.0;
        let mut spread = 0.0;
        let mut variance = 0.0;
        for draw in &self.draws {
            let weight = draw.ways / total_ways;
            let (points, result) = match draw.verdict {
                Verdict::Unknown => return None,
                Verdict::Settled { spread } => (spread, result_of(spread.into())),
                Verdict::Estimated { spread, result } => {
                    variance += weight * weight * result.variance;
                    (spread, result.win)
                }
            };
            win += weight * result;
            spread += weight * f64::from(points);
        }
        let is_all_known = self.draws.iter().all(Draw::hides_nothing);
        Some(if self.is_settled() && is_all_known {
            Chance::exact(win, spread)
        } else {
            Chance::estimated(win, variance.sqrt(), spread)
        })
    }

    fn total_ways(&self) -> f64 {
        self.draws.iter().map(|draw| draw.ways).sum()
    }

    fn mean(&self, value: impl Fn(&Draw) -> f64) -> f64 {
        let total: f64 = self.draws.iter().map(|draw| draw.ways * value(draw)).sum();
        total / self.total_ways()
    }
}

/// Each distinct way to fill the bag from the `unseen` tiles, with the number of times that it
/// occurs.
fn possible_bags(unseen: &[RackTile], size: usize, is_ordered: bool) -> Vec<(Vec<RackTile>, f64)> {
    let tiles = unseen.iter().copied();
    let bags = match is_ordered {
        true => tiles.permutations(size).collect_vec(),
        false => tiles.combinations(size).collect_vec(),
    };
    let counted = bags.into_iter().sorted().dedup_with_count();
    counted.map(|(ways, bag)| (bag, ways as f64)).collect()
}

impl Draw {
    fn new(playouts: &Playouts, candidate: Move, in_bag: &[RackTile], ways: f64) -> Self {
        let mut game = playouts.deal_bag(in_bag);
        game.play(candidate);
        let verdict = game
            .outcome()
            .map_or(Verdict::Unknown, |outcome| Verdict::Settled {
                spread: outcome.spread(Seat::First),
            });
        let position = game.position();
        let lead = -lead_of(position);
        let racks = position.setup().racks;

        // A player who waits for the last tiles learns nothing if the opponent passes too, and so
        // passes on to the end unless that loses.
        let [opponent_value, own_value] = racks.map(|rack| position.rules.rack_value(rack));
        let is_waiting = candidate == Move::Pass && game.bag().len() > 0;
        let passes_on = is_waiting && lead - own_value + opponent_value >= 0;
        Self {
            ways,
            deal: Deal {
                racks,
                bag: game.bag().tiles().into(),
                passes_to_end: if passes_on { 1 } else { 2 },
            },
            lead,
            is_over: game.outcome().is_some(),
            verdict,
        }
    }

    /// Whether the search knows no more than the players would.
    fn hides_nothing(&self) -> bool {
        self.deal.bag.is_empty() || self.is_over
    }

    fn settled_result(&self) -> Option<f64> {
        match self.verdict {
            Verdict::Settled { spread } => Some(result_of(spread.into())),
            Verdict::Unknown | Verdict::Estimated { .. } => None,
        }
    }

    /// The verdict after a search to `depth`, or `None` if the budget runs out. The first look
    /// estimates the spread. Later ones ask only who wins, which is far quicker to prove.
    fn search(&self, prober: &mut Prober, candidate: Move, depth: u8) -> Option<Verdict> {
        let found = match self.verdict {
            Verdict::Settled { .. } => return Some(self.verdict),
            Verdict::Unknown => prober.value(candidate, &self.deal, depth)?,
            Verdict::Estimated { .. } => prober.compare(candidate, &self.deal, self.lead, depth)?,
        };
        let bound = self.lead - found.gain;
        let spread = match self.verdict {
            Verdict::Estimated { spread, .. } => reconcile(spread, bound),
            _ => bound,
        };
        if found.is_proved {
            return Some(Verdict::Settled { spread });
        }
        // The bound stops at the first line that is good enough, so it understates the margin. But
        // a bound near zero does show that some line is close.
        let result = LikelyResult {
            win: LikelyResult::after_search(spread.into(), depth).win,
            variance: LikelyResult::after_search(bound.into(), depth).variance,
        };
        Some(Verdict::Estimated { spread, result })
    }
}

/// A search for the winner gives only a `bound` on the spread, so an `estimate` that agrees with it
/// is kept.
fn reconcile(estimate: Score, bound: Score) -> Score {
    match bound.signum() {
        1 => estimate.max(bound),
        -1 => estimate.min(bound),
        _ => 0,
    }
}
