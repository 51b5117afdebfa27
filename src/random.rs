//! Random choices that a seed fixes, on any platform and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug, PartialEq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed of its own for each of many games.
    pub fn seed_of(seed: u64, game: u64) -> u64 {
        seed ^ game.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// This one, and then others that each start a long stretch further on.
    pub fn stretches(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |last| {
            let mut next = last.clone();
            next.0.jump();
            Some(next)
        })
    }

    /// Scaling 64 random bits to a few hundred choices is biased by less than 2^-55.
    #[inline]
    pub fn below(&mut self, choices: usize) -> usize {
        ((u128::from(self.0.next_u64()) * choices as u128) >> 64) as usize
    }

    /// The first `count` steps of a Fisher-Yates shuffle. The one in `rand` may change.
    pub fn shuffle_start<T>(&mut self, items: &mut [T], count: usize) {
        for at in 0..count {
            items.swap(at, at + self.below(items.len() - at));
        }
    }
}
