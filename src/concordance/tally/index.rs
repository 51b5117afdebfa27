//! Builds an index like that of a book: words or n-grams, with how often and where they occur.

use anyhow::Result;
use rayon::prelude::*;

use super::frequency::Frequency;
use super::grams;
use super::lists::{self, Concordance};
use super::locator::{self, Detail, Locator};
use super::occurrences::{Count, GroupedCount, Occurrences};
use super::phrases::PhraseTable;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::overlap::Overlap;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::stop_words::StopWords;

/// The most words that an n-gram may have.
pub const MAX_GRAM_LENGTH: usize = 8;

#[derive(Clone, Copy)]
pub struct IndexOptions {
    /// The number of words in an entry: 1 for single words, or the n of n-grams.
    pub gram_length: usize,
    pub detail: Detail,
}

impl IndexOptions {
    pub fn counts_only(gram_length: usize) -> Self {
        Self {
            gram_length,
            detail: Detail::default(),
        }
    }
}

pub struct Index {
    pub concordance: Concordance<Occurrences>,
    /// Empty unless the corpus has labels and places were asked for.
    pub labels: LabelTable,
}

/// Counts the entries that have no stop word in them, and their groups if `options` asks for those.
/// It is much quicker than an [`Index`], and records no places.
pub fn count(
    corpus: Corpus,
    options: IndexOptions,
    stop_words: &StopWords,
) -> Result<Concordance<Frequency>> {
    match (options.gram_length, options.detail.has_groups) {
        (1, false) => lists::count_words(corpus, stop_words),
        (1, true) => lists::count_words_and_groups(corpus, stop_words),
        (length, false) => count_grams::<u64>(corpus, length, stop_words),
        (length, true) => count_grams::<GroupedCount>(corpus, length, stop_words),
    }
}

fn count_grams<T: Count>(
    corpus: Corpus,
    length: usize,
    stop_words: &StopWords,
) -> Result<Concordance<Frequency>> {
    // An n-gram is stored in an array of fixed size. A shorter array is quicker to hash and more
    // of them fit in the processor's cache, so the code is compiled for three sizes.
    match length {
        2 | 3 => grams::count::<3, T>(corpus, length, stop_words),
        4 | 5 => grams::count::<5, T>(corpus, length, stop_words),
        _ => grams::count::<MAX_GRAM_LENGTH, T>(corpus, length, stop_words),
    }
}

impl Index {
    /// Indexes every entry of `corpus` that has no stop word in it.
    pub fn build(corpus: Corpus, options: IndexOptions, stop_words: &StopWords) -> Result<Self> {
        let IndexOptions {
            gram_length,
            detail,
        } = options;
        match gram_length {
            1 => Self::of_words(corpus, detail, stop_words),
            length => Self::of_matches(corpus, &Criteria::every_gram(length), detail, stop_words),
        }
    }

    /// Indexes each distinct word or phrase that is a hit, and has no stop word in it.
    pub fn of_matches(
        corpus: Corpus,
        criteria: &Criteria,
        detail: Detail,
        stop_words: &StopWords,
    ) -> Result<Self> {
        let headwords = corpus.headwords();
        let overlap = criteria.overlap(Window::NONE);
        let new = || MatchIndexer {
            finder: Finder::new(criteria, Window::NONE, headwords),
            locator: Locator::new(detail),
            occurrences: PhraseTable::default(),
        };
        let mut indexers = corpus.fold_per_thread(overlap, new, MatchIndexer::add_segment)?;

        let labels = locator::take_labels(indexers.iter_mut().map(|indexer| &mut indexer.locator));
        let sources = indexers
            .into_par_iter()
            .map(|it| it.occurrences.into_entries(it.finder, stop_words));
        let concordance =
            Concordance::from_entries(sources, headwords.language.collation, Occurrences::merge);
        Ok(Self {
            concordance,
            labels,
        })
    }

    fn of_words(corpus: Corpus, detail: Detail, stop_words: &StopWords) -> Result<Self> {
        let headwords = corpus.headwords();
        let new = || WordIndexer {
            scanner: Scanner::new(headwords.language),
            locator: Locator::new(detail),
        };
        let mut indexers = corpus.fold_per_thread(Overlap::NONE, new, WordIndexer::add_segment)?;

        let labels = locator::take_labels(indexers.iter_mut().map(|indexer| &mut indexer.locator));
        let scanners = indexers.into_par_iter().map(|indexer| indexer.scanner);
        let concordance =
            Concordance::from_scanners(scanners, headwords, stop_words, Occurrences::merge);
        Ok(Self {
            concordance,
            labels,
        })
    }
}

