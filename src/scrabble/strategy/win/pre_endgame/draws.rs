//! One candidate of a pre-endgame, with the endgame that follows it after each possible draw.
//!
//! A move that empties the bag leads straight to an endgame, so its chance can be proved. After any
//! other move the opponent has a choice to make without knowing the tiles. There both players are
//! taken to play by equity until the bag is empty, and the chance is only ever an estimate.

use itertools::Itertools;

use crate::scrabble::game::{Move, Seat};
use crate::scrabble::strategy::chance::{Chance, likely_result_of, result_of, variance_of_result};
use crate::scrabble::strategy::endgame::{Prober, ReachedEndgame};
use crate::scrabble::strategy::win::playout::{Playouts, lead_of, next_move};
use crate::scrabble::tiles::{RackTile, Score};

/// The points by which the first look at an endgame may be wrong. Each step deeper divides it.
const DOUBT_AT_FIRST_LOOK: f64 = 24.0;

/// A real opponent would answer a move that leaves a tile in the bag better than equity does, and
/// is credited with this many points for it.
const REPLY_ALLOWANCE: Score = 10;

/// What not knowing that answer adds to the standard error.
const ERROR_OF_REPLY: f64 = 0.1;

pub struct Draws {
    draws: Vec<Draw>,
    /// Whether some move after the candidate was chosen by equity.
    has_assumed_reply: bool,
    next_depth: u8,
}

/// One way for the tiles in the bag to lie, and what follows. Spreads are the candidate's player's.
struct Draw {
    /// How many ways to choose the bag's tiles from the unseen ones give this draw.
    ways: f64,
    endgame: ReachedEndgame,
    /// 1 if the candidate's player moves first in the endgame, and -1 if not.
    sign: Score,
    /// The lead with which the endgame begins.
    lead: Score,
    verdict: Verdict,
}

/// What is known of the final spread after one draw.
#[derive(Clone, Copy)]
enum Verdict {
    Unknown,
    Estimated {
        spread: Score,
        depth: u8,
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
        for (in_bag, ways) in possible_bags(&playouts.unseen, bag_size, is_ordered) {
            draws.push(Draw::new(playouts, candidate, &in_bag, ways));
        }
        Self {
            has_assumed_reply: draws.iter().any(|draw| draw.endgame.moves.len() > 1),
            draws,
            next_depth: 0,
        }
    }

    /// Searches each draw that is not settled one step deeper, as far as the budget allows.
    pub fn deepen(&mut self, prober: &mut Prober) {
        for draw in &mut self.draws {
            match draw.search(prober, self.next_depth) {
                Some(verdict) => draw.verdict = verdict,
                None => return,
            }
        }
        self.next_depth = self.next_depth.saturating_add(1);
    }

    pub fn next_depth(&self) -> u8 {
        self.next_depth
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
                Verdict::Estimated { spread, depth } => {
                    let doubt = DOUBT_AT_FIRST_LOOK / (1.0 + f64::from(depth));
                    variance += weight * weight * variance_of_result(spread.into(), doubt);
                    (spread, likely_result_of(spread.into(), doubt))
                }
            };
            win += weight * result;
            spread += weight * f64::from(points);
        }
        Some(if self.has_assumed_reply {
            Chance::estimated(win, variance.sqrt().hypot(ERROR_OF_REPLY), spread)
        } else if self.is_settled() {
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
        let mut moves = vec![candidate];
        game.play(candidate);
        while game.outcome().is_none() && game.bag().len() > 0 {
            let mv = next_move(&game, playouts.equity_ranker).mv;
            moves.push(mv);
            game.play(mv);
        }

        let allowance = if moves.len() > 1 { REPLY_ALLOWANCE } else { 0 };
        let sign = if game.to_move() == Seat::First { 1 } else { -1 };
        let verdict = game
            .outcome()
            .map_or(Verdict::Unknown, |outcome| Verdict::Settled {
                spread: outcome.spread(Seat::First) - allowance,
            });
        Self {
            ways,
            endgame: ReachedEndgame {
                moves,
                racks: game.position().setup().racks,
            },
            sign,
            lead: sign * lead_of(game.position()) - allowance,
            verdict,
        }
    }

    fn settled_result(&self) -> Option<f64> {
        match self.verdict {
            Verdict::Settled { spread } => Some(result_of(spread.into())),
            Verdict::Unknown | Verdict::Estimated { .. } => None,
        }
    }

    /// The verdict after a search to `depth`, or `None` if the budget runs out. The first look
    /// estimates the spread. Later ones ask only who wins, which is far quicker to prove.
    fn search(&self, prober: &mut Prober, depth: u8) -> Option<Verdict> {
        let spread_for = |gain: Score| self.lead + self.sign * gain;
        let (spread, is_proved) = match self.verdict {
            Verdict::Settled { .. } => return Some(self.verdict),
            Verdict::Unknown => {
                let value = prober.value(&self.endgame, depth)?;
                (spread_for(value.gain), value.is_proved)
            }
            Verdict::Estimated { spread, .. } => {
                let gain_for_tie = -self.sign * self.lead;
                let value = prober.compare(&self.endgame, gain_for_tie, depth)?;
                // The search gives only a bound, so an estimate that agrees with it is kept.
                let bound = spread_for(value.gain);
                let spread = match bound.signum() {
                    1 => spread.max(bound),
                    -1 => spread.min(bound),
                    _ => 0,
                };
                (spread, value.is_proved)
            }
        };
        Some(match is_proved {
            true => Verdict::Settled { spread },
            false => Verdict::Estimated { spread, depth },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::strategy::win::tests::{LAST_TILE, with_simulation};

    #[test]
    fn the_opponent_is_credited_for_a_reply_that_was_chosen_by_equity() {
        with_simulation(LAST_TILE, 0, |win_ranker, position| {
            let playouts = Playouts::new(position, &win_ranker.equity_ranker, win_ranker.model, 1);
            let draw = Draw::new(&playouts, Move::Pass, &playouts.unseen[..1], 1.0);
            let [_pass, reply] = draw.endgame.moves[..] else {
                panic!("{:?}", draw.endgame.moves);
            };
            let lead_on_the_board = lead_of(position) - reply.score();
            assert_eq!(draw.lead, lead_on_the_board - REPLY_ALLOWANCE);
        });
    }
}
