//! The index of a book: words or n-grams, with how often and where they occur.

use anyhow::Result;
use rayon::prelude::*;

use super::grams::Grams;
use super::lists::Concordance;
use super::occurrences::Occurrences;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::labels::{LabelRun, LabelTable};
use crate::concordance::text::overlap::{Overlap, Reach};
use crate::concordance::text::passage::Passage;
use crate::concordance::text::place::Place;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::stop_words::StopWords;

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
    pub labels: LabelTable,
}

impl Index {
    pub fn build(corpus: Corpus, settings: Settings, stop_words: &StopWords) -> Result<Self> {
        // A short key is quicker to hash, and more of them fit in the processor's cache.
        match settings.length {
            1 => Self::of_words(corpus, settings.detail, stop_words),
            2 | 3 => Self::of_grams::<3>(corpus, settings, stop_words),
            4 | 5 => Self::of_grams::<5>(corpus, settings, stop_words),
            _ => Self::of_grams::<LONGEST_GRAM>(corpus, settings, stop_words),
        }
    }

    fn of_words(corpus: Corpus, detail: Detail, stop_words: &StopWords) -> Result<Self> {
        let language = corpus.language;
        let new = || Words {
            scanner: Scanner::new(language),
            locator: Locator::new(detail),
        };
        let mut parts = corpus.tally(Overlap::NONE, new)?;
        let labels = LabelTable::new(
            parts
                .iter_mut()
                .flat_map(|part| part.locator.labels.drain(..))
                .collect(),
        );
        let scanners = parts.into_par_iter().map(|part| part.scanner);
        let concordance =
            Concordance::of_spellings(scanners, language, stop_words, Occurrences::merge);
        Ok(Self {
            concordance,
            labels,
        })
    }

    fn of_grams<const N: usize>(
        corpus: Corpus,
        settings: Settings,
        stop_words: &StopWords,
    ) -> Result<Self> {
        let language = corpus.language;
        let after = Reach {
            words: settings.length - 1,
            characters: 0,
        };
        let new = || Grams::<N>::new(settings, stop_words, language);
        let mut parts = corpus.tally(
            Overlap {
                after,
                ..Overlap::NONE
            },
            new,
        )?;
        let labels = LabelTable::new(
            parts
                .iter_mut()
                .flat_map(|part| part.locator.labels.drain(..))
                .collect(),
        );
        Ok(Self {
            concordance: Grams::concordance(parts, language),
            labels,
        })
    }
}

/// Gives places in as much detail as is wanted, and keeps the labels that they will need.
pub struct Locator {
    pub detail: Detail,
    labels: Vec<LabelRun>,
}

impl Locator {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            labels: Vec::new(),
        }
    }

    pub fn enter<'a>(&mut self, passage: &'a Passage) -> impl FnMut(usize) -> Place + use<'a> {
        let has_lines = self.detail == Detail::Lines;
        if has_lines && !passage.labels.is_empty() {
            self.labels.push(LabelRun {
                start: passage.start,
                labels: passage.labels.clone(),
            });
        }
        let (mut line_of, file) = (passage.line_cursor(), passage.start.whole_file());
        move |offset| {
            if has_lines {
                line_of.advance_to(offset)
            } else {
                file
            }
        }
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
        self.scanner.scan(text, new, |word, seen| {
            seen.add(place_of(passage.owned.start + word.start))
        });
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::lists::Entry;
    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_gram_is_counted_and_placed_once(
            words in prop_oneof![vec("[ab]", 0..30), vec("[a-h]", 0..600)],
            length in 1..=LONGEST_GRAM,
            chunk_size in prop_oneof![1..20usize, Just(9999)],
        ) {
            let index = |detail| {
                let corpus = Corpus::of(&words.join("\n"), chunk_size);
                Index::build(corpus, Settings { length, detail }, &StopWords::default()).unwrap().concordance
            };
            let found = index(Detail::Lines).into_entries().zip_eq(index(Detail::Count).into_entries());
            let found = found.map(|(Entry { word, value }, counted)| {
                let lines = value.places.to_vec().into_iter().map(Place::line).collect_vec();
                assert_eq!((&counted.word, [counted.value.count, value.count]), (&word, [lines.len() as u64; 2]));
                (word.to_string(), lines)
            });
            let expected = words.windows(length).map(|gram| gram.join(" ")).zip(1..).into_group_map();
            prop_assert_eq!(found.collect_vec(), expected.into_iter().sorted().collect_vec());
        }
    }
}
