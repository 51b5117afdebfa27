//! What the threads of one endgame search tell each other, besides the transposition table.
//!
//! The threads share out the work by the ABDADA method. All of them search the same tree, but each
//! *claims* a move before it searches it. A thread that finds a move claimed puts it off until
//! last, and by then the result is usually in the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

const CLAIM_SLOTS: usize = 1 << 12;

/// What a slot holds while no move is claimed in it.
const UNCLAIMED: u64 = 0;

pub struct Coordination {
    /// The keys of the moves that are being searched. A claim may be overwritten or lost, which
    /// only means that two threads do the same work.
    claims: Vec<AtomicU64>,
    is_stopped: AtomicBool,
}

impl Coordination {
    pub fn new() -> Self {
        Self {
            claims: (0..CLAIM_SLOTS).map(|_| UNCLAIMED.into()).collect(),
            is_stopped: false.into(),
        }
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.claims[key as usize % CLAIM_SLOTS]
    }

    /// Claims the move with this key. Returns false if another thread has claimed it already.
    pub fn try_claim(&self, key: u64) -> bool {
        self.slot(key).swap(key, Relaxed) != key
    }

    pub fn release(&self, key: u64) {
        self.slot(key).store(UNCLAIMED, Relaxed);
    }

    /// Tells all threads to give up the present step. Returns true to the first that says so.
    pub fn stop(&self) -> bool {
        !self.is_stopped.swap(true, Relaxed)
    }

    pub fn resume(&self) {
        self.is_stopped.store(false, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_can_be_claimed_again_only_once_it_is_released() {
        let coordination = Coordination::new();
        assert!(coordination.try_claim(5));
        assert!(!coordination.try_claim(5));
        coordination.release(5);
        assert!(coordination.try_claim(5));
    }
}
