//! Spreads a stream of batches over rayon's threads.
//!
//! Each thread takes its own next batch from the stream, so nothing waits for a batch to fill,
//! and only a few batches a thread are in memory at once.

use std::sync::{Mutex, mpsc};

use anyhow::Result;
use itertools::Itertools;

/// Does `work` on every item, and yields the results in the items' order.
///
/// The threads are not waited for: one may be blocked on a pipe when the caller gives up.
pub fn map<T, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    work: impl Fn(T) -> R + Send + Sync + 'static,
) -> impl Iterator<Item = R> {
    map_with(items, || (), move |(), item| work(item))
}

/// As [`map`], where each thread has tools of its own.
pub fn map_with<T, Tools, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    tools: impl Fn() -> Tools + Send + Sync + 'static,
    work: impl Fn(&mut Tools, T) -> R + Send + Sync + 'static,
) -> impl Iterator<Item = R> {
    let (queue, places) = mpsc::sync_channel(2 * rayon::current_num_threads());
    // An item takes its place in the queue as it leaves the stream, which fixes the order.
    let placed = items.map_while(move |item| {
        let (place, result) = mpsc::sync_channel(1);
        queue.send(result).ok().map(|()| (item, place))
    });
    let placed = Mutex::new(placed.fuse());
    rayon::spawn_broadcast(move |_| {
        let mut tools = tools();
        while let Some((item, place)) = take(&placed)
            && place.send(work(&mut tools, item)).is_ok()
        {}
    });
    places.into_iter().flat_map(|place| place.recv())
}

/// Adds every item to one of several totals, one a thread, in no fixed order.
pub fn fold<T, Total: Send>(
    items: impl Iterator<Item = Result<T>> + Send,
    empty: impl Fn() -> Total + Sync,
    add: impl Fn(&mut Total, T) + Sync,
) -> Result<Vec<Total>> {
    let items = Mutex::new(items.take_while_inclusive(Result::is_ok).fuse());
    let totals = rayon::broadcast(|_| {
        let mut total = empty();
        while let Some(item) = take(&items) {
            add(&mut total, item?);
        }
        Ok(total)
    });
    totals.into_iter().collect()
}

fn take<T>(items: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    items.lock().ok()?.next()
}

#[cfg(test)]
mod tests {
    use anyhow::ensure;

    use super::*;

    #[test]
    fn results_keep_their_order_however_long_each_takes() {
        let uneven = |n: u64| (0..n % 7 * 500).fold(n, |n, _| std::hint::black_box(n));
        assert!(map(0..2000, uneven).eq(0..2000));
    }

    #[test]
    fn a_fold_takes_each_item_once_and_stops_at_the_first_error() {
        let sum = |total: &mut u64, n| *total += n;
        assert_eq!(
            fold((1..=100).map(Ok), || 0, sum)
                .unwrap()
                .iter()
                .sum::<u64>(),
            5050
        );

        let endless = (0..).map(|n| {
            ensure!(n < 50, "{n}");
            Ok(n)
        });
        assert_eq!(fold(endless, || 0, sum).unwrap_err().to_string(), "50");
    }
}
