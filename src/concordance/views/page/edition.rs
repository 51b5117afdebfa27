//! An edition is a text with all of its words and hits located, for a page that must find any of
//! them without knowing what a word is.

use std::iter;
use std::ops::Range;

use itertools::Itertools;

use super::paragraphs;
use super::word_types::WordTypes;
use crate::concordance::corpus::LoadedCorpus;
use crate::concordance::corpus::groups::Group;
use crate::concordance::corpus::passage::Passage;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::{Finder, Match};
use crate::concordance::tally::entries::Concordance;
use crate::concordance::tally::phrases::PhraseTable;
use crate::concordance::text::collation::Collation;
use crate::concordance::text::headwords::Layers;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::Vocabulary;
use crate::concordance::views::book::full_text::{FullText, Shift};
use crate::concordance::views::kwic::hits::HitPosition;

pub struct Edition {
    pub text: FullText,
    pub paragraph_starts: Vec<usize>,
    pub types: WordTypes,
    pub layers: Layers,
    /// Every word of the text, in order.
    pub words: Vec<WordSpan>,
    pub hits: Hits,
    /// For each file with any text, its *position*: how many words of the whole text are before it.
    pub file_positions: Vec<usize>,
    /// The position of the end.
    pub whole_length: usize,
    /// If only some passages are kept, each is a segment, and these are their positions.
    pub passage_positions: Option<Vec<usize>>,
}

pub struct WordSpan {
    pub span: Range<usize>,
    /// Its number among the types.
    pub word_type: usize,
}

/// The hits that the rows of a list stand for.
pub enum Hits {
    /// Each row is a headword, whose uses the edition has anyway.
    None,
    /// Each row is the hits or n-grams that are spelt alike. They are in the order of their groups.
    ByPhrase(Box<Concordance<Vec<NumberedHit>>>),
    /// Each row is a headword, where it is in the window of one of these. They are in text order.
    WithWindows(Vec<NumberedHit>),
    /// For each query in the first group, then in the second, and so on.
    ByGroup(Vec<Vec<NumberedHit>>),
}

/// There are few enough words in an edition to count them in 32 bits.
#[derive(Clone)]
pub struct NumberedHit {
    /// Indices into the words of the edition.
    pub words: Range<u32>,
    /// The same, with the window on either side.
    pub window: Range<u32>,
    pub position: HitPosition,
    pub group: Group,
}

/// The passages of a corpus, with their words numbered from the first passage to the last.
pub struct NumberedText<'a> {
    corpus: &'a LoadedCorpus,
    vocabulary: Vocabulary,
    text: FullText,
    /// The types here are IDs in the vocabulary.
    words: Vec<WordSpan>,
    /// One for each segment.
    shifts: Vec<Shift>,
}

impl<'a> NumberedText<'a> {
    pub fn new(corpus: &'a LoadedCorpus) -> Self {
        let mut vocabulary = Vocabulary::of_keys(corpus.options.headwords);
        let mut text = FullText::default();
        let mut words = Vec::new();
        let mut shifts = Vec::new();
        for segment in corpus.passages.iter().flat_map(Passage::segments) {
            let shift = text.push(&segment);
            shifts.push(shift);
            vocabulary.for_each_word(segment.owned_words(), |word, span| {
                words.push(WordSpan {
                    span: shift.apply(span),
                    word_type: word.index(),
                });
            });
        }
        Self {
            corpus,
            vocabulary,
            text,
            words,
            shifts,
        }
    }

    /// Visits the hits in text order, and returns the finder that knows their words.
    fn for_each_hit(
        &self,
        criteria: &Criteria,
        window: Window,
        mut visit: impl FnMut(NumberedHit, &Match),
    ) -> Finder {
        let mut finder = Finder::new(criteria, window, self.vocabulary.headwords);
        let mut previous = None;
        let mut words_before = 0;
        let segments = self.corpus.passages.iter().flat_map(Passage::segments);
        for (segment, shift) in iter::zip(segments, &self.shifts) {
            finder.for_each_match(&segment, |found| {
                let start = shift.apply(found.span()).start;
                let later_words = self.words[words_before..].iter();
                words_before += later_words.take_while(|it| it.span.start < start).count();
                let first = (words_before + found.words_sharing_start()) as u32;
                let end = first + found.words.len() as u32;
                let position =
                    HitPosition::after(previous, segment.corpus_offset(found.span().start));
                previous = Some(position);
                let hit = NumberedHit {
                    words: first..end,
                    window: first - found.before.len() as u32..end + found.after.len() as u32,
                    position,
                    group: segment.origin.group,
                };
                visit(hit, &found);
            });
        }
        finder
    }

