//! Random choices that a seed fixes, on any platform and in every release.
//!
//! Users rely on a seed to repeat a result, so nothing here may change what it returns. That is why
//! the sampling and the shuffle are written out: the ones in the `rand` crate may change.

use std::iter::successors;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// 2^64 divided by the golden ratio. Multiplying by it spreads consecutive numbers over all 64 bits
/// (Fibonacci hashing).
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A seeded pseudorandom number generator, xoshiro256++.
#[derive(Clone, Debug, PartialEq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Derives from one `seed` a different one for each number of a `game`.
    pub fn derive_seed(seed: u64, game: u64) -> u64 {
        seed ^ game.wrapping_mul(GOLDEN_GAMMA)
    }

    /// Endless generators whose numbers do not overlap: this one, and then others that each start
    /// 2^128 steps after the one before.
    pub fn streams(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |last| {
            let mut next = last.clone();
            next.0.jump();
            Some(next)
        })
    }

    /// A number from 0 up to `bound`, not including it.
    ///
    /// It scales 64 random bits to that range. For a bound of a few hundred, the bias of doing so
    /// is less than 2^-55.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let scaled = u128::from(self.0.next_u64()) * bound as u128;
        (scaled >> 64) as usize
    }

    /// Does the first `count` steps of a Fisher-Yates shuffle, which leave a random sample of
    /// `items` at the start, in random order. `count` must not exceed the number of items.
    pub fn partial_shuffle<T>(&mut self, items: &mut [T], count: usize) {
        for index in 0..count {
            let chosen = index + self.below(items.len() - index);
            items.swap(index, chosen);
        }
    }
}
