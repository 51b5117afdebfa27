//! Runs of words, with how often and where they occur.

use std::{array, mem};

use compact_str::CompactStringExt;
use foldhash::HashMap;
use rayon::prelude::*;

use super::gram_counts::{Gram, GramCounts};
use super::index::{Detail, Locator, Settings};
use super::lists::{Concordance, Entry};
use super::occurrences::Occurrences;
use crate::concordance::text::corpus::Tally;
use crate::concordance::text::language::Language;
use crate::concordance::text::passage::Passage;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::{Vocabulary, WordId};

/// The n-grams that one thread has indexed. Each has a word in its first `length` slots of `N`.
pub struct Grams<'a, const N: usize> {
    length: usize,
    stop_words: &'a StopWords,
    vocabulary: Vocabulary,
    is_stopped: Vec<bool>,
    /// Of the passage in hand, each word and its offset.
    words: Vec<WordId>,
    starts: Vec<usize>,
    /// Only one of these is filled, as places are wanted or not.
    counted: GramCounts<N>,
    located: HashMap<Gram<N>, Occurrences>,
    pub locator: Locator,
}

impl<'a, const N: usize> Grams<'a, N> {
    pub fn new(settings: Settings, stop_words: &'a StopWords, language: Language) -> Self {
        Self {
            length: settings.length,
            stop_words,
            vocabulary: Vocabulary::new(language),
            is_stopped: Vec::new(),
            words: Vec::new(),
            starts: Vec::new(),
            counted: GramCounts::new(),
            located: HashMap::default(),
            locator: Locator::new(settings.detail),
        }
    }

    pub fn concordance(parts: Vec<Self>, language: Language) -> Concordance<Occurrences> {
        if parts
            .iter()
            .any(|part| part.locator.detail != Detail::Count)
        {
            let sources = parts.into_par_iter().map(|mut part| {
                mem::take(&mut part.located)
                    .into_iter()
                    .map(move |(gram, found)| part.entry(gram, found))
            });
            return Concordance::new(sources, language, Occurrences::merge);
        }
        let all = parts.into_par_iter().reduce_with(Self::with_counts_of);
        let sources = all.par_iter().flat_map(|all| {
            let entry = |(gram, count)| {
                all.entry(
                    gram,
                    Occurrences {
                        count,
                        ..Default::default()
                    },
                )
            };
            all.counted.runs().map(move |run| run.map(entry))
        });
        Concordance::new(sources, language, Occurrences::merge)
    }

    /// Threads meet much the same grams, and numbers are quicker to merge than spellings.
    fn with_counts_of(mut self, other: Self) -> Self {
        let own_ids = self.vocabulary.merge(&other.vocabulary);
        let own =
            |gram: Gram<N>| padded(gram[..self.length].iter().map(|word| own_ids[word.index()]));
        self.counted
            .add_all(other.counted.iter().map(|(gram, count)| (own(gram), count)));
        self
    }

    fn entry(&self, gram: Gram<N>, value: Occurrences) -> Entry<Occurrences> {
        let words = gram[..self.length]
            .iter()
            .map(|&word| &self.vocabulary[word]);
        Entry {
            word: words.join_compact(" "),
            value,
        }
    }
}

impl<const N: usize> Tally for Grams<'_, N> {
    fn add(&mut self, passage: &Passage) {
        let Self {
            length,
            words,
            starts,
            is_stopped,
            ..
        } = self;
        words.clear();
        starts.clear();
        self.vocabulary.for_each_word(&passage.text, |word, span| {
            words.push(word);
            starts.push(span.start);
        });
        self.vocabulary
            .extend_table(is_stopped, |word| self.stop_words.contains(word));

        let owned = starts.partition_point(|&start| start < passage.owned.end);
        let has_stops = !self.stop_words.is_empty();
        let grams = (words.windows(*length).zip(&starts[..owned]))
            .filter(|(gram, _)| !has_stops || !gram.iter().any(|word| is_stopped[word.index()]))
            .map(|(gram, &start)| (padded(gram.iter().copied()), start));
        if self.locator.detail == Detail::Count {
            return self.counted.add_all(grams.map(|(gram, _)| (gram, 1)));
        }
        let mut place_of = self.locator.enter(passage);
        grams.for_each(|(gram, start)| self.located.entry(gram).or_default().add(place_of(start)));
    }
}

#[inline]
fn padded<const N: usize>(mut words: impl Iterator<Item = WordId>) -> Gram<N> {
    array::from_fn(|_| words.next().unwrap_or_default())
}
