//! Lists the distinct matches of a query: to show what fills the gap in `as * as`, or as an index
//! of terms.

use anyhow::Result;
use compact_str::CompactStringExt;
use foldhash::HashMap;
use rayon::prelude::*;

use super::criteria::{Criteria, Window};
use super::finder::Finder;
use super::index::Index;
use super::lists::{Concordance, Entry};
use super::locator::{self, Detail, Locator};
use super::occurrences::Occurrences;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::text::vocabulary::WordId;

/// An index of each distinct word or phrase that is a hit.
pub fn index(corpus: Corpus, criteria: &Criteria, detail: Detail) -> Result<Index> {
    let lexicon = corpus.lexicon();
    let overlap = criteria.overlap(Window::NONE);
    let new = || MatchIndexer {
        finder: Finder::new(criteria, Window::NONE, lexicon),
        locator: Locator::new(detail),
        occurrences: HashMap::default(),
    };
    let mut indexers = corpus.fold_per_thread(overlap, new, MatchIndexer::add_segment)?;

    let labels = locator::take_labels(indexers.iter_mut().map(|indexer| &mut indexer.locator));
    let sources = indexers.into_par_iter().map(MatchIndexer::into_entries);
    let concordance =
        Concordance::from_entries(sources, lexicon.language.collation, Occurrences::merge);
    Ok(Index {
        concordance,
        labels,
    })
}

/// Indexes the matches in the passages that one thread reads.
struct MatchIndexer {
    finder: Finder,
    locator: Locator,
    /// The keys are phrases, as IDs in the finder's vocabulary.
    occurrences: HashMap<Vec<WordId>, Occurrences>,
}

impl MatchIndexer {
    fn add_segment(&mut self, segment: &Segment) {
        let mut locate = self.locator.start_segment(segment);
        let mut phrase = Vec::new();
        self.finder.for_each_match(segment, |found| {
            let location = locate(found.span().start);
            phrase.clear();
            phrase.extend(found.words.iter().map(|token| token.word));
            // Looking first saves allocating a key for a phrase that is known.
            match self.occurrences.get_mut(&phrase) {
                Some(known) => known.add(location),
                None => self
                    .occurrences
                    .entry(phrase.clone())
                    .or_default()
                    .add(location),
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
