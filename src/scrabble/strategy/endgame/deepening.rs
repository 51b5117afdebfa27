//! Iterative deepening: searches the *root moves* of an endgame, those that can be made now, one
//! turn deeper at each *step*, until their values are proved or the time is up.
//!
//! Each step starts from the order that the last one found, so there is always an answer to give.
//!
//! With several threads, each works through the whole of the same step, and the first to finish it
//! publishes its result and stops the others. They help each other through the shared transposition
//! table. A thread *claims* a move while it searches it, and another thread puts that move off
//! until last, when the table usually has its result.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Barrier, OnceLock};
use std::thread;

use parking_lot::Mutex;

use super::candidates::INFINITY;
use super::passes::Passes;
use super::search::{EndgameSearch, Evaluation, Expectation, Shared, Window, may_beat};
use super::table::MAX_DEPTH;
use crate::scrabble::game::{Move, Position};
use crate::scrabble::strategy::budget::Deadline;
use crate::scrabble::strategy::ranking::RankedMove;

/// The table has 2 to the power of this many entries for an endgame of no tiles, and doubles with
/// each tile. Clearing a large table would take longer than solving a small endgame.
const MIN_TABLE_BITS: usize = 10;

/// The largest table takes 32 MiB.
const MAX_TABLE_BITS: usize = 21;

/// The memory for the threads' caches of plays, all together.
pub const CACHE_BYTES: usize = 128 << 20;

/// The search of one position. It owns the transposition table, which lasts from run to run.
pub struct Deepening<'a> {
    position: &'a Position<'a>,
    threads: NonZeroUsize,
    shared: Shared,
}

/// The root moves, as the deepest step so far has valued them.
#[derive(Clone, Default)]
pub struct Standings {
    /// The best first. Only as many as were asked for have values to rely on. The rest have upper
    /// bounds, or older values if the time ran out before they were searched again.
    pub moves: Vec<RankedMove>,
    pub is_proved: bool,
    /// The principal variation, as far as it was searched.
    pub line: Vec<Move>,
    /// The depth of the next step.
    pub next_depth: u8,
}

impl<'a> Deepening<'a> {
    pub fn new(position: &'a Position<'a>, threads: NonZeroUsize) -> Self {
        let tiles = position.rack().len() + position.opponent_rack().len();
        Self {
            position,
            threads,
            shared: Shared::new(MAX_TABLE_BITS.min(MIN_TABLE_BITS + tiles)),
        }
    }

    /// Finds the best `count` of `moves`, which come in the order of their estimates. `count` is at
    /// least 1.
    pub fn run(
        &self,
        moves: &[RankedMove],
        count: usize,
        passes: Passes,
        deadline: Deadline,
    ) -> Standings {
        let team = Team {
            standings: Mutex::new(Standings {
                moves: moves.into(),
                ..Standings::default()
            }),
            barrier: OnceLock::new(),
        };
        let work = || {
            let position = self.position.clone();
            let cache_bytes = CACHE_BYTES / self.threads;
            let search = EndgameSearch::new(position, passes, &self.shared, deadline, cache_bytes);
            team.take_steps(search, count);
        };
        thread::scope(|scope| {
            // If the system has no more threads to give, those that have started do the work.
            let start_helper = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers = (1..self.threads.get()).filter_map(start_helper).count();
            team.barrier.get_or_init(|| Barrier::new(1 + helpers));
            work();
        });
        team.standings.lock().clone()
    }
}

/// The threads of one run.
struct Team {
    standings: Mutex<Standings>,
    /// Keeps the threads on the same step. It is set once their number is known.
    barrier: OnceLock<Barrier>,
}

impl Team {
    /// The work of each thread. All read the same standings between two steps, and so all return
    /// after the same step.
    fn take_steps(&self, mut search: EndgameSearch, count: usize) {
        let barrier = self.barrier.wait();
        let coordination = &search.shared.coordination;
        for depth in 0..=MAX_DEPTH {
            let previous = self.standings.lock().clone();
            coordination.resume();
            barrier.wait();
            // Only a step that was completed advances `next_depth`.
            let ran_out_of_time = previous.next_depth < depth;
            if previous.is_proved || ran_out_of_time {
                return;
            }
            // Stopping succeeds for the first thread only, so one result is published.
            if let Some(next) = step(&mut search, &previous, count)
                && coordination.stop()
            {
                *self.standings.lock() = next;
            }
            barrier.wait();
        }
    }
}

