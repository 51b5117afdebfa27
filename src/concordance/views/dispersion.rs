//! Measures dispersion: where in each file the matches of a query fall.
//!
//! The result for a file is a histogram, whose bins are equal shares of the file's words.

use std::ops::Range;

use anyhow::Result;

use super::finder::{self, Finder, Window};
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::passage::Passage;
use crate::concordance::query::Query;
use crate::concordance::text::scanner::Scanner;

/// The number of bins in a file's histogram.
pub const BINS: usize = 50;

/// The result for one file.
#[derive(Clone)]
pub struct Dispersion {
    /// The length of the file in words.
    pub words: u64,
    /// The number of matches whose first word is in each bin.
    pub histogram: [u64; BINS],
}

impl Dispersion {
    const EMPTY: Self = Self {
        words: 0,
        histogram: [0; BINS],
    };

    /// `passages` are all those of one file, in text order.
    fn of_file(passages: &[PassageCounts]) -> Self {
        let words = passages
            .iter()
            .map(|passage| u64::from(passage.words))
            .sum();
        let mut histogram = [0; BINS];
        let mut words_before = 0;
        for passage in passages {
            for &index_in_passage in &passage.match_indices {
                let index_in_file = words_before + u64::from(index_in_passage);
                let bin = index_in_file * BINS as u64 / words;
                histogram[bin as usize] += 1;
            }
            words_before += u64::from(passage.words);
        }
        Self { words, histogram }
    }

    pub fn hits(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The hits for each million words, which is 0 for an empty file.
    pub fn per_million(&self) -> f64 {
        1e6 * self.hits() as f64 / self.words.max(1) as f64
    }
}

/// The dispersion of `query` in each file of `corpus`, which has `file_count` files.
pub fn find(corpus: Corpus, file_count: usize, query: &Query) -> Result<Vec<Dispersion>> {
    let language = corpus.language;
    let overlap = finder::overlap(query, Window::NONE);
    let new = || Counter {
        finder: Finder::new(query, Window::NONE, language),
        scanner: Scanner::new(language),
        passages: Vec::new(),
    };
    let mut passages = Vec::new();
    for counter in corpus.fold_per_thread(overlap, new, Counter::add_passage)? {
        passages.extend(counter.passages);
    }
    passages.sort_by_key(|passage| passage.corpus_offset);

    let mut files = vec![Dispersion::EMPTY; file_count];
    for of_one_file in passages.chunk_by(|a, b| a.file == b.file) {
        files[of_one_file[0].file] = Dispersion::of_file(of_one_file);
    }
    Ok(files)
}

/// What is kept of a passage, since the bin of a match is known only once the file's length is.
struct PassageCounts {
    file: usize,
    corpus_offset: u64,
    /// The number of words that the passage owns.
    words: u32,
    /// For each match, the index of its first word among those.
    match_indices: Vec<u32>,
}

/// Counts the words and matches of the passages that one thread reads.
struct Counter {
    finder: Finder,
    /// Counts all words, of which the finder may skip most.
    scanner: Scanner<()>,
    passages: Vec<PassageCounts>,
}

impl Counter {
    fn add_passage(&mut self, passage: &Passage) {
        let mut match_offsets = Vec::new();
        self.finder.for_each_match(passage, |found| {
            match_offsets.push(found.span().start - passage.owned.start);
        });

        let mut words = 0;
        let mut match_indices = Vec::with_capacity(match_offsets.len());
        let count_word = |span: Range<usize>, _: &mut ()| {
            let next_match = match_offsets.get(match_indices.len());
            if next_match == Some(&span.start) {
                match_indices.push(words);
            }
            words += 1;
        };
        self.scanner.scan(passage.owned_text(), |_| (), count_word);

        self.passages.push(PassageCounts {
            file: passage.start.file(),
            corpus_offset: passage.bytes_before,
            words,
            match_indices,
        });
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;

    use super::*;
    use crate::testing::for_all;

    fn dispersion(text: &str, query: &str, chunk_size: usize) -> Dispersion {
        let corpus = Corpus::of(text, chunk_size);
        let query = Query::parse(query, corpus.language).unwrap();
        find(corpus, 1, &query).unwrap().remove(0)
    }

    #[test]
    fn the_rate_is_for_a_million_words() {
        assert_eq!(dispersion("a b b a b", "a", 99).per_million(), 400_000.0);
        assert_eq!(dispersion("", "a", 99).per_million(), 0.0);
    }

    #[test]
    fn a_hit_falls_in_the_bin_of_its_first_word() {
        for_all(
            200,
            (vec("[ab]", 0..130), 1..40usize),
            |(words, chunk_size)| {
                let mut expected = [0; BINS];
                for index in words.windows(2).positions(|pair| pair == ["a", "b"]) {
                    expected[index * BINS / words.len()] += 1;
                }
                let found = dispersion(&words.join(" "), "a b", chunk_size);
                assert_eq!(found.words, words.len() as u64);
                assert_eq!(found.histogram, expected);
            },
        );
    }
}
