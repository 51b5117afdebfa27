//! Letters, and the three ways to hold them: in order, counted, or as a set.
//!
//! Each is an integer or three, so that searches copy, compare and hash them in a few steps.

use std::iter::{self, Sum};
use std::ops::{Add, BitAnd, BitOr, Sub};

/// A place in an alphabet, which alone knows how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    /// The most kinds of tile in an alphabet.
    pub const KINDS: usize = 48;

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Up to 15 letters in order, a byte each from the top down, so that `Ord` is alphabetical.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u128);

impl Word {
    pub const LONGEST: usize = 15;

    pub fn len(self) -> usize {
        16 - self.0.trailing_zeros() as usize / 8
    }

    pub fn get(self, at: usize) -> Option<Letter> {
        self.0.to_be_bytes().get(at)?.checked_sub(1).map(Letter)
    }

    pub fn letters(self) -> impl Iterator<Item = Letter> + Clone {
        self.0
            .to_be_bytes()
            .into_iter()
            .map_while(|byte| byte.checked_sub(1).map(Letter))
    }
}

/// No rack and no row of a board has more letters than a word can hold.
impl FromIterator<Letter> for Word {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters
            .into_iter()
            .take(Self::LONGEST)
            .fold(Spelling::default(), Spelling::then)
            .word()
    }
}

/// A word that is growing a letter at a time.
#[derive(Clone, Copy, Default)]
pub struct Spelling(u128);

impl Spelling {
    pub fn then(self, letter: Letter) -> Self {
        Self(self.0 << 8 | u128::from(letter.0 + 1))
    }

    pub fn word(self) -> Word {
        Word(self.0.unbounded_shl(self.0.leading_zeros() / 8 * 8))
    }
}

/// Up to 15 letters in no order: four bits count each letter. Two words have the same value
/// exactly when they are anagrams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LetterCounts([u64; Letter::KINDS / 16]);

impl LetterCounts {
    pub fn count(self, letter: Letter) -> usize {
        (self.0[letter.index() / 16] >> (letter.0 % 16 * 4)) as usize & 15
    }

    /// In alphabetical order, with repeats.
    pub fn letters(self) -> impl Iterator<Item = Letter> + Clone {
        let ([mut counts, mut next, mut last], mut first) = (self.0, 0);
        iter::from_fn(move || {
            while counts == 0 {
                if next | last == 0 {
                    return None;
                }
                (counts, next, last, first) = (next, last, 0, first + 16);
            }
            let place = counts.trailing_zeros() / 4;
            counts -= 1 << (4 * place);
            Some(Letter(first + place as u8))
        })
    }
}

impl From<Letter> for LetterCounts {
    fn from(letter: Letter) -> Self {
        // Quicker than choosing the part and shifting.
        static ONE_OF: [LetterCounts; Letter::KINDS] = {
            let (mut table, mut letter) =
                ([LetterCounts([0; Letter::KINDS / 16]); Letter::KINDS], 0);
            while letter < Letter::KINDS {
                table[letter].0[letter / 16] = 1 << (letter % 16 * 4);
                letter += 1;
            }
            table
        };
        ONE_OF[letter.index()]
    }
}

impl Add for LetterCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part]))
    }
}

/// Takes away letters that are there.
impl Sub for LetterCounts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] - other.0[part]))
    }
}

impl Sum<Letter> for LetterCounts {
    fn sum<I: Iterator<Item = Letter>>(letters: I) -> Self {
        letters.fold(Self::default(), |counts, letter| counts + letter.into())
    }
}

/// A bit for each letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LetterSet(u64);

impl LetterSet {
    pub const EMPTY: Self = Self(0);

    /// The first `count` letters, or as many as there can be.
    pub fn first(count: usize) -> Self {
        Self((1 << count.min(Letter::KINDS)) - 1)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, letter: Letter) -> bool {
        self.0 >> letter.0 & 1 == 1
    }

    /// How many of the set's letters come before `letter`.
    pub fn count_before(self, letter: Letter) -> u32 {
        (self.0 & ((1 << letter.0) - 1)).count_ones()
    }

    /// In alphabetical order.
    pub fn letters(mut self) -> impl Iterator<Item = Letter> + Clone {
        iter::from_fn(move || {
            let first = (self.0 != 0).then(|| Letter(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl From<Letter> for LetterSet {
    fn from(letter: Letter) -> Self {
        Self(1 << letter.0)
    }
}

impl FromIterator<Letter> for LetterSet {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters
            .into_iter()
            .fold(Self::EMPTY, |set, letter| set | letter.into())
    }
}

impl BitAnd for LetterSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LetterSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn letters() -> impl Strategy<Value = Vec<Letter>> {
        prop_oneof![
            vec((0..48u8).prop_map(Letter), 1..=15),
            vec(Just(Letter(47)), 15)
        ]
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_integers_behave_as_lists_do(a in letters(), b in letters()) {
            let [word, other] = [&a, &b].map(|letters| letters.iter().copied().collect::<Word>());
            prop_assert_eq!((word.letters().collect_vec(), word.len(), word.cmp(&other)), (a.clone(), a.len(), a.cmp(&b)));

            let counts: LetterCounts = word.letters().sum();
            prop_assert!(counts.letters().eq(word.letters().sorted()));
            prop_assert_eq!(counts.count(a[0]), word.letters().counts()[&a[0]]);
            prop_assert!(word.letters().collect::<LetterSet>().letters().eq(word.letters().sorted().dedup()));
        }
    }
}