/// A root move that a step has still to search.
struct Pending {
    /// Its place in the previous standings.
    index: usize,
    /// Whether it goes to the back of the queue if another thread has claimed it. The first `count`
    /// moves never do, because the window for all the others depends on their values.
    may_put_off: bool,
}

/// A root move that a step has searched.
struct Searched {
    mv: Move,
    evaluation: Evaluation,
}

impl Searched {
    fn ranked(&self) -> RankedMove {
        RankedMove::new(self.mv, self.evaluation.spread.into())
    }
}

/// The key by which the root move at `index` is claimed. It is never 0, which marks a free slot.
/// Deeper moves are claimed by 64-bit hashes, which will hardly be such small numbers.
fn claim_key(index: usize, depth: u8) -> u64 {
    (index as u64 + 1) << u8::BITS | u64::from(depth)
}

/// Searches every move of `previous` at its next depth, to find the best `count`.
///
/// A step that is stopped still has a result if it has valued `count` moves. Those were the best of
/// the last step, or have beaten them.
pub fn step(search: &mut EndgameSearch, previous: &Standings, count: usize) -> Option<Standings> {
    let coordination = &search.shared.coordination;
    let depth = previous.next_depth;
    let mut queue: VecDeque<_> = (0..previous.moves.len())
        .map(|index| Pending {
            index,
            may_put_off: index >= count,
        })
        .collect();
    // The best `count` moves so far, the best first, and the moves that they have beaten.
    let mut leaders: Vec<Searched> = Vec::new();
    let mut beaten: Vec<RankedMove> = Vec::new();
    let mut is_proved = true;

    while let Some(&Pending { index, may_put_off }) = queue.front() {
        // A move needs an exact value only if it beats the last of a full list of leaders.
        let (alpha, expectation) = match leaders.get(count - 1) {
            Some(last) => (last.evaluation.spread, Expectation::Worse),
            None => (-INFINITY, Expectation::Best),
        };
        // The first step looks at every move, since an estimate overlooks most of what it blocks.
        let ranked = previous.moves[index];
        if depth > 0 && !may_beat(ranked.equity().whole_points(), alpha, depth) {
            is_proved = false;
            beaten.push(ranked);
            queue.pop_front();
            continue;
        }
        let claim = claim_key(index, depth);
        if may_put_off && !coordination.try_claim(claim) {
            queue[0].may_put_off = false;
            queue.rotate_left(1);
            continue;
        }
        let mv = ranked.mv;
        let window = Window {
            alpha,
            beta: INFINITY,
        };
        let result = search.search_move(mv, depth, window, expectation);
        if may_put_off {
            coordination.release(claim);
        }
        let Ok(evaluation) = result else { break };
        queue.pop_front();

        is_proved &= evaluation.is_proved;
        let place = leaders.partition_point(|leader| leader.evaluation.spread >= evaluation.spread);
        leaders.insert(place, Searched { mv, evaluation });
        if leaders.len() > count {
            beaten.extend(leaders.pop().map(|last| last.ranked()));
        }
    }

    let is_complete = queue.is_empty();
    if !is_complete && leaders.len() < count {
        return None;
    }
    // A move that was not reached keeps its old value, as far as that is behind the leaders'.
    let lowest_leader = leaders.last()?.ranked().equity();
    let not_reached = queue.iter().map(|pending| previous.moves[pending.index]);
    // Ranked moves sort with the best first.
    beaten.sort_unstable();
    let mut moves: Vec<_> = leaders.iter().map(Searched::ranked).collect();
    moves.extend(beaten);
    moves.extend(not_reached.map(|ranked| ranked.capped_at(lowest_leader)));

    let reversed_line = &leaders[0].evaluation.reversed_line;
    Some(Standings {
        moves,
        is_proved: is_proved && is_complete,
        line: reversed_line.iter().rev().copied().collect(),
        next_depth: depth + u8::from(is_complete),
    })
}
