//! The distinct matches of a query, such as what fills `as * as`.

use anyhow::Result;
use compact_str::CompactStringExt;
use foldhash::HashMap;
use rayon::prelude::*;

use super::finder::{self, Finder};
use super::lists::{Concordance, Entry};
use super::occurrences::Occurrences;
use crate::concordance::query::Query;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::passage::Passage;
use crate::concordance::text::vocabulary::WordId;

struct Part {
    finder: Finder,
    found: HashMap<Vec<WordId>, Occurrences>,
}

impl Tally for Part {
    fn add(&mut self, passage: &Passage) {
        let (mut words, file) = (Vec::new(), passage.start.whole_file());
        self.finder.find(passage, |found| {
            words.clear();
            words.extend(found.words.iter().map(|token| token.word));
            match self.found.get_mut(&words) {
                Some(known) => known.add(file),
                None => self.found.entry(words.clone()).or_default().add(file),
            }
        });
    }
}

pub fn count(corpus: Corpus, query: &Query) -> Result<Concordance<Occurrences>> {
    let language = corpus.language;
    let parts = corpus.tally(finder::overlap(query, [0, 0]), || Part {
        finder: Finder::new(query, [0, 0], language),
        found: HashMap::default(),
    })?;
    let sources = parts.into_par_iter().map(|Part { finder, found }| {
        found.into_iter().map(move |(words, value)| {
            let words = words.iter().map(|&word| &finder.vocabulary[word]);
            Entry {
                word: words.join_compact(" "),
                value,
            }
        })
    });
    Ok(Concordance::new(sources, language, Occurrences::merge))
}
