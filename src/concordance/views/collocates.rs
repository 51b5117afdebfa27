//! The words that keep company with the matches of a query, and how strongly.

use anyhow::Result;
use foldhash::HashMap;

use super::finder::{self, Finder};
use super::occurrences::{Occurrences, Threshold};
use super::statistics::Contingency;
use crate::concordance::query::Query;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::passage::Passage;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::WordId;

pub struct Collocate {
    pub word: Word,
    /// The times that it stands within the span of a match.
    pub count: u64,
    pub log_dice: f64,
    pub mi: f64,
    pub t_score: f64,
    pub log_likelihood: f64,
}

impl Collocate {
    fn new(word: Word, count: u64, hits: u64, table: Contingency) -> Self {
        let Contingency {
            seen,
            frequency,
            total,
            ..
        } = table;
        Self {
            word,
            count,
            log_dice: 14.0 + (2.0 * seen / (hits as f64 + frequency)).log2(),
            mi: (seen * total / (hits as f64 * frequency)).log2(),
            t_score: table.t_score(),
            log_likelihood: table.log_likelihood(),
        }
    }
}

/// What one thread has counted.
struct Part {
    frequencies: Scanner<u64>,
    finder: Finder,
    hits: u64,
    near: HashMap<WordId, Occurrences>,
}

impl Tally for Part {
    fn add(&mut self, passage: &Passage) {
        self.frequencies.add(passage);
        self.finder.find(passage, |found| {
            self.hits += 1;
            for token in found.before.iter().chain(found.after) {
                self.near
                    .entry(token.word)
                    .or_default()
                    .add(passage.start.whole_file());
            }
        });
    }
}

/// The collocates within `span` words to the left and right, in alphabetical order, and the
/// number of matches.
pub fn find(
    corpus: Corpus,
    query: &Query,
    span: [usize; 2],
    stop_words: &StopWords,
    threshold: Threshold,
) -> Result<(Vec<Collocate>, u64)> {
    let language = corpus.language;
    let mut parts = corpus.tally(finder::overlap(query, span), || Part {
        frequencies: Scanner::new(language),
        finder: Finder::new(query, span, language),
        hits: 0,
        near: HashMap::default(),
    })?;

    // For each collocate, its occurrences in the span and its count in the whole corpus.
    let (mut counts, mut hits, mut words) = (HashMap::<Word, (Occurrences, u64)>::default(), 0, 0);
    for part in &mut parts {
        hits += part.hits;
        for (word, near) in part.near.drain() {
            counts
                .entry(part.finder.vocabulary[word].into())
                .or_default()
                .0
                .merge(near);
        }
    }
    for (spelling, count) in parts
        .into_iter()
        .flat_map(|part| part.frequencies.into_spellings())
    {
        words += count;
        counts
            .entry(language.normalize(spelling))
            .and_modify(|counts| counts.1 += count);
    }

    let room = hits * (span[0] + span[1]) as u64;
    let mut collocates: Vec<_> = (counts.into_iter())
        .filter(|(word, (near, _))| threshold.is_met_by(near) && !stop_words.contains(word))
        .map(|(word, (near, frequency))| {
            let [seen, sample, frequency, total] =
                [near.count, room, frequency, words].map(|count| count as f64);
            Collocate::new(
                word,
                near.count,
                hits,
                Contingency {
                    seen,
                    sample,
                    frequency,
                    total,
                },
            )
        })
        .collect();
    language
        .collation
        .sort_by(&mut collocates, |collocate| &collocate.word);
    Ok((collocates, hits))
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::statistics::tests::assert_close;
    use super::*;
    use crate::testing::seeded;

    fn collocates(text: &str, query: &str, span: [usize; 2], chunk_size: usize) -> Vec<Collocate> {
        let corpus = Corpus::of(text, chunk_size);
        let query = Query::parse(query, corpus.language).unwrap();
        find(
            corpus,
            &query,
            span,
            &StopWords::default(),
            Threshold::default(),
        )
        .unwrap()
        .0
    }

    #[test]
    fn the_measures_of_a_word_after_a_phrase() {
        // x = 2, y = 3, a = 2 and N = 12, so that E = 2 * 2 * 3 / 12 = 1.
        let b = &collocates("x y b c x y b d b e e e", "x y", [0, 2], 99)[0];
        assert_eq!((b.word.as_str(), b.count), ("b", 2));
        assert_close(b.log_dice, 13.6781); // 14 + log2 4/5
        assert_close(b.mi, 2.0);
        assert_close(b.t_score, 0.5f64.sqrt());
        assert_close(b.log_likelihood, 1.9225); // 2 (2 ln 2 + 2 ln 2/3 + ln 1/2 + 7 ln 7/6)
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn counts_are_the_pairs_within_the_span(
            words in vec("[abc]", 0..20),
            left in 0..5usize,
            right in 0..5usize,
            chunk_size in 1..20usize,
        ) {
            let found = collocates(&words.join(" "), "a", [left, right], chunk_size);
            let pairs = iproduct!(0..words.len(), 0..words.len()).filter(|&(node, other)| {
                words[node] == "a" && node != other && (node.saturating_sub(left)..=node + right).contains(&other)
            });
            let expected = pairs.map(|(_, other)| words[other].as_str()).counts();
            let found = found.iter().map(|each| (each.word.as_str(), each.count as usize));
            prop_assert_eq!(found.collect_vec(), expected.into_iter().sorted().collect_vec());
        }
    }
}
