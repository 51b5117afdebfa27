//! Counts n-grams: runs of n consecutive words.
//!
//! While the corpus is read, an n-gram is an array of `N` word IDs, of which the first n are used.
//! Each thread has its own vocabulary, and so its own IDs. Only at the end are n-grams spelt out.
//! An index of phrases could give the same counts, but takes several times as long.

use std::array;
use std::hash::{BuildHasher, Hash, Hasher};

use anyhow::Result;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use rayon::prelude::*;

use super::entries::{Concordance, WordEntry};
use super::frequency::Frequency;
use super::occurrences::Count;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::collector::Collector;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::{Vocabulary, WordId};

/// The most words that an n-gram may have.
pub const MAX_GRAM_LENGTH: usize = 8;

/// The words of an n-gram, padded to `N` with ID 0. That is a real word's ID too, but all n-grams
/// in one table have the same length, so padding is only ever compared with padding.
type Gram<const N: usize> = [WordId; N];

/// The n-grams of `length` words that have no stop word, with what `T` counts.
pub fn count<T: Count>(
    corpus: Corpus,
    length: usize,
    stop_words: &StopWords,
) -> Result<Concordance<Frequency>> {
    // A shorter array is quicker to hash, and more of them fit in the processor's cache. So the
    // code is compiled for three sizes.
    match length {
        2 | 3 => count_in_arrays::<3, T>(corpus, length, stop_words),
        4 | 5 => count_in_arrays::<5, T>(corpus, length, stop_words),
        _ => count_in_arrays::<MAX_GRAM_LENGTH, T>(corpus, length, stop_words),
    }
}

fn count_in_arrays<const N: usize, T: Count>(
    corpus: Corpus,
    length: usize,
    stop_words: &StopWords,
) -> Result<Concordance<Frequency>> {
    let headwords = corpus.headwords();
    let overlap = Criteria::every_gram(length).overlap(Window::NONE);
    corpus.collect(overlap, || GramCollector::<N, T> {
        length,
        stop_words,
        vocabulary: Vocabulary::of_headwords(headwords),
        is_stop_word: Vec::new(),
        counts: HashTable::new(),
        hasher: RandomState::default(),
        words: Vec::new(),
        offsets: Vec::new(),
        grams: Vec::new(),
    })
}

/// Counts the n-grams of the passages that one thread reads.
struct GramCollector<'a, const N: usize, T> {
    /// The words in an n-gram, at most `N`.
    length: usize,
    stop_words: &'a StopWords,
    vocabulary: Vocabulary,
    /// Indexed by word ID.
    is_stop_word: Vec<bool>,
    counts: HashTable<(Gram<N>, T)>,
    hasher: RandomState,
    /// Buffers for the current segment: its words, the offset of each, and its hashed n-grams.
    words: Vec<WordId>,
    offsets: Vec<usize>,
    grams: Vec<(u64, Gram<N>)>,
}

impl<const N: usize, T: Count> Collector for GramCollector<'_, N, T> {
    type Total = Concordance<Frequency>;

    fn add(&mut self, segment: &Segment) {
        self.read(segment);
        let occurrence = segment.origin.group.into();
        // Most of the time goes on waiting for memory. In a loop that does nothing else, not even
        // the hashing, the processor waits for several entries at once.
        for index in 0..self.grams.len() {
            let (hash, gram) = self.grams[index];
            match self.counts.find_mut(hash, |(known, _)| *known == gram) {
                Some((_, count)) => count.add(occurrence),
                None => self.count_of(gram).add(occurrence),
            }
        }
    }

    fn merge(parts: Vec<Self>, headwords: Headwords) -> Self::Total {
        let Some(whole) = parts.into_par_iter().reduce_with(Self::absorb) else {
            return Concordance::default();
        };
        let to_entry = |(gram, count): &(Gram<N>, T)| WordEntry {
            word: whole.vocabulary.phrase(&gram[..whole.length]),
            value: count.frequency(),
        };
        let counts = &whole.counts;
        let shard_length = counts.len() / rayon::current_num_threads() + 1;
        let starts = (0..counts.len()).into_par_iter().step_by(shard_length);
        let shards = starts.map(|start| counts.iter().skip(start).take(shard_length).map(to_entry));
        Concordance::from_entries(shards, headwords.language.collation, Frequency::merge)
    }
}

impl<const N: usize, T: Count> GramCollector<'_, N, T> {
    /// Lists the n-grams that start in the owned text of `segment`, stay in one unit and have no
    /// stop word.
    fn read(&mut self, segment: &Segment) {
        self.words.clear();
        self.offsets.clear();
        let words_from_owned = segment.stretch(segment.owned.start..segment.text.len());
        self.vocabulary
            .for_each_word(words_from_owned, |word, span| {
                self.words.push(word);
                self.offsets.push(span.start);
            });
        self.vocabulary
            .extend_table(&mut self.is_stop_word, |word| {
                self.stop_words.contains(word)
            });

        self.grams.clear();
        let has_stop_words = !self.stop_words.is_empty();
        let has_units = !segment.divider.is_whole();
        let mut units = segment.unit_cursor();
        let owned_words = self
            .offsets
            .partition_point(|&offset| offset < segment.owned.end);
        for (start, words) in self
            .words
            .windows(self.length)
            .take(owned_words)
            .enumerate()
        {
            if has_stop_words && words.iter().any(|word| self.is_stop_word[word.index()]) {
                continue;
            }
            let offsets = &self.offsets[start..];
            if !has_units || offsets[self.length - 1] < units.advance_to(offsets[0]).end {
                let gram = to_gram(words.iter().copied());
                self.grams.push((hash_of(gram, &self.hasher), gram));
            }
        }
    }

    /// The count of `gram`, which is added if it is new.
    fn count_of(&mut self, gram: Gram<N>) -> &mut T {
        let hash = hash_of(gram, &self.hasher);
        let rehash = |(known, _): &(Gram<N>, T)| hash_of(*known, &self.hasher);
        let entry = self.counts.entry(hash, |(known, _)| *known == gram, rehash);
        &mut entry.or_insert((gram, T::default())).into_mut().1
    }

    /// Adds another thread's counts, after translating its word IDs. Threads meet much the same
    /// n-grams, and IDs are quicker to merge than text.
    fn absorb(mut self, other: Self) -> Self {
        let own_ids = self.vocabulary.merge(&other.vocabulary);
        for (gram, count) in other.counts {
            let words = gram[..self.length].iter().map(|word| own_ids[word.index()]);
            self.count_of(to_gram(words)).merge(count);
        }
        self
    }
}

/// The array's own hash would take in its length too, and is not inlined.
#[inline]
fn hash_of<const N: usize>(gram: Gram<N>, hasher: &RandomState) -> u64 {
    let mut state = hasher.build_hasher();
    for word in gram {
        word.hash(&mut state);
    }
    state.finish()
}

/// Puts `words` in an array, and pads it with ID 0.
#[inline]
fn to_gram<const N: usize>(mut words: impl Iterator<Item = WordId>) -> Gram<N> {
    array::from_fn(|_| words.next().unwrap_or_default())
}
