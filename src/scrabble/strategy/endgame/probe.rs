//! Searches many endgames that all follow from one position, as a pre-endgame needs.
//!
//! Their boards differ in a few lanes, and their racks recur. So they share one transposition
//! table, and each thread keeps its cache of plays from one endgame to the next.

use std::num::NonZeroUsize;

use super::candidates::INFINITY;
use super::deepening::CACHE_BYTES;
use super::passes::Passes;
use super::search::{Deal, EndgameSearch, Shared, Window};
use super::table::MAX_DEPTH;
use crate::scrabble::game::{Move, Position};
use crate::scrabble::strategy::budget::Budget;
use crate::scrabble::tiles::Score;

/// The table takes 8 MiB.
const TABLE_BITS: usize = 19;

/// The caches get this part of what one endgame's would. Most of these searches are shallow.
const CACHE_DIVISOR: usize = 8;

pub struct ProbeResult {
    /// The points that the endgame's mover gains on the opponent.
    pub gain: Score,
    pub is_proved: bool,
}

/// What the threads share.
pub struct Probes<'a> {
    origin: &'a Position<'a>,
    shared: Shared,
    threads: NonZeroUsize,
}

/// The searcher of one thread. Each search is of the position after one move from the origin, and
/// returns `None` once the budget is spent.
pub struct Prober<'a>(EndgameSearch<'a>);

impl<'a> Probes<'a> {
    pub fn new(origin: &'a Position<'a>, threads: NonZeroUsize) -> Self {
        Self {
            origin,
            shared: Shared::new(TABLE_BITS),
            threads,
        }
    }

    pub fn prober(&'a self, budget: &'a Budget) -> Prober<'a> {
        Prober(EndgameSearch::new(
            self.origin.clone(),
            Passes::for_best_move(self.origin),
            &self.shared,
            budget.deadline(1.0),
            CACHE_BYTES / CACHE_DIVISOR / self.threads,
        ))
    }
}

impl Prober<'_> {
    /// How many positions it has searched.
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// Finds the gain, looking `depth` turns ahead.
    pub fn value(&mut self, mv: Move, deal: &Deal, depth: u8) -> Option<ProbeResult> {
        self.search(mv, deal, depth, -INFINITY, INFINITY)
    }

    /// Finds only whether the gain is below `target`, equal to it or above it. The true gain is on
    /// the same side as the one that is returned, and at least as far away.
    pub fn compare(
        &mut self,
        mv: Move,
        deal: &Deal,
        target: Score,
        depth: u8,
    ) -> Option<ProbeResult> {
        self.search(mv, deal, depth, target - 1, target + 1)
    }

    fn search(
        &mut self,
        mv: Move,
        deal: &Deal,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Option<ProbeResult> {
        let window = Window { alpha, beta };
        let depth = depth.min(MAX_DEPTH);
        let evaluation = self.0.search_after(mv, deal, depth, window).ok()?;
        Some(ProbeResult {
            gain: evaluation.spread,
            is_proved: evaluation.is_proved,
        })
    }
}
