//! The places of one word, in two bytes each. An index holds about as many as its text has words.

use std::iter;

use crate::concordance::text::place::Place;

/// Followed by a whole place in four parts. Any other step is the lines since the last place.
const JUMP: u16 = u16::MAX;

#[derive(Clone, Default)]
pub struct Places {
    /// Runs in text order, each of which starts with a jump.
    steps: Vec<u16>,
    last: Place,
}

impl Places {
    #[inline]
    pub fn push(&mut self, place: Place) {
        let lines = place.to_bits().wrapping_sub(self.last.to_bits());
        if lines < JUMP.into() && !self.steps.is_empty() {
            // Whether a word is on its line twice is too hard to predict for a branch.
            let length = self.steps.len() + usize::from(lines > 0);
            self.steps.push(lines as u16);
            self.steps.truncate(length);
        } else {
            let part = |bits: u32| (place.to_bits() >> bits) as u16;
            self.steps
                .extend([JUMP, part(48), part(32), part(16), part(0)]);
        }
        self.last = place;
    }

    pub fn merge(&mut self, other: Self) {
        if self.steps.is_empty() {
            *self = other;
        } else if !other.steps.is_empty() {
            self.steps.extend(other.steps);
            self.last = other.last;
        }
    }

    /// There are no more than this.
    pub fn most(&self) -> usize {
        self.steps.len()
    }

    /// Each once, in text order.
    pub fn to_vec(&self) -> Vec<Place> {
        let (mut steps, mut number) = (self.steps.iter().copied(), 0);
        let mut places = Vec::with_capacity(self.most());
        places.extend(iter::from_fn(|| {
            number = match steps.next()? {
                JUMP => steps
                    .by_ref()
                    .take(4)
                    .fold(0, |high, part| high << 16 | u64::from(part)),
                lines => number + u64::from(lines),
            };
            Some(Place::from_bits(number))
        }));
        // A stable sort finds the runs and merges them.
        places.sort();
        places.dedup();
        places
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn any_place() -> impl Strategy<Value = Place> {
        let line = prop_oneof![0..3u64, 65_533..65_539u64, 0..1u64 << 40];
        (prop_oneof![9 => Just(0), 1 => 0..Place::MAX_FILES], line)
            .prop_map(|(file, line)| Place::new(file, line))
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn what_is_pushed_and_merged_comes_back_once_and_in_order(
            parts in vec((vec(any_place(), 0..6), vec(any_place(), 0..3)), 0..4),
        ) {
            let (mut all, mut expected) = (Places::default(), Vec::new());
            for (merged, pushed) in parts {
                let mut part = Places::default();
                merged.iter().for_each(|&place| part.push(place));
                all.merge(part);
                pushed.iter().for_each(|&place| all.push(place));
                expected.extend([merged, pushed].concat());
            }
            prop_assert_eq!(all.to_vec(), expected.into_iter().sorted().dedup().collect_vec());
        }
    }
}
