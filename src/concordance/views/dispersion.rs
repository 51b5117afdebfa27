//! Where in each file the matches of a query fall.

use anyhow::Result;
use itertools::Itertools;

use super::finder::{self, Finder};
use crate::concordance::query::Query;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::passage::Passage;
use crate::concordance::text::scanner::Scanner;

pub const STRETCHES: usize = 50;

#[derive(Clone)]
pub struct Dispersion {
    pub words: u64,
    /// The hits in each of the equal stretches of the file's words.
    pub plot: [u64; STRETCHES],
}

impl Dispersion {
    pub fn hits(&self) -> u64 {
        self.plot.iter().sum()
    }

    pub fn per_million(&self) -> f64 {
        1e6 * self.hits() as f64 / self.words.max(1) as f64
    }
}

/// What a passage owns. Its stretches are known only once the whole file has been counted.
struct Owned {
    file: usize,
    position: u64,
    words: u32,
    /// The words before each hit.
    hits: Vec<u32>,
}

struct Part {
    finder: Finder,
    scanner: Scanner<()>,
    passages: Vec<Owned>,
}

impl Tally for Part {
    fn add(&mut self, passage: &Passage) {
        let mut starts = Vec::new();
        self.finder.find(passage, |found| {
            starts.push(found.span().start - passage.owned.start)
        });
        let (mut words, mut hits) = (0, Vec::with_capacity(starts.len()));
        self.scanner.scan(
            passage.owned_text(),
            |_| (),
            |word, ()| {
                if starts.get(hits.len()) == Some(&word.start) {
                    hits.push(words);
                }
                words += 1;
            },
        );
        let (file, position) = (passage.start.file(), passage.bytes_before);
        self.passages.push(Owned {
            file,
            position,
            words,
            hits,
        });
    }
}

/// One for each of the corpus's `files`.
pub fn find(corpus: Corpus, files: usize, query: &Query) -> Result<Vec<Dispersion>> {
    let language = corpus.language;
    let parts = corpus.tally(finder::overlap(query, [0, 0]), || Part {
        finder: Finder::new(query, [0, 0], language),
        scanner: Scanner::new(language),
        passages: Vec::new(),
    })?;
    let passages = parts.into_iter().flat_map(|part| part.passages);
    let passages = passages
        .sorted_by_key(|passage| passage.position)
        .collect_vec();

    let mut found = vec![
        Dispersion {
            words: 0,
            plot: [0; STRETCHES]
        };
        files
    ];
    for passages in passages.chunk_by(|a, b| a.file == b.file) {
        let Dispersion { words, plot } = &mut found[passages[0].file];
        let all: u64 = passages
            .iter()
            .map(|passage| u64::from(passage.words))
            .sum();
        for passage in passages {
            for &hit in &passage.hits {
                plot[((*words + u64::from(hit)) * STRETCHES as u64 / all) as usize] += 1;
            }
            *words += u64::from(passage.words);
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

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

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_hit_falls_in_the_stretch_of_its_first_word(words in vec("[ab]", 0..130), chunk_size in 1..40usize) {
            let mut plot = [0; STRETCHES];
            for at in words.windows(2).positions(|pair| pair == ["a", "b"]) {
                plot[at * STRETCHES / words.len()] += 1;
            }
            let found = dispersion(&words.join(" "), "a b", chunk_size);
            prop_assert_eq!((found.words as usize, found.plot), (words.len(), plot));
        }
    }
}
