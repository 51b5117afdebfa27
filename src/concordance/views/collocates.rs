//! Finds collocates: the words that occur near the matches of a query.
//!
//! Each is scored by four standard measures of association, which compare how often it falls in
//! the window around a match with how often it occurs in the whole corpus.

use anyhow::Result;
use foldhash::HashMap;

use super::List;
use super::contingency::ContingencyTable;
use super::listing::{Listing, Order, SAME_FOR_ALL};
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::collector::Collector;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::sources::Sources;
use crate::concordance::tally::frequency::Threshold;
use crate::concordance::tally::occurrences::{Count, GroupedCount};
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::WordId;
use crate::output::{Cell, Table};

/// The definition of logDice adds this, so that it is the score of words that never occur apart.
const LOG_DICE_OFFSET: f64 = 14.0;

struct Collocate {
    word: Word,
    /// How often the word is in the window of a match. Between two matches it counts for both.
    count: u64,
    /// The groups in which it is in such a window.
    group_count: u64,
    log_dice: f64,
    mutual_information: f64,
    t_score: f64,
    log_likelihood: f64,
}

/// The t-score or the log-likelihood has a column only when it is the order of the list.
pub fn list(
    sources: Sources,
    criteria: &Criteria,
    window: Window,
    listing: Listing,
) -> Result<List> {
    let Listing {
        order,
        columns,
        threshold,
        ..
    } = listing;
    let (collocates, hit_count) = find(
        sources.corpus,
        criteria,
        window,
        &sources.stop_words,
        threshold,
    )?;
    let rows = listing.select_by_score(collocates, |it| match order {
        Order::Natural => SAME_FOR_ALL,
        Order::Count => it.count as f64,
        Order::LogDice => it.log_dice,
        Order::MutualInformation => it.mutual_information,
        Order::TScore => it.t_score,
        Order::LogLikelihood => it.log_likelihood,
    });
    let table = Table::of(rows)
        .column("word", |it| it.word.as_str().into())
        .column("count", |it| it.count.into())
        .column("log_dice", |it| Cell::Score(it.log_dice))
        .column("mi", |it| Cell::Score(it.mutual_information))
        .column_if(order == Order::TScore, "t_score", |it| {
            Cell::Score(it.t_score)
        })
        .column_if(order == Order::LogLikelihood, "log_likelihood", |it| {
            Cell::Score(it.log_likelihood)
        })
        .column_if(columns.groups, "files", |it| it.group_count.into())
        .build();
    Ok(List::new(table, Some(hit_count)))
}

/// The words within `window` of a hit that meet `threshold` and are not stop words, in alphabetical
/// order, and the number of hits.
fn find(
    corpus: Corpus,
    criteria: &Criteria,
    window: Window,
    stop_words: &StopWords,
    threshold: Threshold,
) -> Result<(Vec<Collocate>, u64)> {
    let headwords = corpus.headwords();
    let has_units = corpus.options.within.is_some();
    let (nearby, totals) = corpus.collect(criteria.overlap(window), || WindowCollector {
        frequencies: Scanner::new(headwords.language),
        finder: Finder::new(criteria, window, headwords),
        hit_count: 0,
        in_window: HashMap::default(),
    })?;

    // A unit cuts most windows short. The ends of files cut so few that they are not counted.
    let sample_size = if has_units {
        nearby.values().map(|it| it.in_window.count).sum()
    } else {
        totals.hits * window.size() as u64
    };
    let mut list = Vec::new();
    for (word, counts) in nearby {
        if threshold.is_met_by(counts.in_window.frequency()) && !stop_words.contains(&word) {
            list.push(score(word, &counts, &totals, sample_size));
        }
    }
    headwords
        .language
        .collation
        .sort_by(&mut list, |collocate| &collocate.word);
    Ok((list, totals.hits))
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
    type Total = (HashMap<Word, WordCounts>, Totals);

    fn add(&mut self, segment: &Segment) {
        let group = segment.origin.group;
        self.frequencies.count_words(segment.owned_words());
        self.finder.for_each_match(segment, |found| {
            self.hit_count += 1;
            for token in found.before.iter().chain(found.after) {
                self.in_window.entry(token.word).or_default().add(group);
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
                    counts.in_corpus += count;
                }
            }
        }
        (nearby, totals)
    }
}

