//! The full concordance: every word, with each line in which it stands.
//!
//! A book is about twenty times as long as its text. So only the text and the byte range of each
//! use are kept, and the `quotations` of a word are cut out when it is printed.

pub mod full_text;
pub mod quotations;
mod span_list;
pub mod starts;

use anyhow::Result;

use self::full_text::FullText;
use self::quotations::{Quotation, Quoter};
use self::span_list::SpanList;
use super::listing::Listing;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::concordance::sources::Sources;
use crate::concordance::tally::entries::{Concordance, WordEntry};
use crate::concordance::tally::occurrences::{Count, GroupedCount};
use crate::concordance::tally::phrases::PhraseTable;

pub struct BookOptions {
    /// Each distinct hit is a headword.
    pub criteria: Criteria,
    /// The characters to quote on each side of a word. Without this, lines are quoted whole.
    pub width: Option<usize>,
}

pub struct Book {
    pub text: FullText,
    pub listing: Listing,
    /// The uses of all the headwords, if a query chose them.
    pub hit_count: Option<u64>,
    headwords: Concordance<Uses>,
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
        let mut finder = Finder::new(criteria, Window::NONE, headwords);
        let mut table = PhraseTable::<Uses>::default();
        for passage in corpus.all_passages(criteria.overlap(Window::NONE)) {
            for segment in passage?.segments() {
                let shift = text.push(&segment);
                finder.for_each_match(&segment, |found| {
                    let uses = table.value_of(found.words);
                    uses.tally.add(segment.origin.group.into());
                    uses.spans.push(shift.apply(found.span()));
                });
            }
        }

        let entries = rayon::iter::once(table.into_entries(finder, &stop_words));
        let collation = headwords.language.collation;
        let mut headwords = Concordance::from_entries(entries, collation, Uses::merge);
        headwords.retain(|uses| listing.threshold.is_met_by(uses.tally.frequency()));
        let use_count = headwords.entries().map(|entry| entry.value.count()).sum();
        Ok(Self {
            listing,
            hit_count: criteria.is_search.then_some(use_count),
            text,
            headwords,
            quoter,
        })
    }

    /// The headwords that are printed, in order.
    pub fn entries(&self) -> Vec<&WordEntry<Uses>> {
        let entries = self.headwords.entries();
        self.listing
            .select(entries, |entry| entry.value.count())
            .collect()
    }

    /// The lines that hold the `uses` of a headword, in text order.
    pub fn quotations(&self, uses: &Uses) -> impl Iterator<Item = Quotation<'_>> {
        self.quoter.quote(&self.text, uses.spans.to_vec())
    }
}
