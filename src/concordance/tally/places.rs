//! A compressed list of the places at which one word occurs.
//!
//! An index holds about as many places as its text has words, so they are delta-encoded: a place
//! usually takes two bytes, for the number of lines since the one before.

use crate::concordance::corpus::place::Place;

/// The escape code. It is followed by a whole place, as four codes with the highest bits first.
const ESCAPE: u16 = u16::MAX;

#[derive(Default)]
pub struct Places {
    /// Runs of places in text order. Each run starts with an escaped place, and every other code is
    /// the number of lines since the previous place.
    codes: Vec<u16>,
    /// The place that the last code stands for.
    last: Place,
}

impl Places {
    /// Adds a place. Any order is allowed, but text order takes the least memory.
    #[inline]
    pub fn push(&mut self, place: Place) {
        let bits = place.to_bits();
        // This is huge if the place is in another file, or before the last.
        let delta = bits.wrapping_sub(self.last.to_bits());
        if delta < u64::from(ESCAPE) && !self.codes.is_empty() {
            // A delta of 0 is pushed and cut off again. A branch would be slower, since it is hard
            // to predict whether a word is on its line twice.
            let new_length = self.codes.len() + usize::from(delta > 0);
            self.codes.push(delta as u16);
            self.codes.truncate(new_length);
        } else {
            let part = |shift: u32| (bits >> shift) as u16;
            self.codes
                .extend([ESCAPE, part(48), part(32), part(16), part(0)]);
        }
        self.last = place;
    }

    pub fn merge(&mut self, other: Self) {
        if self.codes.is_empty() {
            *self = other;
        } else if !other.codes.is_empty() {
            self.codes.extend(other.codes);
            self.last = other.last;
        }
    }

    /// An upper bound on the number of places.
    pub fn max_len(&self) -> usize {
        self.codes.len()
    }

    /// The distinct places, in text order.
    pub fn to_vec(&self) -> Vec<Place> {
        let mut places = Vec::with_capacity(self.max_len());
        let mut codes = self.codes.iter().copied();
        let mut bits = 0;
        while let Some(code) = codes.next() {
            if code == ESCAPE {
                let parts = codes.by_ref().take(4);
                bits = parts.fold(0, |high, part| (high << 16) | u64::from(part));
            } else {
                bits += u64::from(code);
            }
            places.push(Place::from_bits(bits));
        }
        // The stable sort finds the runs that are already in order, and only merges them.
        places.sort();
        places.dedup();
        places
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::for_all;

    /// Favours lines that are close together, or about as far apart as a code can say.
    fn any_place() -> impl Strategy<Value = Place> {
        let file = prop_oneof![9 => Just(0), 1 => 0..Place::MAX_FILES];
        let line = prop_oneof![0..3u64, 65_533..65_539u64, 0..1u64 << 40];
        (file, line).prop_map(|(file, line)| Place::new(file, line))
    }

    #[test]
    fn what_is_pushed_and_merged_comes_back_once_and_in_order() {
        let round = (vec(any_place(), 0..6), vec(any_place(), 0..3));
        for_all(300, vec(round, 0..4), |rounds| {
            let mut all = Places::default();
            let mut expected = Vec::new();
            for (to_merge, to_push) in rounds {
                let mut other = Places::default();
                for &place in &to_merge {
                    other.push(place);
                }
                all.merge(other);
                for &place in &to_push {
                    all.push(place);
                }
                expected.extend([to_merge, to_push].concat());
            }
            expected.sort();
            expected.dedup();
            assert_eq!(all.to_vec(), expected);
        });
    }
}
