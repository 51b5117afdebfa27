//! Counts the words in the windows around the hits of a query, and how often each occurs in all.

use anyhow::Result;
use foldhash::HashMap;

use super::entries::WordEntry;
use super::frequency::Frequency;
use super::matrix::Matrix;
use super::matrix_part::{MatrixPart, Totals};
use super::occurrences::{Count, GroupedCount, Occurrence};
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::collector::Collector;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::{Vocabulary, WordId};

/// The counts of one word.
#[derive(Default)]
pub struct WordCounts {
    /// A word between two hits counts for both.
    pub in_window: GroupedCount,
    pub in_text: u64,
}

/// An occurrence is one in a window.
impl Count for WordCounts {
    fn add(&mut self, occurrence: Occurrence) {
        self.in_window.add(occurrence);
    }

    fn merge(&mut self, other: Self) {
        self.in_window.merge(other.in_window);
        self.in_text += other.in_text;
    }

    fn frequency(&self) -> Frequency {
        self.in_window.frequency()
    }
}

/// Gives one row for the whole corpus.
pub fn count(corpus: Corpus, criteria: &Criteria, window: Window) -> Result<Matrix<WordCounts>> {
    let headwords = corpus.headwords();
    corpus.collect(criteria.overlap(window), || WindowCollector {
        frequencies: Scanner::new(headwords.language),
        finder: Finder::new(criteria, window, headwords),
        hit_count: 0,
        in_window: HashMap::default(),
    })
}

/// Gives a row for each group. For one group it would take up to 1.7 times as long as [`count`].
pub fn count_by_group(
    corpus: Corpus,
    criteria: &Criteria,
    window: Window,
) -> Result<Matrix<WordCounts>> {
    let headwords = corpus.headwords();
    corpus.collect(criteria.overlap(window), || GroupWindowCollector {
        vocabulary: Vocabulary::of_headwords(headwords),
        in_text: MatrixPart::default(),
        finder: Finder::new(criteria, window, headwords),
        in_windows: MatrixPart::default(),
    })
}

struct WindowCollector {
    /// The count of every spelling, near a match or not.
    frequencies: Scanner<u64>,
    finder: Finder,
    hit_count: u64,
    /// The words in the windows of matches, by their IDs in the finder's vocabulary.
    in_window: HashMap<WordId, GroupedCount>,
}

impl Collector for WindowCollector {
    type Total = Matrix<WordCounts>;

    fn add(&mut self, segment: &Segment) {
        let occurrence = segment.origin.group.into();
        self.frequencies.count_words(segment.owned_words());
        self.finder.for_each_match(segment, |found| {
            self.hit_count += 1;
            for token in found.before.iter().chain(found.after) {
                self.in_window
                    .entry(token.word)
                    .or_default()
                    .add(occurrence);
            }
        });
    }

    fn merge(mut parts: Vec<Self>, headwords: Headwords) -> Self::Total {
        let mut nearby = HashMap::<Word, WordCounts>::default();
        let mut totals = Totals::default();
        for part in &mut parts {
            totals.hits += part.hit_count;
            for (id, occurrences) in part.in_window.drain() {
                let word = part.finder.headword(id);
                nearby.entry(word).or_default().in_window.merge(occurrences);
            }
        }
        // This is a second pass because a word may be near a match in another thread's passages
        // only.
        for part in parts {
            for (spelling, count) in part.frequencies.into_spellings() {
                totals.words += count;
                if let Some(counts) = nearby.get_mut(&headwords.headword(spelling)) {
                    counts.in_text += count;
                }
            }
        }
        let to_entry = |(word, value)| WordEntry { word, value };
        let mut entries: Vec<_> = nearby.into_iter().map(to_entry).collect();
        let collation = headwords.language.collation;
        collation.sort_by(&mut entries, |entry| &entry.word);
        Matrix::of_one_row(entries.into_iter(), totals)
    }
}

/// The finder skips much of the text and numbers words in its own way, so each of the two counts
/// has a part of the matrix to itself.
struct GroupWindowCollector {
    vocabulary: Vocabulary,
    in_text: MatrixPart<WordCounts>,
    finder: Finder,
    in_windows: MatrixPart<WordCounts>,
}

impl Collector for GroupWindowCollector {
    type Total = Matrix<WordCounts>;

    fn add(&mut self, segment: &Segment) {
        let group = segment.origin.group;
        let mut row = self.in_text.row(group);
        self.vocabulary
            .for_each_word(segment.owned_words(), |word, _| {
                row.totals.words += 1;
                row.cell(word.index()).in_text += 1;
            });
        self.finder.for_each_match(segment, |found| {
            let mut row = self.in_windows.row(group);
            row.totals.hits += 1;
            for token in found.before.iter().chain(found.after) {
                row.cell(token.word.index()).in_window.count += 1;
            }
        });
    }

    fn merge(collectors: Vec<Self>, headwords: Headwords) -> Self::Total {
        let none = &StopWords::default();
        let mut parts = Vec::new();
        for collector in collectors {
            let all_words = WordEntry::numbered(collector.vocabulary.into_words(), none);
            let finder_words = WordEntry::numbered(collector.finder.into_headwords(), none);
            parts.push((collector.in_text, all_words));
            parts.push((collector.in_windows, finder_words));
        }
        Matrix::from_parts(parts, headwords.language.collation)
    }
}
