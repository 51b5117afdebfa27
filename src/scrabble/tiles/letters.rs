//! Letters, and three collections of them: a sequence ([`Word`]), a multiset ([`LetterCounts`])
//! and a set ([`LetterSet`]).
//!
//! Each collection is packed into integers, so that the searches can copy, compare and hash it in
//! a few instructions.

use std::iter::{self, Sum};
use std::ops::{Add, BitAnd, BitOr};

/// A letter, as its position in an [`Alphabet`](super::Alphabet), counted from 0. Only the
/// alphabet knows how the letter is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    /// The largest number of different letters that an alphabet may have.
    pub const MAX_KINDS: usize = 48;

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A sequence of up to 15 letters.
///
/// Each letter is one byte that holds its index plus one, and unused bytes are 0. The first letter
/// is the most significant byte, so the order of the integers is alphabetical order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u128);

impl Word {
    pub const MAX_LENGTH: usize = 15;

    pub fn len(self) -> usize {
        let unused_bytes = self.0.trailing_zeros() as usize / 8;
        size_of::<Self>() - unused_bytes
    }

    pub fn get(self, index: usize) -> Option<Letter> {
        self.0.to_be_bytes().get(index)?.checked_sub(1).map(Letter)
    }

    /// The same letters in alphabetical order, which all anagrams share.
    pub fn alphagram(self) -> Self {
        self.letters().sum::<LetterCounts>().letters().collect()
    }

    pub fn without_first(self, count: u32) -> Self {
        Self(self.0.unbounded_shl(8 * count))
    }

    pub fn letters(self) -> impl Iterator<Item = Letter> + Clone {
        self.0
            .to_be_bytes()
            .into_iter()
            .map_while(|byte| byte.checked_sub(1).map(Letter))
    }
}

/// Takes at most 15 letters. That loses nothing, because no rack and no row of a board has more.
impl FromIterator<Letter> for Word {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters
            .into_iter()
            .take(Self::MAX_LENGTH)
            .fold(WordBuilder::default(), WordBuilder::with)
            .finish()
    }
}

/// Builds a [`Word`] a letter at a time.
///
/// The letters are kept in the low bytes, so adding one is a shift and needs no length.
#[derive(Clone, Copy, Default)]
pub struct WordBuilder(u128);

impl WordBuilder {
    /// Returns the builder with `letter` added at the end.
    pub fn with(self, letter: Letter) -> Self {
        Self(self.0 << 8 | u128::from(letter.0 + 1))
    }

    pub fn finish(self) -> Word {
        let unused_bytes = self.0.leading_zeros() / 8;
        Word(self.0.unbounded_shl(8 * unused_bytes))
    }
}

const BITS_PER_COUNT: usize = 4;
const COUNTS_PER_PART: usize = u64::BITS as usize / BITS_PER_COUNT;
const PARTS: usize = Letter::MAX_KINDS / COUNTS_PER_PART;

/// A multiset of up to 15 letters, stored as a four-bit count for each letter of the alphabet.
///
/// Two words have equal counts exactly when they are anagrams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LetterCounts([u64; PARTS]);

impl LetterCounts {
    pub fn count(self, letter: Letter) -> usize {
        let part = self.0[letter.index() / COUNTS_PER_PART];
        let shift = letter.index() % COUNTS_PER_PART * BITS_PER_COUNT;
        (part >> shift) as usize & 0xf
    }

    pub fn len(self) -> usize {
        // There are at most 15 letters, so no sum of counts outgrows its four bits. The product
        // adds up all the counts in its top four.
        let counts: u64 = self.0.iter().sum();
        (counts.wrapping_mul(0x1111_1111_1111_1111) >> 60) as usize
    }

    /// Yields the letters in alphabetical order, each as often as it is counted.
    pub fn letters(self) -> impl Iterator<Item = Letter> + Clone {
        let mut parts = self.0;
        let mut first_letter_of_part = 0;
        iter::from_fn(move || {
            while parts[0] == 0 {
                if parts[1] | parts[2] == 0 {
                    return None;
                }
                parts = [parts[1], parts[2], 0];
                first_letter_of_part += COUNTS_PER_PART;
            }
            let offset = parts[0].trailing_zeros() as usize / BITS_PER_COUNT;
            parts[0] -= 1 << (offset * BITS_PER_COUNT);
            Some(Letter((first_letter_of_part + offset) as u8))
        })
    }

    /// Removes the letters of `other`. A letter that is not there is ignored.
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| {
            let even = saturating_sub_low_nibbles(self.0[part], other.0[part]);
            let odd = saturating_sub_low_nibbles(self.0[part] >> 4, other.0[part] >> 4);
            even | odd << 4
        }))
    }
}

