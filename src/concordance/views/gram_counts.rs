//! A hash table of n-gram counts, with open addressing and linear probing.
//!
//! A text has too many n-grams for the processor's cache, so most of the time goes on waiting for
//! memory. This table is quicker than a general hash map because it has no separate array of
//! control bytes, so a lookup touches one place in memory, and because it prefetches slots in
//! batches.

use std::hash::{BuildHasher, RandomState};
use std::{hint, mem};

use rayon::prelude::*;

use crate::concordance::text::vocabulary::WordId;

/// The n-grams whose slots are prefetched together: enough to keep the memory busy, and few enough
/// to stay in the nearest cache.
const BATCH: usize = 64;

/// The multiplier of Fibonacci hashing: 2^64 divided by the golden ratio.
const FIBONACCI_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The words of an n-gram, padded to `N` with ID 0. That is a real word's ID too, but all n-grams
/// in one table have the same length, so padding is only ever compared with padding.
pub type Gram<const N: usize> = [WordId; N];

pub struct GramCounts<const N: usize> {
    /// Differs from run to run, which makes it hard to write a text that causes collisions.
    seed: u64,
    /// The length is a power of two, and at least a quarter of the slots are free.
    slots: Vec<Slot<N>>,
    used_slots: usize,
}

/// It is packed so that no padding is needed to align the count.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Slot<const N: usize> {
    gram: Gram<N>,
    /// 0 marks a free slot.
    count: u64,
}

impl<const N: usize> GramCounts<N> {
    pub fn new() -> Self {
        Self {
            seed: RandomState::new().hash_one(()),
            slots: free_slots(2 * BATCH),
            used_slots: 0,
        }
    }

    /// Adds each count, which must not be 0, to the total of its n-gram.
    pub fn add_all(&mut self, mut counts: impl Iterator<Item = (Gram<N>, u64)>) {
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            // Growing changes every home slot, so there must be room for a whole batch first.
            if 4 * (self.used_slots + BATCH) > 3 * self.slots.len() {
                self.grow();
            }
            let next = counts.by_ref().take(BATCH);
            batch.extend(next.map(|(gram, count)| (self.home_slot(gram), Slot { gram, count })));
            if batch.is_empty() {
                return;
            }
            self.prefetch(batch.iter().map(|&(home, _)| home));
            for (home, slot) in batch.drain(..) {
                self.add(home, slot);
            }
        }
    }

    /// Every n-gram with its count, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (Gram<N>, u64)> {
        entries(&self.slots)
    }

    /// The same as [`Self::iter`], divided into one part for each thread.
    pub fn shards(&self) -> impl ParallelIterator<Item = impl Iterator<Item = (Gram<N>, u64)>> {
        let shard_length = self.slots.len().div_ceil(rayon::current_num_threads());
        self.slots.par_chunks(shard_length).map(entries)
    }

    /// The index at which the search for `gram` starts: the highest bits of its hash.
    fn home_slot(&self, gram: Gram<N>) -> usize {
        let mut hash = self.seed;
        for word in gram {
            hash = (hash.rotate_left(32) ^ word.index() as u64).wrapping_mul(FIBONACCI_MULTIPLIER);
        }
        let index_bits = self.slots.len().trailing_zeros();
        (hash >> (u64::BITS - index_bits)) as usize
    }

    /// Brings these slots into the cache by reading both ends of each. No read depends on another,
    /// so the processor waits for them all at once.
    ///
    /// Without this, counting the trigrams of a 110 MB text takes about a sixth longer.
    #[inline]
    fn prefetch(&self, indices: impl Iterator<Item = usize>) {
        let mut checksum = 0;
        for index in indices {
            let slot = self.slots[index];
            checksum ^= slot.gram[0].index() as u64 ^ slot.count;
        }
        // This stops the compiler from removing the reads.
        hint::black_box(checksum);
    }

    /// Adds to the first slot from `home` on that has the same n-gram or is free.
    #[inline]
    fn add(&mut self, home: usize, Slot { gram, count }: Slot<N>) {
        let mut index = home;
        // The braces copy the field, as Rust allows no reference into a packed struct.
        while { self.slots[index].gram } != gram && self.slots[index].count != 0 {
            index = (index + 1) & (self.slots.len() - 1);
        }
        let old_count = self.slots[index].count;
        self.used_slots += usize::from(old_count == 0);
        self.slots[index] = Slot {
            gram,
            count: old_count + count,
        };
    }

    fn grow(&mut self) {
        let larger = free_slots(2 * self.slots.len());
        let old_slots = mem::replace(&mut self.slots, larger);
        self.used_slots = 0;
        for (gram, count) in entries(&old_slots) {
            self.add(self.home_slot(gram), Slot { gram, count });
        }
    }
}

fn free_slots<const N: usize>(length: usize) -> Vec<Slot<N>> {
    let free = Slot {
        gram: [WordId::default(); N],
        count: 0,
    };
    vec![free; length]
}

/// The contents of the slots that are in use.
fn entries<const N: usize>(slots: &[Slot<N>]) -> impl Iterator<Item = (Gram<N>, u64)> {
    slots
        .iter()
        .map(|slot| (slot.gram, slot.count))
        .filter(|&(_, count)| count > 0)
}
