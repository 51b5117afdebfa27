//! The words that keep company with the matches of a query, and how strongly.

use anyhow::Result;
use foldhash::HashMap;

use super::finder::{self, Finder};
use crate::concordance::query::Query;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::passage::Passage;
use crate::concordance::text::scanner::Scanner;
use crate::concordance::text::stop_words::StopWords;
use crate::concordance::text::vocabulary::WordId;
use crate::concordance::text::word::Word;

pub struct Collocate {
    pub word: Word,
    /// The times that it stands within the span of a match.
    pub count: u64,
    pub log_dice: f64,
    pub mi: f64,
}

/// What one thread has counted.
struct Part {
    frequencies: Scanner<u64>,
    finder: Finder,
    hits: u64,
    near: HashMap<WordId, u64>,
}

impl Tally for Part {
    fn add(&mut self, passage: &Passage) {
        self.frequencies.add(passage);
        self.finder.find(passage, |found| {
            self.hits += 1;
            for token in found.before.iter().chain(found.after) {
                *self.near.entry(token.word).or_default() += 1;
            }
        });
    }
}

/// The collocates within `span` words to the left and right, in alphabetical order.
pub fn find(
    corpus: Corpus,
    query: &Query,
    span: [usize; 2],
    stop_words: &StopWords,
) -> Result<Vec<Collocate>> {
    let language = corpus.language;
    let parts = corpus.tally(finder::overlap(query, span), || Part {
        frequencies: Scanner::new(language),
        finder: Finder::new(query, span, language),
        hits: 0,
        near: HashMap::default(),
    })?;

    // For each collocate, its count in the span and in the whole corpus.
    let (mut counts, mut hits, mut words) = (HashMap::<Word, [u64; 2]>::default(), 0, 0);
    for part in &parts {
        hits += part.hits;
        for (&word, count) in &part.near {
            counts.entry(part.finder.vocabulary[word].into()).or_default()[0] += count;
        }
    }
    for (spelling, count) in parts.into_iter().flat_map(|part| part.frequencies.into_spellings()) {
        words += count;
        counts.entry(language.standardize(spelling)).and_modify(|counts| counts[1] += count);
    }

    let kept = counts.into_iter().filter(|(word, _)| !stop_words.contains(word));
    let mut collocates: Vec<_> = kept
        .map(|(word, [count, frequency])| {
            let [a, x, y, all] = [count, hits, frequency, words].map(|count| count as f64);
            let (log_dice, mi) = (14.0 + (2.0 * a / (x + y)).log2(), (a * all / (x * y)).log2());
            Collocate { word, count, log_dice, mi }
        })
        .collect();
    language.collation.sort_by(&mut collocates, |collocate| &collocate.word);
    Ok(collocates)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn counts_are_the_pairs_within_the_span(
            words in vec("[abc]", 0..20),
            span in 1..5usize,
            chunk_size in 1..20usize,
        ) {
            let corpus = Corpus::of(&words.join(" "), chunk_size);
            let query = Query::parse("a", corpus.language).unwrap();
            let found = find(corpus, &query, [span; 2], &StopWords::default()).unwrap();

            let pairs = iproduct!(0..words.len(), 0..words.len())
                .filter(|&(node, other)| words[node] == "a" && (1..=span).contains(&node.abs_diff(other)));
            let expected = pairs.map(|(_, other)| words[other].as_str()).counts();
            let found = found.iter().map(|each| (each.word.as_str(), each.count as usize));
            prop_assert_eq!(found.collect_vec(), expected.into_iter().sorted().collect_vec());
        }
    }
}
