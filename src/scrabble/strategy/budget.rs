//! How long a search may go on: for some time, or for some amount of work.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

/// One iteration of a simulation takes about as long as this many positions of an endgame search.
const NODES_PER_ITERATION: u64 = 4;

/// What the search of one position is allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Time(Duration),
    /// A number of a simulation's continuations. Unlike time, it always gives the same answer.
    Iterations(u64),
}

impl Limit {
    /// A part of this limit, from 0 for nothing to 1 for all of it.
    pub fn share(self, share: f64) -> Self {
        match self {
            Self::Time(time) => Self::Time(time.mul_f64(share)),
            Self::Iterations(count) => Self::Iterations((count as f64 * share) as u64),
        }
    }
}

/// A limit that is being used up. Any thread may ask how much is left.
pub struct Budget {
    limit: Limit,
    start: Instant,
    /// The work so far, counted in an endgame's positions.
    nodes: AtomicU64,
    is_cancelled: Option<Arc<AtomicBool>>,
}

impl Budget {
    pub fn start(limit: Limit) -> Self {
        Self {
            limit,
            start: Instant::now(),
            nodes: AtomicU64::new(0),
            is_cancelled: None,
        }
    }

    /// The same budget, which is also spent as soon as another thread sets `flag`.
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        let is_cancelled = Some(flag);
        Self {
            is_cancelled,
            ..self
        }
    }

    /// From 0 at the start to 1 at the limit, and more after it.
    pub fn share_used(&self) -> f64 {
        if self
            .is_cancelled
            .as_ref()
            .is_some_and(|flag| flag.load(Relaxed))
        {
            return 1.0;
        }
        let (used, allowed) = match self.limit {
            Limit::Time(time) => (self.start.elapsed().as_secs_f64(), time.as_secs_f64()),
            Limit::Iterations(count) => {
                let allowed = count * NODES_PER_ITERATION;
                (self.nodes.load(Relaxed) as f64, allowed as f64)
            }
        };
        if allowed > 0.0 { used / allowed } else { 1.0 }
    }

    pub fn is_spent(&self) -> bool {
        self.share_used() >= 1.0
    }

    /// The iterations that may still be started, if the limit is a number of them.
    pub fn iterations_left(&self) -> Option<u64> {
        let Limit::Iterations(count) = self.limit else {
            return None;
        };
        Some(count.saturating_sub(self.nodes.load(Relaxed) / NODES_PER_ITERATION))
    }

    pub fn count_iteration(&self) {
        self.count_nodes(NODES_PER_ITERATION);
    }

    fn count_nodes(&self, nodes: u64) {
        // Threads that all wrote to one counter would slow each other, and a clock needs no count.
        if matches!(self.limit, Limit::Iterations(_)) {
            self.nodes.fetch_add(nodes, Relaxed);
        }
    }

    /// The moment at which this `share` of the budget is used.
    pub fn deadline(&self, share: f64) -> Deadline<'_> {
        Deadline {
            budget: self,
            share,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    budget: &'a Budget,
    share: f64,
}

impl Deadline<'_> {
    /// The moment at which this `share` of the way to the deadline is gone.
    pub fn part(self, share: f64) -> Self {
        self.budget.deadline(self.share * share)
    }

    pub fn has_passed(self) -> bool {
        self.budget.share_used() >= self.share
    }

    /// Counts one more position of an endgame, and says whether it may be searched.
    pub fn allows_node(self) -> bool {
        let is_allowed = !self.has_passed();
        self.budget.count_nodes(1);
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn iterations_and_nodes_use_up_one_budget() {
        let budget = Budget::start(Limit::Iterations(3));
        budget.count_iteration();
        assert_eq!(budget.iterations_left(), Some(2));
        let allowed = (0..100).filter(|_| budget.deadline(1.0).allows_node());
        assert_eq!(allowed.count() as u64, 2 * NODES_PER_ITERATION);
        assert!(budget.is_spent());
    }

    #[test]
    fn a_cancelled_budget_is_spent() {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::start(Limit::Iterations(3)).cancelled_by(flag.clone());
        assert!(!budget.is_spent());
        flag.store(true, Relaxed);
        assert!(budget.is_spent() && !budget.deadline(1.0).allows_node());
    }

    #[test]
    fn no_time_is_spent_from_the_start() {
        assert!(Budget::start(Limit::Time(Duration::ZERO)).is_spent());
    }
}
