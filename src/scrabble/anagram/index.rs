//! An index of the words by letters.

use std::hash::BuildHasher;
use std::num::Wrapping;

use itertools::Itertools;

use crate::scrabble::tiles::{Letter, MAX_BLANKS, Rules, Word};

/// The sum of a random number for each letter, so the same in any order. Different letters may
/// share one: it only says where to look.
pub type Fingerprint = Wrapping<u32>;

/// A search spends most of its time waiting for memory. So the words lie in buckets, one fetch
/// away, behind a Bloom filter that is small enough to stay in the processor's cache.
pub struct Anagrams {
    by_letter: [Fingerprint; Letter::MAX_KINDS],
    /// Bucket by bucket.
    words: Vec<Word>,
    /// For each word. Apart from the words, more of them stay in the cache.
    fingerprints: Vec<Fingerprint>,
    /// Where each bucket starts among the words, and where the last one ends.
    starts: Vec<u32>,
    filter: Vec<u16>,
    stand_ins: [Vec<(Fingerprint, Word)>; MAX_BLANKS + 1],
}

const WORDS_A_BUCKET: usize = 2;

impl Anagrams {
    pub fn new(words: &[Word], rules: &Rules) -> Self {
        let random = foldhash::quality::RandomState::default();
        Self::with(
            words,
            rules,
            std::array::from_fn(|letter| Wrapping(random.hash_one(letter) as u32)),
        )
    }

    fn with(words: &[Word], rules: &Rules, by_letter: [Fingerprint; Letter::MAX_KINDS]) -> Self {
        let count = words.len();
        let buckets = count / WORDS_A_BUCKET + 1;
        let mut index = Self {
            by_letter,
            words: vec![Word::default(); count],
            fingerprints: vec![Fingerprint::default(); count],
            starts: vec![0; buckets + 1],
            filter: vec![0; (count * 3 / 4).next_power_of_two()],
            stand_ins: Default::default(),
        };
        index.stand_ins = std::array::from_fn(|blanks| {
            let choices = rules
                .alphabet
                .all()
                .letters()
                .combinations_with_replacement(blanks);
            choices
                .map(|letters| {
                    (
                        index.fingerprint(letters.clone()),
                        letters.into_iter().collect(),
                    )
                })
                .collect()
        });
        let fingerprints = words.iter().map(|word| index.fingerprint(word.letters()));
        let fingerprints = fingerprints.collect_vec();

        // A counting sort: find where each bucket ends, and fill it from there to its start.
        for &fingerprint in &fingerprints {
            let (cell, bits) = in_filter(fingerprint, index.filter.len() - 1);
            index.filter[cell] |= bits;
            let bucket = index.bucket(fingerprint);
            index.starts[bucket] += 1;
        }
        for bucket in 1..=buckets {
            index.starts[bucket] += index.starts[bucket - 1];
        }
        for (fingerprint, &word) in fingerprints.into_iter().zip(words.iter()) {
            let bucket = index.bucket(fingerprint);
            index.starts[bucket] -= 1;
            let at = index.starts[bucket] as usize;
            (index.words[at], index.fingerprints[at]) = (word, fingerprint);
        }
        index
    }

    pub fn fingerprint(&self, letters: impl IntoIterator<Item = Letter>) -> Fingerprint {
        letters
            .into_iter()
            .map(|letter| self.by_letter[letter.index()])
            .sum()
    }

    fn bucket(&self, Wrapping(fingerprint): Fingerprint) -> usize {
        ((u64::from(fingerprint) * (self.starts.len() as u64 - 1)) >> 32) as usize
    }

    /// A test that is false for most letters that spell nothing, and never for a word's.
    pub fn filter(&self) -> impl Fn(Fingerprint) -> bool {
        // Slicing here spares each test its bounds check.
        let last = self.filter.len() - 1;
        let filter = &self.filter[..=last];
        move |fingerprint| {
            let (cell, bits) = in_filter(fingerprint, last);
            filter[cell] & bits == bits
        }
    }

    /// Each choice of letters for some blanks.
    pub fn stand_ins(&self, blanks: usize) -> &[(Fingerprint, Word)] {
        &self.stand_ins[blanks]
    }

    /// The words that have a fingerprint.
    pub fn candidates(&self, fingerprint: Fingerprint) -> impl Iterator<Item = Word> {
        let bucket = self.bucket(fingerprint);
        let places = self.starts[bucket] as usize..self.starts[bucket + 1] as usize;
        places
            .filter(move |&at| self.fingerprints[at] == fingerprint)
            .map(|at| self.words[at])
    }
}

/// The bottom of a fingerprint picks one of a power of two cells, and its top byte one bit in
/// each quarter of that cell.
fn in_filter(Wrapping(fingerprint): Fingerprint, last_cell: usize) -> (usize, u16) {
    static BITS: [u16; 256] = {
        let (mut table, mut top) = ([0; 256], 0);
        while top < 256 {
            let [a, b, c, d] = [top % 4, top / 4 % 4, top / 16 % 4, top / 64];
            table[top] = 0x1 << a | 0x10 << b | 0x100 << c | 0x1000 << d;
            top += 1;
        }
        table
    };
    (
        fingerprint as usize & last_cell,
        BITS[fingerprint as usize >> 24],
    )
}

#[cfg(test)]
impl Anagrams {
    /// An index in which all words of one length have one fingerprint.
    pub fn colliding(words: &[Word], rules: &Rules) -> Self {
        Self::with(words, rules, [Wrapping(1); Letter::MAX_KINDS])
    }
}
