//! An index of the word map by letters.

use std::hash::BuildHasher;
use std::num::Wrapping;

use itertools::Itertools;

use super::letters::{Letter, LetterCounts, Word};
use super::rules::Score;
use super::word_map::WordMap;

/// The sum of a random number for each letter, so the same in any order. Different letters may
/// share one: it only says where to look.
pub type Fingerprint = Wrapping<u32>;

/// A search spends most of its time waiting for memory. So the words lie in buckets, one fetch
/// away, and each bucket has a Bloom filter, small enough to stay in the processor's cache.
pub struct Anagrams {
    by_letter: [Fingerprint; 26],
    /// Bucket by bucket.
    entries: Vec<(Fingerprint, Word, Score)>,
    /// Where each bucket starts among the entries, and where the last one ends.
    starts: Vec<u32>,
    filters: Vec<u64>,
}

const WORDS_A_BUCKET: usize = 4;

impl Anagrams {
    pub fn new(words: &WordMap) -> Self {
        let random = foldhash::quality::RandomState::default();
        Self::with(words, std::array::from_fn(|letter| Wrapping(random.hash_one(letter) as u32)))
    }

    fn with(words: &WordMap, by_letter: [Fingerprint; 26]) -> Self {
        let buckets = words.iter().len() / WORDS_A_BUCKET + 1;
        let (starts, filters) = (vec![0; buckets + 1], vec![0; buckets]);
        let entries = vec![Default::default(); words.iter().len()];
        let mut index = Self { by_letter, entries, starts, filters };
        let fingerprints = words.iter().map(|(word, _)| index.fingerprint(word.letters()));
        let fingerprints = fingerprints.collect_vec();

        // A counting sort: find where each bucket ends, and fill it from there to its start.
        for &fingerprint in &fingerprints {
            let (bucket, bits) = index.locate(fingerprint);
            index.filters[bucket] |= bits;
            index.starts[bucket] += 1;
        }
        for bucket in 1..=buckets {
            index.starts[bucket] += index.starts[bucket - 1];
        }
        for (fingerprint, (word, value)) in fingerprints.into_iter().zip(words.iter()) {
            let (bucket, _) = index.locate(fingerprint);
            index.starts[bucket] -= 1;
            index.entries[index.starts[bucket] as usize] = (fingerprint, word, value);
        }
        index
    }

    pub fn fingerprint(&self, letters: impl IntoIterator<Item = Letter>) -> Fingerprint {
        letters.into_iter().map(|letter| self.by_letter[letter.index()]).sum()
    }

    /// The top of a fingerprint picks its bucket, and the bottom two bits of that bucket's filter.
    fn locate(&self, Wrapping(fingerprint): Fingerprint) -> (usize, u64) {
        let bucket = (u64::from(fingerprint) * self.filters.len() as u64) >> 32;
        (bucket as usize, 1 << (fingerprint % 64) | 1 << (fingerprint / 64 % 64))
    }

    /// False for most letters that spell nothing, and never for any that spell a word.
    pub fn may_spell(&self, fingerprint: Fingerprint) -> bool {
        let (bucket, bits) = self.locate(fingerprint);
        self.filters[bucket] & bits == bits
    }

    /// The words that have exactly `letters`, whose fingerprint is given, with their values.
    pub fn spell(
        &self,
        letters: LetterCounts,
        fingerprint: Fingerprint,
    ) -> impl Iterator<Item = (Word, Score)> {
        let (bucket, _) = self.locate(fingerprint);
        self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            .iter()
            .filter(move |(other, word, _)| {
                *other == fingerprint && letters == word.letters().sum()
            })
            .map(|&(_, word, value)| (word, value))
    }
}

#[cfg(test)]
mod tests {
    use super::super::rules::BASIC;
    use super::*;

    #[test]
    fn colliding_fingerprints_never_give_a_wrong_word() {
        let list = ["act", "cat", "dog"].into_iter().filter_map(Word::new).collect();
        let index = Anagrams::with(&WordMap::new(list, &BASIC), [Wrapping(1); 26]);
        let spell = |text| index.spell(Word::new(text).unwrap().letters().sum(), Wrapping(3));
        assert_eq!(spell("tac").map(|(word, _)| word).sorted().join(" "), "act cat");
        assert_eq!(spell("xyz").count(), 0);
    }
}
