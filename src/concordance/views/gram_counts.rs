//! Counts n-grams.
//!
//! They are too many for the processor's cache, and with a general hash map the wait for each in
//! turn is four fifths of the work. This table asks for the memory of many grams at once.

use std::hash::{BuildHasher, RandomState};
use std::{hint, mem};

use rayon::prelude::*;

use crate::concordance::text::vocabulary::WordId;

/// Enough to keep the memory busy, and few enough to stay in the nearest cache.
const BATCH: usize = 64;

/// Fibonacci hashing: the high bits of a product with this spread numbers evenly.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

pub type Gram<const N: usize> = [WordId; N];

pub struct GramCounts<const N: usize> {
    seed: u64,
    /// A power of two of them, some always free. A gram takes the first free one from its home on.
    slots: Vec<Slot<N>>,
    used: usize,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Slot<const N: usize> {
    gram: Gram<N>,
    /// 0 in a free slot.
    count: u64,
}

impl<const N: usize> GramCounts<N> {
    pub fn new() -> Self {
        Self {
            seed: RandomState::new().hash_one(()),
            slots: free_slots(2 * BATCH),
            used: 0,
        }
    }

    pub fn add_all(&mut self, mut grams: impl Iterator<Item = (Gram<N>, u64)>) {
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            if 4 * (self.used + BATCH) > 3 * self.slots.len() {
                self.grow();
            }
            batch.extend(
                grams
                    .by_ref()
                    .take(BATCH)
                    .map(|(gram, count)| (self.home(gram), Slot { gram, count })),
            );
            if batch.is_empty() {
                return;
            }
            // No read here waits for another, and afterwards each home is in the cache.
            let ends = |slot: Slot<N>| slot.gram[0].index() as u64 ^ slot.count;
            hint::black_box(
                batch
                    .iter()
                    .fold(0, |all, &(home, _)| all ^ ends(self.slots[home])),
            );
            batch
                .drain(..)
                .for_each(|(home, slot)| self.add(home, slot));
        }
    }

    /// The grams with their counts, in runs that threads can share.
    pub fn runs(&self) -> impl ParallelIterator<Item = impl Iterator<Item = (Gram<N>, u64)>> {
        self.slots
            .par_chunks(self.slots.len().div_ceil(rayon::current_num_threads()))
            .map(counted)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Gram<N>, u64)> {
        counted(&self.slots)
    }

    fn home(&self, gram: Gram<N>) -> usize {
        let mix = |hash: u64, word: WordId| {
            (hash.rotate_left(32) ^ word.index() as u64).wrapping_mul(GOLDEN)
        };
        (gram.into_iter().fold(self.seed, mix) >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    fn add(&mut self, mut at: usize, Slot { gram, count }: Slot<N>) {
        while { self.slots[at].gram } != gram && self.slots[at].count != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.used += usize::from(self.slots[at].count == 0);
        self.slots[at] = Slot {
            gram,
            count: self.slots[at].count + count,
        };
    }

    fn grow(&mut self) {
        let twice = free_slots(2 * self.slots.len());
        let old = mem::replace(&mut self.slots, twice);
        self.used = 0;
        counted(&old).for_each(|(gram, count)| self.add(self.home(gram), Slot { gram, count }));
    }
}

fn free_slots<const N: usize>(count: usize) -> Vec<Slot<N>> {
    vec![
        Slot {
            gram: [WordId::default(); N],
            count: 0
        };
        count
    ]
}

fn counted<const N: usize>(slots: &[Slot<N>]) -> impl Iterator<Item = (Gram<N>, u64)> {
    slots
        .iter()
        .map(|slot| (slot.gram, slot.count))
        .filter(|&(_, count)| count > 0)
}
