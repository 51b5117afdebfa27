//! The index of a book: words or n-grams, with how often and where they occur.

use std::mem;

use anyhow::Result;
use compact_str::CompactStringExt;
use foldhash::HashMap;
use rayon::prelude::*;

use super::lists::{Concordance, Entry};
use super::occurrences::Occurrences;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::labels::{Label, Labels};
use crate::concordance::text::overlap::{Overlap, Reach};
use crate::concordance::text::passage::{Passage, Place};
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::{Token, Vocabulary, WordId};

pub const LONGEST_GRAM: usize = 8;

#[derive(Clone, Copy)]
pub struct Settings {
    /// The words in an entry: 1, or the n of n-grams.
    pub length: usize,
    pub detail: Detail,
}

/// What is noted of an entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Count,
    Files,
    /// Those that it starts on.
    Lines,
}

pub struct Index {
    pub concordance: Concordance<Occurrences>,
    pub labels: Labels,
}

impl Index {
    pub fn build(corpus: Corpus, settings: Settings, stop_words: &StopWords) -> Result<Self> {
        // A short key is quicker to hash, and more of them fit in the processor's cache.
        match settings.length {
            1 => Self::of_words(corpus, settings.detail, stop_words),
            2 | 3 => Self::of_grams::<3>(corpus, settings, stop_words),
            _ => Self::of_grams::<LONGEST_GRAM>(corpus, settings, stop_words),
        }
    }

    fn of_words(corpus: Corpus, detail: Detail, stop_words: &StopWords) -> Result<Self> {
        let language = corpus.language;
        let new = || Words { scanner: Scanner::new(language), locator: Locator::new(detail) };
        let mut parts = corpus.tally(Overlap::default(), new)?;
        let labels = Labels::new(parts.iter_mut().flat_map(|part| part.locator.labels.drain(..)));
        let scanners = parts.into_par_iter().map(|part| part.scanner);
        let concordance =
            Concordance::of_spellings(scanners, language, stop_words, Occurrences::merge);
        Ok(Self { concordance, labels })
    }

    fn of_grams<const N: usize>(
        corpus: Corpus,
        Settings { length, detail }: Settings,
        stop_words: &StopWords,
    ) -> Result<Self> {
        let (language, after) = (corpus.language, Reach { words: length - 1, characters: 0 });
        let mut parts = corpus.tally(Overlap { after, ..Overlap::default() }, || Grams::<N> {
            length,
            stop_words,
            vocabulary: Vocabulary::new(language),
            is_stopped: Vec::new(),
            tokens: Vec::new(),
            found: HashMap::default(),
            places: Vec::new(),
            locator: Locator::new(detail),
        })?;
        let labels = Labels::new(parts.iter_mut().flat_map(|part| part.locator.labels.drain(..)));
        let sources =
            parts.into_par_iter().map(|Grams { found, vocabulary, mut places, .. }| {
                found.into_iter().map(move |(gram, Seen { count, number })| {
                    let words = gram[..length].iter().map(|&word| &vocabulary[word]);
                    let places = places.get_mut(number as usize).map(mem::take).unwrap_or_default();
                    Entry { word: words.join_compact(" "), value: Occurrences { count, places } }
                })
            });
        Ok(Self { concordance: Concordance::new(sources, language, Occurrences::merge), labels })
    }
}

/// Gives places in as much detail as is wanted, and keeps the labels that they will need.
struct Locator {
    detail: Detail,
    labels: Vec<(Place, Vec<Label>)>,
}

impl Locator {
    fn new(detail: Detail) -> Self {
        Self { detail, labels: Vec::new() }
    }

    fn enter<'a>(&mut self, passage: &'a Passage) -> impl FnMut(usize) -> Place + use<'a> {
        let has_lines = self.detail == Detail::Lines;
        if has_lines && !passage.labels.is_empty() {
            self.labels.push((passage.start, passage.labels.clone()));
        }
        let (mut line_of, file) = (passage.place_finder(), passage.start.whole_file());
        move |offset| if has_lines { line_of(offset) } else { file }
    }
}

/// The single words that one thread has indexed.
struct Words {
    scanner: Scanner<Occurrences>,
    locator: Locator,
}

impl Tally for Words {
    fn add(&mut self, passage: &Passage) {
        let (text, new) = (passage.owned_text(), |_: &str| Occurrences::default());
        if self.locator.detail == Detail::Count {
            return self.scanner.scan(text, new, |_, seen| seen.count += 1);
        }
        let mut place_of = self.locator.enter(passage);
        self.scanner
            .scan(text, new, |word, seen| seen.add(place_of(passage.owned.start + word.start)));
    }
}

/// The n-grams that one thread has indexed. Each has a word in its first `length` slots.
struct Grams<'a, const N: usize> {
    length: usize,
    stop_words: &'a StopWords,
    vocabulary: Vocabulary,
    is_stopped: Vec<bool>,
    tokens: Vec<Token>,
    found: HashMap<[WordId; N], Seen>,
    /// For each gram, by its number.
    places: Vec<Vec<Place>>,
    locator: Locator,
}

/// Small, because the wait for this table's memory is most of the work.
#[repr(C, packed(4))]
struct Seen {
    count: u64,
    number: u32,
}

impl<const N: usize> Tally for Grams<'_, N> {
    fn add(&mut self, passage: &Passage) {
        self.vocabulary.tokenize(&passage.text, 0..passage.text.len(), &mut self.tokens);
        self.vocabulary.extend_table(&mut self.is_stopped, |word| self.stop_words.contains(word));

        let (mut place_of, has_stops) = (self.locator.enter(passage), !self.stop_words.is_empty());
        let with_places = self.locator.detail != Detail::Count;
        for gram in self
            .tokens
            .windows(self.length)
            .take_while(|gram| gram[0].span.start < passage.owned.end)
        {
            if has_stops && gram.iter().any(|token| self.is_stopped[token.word.index()]) {
                continue;
            }
            let key = std::array::from_fn(|at| {
                gram.get(at).map_or(WordId::default(), |token| token.word)
            });
            let number = self.found.len() as u32;
            let seen = self.found.entry(key).or_insert(Seen { count: 0, number });
            seen.count += 1;
            if with_places {
                if seen.number == number {
                    self.places.push(Vec::new());
                }
                let (places, place) =
                    (&mut self.places[seen.number as usize], place_of(gram[0].span.start));
                if places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_gram_is_counted_and_placed_once(
            words in vec("[ab]", 0..30),
            length in 1..=LONGEST_GRAM,
            chunk_size in 1..20usize,
        ) {
            let corpus = Corpus::of(&words.join("\n"), chunk_size);
            let index = Index::build(corpus, Settings { length, detail: Detail::Lines }, &StopWords::default()).unwrap();
            let found = index.concordance.entries().map(|Entry { word, value }| {
                assert_eq!(value.count as usize, value.places.len());
                (word.to_string(), value.places.iter().map(|place| place.line()).collect_vec())
            });
            let expected = words.windows(length).map(|gram| gram.join(" ")).zip(1..).into_group_map();
            prop_assert_eq!(found.collect_vec(), expected.into_iter().sorted().collect_vec());
        }
    }
}
