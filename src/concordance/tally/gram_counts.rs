//! A hash table of n-gram counts, with open addressing and linear probing.
//!
//! A text has too many n-grams for the processor's cache, so most of the time goes on waiting for
//! memory. This table is quicker than a general hash map because it has no separate array of
//! control bytes, so a lookup touches one place in memory, and because it prefetches slots in
//! batches.

use std::hash::{BuildHasher, RandomState};
use std::{hint, mem};

use rayon::prelude::*;

use super::gram_tally::GramTally;
use crate::concordance::text::vocabulary::WordId;

/// The n-grams whose slots are prefetched together: enough to keep the memory busy, and few enough
/// to stay in the nearest cache.
const BATCH: usize = 64;

/// The multiplier of Fibonacci hashing: 2^64 divided by the golden ratio.
const FIBONACCI_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The words of an n-gram, padded to `N` with ID 0. That is a real word's ID too, but all n-grams
/// in one table have the same length, so padding is only ever compared with padding.
pub type Gram<const N: usize> = [WordId; N];

pub struct GramCounts<const N: usize, T: GramTally> {
    /// Differs from run to run, which makes it hard to write a text that causes collisions.
    seed: u64,
    /// The length is a power of two, and at least a quarter of the slots are free.
    slots: Vec<Slot<N, T>>,
    used_slots: usize,
}

/// It is packed so that no padding is needed to align the count.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Slot<const N: usize, T: GramTally> {
    gram: Gram<N>,
    /// A count of 0 marks a free slot.
    tally: T,
}

impl<const N: usize, T: GramTally> GramCounts<N, T> {
    pub fn new() -> Self {
        Self {
            seed: RandomState::new().hash_one(()),
            slots: free_slots(2 * BATCH),
            used_slots: 0,
        }
    }

    /// Adds each tally, whose count must not be 0, to that of its n-gram.
    pub fn add_all(&mut self, mut tallies: impl Iterator<Item = (Gram<N>, T)>) {
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            // Growing changes every home slot, so there must be room for a whole batch first.
            if 4 * (self.used_slots + BATCH) > 3 * self.slots.len() {
                self.grow();
            }
            let next = tallies.by_ref().take(BATCH);
            batch.extend(
                next.map(|(gram, tally)| (self.home_slot(gram, tally), Slot { gram, tally })),
            );
            if batch.is_empty() {
                return;
            }
            self.prefetch(batch.iter().map(|&(home, _)| home));
            for (home, slot) in batch.drain(..) {
                self.add(home, slot);
            }
        }
    }

    /// Every tally with its n-gram, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (Gram<N>, T)> {
        entries(&self.slots)
    }

    /// The same as [`Self::iter`], divided into one part for each thread.
    pub fn shards(&self) -> impl ParallelIterator<Item = impl Iterator<Item = (Gram<N>, T)>> {
        let shard_length = self.slots.len().div_ceil(rayon::current_num_threads());
        self.slots.par_chunks(shard_length).map(entries)
    }

    /// The index at which the search for `gram` starts: the highest bits of its hash.
    fn home_slot(&self, gram: Gram<N>, tally: T) -> usize {
        let mut hash = self.seed ^ u64::from(tally.block());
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
            checksum ^= slot.gram[0].index() as u64 ^ slot.tally.count();
        }
        // This stops the compiler from removing the reads.
        hint::black_box(checksum);
    }

    /// Adds to the first slot from `home` on that has the same n-gram and block, or is free.
    #[inline]
    fn add(&mut self, home: usize, Slot { gram, tally }: Slot<N, T>) {
        let is_taken_by_another = |slot: Slot<N, T>| {
            // The fields of a packed struct cannot be borrowed, so they are copied out.
            let (its_gram, its_tally) = (slot.gram, slot.tally);
            (its_gram != gram || its_tally.block() != tally.block()) && its_tally.count() != 0
        };
        let mut index = home;
        while is_taken_by_another(self.slots[index]) {
            index = (index + 1) & (self.slots.len() - 1);
        }
        let old = self.slots[index].tally;
        self.used_slots += usize::from(old.count() == 0);
        self.slots[index] = Slot {
            gram,
            tally: old.plus(tally),
        };
    }

    fn grow(&mut self) {
        let larger = free_slots(2 * self.slots.len());
        let old_slots = mem::replace(&mut self.slots, larger);
        self.used_slots = 0;
        for (gram, tally) in entries(&old_slots) {
            self.add(self.home_slot(gram, tally), Slot { gram, tally });
        }
    }
}

fn free_slots<const N: usize, T: GramTally>(length: usize) -> Vec<Slot<N, T>> {
    let free = Slot {
        gram: [WordId::default(); N],
        tally: T::default(),
    };
    vec![free; length]
}

/// The contents of the slots that are in use.
fn entries<const N: usize, T: GramTally>(
    slots: &[Slot<N, T>],
) -> impl Iterator<Item = (Gram<N>, T)> {
    slots
        .iter()
        .map(|slot| (slot.gram, slot.tally))
        .filter(|&(_, tally)| tally.count() > 0)
}