/// The counts of one word that occurs near a match.
#[derive(Default)]
struct WordCounts {
    in_window: GroupedCount,
    in_corpus: u64,
}

/// The matches and the words of the whole corpus.
#[derive(Default)]
struct Totals {
    hits: u64,
    words: u64,
}

/// `sample_size` is the number of words in all the windows together.
fn score(word: Word, counts: &WordCounts, totals: &Totals, sample_size: u64) -> Collocate {
    let observed = counts.in_window.count as f64;
    let frequency = counts.in_corpus as f64;
    let hits = totals.hits as f64;
    let total = totals.words as f64;
    let table = ContingencyTable {
        observed,
        sample_size: sample_size as f64,
        frequency,
        total,
    };
    Collocate {
        word,
        count: counts.in_window.count,
        group_count: counts.in_window.frequency().group_count,
        log_dice: LOG_DICE_OFFSET + (2.0 * observed / (hits + frequency)).log2(),
        mutual_information: (observed * total / (hits * frequency)).log2(),
        t_score: table.t_score(),
        log_likelihood: table.log_likelihood(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use itertools::Itertools;
    use proptest::collection::vec;

    use super::super::contingency::tests::assert_close;
    use super::*;
    use crate::concordance::corpus::options::Within;
    use crate::testing::for_all;

    fn collocates(text: &str, query: &str, window: Window, chunk_size: usize) -> Vec<Collocate> {
        let corpus = Corpus::of(text, chunk_size);
        let criteria = Criteria::of(query);
        let stop_words = StopWords::default();
        let found = find(corpus, &criteria, window, &stop_words, Threshold::NONE);
        found.unwrap().0
    }

    #[test]
    fn the_measures_of_a_word_after_a_phrase() {
        // The windows hold 4 of the 12 words, and b occurs 3 times, so chance would put it in a
        // window once. It is there twice.
        let window = Window { left: 0, right: 2 };
        let b = &collocates("x y b c x y b d b e e e", "x y", window, 99)[0];
        assert_eq!((b.word.as_str(), b.count), ("b", 2));
        assert_close(b.log_dice, 13.6781); // 14 + log2 4/5
        assert_close(b.mutual_information, 2.0);
        assert_close(b.t_score, 0.5f64.sqrt());
        assert_close(b.log_likelihood, 1.9225); // 2 (2 ln 2 + 2 ln 2/3 + ln 1/2 + 7 ln 7/6)
    }

    #[test]
    fn chance_is_reckoned_from_what_units_leave_of_the_windows() {
        // The windows hold 2 of the 8 words, and b occurs twice, so chance would give it 0.5.
        let mut corpus = Corpus::of("x b\nx b\nc c c c", 99);
        corpus.options.within = Some(Within::Line);
        let window = Window { left: 5, right: 5 };
        let stop_words = StopWords::default();
        let found = find(
            corpus,
            &Criteria::of("x"),
            window,
            &stop_words,
            Threshold::NONE,
        );
        let [b] = &found.unwrap().0[..] else {
            panic!("expected one collocate");
        };
        assert_close(b.t_score, 1.5 / 2f64.sqrt());
    }

    #[test]
    fn counts_are_the_pairs_within_the_window() {
        let cases = (vec("[abc]", 0..20), 0..5usize, 0..5usize, 1..20usize);
        for_all(200, cases, |(words, left, right, chunk_size)| {
            let mut expected = BTreeMap::new();
            for hit in words.iter().positions(|word| word == "a") {
                let before = words[..hit].iter().rev().take(left);
                let after = words[hit + 1..].iter().take(right);
                for word in before.chain(after) {
                    *expected.entry(word.as_str()).or_insert(0) += 1;
                }
            }
            let found = collocates(&words.join(" "), "a", Window { left, right }, chunk_size);
            let counts = found.iter().map(|each| (each.word.as_str(), each.count));
            assert_eq!(counts.collect_vec(), Vec::from_iter(expected));
        });
    }
}
