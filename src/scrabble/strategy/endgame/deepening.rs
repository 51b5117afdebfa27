//! Searches the moves of one position ever deeper, on all threads.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Barrier, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Instant;

use super::choices::UNBOUNDED;
use super::passes::Passes;
use super::search::{Search, Value, Window};
use super::table::{Record, Table};
use crate::scrabble::game::{Move, Position};
use crate::scrabble::strategy::ranking::RankedMove;

/// For the plays that the threads remember.
const REMEMBERED_BYTES: usize = 128 << 20;

/// Moves in order of their values, of which those past the `top` are only bounds.
#[derive(Clone, Default)]
pub struct Standing {
    pub moves: Vec<RankedMove>,
    pub is_proved: bool,
    pub line: Vec<Move>,
    /// The next depth to search.
    pub depth: u8,
}

/// Searches a turn deeper at each step, until no guess is left or the time is up. All threads
/// search each step, sharing out the moves, and the first to finish it stops the others.
pub fn deepen(
    position: &Position,
    passes: Passes,
    table: &Table,
    moves: &[RankedMove],
    top: usize,
    deadline: Instant,
) -> Standing {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::current_num_threads().min(cores);
    let standing = Mutex::new(Standing {
        moves: moves.into(),
        ..Standing::default()
    });
    let lock = || standing.lock().unwrap_or_else(PoisonError::into_inner);
    let between_steps = OnceLock::<Barrier>::new();
    let work = || {
        let mut search = Search::new(
            position.clone(),
            passes,
            table,
            deadline,
            REMEMBERED_BYTES / threads,
        );
        let between_steps = between_steps.wait();
        for depth in 0..Record::PROVED - 1 {
            let last = lock().clone();
            table.is_stopped.store(false, Relaxed);
            between_steps.wait();
            if last.is_proved || last.depth < depth {
                return;
            }
            if let Some(next) = step(&mut search, &last, top)
                && !table.is_stopped.swap(true, Relaxed)
            {
                *lock() = next;
            }
            between_steps.wait();
        }
    };
    thread::scope(|scope| {
        // Where the system has no more threads to give, those that have started do the work.
        let helpers = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work));
        between_steps.get_or_init(|| Barrier::new(1 + helpers.count()));
        work();
    });
    lock().clone()
}

/// One step deeper. If the time runs out, a step that has valued its `top` moves still counts.
pub fn step(search: &mut Search, last: &Standing, top: usize) -> Option<Standing> {
    // Each move by its number, and whether it may yet be put off while another thread has it.
    let mut waiting: VecDeque<_> = (0..last.moves.len()).map(|at| (at, at >= top)).collect();
    let (mut leaders, mut others) = (Vec::<(Move, Value)>::new(), Vec::new());
    let ranked = |(made, value): &(Move, Value)| RankedMove::new(*made, value.points.into());
    let mut is_proved = true;
    while let Some(&(at, may_wait)) = waiting.front() {
        let claim = ((at as u64) << 8 | u64::from(last.depth)) + 1;
        if may_wait && !search.table.claim(claim) {
            waiting.pop_front();
            waiting.push_back((at, false));
            continue;
        }
        let floor = leaders
            .get(top - 1)
            .map_or(-UNBOUNDED, |(_, value)| value.points);
        let (made, window) = (
            last.moves[at].mv,
            Window {
                floor,
                ceiling: UNBOUNDED,
            },
        );
        let value = search.try_move(made, last.depth, window, leaders.len() < top);
        search.table.release(claim);
        let Some(value) = value else { break };
        waiting.pop_front();
        is_proved &= value.is_proved;
        let place = leaders.partition_point(|(_, leader)| leader.points >= value.points);
        leaders.insert(place, (made, value));
        if leaders.len() > top {
            others.extend(leaders.pop().as_ref().map(ranked));
        }
    }
    let is_whole = waiting.is_empty();
    let least = ranked(
        leaders
            .last()
            .filter(|_| is_whole || leaders.len() == top)?,
    )
    .equity();
    others.sort_unstable();
    let unsearched = waiting
        .iter()
        .map(|&(at, _)| last.moves[at].capped_at(least));
    Some(Standing {
        moves: leaders
            .iter()
            .map(ranked)
            .chain(others)
            .chain(unsearched)
            .collect(),
        is_proved: is_proved && is_whole,
        line: leaders[0].1.line.iter().rev().copied().collect(),
        depth: last.depth + u8::from(is_whole),
    })
}
