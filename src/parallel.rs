//! Spreads a stream of work over rayon's threads: a map that keeps the order, and a fold that does
//! not.
//!
//! The stream is an iterator behind a lock, from which each thread takes its own next item. So an
//! item is worked on as soon as it arrives, and only a few for each thread are in memory at once.
//! Taking the lock has a cost, so an item should be a batch of work, such as a chunk of a file.
//!
//! Those functions occupy every thread of the pool until their stream ends. Running two at once can
//! therefore deadlock.
//!
//! Only one thread at a time advances the stream. So a stream that has much to do puts that work
//! [`ahead`], where each thread takes up some of it between its items.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::Duration;
use std::{iter, thread};

use anyhow::Result;
use itertools::Itertools;
use rayon::Yield;

/// How many results for each thread may be waiting or under way ahead of the caller.
const RESULTS_AHEAD_PER_THREAD: usize = 2;

/// To wake the caller for each result, while all cores are busy, slows a search for a rare word by
/// a fifth. So it takes a nap until this many have gathered, and there is room for that many more.
const RESULTS_PER_NAP: usize = 12;

/// A nap ends after this long even if fewer results have come.
const MAX_NAP: Duration = Duration::from_millis(3);

/// Calls `work` on every item, and yields the results in the items' order.
///
/// The threads are not joined, because one may be blocked on a pipe when the caller gives up. That
/// is why everything they use must be `'static`.
pub fn map<T, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    work: impl Fn(T) -> R + Send + Sync + 'static,
) -> impl Iterator<Item = R> {
    map_with(items, || (), move |(), item| work(item))
}

/// As [`map`], but each thread calls `new_state` once, and passes that state, such as its buffers,
/// to every call of `work`.
pub fn map_with<T, State, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    new_state: impl Fn() -> State + Send + Sync + 'static,
    work: impl Fn(&mut State, T) -> R + Send + Sync + 'static,
) -> impl Iterator<Item = R> {
    // Each item gets a channel for its one result. The receiving end joins a queue as the item
    // leaves the stream, which fixes the order. A full queue makes the threads wait for the caller.
    let queue_length = RESULTS_AHEAD_PER_THREAD * rayon::current_num_threads();
    let (enqueue, queue) = mpsc::sync_channel(queue_length + RESULTS_PER_NAP);
    let jobs = items.map_while(move |item| {
        let (result_sender, result_receiver) = mpsc::sync_channel(1);
        enqueue.send(result_receiver).ok()?;
        Some((item, result_sender))
    });
    let jobs = Mutex::new(jobs.fuse());

    let caller = thread::current();
    let finished = Arc::new(AtomicUsize::new(0));
    let results = with_naps(queue.into_iter().flat_map(|it| it.recv()), finished.clone());
    rayon::spawn_broadcast(move |_| {
        let mut state = new_state();
        while let Some((item, result_sender)) = take_next(&jobs) {
            let result = work(&mut state, item);
            if result_sender.send(result).is_err() {
                // The caller has dropped the iterator.
                break;
            }
            if finished
                .fetch_add(1, Relaxed)
                .is_multiple_of(RESULTS_PER_NAP)
            {
                caller.unpark();
            }
        }
        // The end counts as a result, so that no nap delays it.
        finished.fetch_add(1, Relaxed);
        caller.unpark();
    });
    results
}

/// Yields `results`, of which so many are `finished`, and takes a nap on catching up with them. If
/// they come one by one there is no nap, since the next item may depend on the last answer.
fn with_naps<R>(
    mut results: impl Iterator<Item = R>,
    finished: Arc<AtomicUsize>,
) -> impl Iterator<Item = R> {
    let mut was_ready = false;
    (0..).map_while(move |index| {
        let is_ready = index < finished.load(Relaxed);
        if was_ready && !is_ready {
            thread::park_timeout(MAX_NAP);
        }
        was_ready = is_ready;
        results.next()
    })
}

