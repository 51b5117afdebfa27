//! Counts or locates n-grams: runs of n consecutive words.
//!
//! While the corpus is read, an n-gram is an array of `N` word IDs, of which the first n are used.
//! Each thread has its own vocabulary, and so its own IDs. Only at the end are n-grams spelt out.
//!
//! [`locate`] could do the work of [`count`] too, but its entries are several times larger, and
//! its threads' results are merged as text. Counting the trigrams of a 110 MB text in that way
//! takes several times as long.

use std::array;

use anyhow::Result;
use foldhash::HashMap;
use rayon::prelude::*;

use super::frequency::Frequency;
use super::gram_counts::{Gram, GramCounts};
use super::gram_tally::GramTally;
use super::lists::{Concordance, WordEntry};
use super::locator::{self, Detail, Locator};
use super::occurrences::Occurrences;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::overlap::{Overlap, Reach};
use crate::concordance::corpus::segment::Segment;
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::{Vocabulary, WordId};

/// The n-grams of `length` words that have no stop word, with what `T` tallies but no places.
pub fn count<const N: usize, T: GramTally>(
    corpus: Corpus,
    length: usize,
    stop_words: &StopWords,
) -> Result<Concordance<Frequency>> {
    let headwords = corpus.headwords();
    let new = || GramCounter::<N, T> {
        reader: GramReader::new(length, stop_words, headwords),
        counts: GramCounts::new(),
    };
    let counters = corpus.fold_per_thread(overlap(length), new, GramCounter::add_segment)?;

    let merged = counters.into_par_iter().reduce_with(GramCounter::merge);
    let GramCounter { reader, counts } = merged.unwrap_or_else(new);
    let to_entry = |(gram, tally): (_, T)| reader.entry(gram, tally.into());
    let sources = counts.shards().map(|shard| shard.map(to_entry));
    Ok(Concordance::from_entries(
        sources,
        headwords.language.collation,
        Frequency::merge,
    ))
}

/// The n-grams of `length` words that have no stop word, with their counts and places, and the
/// labels of those places.
pub fn locate<const N: usize>(
    corpus: Corpus,
    length: usize,
    detail: Detail,
    stop_words: &StopWords,
) -> Result<(Concordance<Occurrences>, LabelTable)> {
    let headwords = corpus.headwords();
    let new = || GramIndexer::<N> {
        reader: GramReader::new(length, stop_words, headwords),
        occurrences: HashMap::default(),
        locator: Locator::new(detail),
    };
    let mut indexers = corpus.fold_per_thread(overlap(length), new, GramIndexer::add_segment)?;

    let labels = locator::take_labels(indexers.iter_mut().map(|indexer| &mut indexer.locator));
    let sources = indexers.into_par_iter().map(GramIndexer::into_entries);
    let concordance =
        Concordance::from_entries(sources, headwords.language.collation, Occurrences::merge);
    Ok((concordance, labels))
}

/// An n-gram that starts at a segment's last word needs the n - 1 words after it.
fn overlap(length: usize) -> Overlap {
    Overlap {
        after: Reach::words(length - 1),
        ..Overlap::NONE
    }
}

/// Counts the n-grams of the passages that one thread reads.
struct GramCounter<'a, const N: usize, T: GramTally> {
    reader: GramReader<'a, N>,
    counts: GramCounts<N, T>,
}

impl<const N: usize, T: GramTally> GramCounter<'_, N, T> {
    fn add_segment(&mut self, segment: &Segment) {
        let grams = self.reader.read(segment);
        let once = T::once(segment.origin.group);
        self.counts
            .add_all(grams.map(|(gram, _offset)| (gram, once)));
    }

    /// Adds another thread's counts, after translating its word IDs. Threads meet much the same
    /// n-grams, and IDs are quicker to merge than text.
    fn merge(mut self, other: Self) -> Self {
        let own_ids = self.reader.vocabulary.merge(&other.reader.vocabulary);
        let length = self.reader.length;
        let translated = other.counts.iter().map(|(gram, tally)| {
            let words = gram[..length].iter().map(|word| own_ids[word.index()]);
            (to_gram(words), tally)
        });
        self.counts.add_all(translated);
        self
    }
}

/// Records the places of the n-grams of the passages that one thread reads.
struct GramIndexer<'a, const N: usize> {
    reader: GramReader<'a, N>,
    occurrences: HashMap<Gram<N>, Occurrences>,
    locator: Locator,
}

impl<const N: usize> GramIndexer<'_, N> {
    fn add_segment(&mut self, segment: &Segment) {
        let mut locate = self.locator.start_segment(segment);
        for (gram, offset) in self.reader.read(segment) {
            let occurrences = self.occurrences.entry(gram).or_default();
            occurrences.add(locate(offset));
        }
    }

    fn into_entries(self) -> impl Iterator<Item = WordEntry<Occurrences>> {
        self.occurrences
            .into_iter()
            .map(move |(gram, occurrences)| self.reader.entry(gram, occurrences))
    }
}

/// Turns passages into n-grams of word IDs, and those back into text.
struct GramReader<'a, const N: usize> {
    /// The words in an n-gram, at most `N`.
    length: usize,
    stop_words: &'a StopWords,
    vocabulary: Vocabulary,
    /// Indexed by word ID.
    is_stop_word: Vec<bool>,
    /// Buffers for the words of the current segment, and for the offset of each.
    words: Vec<WordId>,
    offsets: Vec<usize>,
    /// A buffer for the indices of the words that start an n-gram to keep.
    starts: Vec<usize>,
}

impl<'a, const N: usize> GramReader<'a, N> {
    fn new(length: usize, stop_words: &'a StopWords, headwords: Headwords) -> Self {
        Self {
            length,
            stop_words,
            vocabulary: Vocabulary::of_headwords(headwords),
            is_stop_word: Vec::new(),
            words: Vec::new(),
            offsets: Vec::new(),
            starts: Vec::new(),
        }
    }

    /// The n-grams that start in the owned text of `segment`, stay in one unit and have no stop
    /// word, each with the offset of its first word.
    fn read(&mut self, segment: &Segment) -> impl Iterator<Item = (Gram<N>, usize)> {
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

        let length = self.length;
        let (words, offsets) = (self.words.as_slice(), self.offsets.as_slice());
        let owned_words = offsets.partition_point(|&offset| offset < segment.owned.end);
        let gram_count = (words.len() + 1).saturating_sub(length);
        self.starts.clear();
        self.starts.extend(0..owned_words.min(gram_count));
        if !self.stop_words.is_empty() {
            let is_stop_word = |word: &WordId| self.is_stop_word[word.index()];
            self.starts
                .retain(|&start| !words[start..start + length].iter().any(is_stop_word));
        }
        if !segment.divider.is_whole() {
            let mut units = segment.unit_cursor();
            self.starts.retain(|&start| {
                offsets[start + length - 1] < units.advance_to(offsets[start]).end
            });
        }
        self.starts.iter().map(move |&start| {
            let gram = to_gram(words[start..start + length].iter().copied());
            (gram, offsets[start])
        })
    }

    fn entry<T>(&self, gram: Gram<N>, value: T) -> WordEntry<T> {
        let word = self.vocabulary.phrase(&gram[..self.length]);
        WordEntry { word, value }
    }
}

/// Puts `words` in an array, and pads it with ID 0.
#[inline]
fn to_gram<const N: usize>(mut words: impl Iterator<Item = WordId>) -> Gram<N> {
    array::from_fn(|_| words.next().unwrap_or_default())
}
