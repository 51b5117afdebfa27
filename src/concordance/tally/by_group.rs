//! Counts words, n-grams or matches in each group, and gives them as a `matrix`.

use anyhow::Result;
use rayon::prelude::*;

use super::entries::WordEntry;
use super::locator::{self, Detail, Locator};
use super::matrix::Matrix;
use super::matrix_part::MatrixPart;
use super::occurrences::Count;
use super::phrases::PhraseTable;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::collector::Collector;
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::Vocabulary;

/// Counts each distinct hit of `criteria` that has no stop word in it. Also returns the labels of
/// their places, if `detail` asks for those.
pub fn count<T: Count>(
    corpus: Corpus,
    criteria: &Criteria,
    detail: Detail,
    stop_words: &StopWords,
) -> Result<(Matrix<T>, LabelTable)> {
    let headwords = corpus.headwords();
    let new_finder = || Finder::new(criteria, Window::NONE, headwords);
    corpus.collect(criteria.overlap(Window::NONE), || MatrixCollector {
        vocabulary: Vocabulary::of_headwords(headwords),
        finder: (!criteria.takes_every_word()).then(new_finder),
        phrases: PhraseTable::default(),
        locator: Locator::new(detail),
        part: MatrixPart::default(),
        stop_words,
    })
}

struct MatrixCollector<'a, T> {
    /// Counts the words of each group. Without a finder, it also numbers the columns.
    vocabulary: Vocabulary,
    finder: Option<Finder>,
    /// Numbers the columns, if there is a finder.
    phrases: PhraseTable<usize>,
    locator: Locator,
    part: MatrixPart<T>,
    stop_words: &'a StopWords,
}

impl<T: Count> Collector for MatrixCollector<'_, T> {
    type Total = (Matrix<T>, LabelTable);

    fn add(&mut self, segment: &Segment) {
        let mut row = self.part.row(segment.origin.group);
        let mut locate = self.locator.start_segment(segment);
        let words = segment.owned_words();
        let mut word_count = 0;
        let Some(finder) = &mut self.finder else {
            self.vocabulary.for_each_word(words, |word, span| {
                word_count += 1;
                row.cell(word.index()).add(locate(span.start));
            });
            row.totals.words += word_count;
            row.totals.hits += word_count;
            return;
        };
        self.vocabulary.for_each_word(words, |_, _| word_count += 1);
        row.totals.words += word_count;
        finder.for_each_match(segment, |found| {
            row.totals.hits += 1;
            let column = self.phrases.number_of(found.words);
            row.cell(column).add(locate(found.span().start));
        });
    }

    fn merge(mut parts: Vec<Self>, headwords: Headwords) -> Self::Total {
        let labels = locator::take_labels(parts.iter_mut().map(|part| &mut part.locator));
        let parts = parts.into_par_iter().map(Self::into_part).collect();
        let matrix = Matrix::from_parts(parts, headwords.language.collation);
        (matrix, labels)
    }
}

impl<T> MatrixCollector<'_, T> {
    fn into_part(self) -> (MatrixPart<T>, Vec<WordEntry<usize>>) {
        let columns = match self.finder {
            Some(finder) => self.phrases.into_entries(finder, self.stop_words).collect(),
            None => WordEntry::numbered(self.vocabulary.into_words(), self.stop_words),
        };
        (self.part, columns)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use itertools::Itertools;
    use proptest::collection::vec;

    use super::*;
    use crate::concordance::corpus::options::Within;
    use crate::concordance::corpus::selection::Selection;
    use crate::testing::for_all;

    #[test]
    fn every_gram_is_counted_in_its_own_group() {
        let lines = vec((0..6u8, vec("[a-eA]", 1..6)), 0..100);
        let cases = (lines, 1..4usize, 1..200usize);
        for_all(100, cases, |(lines, gram_length, chunk_size)| {
            let labels = lines.iter().map(|(label, _)| label).unique().collect_vec();
            let mut expected = vec![(0, BTreeMap::new()); labels.len()];
            let mut text = String::new();
            for (label, words) in &lines {
                text += &format!("{label} {}\n", words.join(" "));
                let group = labels.iter().position(|&it| it == label).unwrap();
                let (size, counts) = &mut expected[group];
                *size += words.len() as u64;
                for gram in words.windows(gram_length) {
                    *counts.entry(gram.join(" ").to_lowercase()).or_insert(0) += 1;
                }
            }
            let mut corpus = Corpus::of(&text, chunk_size);
            corpus.options.has_labels = true;
            corpus.options.within = Some(Within::Line);
            corpus.selection = Selection::of_labels(true, Some("label"));

            let criteria = Criteria::every_gram(gram_length);
            let found = count::<u64>(corpus, &criteria, Detail::default(), &StopWords::default());
            let (matrix, _) = found.unwrap();
            let in_order = matrix.select(|_, cells| {
                cells
                    .iter()
                    .copied()
                    .sorted_by_key(|it| it.column)
                    .collect()
            });
            let (sizes, counts): (Vec<_>, Vec<_>) = expected.into_iter().unzip();
            let runs = in_order.batches.iter().flat_map(|batch| &batch.runs);
            assert_eq!(runs.map(|run| run.totals.words).collect_vec(), sizes);
            let counts = counts.into_iter().flatten().collect_vec();
            assert_eq!(in_order.into_entries(), counts);
        });
    }
}