/// Subtracts the low four bits of each byte of `b` from those of `a`, stopping at zero.
///
/// Each byte gets a guard bit above its count. A count that is too small borrows that bit, and so
/// cannot borrow from its neighbour. The bytes that have lost their guard are then cleared.
fn saturating_sub_low_nibbles(a: u64, b: u64) -> u64 {
    const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    const GUARDS: u64 = 0x1010_1010_1010_1010;
    let differences = ((a & LOW_NIBBLES) | GUARDS) - (b & LOW_NIBBLES);
    let kept_guards = (differences & GUARDS) >> 4;
    differences & (kept_guards * 0xf)
}

impl From<Letter> for LetterCounts {
    fn from(letter: Letter) -> Self {
        // Looking the value up is quicker than choosing a part and shifting within it.
        static SINGLE_LETTERS: [LetterCounts; Letter::MAX_KINDS] = {
            let mut table = [LetterCounts([0; PARTS]); Letter::MAX_KINDS];
            let mut letter = 0;
            while letter < Letter::MAX_KINDS {
                let shift = letter % COUNTS_PER_PART * BITS_PER_COUNT;
                table[letter].0[letter / COUNTS_PER_PART] = 1 << shift;
                letter += 1;
            }
            table
        };
        SINGLE_LETTERS[letter.index()]
    }
}

/// The sum must have at most 15 letters, so that no count outgrows its four bits.
impl Add for LetterCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part]))
    }
}

impl Sum<Letter> for LetterCounts {
    fn sum<I: Iterator<Item = Letter>>(letters: I) -> Self {
        letters.fold(Self::default(), |counts, letter| counts + letter.into())
    }
}

/// A set of letters, stored as a bit for each letter of the alphabet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LetterSet(u64);

impl LetterSet {
    pub const EMPTY: Self = Self(0);

    /// Every letter that any alphabet can have.
    pub const ALL: Self = Self((1 << Letter::MAX_KINDS) - 1);

    /// The first `count` letters, or all of them if there are fewer.
    pub fn first(count: usize) -> Self {
        Self((1 << count.min(Letter::MAX_KINDS)) - 1)
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, letter: Letter) -> bool {
        self.0 >> letter.0 & 1 == 1
    }

    /// Counts the letters of the set that come before `letter` in the alphabet.
    pub fn count_before(self, letter: Letter) -> u32 {
        (self.0 & ((1 << letter.0) - 1)).count_ones()
    }

    /// Yields the letters in alphabetical order.
    pub fn letters(mut self) -> impl Iterator<Item = Letter> + Clone {
        iter::from_fn(move || {
            if self.0 == 0 {
                return None;
            }
            let first = Letter(self.0.trailing_zeros() as u8);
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
    use crate::testing::for_all;

    fn any_letters() -> impl Strategy<Value = Vec<Letter>> {
        let from_whole_alphabet = vec((0..48u8).prop_map(Letter), 1..=15);
        let neighbours = vec((14..18u8).prop_map(Letter), 1..=15);
        let highest_count = vec(Just(Letter(47)), 15);
        prop_oneof![from_whole_alphabet, neighbours, highest_count]
    }

    #[test]
    fn a_word_behaves_as_a_list_of_letters() {
        for_all(300, (any_letters(), any_letters()), |(first, second)| {
            let word: Word = first.iter().copied().collect();
            let other: Word = second.iter().copied().collect();
            assert_eq!(word.letters().collect_vec(), first);
            assert_eq!(word.len(), first.len());
            assert_eq!(word.cmp(&other), first.cmp(&second));
        });
    }

    #[test]
    fn counts_and_sets_hold_their_letters_in_alphabetical_order() {
        for_all(300, any_letters(), |letters| {
            let sorted = letters.iter().copied().sorted().collect_vec();
            let counts: LetterCounts = letters.iter().copied().sum();
            assert_eq!(counts.letters().collect_vec(), sorted);
            assert_eq!(counts.len(), sorted.len());
            for (letter, count) in letters.iter().counts() {
                assert_eq!(counts.count(*letter), count);
            }

            let set: LetterSet = letters.into_iter().collect();
            assert!(set.letters().eq(sorted.into_iter().dedup()));
        });
    }

    #[test]
    fn removing_a_letter_that_is_not_there_leaves_the_others_alone() {
        for_all(1000, (any_letters(), any_letters()), |(held, removed)| {
            let mut expected = held.iter().copied().sorted().collect_vec();
            for letter in &removed {
                if let Ok(index) = expected.binary_search(letter) {
                    expected.remove(index);
                }
            }
            let held: LetterCounts = held.into_iter().sum();
            let left = held.without(removed.into_iter().sum());
            assert_eq!(left.letters().collect_vec(), expected);
        });
    }
}