    pub fn hits_with_windows(&self, criteria: &Criteria, window: Window) -> Vec<NumberedHit> {
        let mut hits = Vec::new();
        self.for_each_hit(criteria, window, |hit, _| hits.push(hit));
        hits
    }

    pub fn hits_by_phrase(&self, criteria: &Criteria) -> Concordance<Vec<NumberedHit>> {
        let mut table = PhraseTable::<Vec<NumberedHit>>::default();
        let finder = self.for_each_hit(criteria, Window::NONE, |hit, found| {
            let hits = table.value_of(found.words);
            // Most n-grams occur once, and a first push would make room for four.
            if hits.is_empty() {
                hits.reserve_exact(1);
            }
            hits.push(hit);
        });
        let no_stop_words = StopWords::default();
        let entries = rayon::iter::once(table.into_entries(finder, &no_stop_words));
        let mut phrases = Concordance::from_entries(entries, self.collation(), Vec::extend);
        for entry in phrases.entries_mut() {
            entry.value.sort_by_key(|hit| (hit.group, hit.position));
        }
        phrases
    }

    pub fn hits_by_group(&self, criteria: &Criteria) -> Vec<Vec<NumberedHit>> {
        let group_count = self.corpus.groups.count();
        let query_count = criteria.queries.len();
        let mut lists = vec![Vec::new(); group_count * query_count];
        self.for_each_hit(criteria, Window::NONE, |hit, found| {
            for query in found.queries() {
                lists[hit.group.0 * query_count + query].push(hit.clone());
            }
        });
        lists
    }

    fn collation(&self) -> Collation {
        self.vocabulary.headwords.language.collation
    }

    /// `layers` are what the files have besides words.
    pub fn into_edition(
        mut self,
        hits: Hits,
        layers: Layers,
        labels_number_lines: bool,
    ) -> Edition {
        let (types, numbers) = WordTypes::of(self.vocabulary, layers);
        for word in &mut self.words {
            word.word_type = numbers[word.word_type];
        }
        let files = self
            .text
            .segments
            .iter()
            .dedup_by(|a, b| a.place.file() == b.place.file());
        let file_starts = files.map(|it| self.text.line_starts.as_slice()[it.first_line]);
        let position_of = |offset| self.words.partition_point(|it| it.span.start < offset);
        Edition {
            paragraph_starts: paragraphs::for_display(&self.text, labels_number_lines),
            file_positions: file_starts.map(position_of).collect(),
            whole_length: self.words.len(),
            passage_positions: None,
            text: self.text,
            types,
            layers,
            words: self.words,
            hits,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concordance::corpus::Corpus;
    use crate::concordance::tally::counts::count;
    use crate::testing::for_all;

    #[test]
    fn the_hits_are_the_n_grams_that_the_view_counts_however_the_text_is_cut() {
        let texts = "((a|B|b|é)_X( ,_,){0,2}[ \n]| 12_CD ){0,30}";
        let cases = (texts, 1..20_usize, 2..4_usize, proptest::bool::ANY);
        for_all(200, cases, |(text, chunk_size, length, is_tagged)| {
            let mut corpus = Corpus::of(&text, chunk_size);
            corpus.options.is_tagged = is_tagged;
            let criteria = Criteria::every_gram(length);
            let corpus = corpus
                .load(criteria.overlap(Window::NONE), |_| Ok(()))
                .unwrap();
            let text = NumberedText::new(&corpus);
            let phrases = text.hits_by_phrase(&criteria);
            let edition = text.into_edition(
                Hits::None,
                Layers {
                    lemmas: false,
                    tags: is_tagged,
                },
                false,
            );
            let counts = count(corpus.into(), length, false, &StopWords::default()).unwrap();

            let gram_count = (edition.words.len() + 1).saturating_sub(length);
            assert_eq!(counts.total(), gram_count as u64);
            for (phrase, counted) in phrases.entries().zip_eq(counts.entries()) {
                assert_eq!(phrase.value.len() as u64, counted.value.count);
                for NumberedHit { words, .. } in &phrase.value {
                    let words = &edition.words[words.start as usize..words.end as usize];
                    let written = words.iter().map(|it| &edition.text.text[it.span.clone()]);
                    assert_eq!(written.format(" ").to_string().to_lowercase(), counted.word);
                    let mut listed = words
                        .iter()
                        .map(|it| &edition.types.headwords[edition.types.form_of(it.word_type)]);
                    assert_eq!(listed.join(" "), counted.word);
                }
            }
        });
    }
}
