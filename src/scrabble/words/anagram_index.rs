//! An index from a multiset of letters to the words that are its anagrams.
//!
//! It is a hash table whose hash, the *fingerprint*, does not depend on the order of the letters.
//! Most sets of tiles spell nothing, and a search spends most of its time waiting for memory. So a
//! Bloom filter that fits in the processor's cache stands in front of the table.

use std::hash::BuildHasher;
use std::hint::black_box;
use std::num::Wrapping;

use itertools::Itertools;

use crate::scrabble::tiles::{Letter, LetterSet, MAX_BLANKS, Word};

/// The sum of a random number for each of some letters. So the fingerprint of more letters is one
/// addition away. Different letters may share a fingerprint, and a match must still be checked.
pub type Fingerprint = Wrapping<u32>;

const WORDS_PER_BUCKET: usize = 2;

pub struct AnagramIndex {
    letter_fingerprints: [Fingerprint; Letter::MAX_KINDS],
    /// The words, sorted by their buckets.
    words: Vec<Word>,
    /// The fingerprint of each word. They are kept apart so that more of them stay in the cache.
    fingerprints: Vec<Fingerprint>,
    /// Where each bucket starts in `words`, and then where the last one ends.
    bucket_starts: Vec<u32>,
    /// The cells of the Bloom filter. Their number is a power of two.
    filter: Vec<u16>,
    /// For each number of blanks, every choice of letters that they can stand for.
    blank_choices: [Vec<BlankChoice>; MAX_BLANKS + 1],
}

/// Letters for some blanks to stand for, in alphabetical order.
pub struct BlankChoice {
    pub letters: Word,
    pub fingerprint: Fingerprint,
}

impl AnagramIndex {
    /// `alphabet` is the letters that a blank may stand for.
    pub fn new(words: &[Word], alphabet: LetterSet) -> Self {
        let hasher = foldhash::quality::RandomState::default();
        let random = |letter: usize| Wrapping(hasher.hash_one(letter) as u32);
        Self::with_fingerprints(words, alphabet, std::array::from_fn(random))
    }

    /// An index in which all words of one length share a fingerprint.
    #[cfg(test)]
    pub fn with_collisions(words: &[Word], alphabet: LetterSet) -> Self {
        Self::with_fingerprints(words, alphabet, [Wrapping(1); Letter::MAX_KINDS])
    }

    fn with_fingerprints(
        words: &[Word],
        alphabet: LetterSet,
        letter_fingerprints: [Fingerprint; Letter::MAX_KINDS],
    ) -> Self {
        let bucket_count = words.len() / WORDS_PER_BUCKET + 1;
        // This gives the filter from 12 to 24 bits for each word.
        let cell_count = (words.len() * 3 / 4).next_power_of_two();
        let mut index = Self {
            letter_fingerprints,
            words: vec![Word::default(); words.len()],
            fingerprints: vec![Fingerprint::default(); words.len()],
            bucket_starts: vec![0; bucket_count + 1],
            filter: vec![0; cell_count],
            blank_choices: Default::default(),
        };
        index.blank_choices =
            std::array::from_fn(|blanks| index.list_blank_choices(blanks, alphabet));
        index.insert_all(words);
        index
    }

    fn list_blank_choices(&self, blanks: usize, alphabet: LetterSet) -> Vec<BlankChoice> {
        let choices = alphabet
            .letters()
            .combinations_with_replacement(blanks)
            .map(|letters| {
                let letters = Word::from_iter(letters);
                BlankChoice {
                    letters,
                    fingerprint: self.fingerprint(letters.letters()),
                }
            });
        choices.collect()
    }

