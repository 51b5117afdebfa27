//! Counts the distinct matches of a query, to show for instance what fills the gap in `as * as`.

use anyhow::Result;
use compact_str::CompactStringExt;
use foldhash::HashMap;
use rayon::prelude::*;

use super::finder::{self, Finder, Window};
use super::lists::{Concordance, Entry};
use super::occurrences::Occurrences;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::query::Query;
use crate::concordance::text::vocabulary::WordId;

/// Each distinct word or phrase that matches `query`, with its count and its groups.
pub fn count(corpus: Corpus, query: &Query) -> Result<Concordance<Occurrences>> {
    let lexicon = corpus.lexicon();
    let overlap = finder::overlap(query, Window::NONE);
    let new = || MatchCounter {
        finder: Finder::new(query, Window::NONE, lexicon),
        occurrences: HashMap::default(),
    };
    let counters = corpus.fold_per_thread(overlap, new, MatchCounter::add_segment)?;
    let sources = counters.into_par_iter().map(MatchCounter::into_entries);
    Ok(Concordance::from_entries(
        sources,
        lexicon.language.collation,
        Occurrences::merge,
    ))
}

/// Counts the matches in the passages that one thread reads.
struct MatchCounter {
    finder: Finder,
    /// The keys are phrases, as IDs in the finder's vocabulary.
    occurrences: HashMap<Vec<WordId>, Occurrences>,
}

impl MatchCounter {
    fn add_segment(&mut self, segment: &Segment) {
        let group = segment.origin.group;
        let mut phrase = Vec::new();
        self.finder.for_each_match(segment, |found| {
            phrase.clear();
            phrase.extend(found.words.iter().map(|token| token.word));
            // Looking first saves allocating a key for a phrase that is known.
            match self.occurrences.get_mut(&phrase) {
                Some(known) => known.add(group),
                None => self
                    .occurrences
                    .entry(phrase.clone())
                    .or_default()
                    .add(group),
            }
        });
    }

    fn into_entries(self) -> impl Iterator<Item = Entry<Occurrences>> {
        let finder = self.finder;
        self.occurrences
            .into_iter()
            .map(move |(phrase, value)| Entry {
                word: phrase
                    .iter()
                    .map(|&word| finder.headword(word))
                    .join_compact(" "),
                value,
            })
    }
}
