//! The best moves by equity, at any stage of a game.

use std::time::Duration;

use itertools::Itertools;

use super::endgame;
use super::leaves::Leaves;
use super::ranking::{self, Equity, Ranked, Wish};
use crate::scrabble::game::{Hand, Move, Position};
use crate::scrabble::tiles::{Rack, USUAL_SIZE};

pub struct Coach<'a> {
    pub leaves: &'a Leaves,
    /// For the search of an endgame.
    pub time: Duration,
    /// What the other player is taken to hold, while there are tiles enough.
    pub rack_size: usize,
}

#[derive(Default)]
pub struct Advice {
    /// The best first.
    pub moves: Vec<Ranked>,
    /// The move that was asked about, with its equity.
    pub played: Option<Ranked>,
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
    pub fn advise(&self, position: &Position, wish: Wish, played: Option<Move>) -> Advice {
        let (rack, bag) = (position.rack(), self.bag_size(position));
        if bag == 0 {
            return endgame::advise(position, wish, played, self.time);
        }
        let mut worth = self.leaves.worth(rack);
        let mut without_play = Hand::all(rack).collect_vec();
        if bag < USUAL_SIZE {
            for &kept in &without_play {
                worth[kept.index()] =
                    near_the_end(worth[kept.index()], kept.of(rack), bag, position);
            }
            without_play.retain(|kept| kept.of(rack) == rack);
        }
        let judge = |made: Move| {
            Ranked::new(
                made,
                worth[Hand::keeping(rack - made.spent(), rack).index()] + made.score().into(),
            )
        };
        Advice {
            moves: ranking::rank(position, wish, &worth, without_play),
            played: played.map(judge),
            verdict: None,
        }
    }
}

/// With few turns left, a leave has less time to pay, and its points may be caught on the rack.
fn near_the_end(worth: Equity, kept: Rack, bag: usize, position: &Position) -> Equity {
    let empties_bag = position.rack().len() - kept.len() >= bag;
    let (share, risk) = if empties_bag { (0.7, 0.3) } else { (0.9, 0.1) };
    Equity::of_points(share * worth.points() - risk * f64::from(position.rules.rack_value(kept)))
}