    /// Fills the filter, and puts the words into their buckets by a counting sort.
    fn insert_all(&mut self, words: &[Word]) {
        let fingerprints = words.iter().map(|word| self.fingerprint(word.letters()));
        let fingerprints = fingerprints.collect_vec();

        for &fingerprint in &fingerprints {
            let cell = filter_cell(fingerprint, self.filter.len() - 1);
            self.filter[cell] |= filter_bits(fingerprint);
            let bucket = self.bucket(fingerprint);
            self.bucket_starts[bucket] += 1;
        }
        // The running sums of the sizes are where the buckets end.
        for bucket in 1..self.bucket_starts.len() {
            self.bucket_starts[bucket] += self.bucket_starts[bucket - 1];
        }
        // Filling each bucket backwards moves its entry from its end to its start.
        for (fingerprint, &word) in fingerprints.into_iter().zip(words) {
            let bucket = self.bucket(fingerprint);
            self.bucket_starts[bucket] -= 1;
            let place = self.bucket_starts[bucket] as usize;
            self.words[place] = word;
            self.fingerprints[place] = fingerprint;
        }
    }

    pub fn fingerprint(&self, letters: impl IntoIterator<Item = Letter>) -> Fingerprint {
        letters
            .into_iter()
            .map(|letter| self.letter_fingerprints[letter.index()])
            .sum()
    }

    /// Scales a fingerprint down to a bucket's number, which is quicker than taking a remainder.
    fn bucket(&self, fingerprint: Fingerprint) -> usize {
        let bucket_count = self.bucket_starts.len() as u64 - 1;
        ((u64::from(fingerprint.0) * bucket_count) >> u32::BITS) as usize
    }

    /// Returns the filter's test. It is true for every word's fingerprint, and for few others.
    pub fn bloom_filter(&self) -> impl Fn(Fingerprint) -> bool {
        // Slicing here lets the compiler drop the bounds check of each test.
        let last_cell = self.filter.len() - 1;
        let filter = &self.filter[..=last_cell];
        move |fingerprint| {
            let bits = filter_bits(fingerprint);
            filter[filter_cell(fingerprint, last_cell)] & bits == bits
        }
    }

    /// Every choice of letters for this many blanks. For none, there is one empty choice.
    pub fn blank_choices(&self, blanks: usize) -> &[BlankChoice] {
        &self.blank_choices[blanks]
    }

    /// Brings the start of each fingerprint's bucket into the processor's cache. These reads do not
    /// depend on each other, so together they take little longer than one.
    pub fn prefetch(&self, fingerprints: impl Iterator<Item = Fingerprint>) {
        for fingerprint in fingerprints {
            let place = self.bucket_starts[self.bucket(fingerprint)] as usize;
            black_box((
                self.fingerprints.get(place).copied(),
                self.words.get(place).copied(),
            ));
        }
    }

    /// Yields the words that have this fingerprint.
    pub fn words_with(&self, fingerprint: Fingerprint) -> impl Iterator<Item = Word> {
        let bucket = self.bucket(fingerprint);
        let places = self.bucket_starts[bucket] as usize..self.bucket_starts[bucket + 1] as usize;
        places
            .filter(move |&place| self.fingerprints[place] == fingerprint)
            .map(|place| self.words[place])
    }
}

/// All the bits of a fingerprint are in one cell of the filter, so a test reads memory only once.
/// The fingerprint's low bits choose that cell.
fn filter_cell(fingerprint: Fingerprint, last_cell: usize) -> usize {
    fingerprint.0 as usize & last_cell
}

/// The top byte of a fingerprint chooses four bits in its cell: each pair of its bits chooses one
/// bit in a quarter of the cell.
fn filter_bits(fingerprint: Fingerprint) -> u16 {
    static BITS_BY_BYTE: [u16; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < table.len() {
            let mut quarter = 0;
            while quarter < 4 {
                let choice = byte >> (2 * quarter) & 0b11;
                table[byte] |= 1 << (4 * quarter + choice);
                quarter += 1;
            }
            byte += 1;
        }
        table
    };
    BITS_BY_BYTE[fingerprint.0 as usize >> 24]
}
