//! The best moves by equity, at any stage of a game.

use std::time::Duration;

use super::endgame;
use super::leaves::LeaveValues;
use crate::scrabble::game::{Move, Position, Subrack};
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::ranking::{self, MoveFilter, RankedMove};
use crate::scrabble::tiles::{Rack, STANDARD_RACK_SIZE};

pub struct Coach<'a> {
    pub leaves: &'a LeaveValues,
    /// For the search of an endgame.
    pub time: Duration,
    /// What the other player is taken to hold, while there are tiles enough.
    pub rack_size: usize,
}

#[derive(Default)]
pub struct Advice {
    /// The best first.
    pub moves: Vec<RankedMove>,
    /// The move that was asked about, with its equity.
    pub played: Option<RankedMove>,
    /// Only once the bag is empty.
    pub verdict: Option<Verdict>,
}

/// What the search of an endgame has settled.
#[derive(Default)]
pub struct Verdict {
    /// Whether the first move is the best, with exactly its equity.
    pub is_best_proved: bool,
    /// Whether that holds for the other moves too.
    pub is_all_proved: bool,
    /// From the first move to the end of the game.
    pub line: Vec<Move>,
}

impl Coach<'_> {
    pub fn bag_size(&self, position: &Position) -> usize {
        position.unseen().len().saturating_sub(self.rack_size)
    }

    /// The moves that `wish` asks for, and what `played` is worth beside them.
    pub fn advise(&self, position: &Position, wish: MoveFilter, played: Option<Move>) -> Advice {
        let (rack, bag) = (position.rack(), self.bag_size(position));
        if bag == 0 {
            return endgame::advise(position, wish, played, self.time);
        }
        // An exchange puts back as many tiles as it takes, so only a play can empty the bag.
        let mut after_play = self.leaves.of_subracks(rack);
        let mut after_exchange = after_play.clone();
        if bag < STANDARD_RACK_SIZE {
            for kept in Subrack::all(rack) {
                let discounted = |empties_bag| {
                    near_the_end(
                        after_exchange[kept.index()],
                        kept.tiles(rack),
                        empties_bag,
                        position,
                    )
                };
                let empties_bag = rack.len() - kept.len() >= bag;
                after_play[kept.index()] = discounted(empties_bag);
                after_exchange[kept.index()] = discounted(false);
            }
        }
        // Keeping the whole rack is a pass.
        let fewest_kept = rack
            .len()
            .saturating_sub(position.rules.limits.largest_exchange(bag));
        let allowed = Subrack::all(rack).filter(|kept| kept.len() >= fewest_kept);
        let exchanges = allowed.map(|kept| (kept, after_exchange[kept.index()]));

        let judge = |made: Move| {
            let worth = if made.play().is_some() {
                &after_play
            } else {
                &after_exchange
            };
            let kept = Subrack::from_tiles(rack.without(made.tiles_used()), rack);
            RankedMove::new(made, worth[kept.index()] + made.score().into())
        };
        Advice {
            moves: ranking::rank(position, wish, &after_play, exchanges),
            played: played.map(judge),
            verdict: None,
        }
    }
}

/// With few turns left, a leave has less time to pay, and its points may be caught on the rack.
fn near_the_end(worth: Equity, kept: Rack, empties_bag: bool, position: &Position) -> Equity {
    let (share, risk) = if empties_bag { (0.7, 0.3) } else { (0.9, 0.1) };
    Equity::of_points(share * worth.points() - risk * f64::from(position.rules.rack_value(kept)))
}