/// Gives each thread an accumulator from `new_total`, calls `add` to put every item in one of them,
/// and returns them all. Which thread gets which item is not fixed. The first error ends the
/// stream, and is returned.
pub fn fold<T, Total: Send>(
    items: impl Iterator<Item = Result<T>> + Send,
    new_total: impl Fn() -> Total + Sync,
    add: impl Fn(&mut Total, T) + Sync,
) -> Result<Vec<Total>> {
    let items = Mutex::new(items.take_while_inclusive(Result::is_ok).fuse());
    let totals = rayon::broadcast(|_| {
        let mut total = new_total();
        while let Some(item) = take_next(&items) {
            add(&mut total, item?);
        }
        Ok(total)
    });
    totals.into_iter().collect()
}

/// Calls `work` on every item, and yields the results in the items' order. The next few calls are
/// offered to the pool, and the caller itself makes any that no thread has begun. So this is safe
/// to use inside the stream of a [`map`] or a [`fold`].
pub fn ahead<T: Send + 'static, R: Send + 'static>(
    items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Send + Sync + 'static,
) -> impl Iterator<Item = R> {
    let work = Arc::new(work);
    let mut tasks = items.fuse().map(move |item| {
        let work = work.clone();
        let task = Arc::new(LazyLock::new(move || Mutex::new(Some(work(item)))));
        let offered = Arc::downgrade(&task);
        rayon::spawn_fifo(move || {
            if let Some(task) = offered.upgrade() {
                LazyLock::force(&task);
            }
        });
        task
    });
    let queue_length = RESULTS_AHEAD_PER_THREAD * rayon::current_num_threads();
    let mut queue = VecDeque::new();
    iter::from_fn(move || {
        queue.extend(tasks.by_ref().take(queue_length - queue.len()));
        queue.pop_front()?.lock().ok()?.take()
    })
}

/// Gathers `items` into batches, each of which ends once it has the `weight` that is worth a
/// thread's while.
pub fn batches<T>(
    items: impl Iterator<Item = T>,
    weight: usize,
    weight_of: fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    items.batching(move |items| {
        let mut total = 0;
        let has_room = |item: &T| {
            total += weight_of(item);
            total < weight
        };
        let batch = items.take_while_inclusive(has_room).collect_vec();
        (!batch.is_empty()).then_some(batch)
    })
}

/// Takes an item from a shared iterator, and releases the lock before the item is worked on. The
/// work that this thread has put [`ahead`] is done first, so that none is left to do under the lock.
fn take_next<T>(items: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    while rayon::yield_local() == Some(Yield::Executed) {}
    items.lock().ok()?.next()
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use anyhow::ensure;

    use super::*;

    /// Returns `number`, after a time that varies with it.
    fn delay(number: u64) -> u64 {
        for step in 0..number % 7 * 500 {
            black_box(step);
        }
        number
    }

    fn add(total: &mut u64, number: u64) {
        *total += number;
    }

    #[test]
    fn results_keep_their_order_however_long_each_takes() {
        assert!(map(0..2000, delay).eq(0..2000));
    }

    #[test]
    fn a_result_comes_although_no_more_input_does() {
        let (input, items) = mpsc::channel();
        let mut results = map(items.into_iter(), delay);
        for number in 0..30 {
            input.send(number).unwrap();
            assert_eq!(results.next(), Some(number));
        }
    }

    #[test]
    fn work_ahead_keeps_its_order_alone_and_inside_a_map() {
        assert!(ahead(0..2000, delay).eq(0..2000));
        assert!(map(ahead(ahead(0..2000, delay), delay), delay).eq(0..2000));
    }

    #[test]
    fn a_fold_takes_each_item_once() {
        let totals = fold((1..=100).map(Ok), || 0, add).unwrap();
        assert_eq!(totals.iter().sum::<u64>(), 5050);
    }

    #[test]
    fn a_fold_stops_at_the_first_error() {
        let endless = (0..).map(|number| {
            ensure!(number < 50, "{number}");
            Ok(number)
        });
        let error = fold(endless, || 0, add).unwrap_err();
        assert_eq!(error.to_string(), "50");
    }
}
