//! The full concordance: every word, with each line in which it stands.
//!
//! A book is about twenty times as long as its text. So only the text and the byte range of each
//! use are kept, and the `quotations` of a word are cut out when it is printed.

pub mod full_text;
pub mod parts;
pub mod quotations;
mod span_list;
pub mod starts;

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use self::full_text::{FullText, Shift};
use self::quotations::Quoter;
use self::span_list::SpanList;
use super::listing::Listing;
use crate::concordance::corpus::passage::Passage;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::sources::Sources;
use crate::concordance::tally::entries::{Concordance, WordEntry};
use crate::concordance::tally::occurrences::{Count, GroupedCount};
use crate::concordance::tally::phrases::PhraseTable;
use crate::parallel;

pub struct BookOptions {
    /// Each distinct hit is a headword.
    pub criteria: Criteria,
    /// The characters to quote on each side of a word. Without this, lines are quoted whole.
    pub width: Option<usize>,
}

pub struct Book {
    pub text: Arc<FullText>,
    /// The headwords that are printed, in order.
    pub entries: Vec<WordEntry<Uses>>,
    pub listing: Listing,
    /// The number of all hits, listed or not, if a query chose them.
    pub hit_count: Option<u64>,
    quoter: Quoter,
}

/// The uses of one headword.
#[derive(Default)]
pub struct Uses {
    tally: GroupedCount,
    spans: SpanList,
}

impl Uses {
    pub fn count(&self) -> u64 {
        self.tally.count
    }

    fn merge(&mut self, other: Self) {
        self.tally.merge(other.tally);
        self.spans.merge(other.spans);
    }
}

impl Book {
    pub fn read(sources: Sources, options: &BookOptions, listing: Listing) -> Result<Self> {
        let Sources {
            corpus, stop_words, ..
        } = sources;
        let criteria = &options.criteria;
        let headwords = corpus.headwords();
        let quoter = Quoter {
            quotes_units: corpus.options.within.is_some(),
            width: options.width,
        };
        let mut text = FullText::default();
        let passages = corpus.all_passages(criteria.overlap(Window::NONE));
        let placed_passages = passages.map_ok(|passage| {
            let shifts = passage.segments().map(|it| text.push(&it)).collect_vec();
            (passage, shifts)
        });
        let new_indexer = || Indexer {
            finder: Finder::new(criteria, Window::NONE, headwords),
            table: PhraseTable::default(),
        };
        let indexers = parallel::fold(placed_passages, new_indexer, Indexer::add)?;

        let entries = indexers
            .into_par_iter()
            .map(|it| it.table.into_entries(it.finder, &stop_words));
        let collation = headwords.language.collation;
        let mut concordance = Concordance::from_entries(entries, collation, Uses::merge);
        let use_count = concordance.entries().map(|entry| entry.value.count()).sum();
        concordance.retain(|uses| listing.threshold.is_met_by(uses.tally.frequency()));
        let entries = listing.select(concordance.into_entries(), |entry| entry.value.count());
        Ok(Self {
            listing,
            hit_count: criteria.is_search.then_some(use_count),
            text: Arc::new(text),
            entries: entries.collect(),
            quoter,
        })
    }
}

/// Finds the uses in the passages of one thread.
struct Indexer {
    finder: Finder,
    table: PhraseTable<Uses>,
}

impl Indexer {
    /// There is a shift for each segment of the passage.
    fn add(&mut self, (passage, shifts): (Passage, Vec<Shift>)) {
        for (segment, shift) in passage.segments().zip(shifts) {
            self.finder.for_each_match(&segment, |found| {
                let uses = self.table.value_of(found.words);
                uses.tally.add(segment.origin.group.into());
                uses.spans.push(shift.apply(found.span()));
            });
        }
    }
}
