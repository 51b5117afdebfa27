//! Builds an index like that of a book: words or n-grams, with how often and where they occur.

use anyhow::Result;
use rayon::prelude::*;

use super::entries::Concordance;
use super::locator::{self, Detail, Locator};
use super::occurrences::{Count, Occurrences};
use super::phrases::PhraseTable;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::collector::Collector;
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::overlap::Overlap;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::stop_words::StopWords;

pub struct Index {
    pub concordance: Concordance<Occurrences>,
    /// Empty unless the corpus has labels and places were asked for.
    pub labels: LabelTable,
}

impl Index {
    /// Indexes each distinct word or phrase that is a hit, and has no stop word in it.
    pub fn of(
        corpus: Corpus,
        criteria: &Criteria,
        detail: Detail,
        stop_words: &StopWords,
    ) -> Result<Self> {
        let headwords = corpus.headwords();
        if criteria.takes_every_word() {
            let mut index = corpus.collect(Overlap::NONE, || WordIndexer {
                scanner: Scanner::new(headwords.language),
                locator: Locator::new(detail),
            })?;
            index.concordance.drop_stop_words(stop_words);
            return Ok(index);
        }
        corpus.collect(criteria.overlap(Window::NONE), || MatchIndexer {
            finder: Finder::new(criteria, Window::NONE, headwords),
            locator: Locator::new(detail),
            phrases: PhraseTable::default(),
            stop_words,
        })
    }
}

/// Indexes every word. With nothing to search for, it is quicker without a finder.
struct WordIndexer {
    scanner: Scanner<Occurrences>,
    locator: Locator,
}

impl Collector for WordIndexer {
    type Total = Index;

    fn add(&mut self, segment: &Segment) {
        let mut locate = self.locator.start_segment(segment);
        self.scanner.scan(
            segment.owned_words(),
            |_| Occurrences::default(),
            |span, seen| seen.add(locate(span.start)),
        );
    }

    fn merge(mut parts: Vec<Self>, headwords: Headwords) -> Index {
        let labels = locator::take_labels(parts.iter_mut().map(|part| &mut part.locator));
        let scanners = parts.into_par_iter().map(|part| part.scanner);
        Index {
            concordance: Concordance::from_scanners(scanners, headwords, Occurrences::merge),
            labels,
        }
    }
}

struct MatchIndexer<'a> {
    finder: Finder,
    locator: Locator,
    phrases: PhraseTable<Occurrences>,
    stop_words: &'a StopWords,
}

impl Collector for MatchIndexer<'_> {
    type Total = Index;

    fn add(&mut self, segment: &Segment) {
        let mut locate = self.locator.start_segment(segment);
        self.finder.for_each_match(segment, |found| {
            let occurrence = locate(found.span().start);
            self.phrases.value_of(found.words).add(occurrence);
        });
    }

    fn merge(mut parts: Vec<Self>, headwords: Headwords) -> Index {
        let labels = locator::take_labels(parts.iter_mut().map(|part| &mut part.locator));
        let entries = parts
            .into_par_iter()
            .map(|part| part.phrases.into_entries(part.finder, part.stop_words));
        let collation = headwords.language.collation;
        Index {
            concordance: Concordance::from_entries(entries, collation, Occurrences::merge),
            labels,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::counts::count;
    use super::super::grams::MAX_GRAM_LENGTH;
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
            corpus.selection = Selection::of_labels(true, Some("label"));

            let counts = count(corpus, gram_length, true, &StopWords::default()).unwrap();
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
            let counts = count(corpus(), gram_length, false, &StopWords::default()).unwrap();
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
            let criteria = Criteria::every_gram(gram_length);
            let index = Index::of(corpus(), &criteria, detail, &StopWords::default()).unwrap();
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
