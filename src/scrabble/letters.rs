//! Letters, and the three ways to hold them: in order, counted, or as a set.
//!
//! Each is one integer, so that searches copy, compare and hash them in a step or two.

use std::fmt::{self, Write};
use std::io;
use std::iter::Sum;
use std::ops::{Add, BitAnd, BitOr, Sub};

use serde::{Serialize, Serializer};

/// From a to z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    /// In either case.
    pub fn new(character: char) -> Option<Self> {
        character.is_ascii_alphabetic().then(|| Self(character.to_ascii_lowercase() as u8 - b'a'))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn lower(self) -> char {
        (b'a' + self.0).into()
    }

    pub fn upper(self) -> char {
        (b'A' + self.0).into()
    }
}

/// Up to 15 letters in order, a byte each from the top down, so that `Ord` is alphabetical.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u128);

impl Word {
    pub const LONGEST: usize = 15;

    /// None unless `text` is 1 to 15 letters, of either case.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; 16];
        bytes[..Self::LONGEST].get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        let legal = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        legal.then(|| Self(u128::from_be_bytes(bytes.map(|byte| byte.to_ascii_lowercase()))))
    }

    pub fn len(self) -> usize {
        16 - self.0.trailing_zeros() as usize / 8
    }

    pub fn get(self, at: usize) -> Option<Letter> {
        self.0.to_be_bytes().get(at)?.checked_sub(b'a').map(Letter)
    }

    pub fn letters(self) -> impl Iterator<Item = Letter> + Clone {
        self.0.to_be_bytes().into_iter().map_while(|byte| byte.checked_sub(b'a').map(Letter))
    }

    pub fn write_to(self, out: &mut impl io::Write) -> io::Result<()> {
        out.write_all(&self.0.to_be_bytes()[..self.len()])
    }

    pub fn with_str<R>(self, read: impl FnOnce(&str) -> R) -> R {
        read(str::from_utf8(&self.0.to_be_bytes()[..self.len()]).unwrap_or_default())
    }
}

/// No rack and no row of a board has more letters than a word can hold.
impl FromIterator<Letter> for Word {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters.into_iter().take(Self::LONGEST).fold(Spelling::default(), Spelling::then).word()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.with_str(|text| f.pad(text))
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_str(|text| serializer.serialize_str(text))
    }
}

/// A word that is growing a letter at a time.
#[derive(Clone, Copy, Default)]
pub struct Spelling(u128);

impl Spelling {
    pub fn then(self, letter: Letter) -> Self {
        Self(self.0 << 8 | u128::from(b'a' + letter.0))
    }

    pub fn word(self) -> Word {
        Word(self.0.unbounded_shl(self.0.leading_zeros() / 8 * 8))
    }
}

/// Up to 15 letters in no order: four bits count each letter. Two words have the same value
/// exactly when they are anagrams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LetterCounts(u128);

impl LetterCounts {
    pub fn count(self, letter: Letter) -> usize {
        (self.0 >> (4 * letter.0)) as usize & 15
    }

    pub fn contains(self, other: Self) -> bool {
        other.letters().all(|letter| other.count(letter) <= self.count(letter))
    }

    /// In alphabetical order, with repeats.
    pub fn letters(mut self) -> impl Iterator<Item = Letter> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| Letter(self.0.trailing_zeros() as u8 / 4))?;
            self = self - first.into();
            Some(first)
        })
    }
}

impl From<Letter> for LetterCounts {
    fn from(letter: Letter) -> Self {
        // Quicker than shifting 128 bits.
        static ONE_OF: [LetterCounts; 26] = {
            let mut table = [LetterCounts(1); 26];
            let mut letter = 0;
            while letter < 26 {
                table[letter].0 <<= 4 * letter;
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
        Self(self.0 + other.0)
    }
}

/// Takes away letters that are there.
impl Sub for LetterCounts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum<Letter> for LetterCounts {
    fn sum<I: Iterator<Item = Letter>>(letters: I) -> Self {
        letters.fold(Self::default(), |counts, letter| counts + letter.into())
    }
}

impl fmt::Display for LetterCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letters().try_for_each(|letter| f.write_char(letter.lower()))
    }
}

/// A bit for each letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LetterSet(u32);

impl LetterSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << 26) - 1);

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
        std::iter::from_fn(move || {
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
        letters.into_iter().fold(Self::EMPTY, |set, letter| set | letter.into())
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
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_word_is_one_to_fifteen_letters() {
        let legal = ["", "a", "Qi", "it's", "é", &"z".repeat(15), &"z".repeat(16)];
        let legal = legal.map(|text| Word::new(text).is_some());
        assert_eq!(legal, [false, true, true, false, false, true, false]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_integers_behave_as_text_does(a in "[a-cz]{1,15}|z{15}", b in "[a-z]{1,15}") {
            let (word, other) = (Word::new(&a).unwrap(), Word::new(&b).unwrap());
            prop_assert_eq!((word.to_string(), word.cmp(&other)), (a.clone(), a.cmp(&b)));

            let counts: LetterCounts = word.letters().sum();
            prop_assert_eq!(counts.to_string(), a.chars().sorted().join(""));
            let set: LetterSet = word.letters().collect();
            prop_assert!(set.letters().map(Letter::lower).eq(a.chars().sorted().dedup()));
        }
    }
}
