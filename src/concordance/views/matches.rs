//! Lists the distinct matches of a query: to show what fills the gap in `as * as`, or as an index
//! of terms.

use anyhow::Result;
use rayon::prelude::*;

use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::tally::index::Index;
use crate::concordance::tally::lists::Concordance;
use crate::concordance::tally::locator::{self, Detail, Locator};
use crate::concordance::tally::occurrences::Occurrences;
use crate::concordance::tally::phrases::PhraseTable;
use crate::concordance::text::stop_words::StopWords;

/// An index of each distinct word or phrase that is a hit.
pub fn index(corpus: Corpus, criteria: &Criteria, detail: Detail) -> Result<Index> {
    let headwords = corpus.headwords();
    let overlap = criteria.overlap(Window::NONE);
    let new = || MatchIndexer {
        finder: Finder::new(criteria, Window::NONE, headwords),
        locator: Locator::new(detail),
        occurrences: PhraseTable::default(),
    };
    let mut indexers = corpus.fold_per_thread(overlap, new, MatchIndexer::add_segment)?;

    let labels = locator::take_labels(indexers.iter_mut().map(|indexer| &mut indexer.locator));
    let no_stop_words = StopWords::default();
    let sources = indexers
        .into_par_iter()
        .map(|it| it.occurrences.into_entries(it.finder, &no_stop_words));
    let concordance =
        Concordance::from_entries(sources, headwords.language.collation, Occurrences::merge);
    Ok(Index {
        concordance,
        labels,
    })
}

/// Indexes the matches in the passages that one thread reads.
struct MatchIndexer {
    finder: Finder,
    locator: Locator,
    occurrences: PhraseTable<Occurrences>,
}

impl MatchIndexer {
    fn add_segment(&mut self, segment: &Segment) {
        let mut locate = self.locator.start_segment(segment);
        self.finder.for_each_match(segment, |found| {
            let location = locate(found.span().start);
            self.occurrences.value_of(found.words).add(location);
        });
    }
}