/// Indexes the single words of the passages that one thread reads.
struct WordIndexer {
    scanner: Scanner<Occurrences>,
    locator: Locator,
}

impl WordIndexer {
    fn add_segment(&mut self, segment: &Segment) {
        let mut locate = self.locator.start_segment(segment);
        self.scanner.scan(
            segment.owned_words(),
            |_| Occurrences::default(),
            |span, seen| seen.add(locate(span.start)),
        );
    }
}

/// Indexes the matches in the passages that one thread reads.
struct MatchIndexer {
    finder: Finder,
    locator: Locator,
    occurrences: PhraseTable<Occurrences>,
}

impl MatchIndexer {
    fn add_segment(&mut self, segment: &Segment) {
        let mut locate = self.locator.start_segment(segment);
        self.finder.for_each_match(segment, |found| {
            let location = locate(found.span().start);
            self.occurrences.value_of(found.words).add(location);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::concordance::corpus::options::Within;
    use crate::concordance::corpus::selection::Selection;
    use crate::testing::for_all;

    /// The lines on which each n-gram starts, in a text that has one of `words` on each line.
    fn expected_lines(words: &[String], gram_length: usize) -> BTreeMap<String, Vec<u64>> {
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for (gram, line) in words.windows(gram_length).zip(1..) {
            lines.entry(gram.join(" ")).or_default().push(line);
        }
        lines
    }

    #[test]
    fn every_gram_is_in_as_many_groups_as_have_it() {
        // A line's label is its group. There are enough of them for several blocks.
        let lines = vec((0..200u8, vec("[ab]", 3)), 0..300);
        for_all(50, (lines, 1..4usize), |(lines, gram_length)| {
            let mut expected = BTreeMap::<_, Vec<_>>::new();
            let mut text = String::new();
            for (label, words) in &lines {
                text += &format!("{label} {}\n", words.join(" "));
                for gram in words.windows(gram_length) {
                    expected.entry(gram.join(" ")).or_default().push(label);
                }
            }
            let mut corpus = Corpus::of(&text, 99);
            corpus.options.has_labels = true;
            corpus.options.within = Some(Within::Line);
            corpus.selection = Selection::new(&[], Some("label"), None, true);
            let mut options = IndexOptions::counts_only(gram_length);
            options.detail.has_groups = true;

            let counts = count(corpus, options, &StopWords::default()).unwrap();
            for (entry, labels) in counts.entries().zip_eq(expected.values()) {
                assert_eq!(entry.value.count, labels.len() as u64);
                assert_eq!(
                    entry.value.group_count,
                    labels.iter().unique().count() as u64
                );
            }
        });
    }

    #[test]
    fn every_gram_is_counted_and_placed_once() {
        let words = prop_oneof![vec("[ab]", 0..30), vec("[a-h]", 0..600)];
        let chunk_size = prop_oneof![1..20usize, Just(9999)];
        let cases = (words, 1..=MAX_GRAM_LENGTH, chunk_size);
        for_all(200, cases, |(words, gram_length, chunk_size)| {
            let expected = expected_lines(&words, gram_length);
            let corpus = || Corpus::of(&words.join("\n"), chunk_size);
            let options = IndexOptions::counts_only(gram_length);
            let counts = count(corpus(), options, &StopWords::default()).unwrap();
            for (entry, (gram, lines)) in counts.entries().zip_eq(&expected) {
                assert_eq!(
                    (entry.word.as_str(), entry.value.count),
                    (gram.as_str(), lines.len() as u64)
                );
            }

            let detail = Detail {
                has_places: true,
                has_groups: false,
            };
            let options = IndexOptions {
                gram_length,
                detail,
            };
            let index = Index::build(corpus(), options, &StopWords::default()).unwrap();
            for (entry, (gram, lines)) in index.concordance.entries().zip_eq(&expected) {
                assert_eq!(entry.word, gram);
                assert_eq!(entry.value.count, lines.len() as u64);
                let places = entry.value.places.to_vec();
                assert_eq!(
                    &places.iter().map(|place| place.line()).collect_vec(),
                    lines
                );
            }
        });
    }
}
