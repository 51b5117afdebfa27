//! Describes a search for keywords in context, and its results.
//!
//! A *hit* is one match of the query, with its place and the text on either side.

use std::ops::Range;

use itertools::Itertools;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::context::{Context, Contexts, Spans};
use super::sort_keys::HitOrder;
use crate::concordance::corpus::labels::Label;
use crate::concordance::corpus::overlap::Overlap;
use crate::concordance::corpus::place::Place;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::search::finder::Finder;
use crate::input::shared_text::SharedText;

/// The width of a context that is all of its unit.
pub const WHOLE_UNIT: usize = usize::MAX;

/// However little context is shown, sorting compares the words in at least this many characters.
const MIN_SORT_WIDTH: usize = 100;

/// The characters of a whole unit that sorting compares. Few units are longer, and in a huge one
/// each hit would otherwise cost as much as the unit.
const UNIT_SORT_WIDTH: usize = 1000;

/// The most neighbours that are marked on each side of a hit.
const MAX_MARKS: usize = 20;

/// A batch ends once it has about this many bytes.
const MAX_BATCH_BYTES: usize = 1 << 20;

/// Roughly the bytes that a hit takes besides its context and its label.
const HIT_OVERHEAD_BYTES: usize = 100;

/// What to search for, and which of the hits to give in which order.
#[derive(Clone)]
pub struct KwicSearch {
    pub criteria: Criteria,
    /// The characters of context on each side of a hit, or [`WHOLE_UNIT`].
    pub width: usize,
    /// Whether a context says where its hit's neighbours are.
    pub marks_neighbours: bool,
    /// Without an order, hits come in text order.
    pub sort: Option<HitOrder>,
    pub sample: Option<Sample>,
    /// How many hits are wanted, after sampling and sorting.
    pub top: usize,
}

impl KwicSearch {
    pub fn wants_all_hits(&self) -> bool {
        self.sample.is_none() && self.top == usize::MAX
    }

    /// The characters on each side of a hit that are compared in sorting.
    pub fn sort_width(&self) -> usize {
        match self.width {
            WHOLE_UNIT => UNIT_SORT_WIDTH,
            width => width.max(MIN_SORT_WIDTH),
        }
    }

    /// The characters on each side of a hit that are either shown or compared.
    pub fn needed_width(&self) -> usize {
        match self.sort {
            Some(_) => self.width.max(self.sort_width()),
            None => self.width,
        }
    }

    /// The overlap that a segment needs to hold each of its hits with all of its context.
    pub fn overlap(&self) -> Overlap {
        let mut overlap = self.criteria.overlap(Window::NONE);
        overlap.before.characters = self.needed_width();
        overlap.after.characters = self.needed_width();
        overlap
    }
}

/// A random sample of the hits, by bottom-k sampling: each hit gets a pseudo-random key, and the
/// `size` hits with the lowest keys are kept.
#[derive(Clone, Copy)]
pub struct Sample {
    pub size: usize,
    pub seed: u64,
}

impl Sample {
    /// The key of a hit. It depends only on the hit's position and the seed, so the sample is the
    /// same whichever thread finds the hit.
    pub fn random_key(self, position: HitPosition) -> u64 {
        let hash = |number| SplitMix64::seed_from_u64(number).next_u64();
        hash(hash(position.corpus_offset).wrapping_add(position.rank) ^ self.seed)
    }
}

/// Identifies a hit however the corpus was cut into passages. Positions sort in text order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HitPosition {
    corpus_offset: u64,
    /// How many earlier hits start at the same offset, as those of several queries may.
    rank: u64,
}

impl HitPosition {
    /// The position of the hit at `corpus_offset` that is found next after `previous`.
    pub fn after(previous: Option<Self>, corpus_offset: u64) -> Self {
        let same_start = previous.filter(|it| it.corpus_offset == corpus_offset);
        Self {
            corpus_offset,
            rank: same_start.map_or(0, |it| it.rank + 1),
        }
    }
}

pub struct Hit<'a> {
    /// The line on which the match starts.
    pub place: Place,
    /// Its label, if the corpus has labels.
    pub label: Option<&'a str>,
    /// The values of any further fields that are cited.
    pub further: &'a [SharedText],
    pub context: Context<'a>,
}

/// Some hits that are ready to print.
pub struct HitBatch {
    places_and_labels: Vec<(Place, Option<Label>)>,
    contexts: Contexts,
    /// Roughly the bytes that its hits take besides their contexts.
    overhead: usize,
}

impl HitBatch {
    fn with_capacity(hits: usize) -> Self {
        Self {
            places_and_labels: Vec::with_capacity(hits),
            contexts: Contexts::with_capacity(hits),
            overhead: 0,
        }
    }

    /// Makes batches of `items`, each only when it is asked for. `add` puts one item in a batch.
    pub fn batches_of<T>(
        items: impl Iterator<Item = T>,
        add: impl Fn(&mut Self, T),
    ) -> impl Iterator<Item = Self> {
        items.batching(move |items| {
            let (item_count, _) = items.size_hint();
            let mut batch =
                Self::with_capacity(item_count.min(MAX_BATCH_BYTES / HIT_OVERHEAD_BYTES));
            while batch.contexts.size() + batch.overhead < MAX_BATCH_BYTES
                && let Some(item) = items.next()
            {
                add(&mut batch, item);
            }
            (!batch.places_and_labels.is_empty()).then_some(batch)
        })
    }

    /// Adds the hit at `spans` in `text`, with up to `width` characters on each side.
    pub fn push(
        &mut self,
        (place, label): (Place, Option<Label>),
        text: &str,
        spans: &Spans,
        width: usize,
    ) {
        self.overhead += HIT_OVERHEAD_BYTES + label.as_ref().map_or(0, Label::size);
        self.places_and_labels.push((place, label));
        self.contexts.push(text, spans, width);
    }

    pub fn len(&self) -> usize {
        self.places_and_labels.len()
    }

    /// Keeps only the first `count` hits.
    pub fn truncate(&mut self, count: usize) {
        self.places_and_labels.truncate(count);
    }

    pub fn hits(&self) -> impl Iterator<Item = Hit<'_>> {
        let parts = self.places_and_labels.iter().zip(self.contexts.iter());
        parts.map(|((place, label), context)| Hit {
            place: *place,
            label: label.as_ref().map(|label| &*label.text),
            further: label.as_ref().map_or(&[], Label::further_values),
            context,
        })
    }
}

/// A match whose context has not been cut out yet.
pub struct LocatedMatch {
    pub place: Place,
    pub position: HitPosition,
    /// The match's byte range in its segment.
    pub span: Range<usize>,
    /// The bytes of the segment that its context may show.
    pub unit: Range<usize>,
    /// The byte ranges of the neighbours to mark.
    neighbours: Box<[Range<usize>]>,
}

impl LocatedMatch {
    /// The text that its context is cut from, and where it is in that.
    pub fn in_unit<'a>(&self, segment: &Segment<'a>) -> (&'a str, Spans) {
        let unit = self.unit.clone();
        (&segment.text[unit.clone()], self.spans_in(unit))
    }

    /// Where it is in the part `range` of its segment, which must hold all of the match.
    pub fn spans_in(&self, range: Range<usize>) -> Spans {
        let shift = |offset: usize| offset.clamp(range.start, range.end) - range.start;
        let shift_span = |span: &Range<usize>| shift(span.start)..shift(span.end);
        Spans {
            keyword: shift_span(&self.span),
            neighbours: match &*self.neighbours {
                [] => Box::default(),
                spans => spans.iter().map(shift_span).collect(),
            },
        }
    }

    pub fn label(&self, segment: &Segment) -> Option<Label> {
        segment.label_at(self.span.start).cloned()
    }
}

/// The matches that `segment` owns, in text order.
pub fn locate_matches(
    finder: &mut Finder,
    segment: &Segment,
    marks_neighbours: bool,
) -> Vec<LocatedMatch> {
    // Most short segments have no match, and need no cursor.
    let mut cursor = None;
    let mut matches: Vec<LocatedMatch> = Vec::new();
    finder.for_each_match(segment, |found| {
        let span = found.span();
        let cursor = cursor.get_or_insert_with(|| segment.line_cursor());
        let place = cursor.advance_to(span.start);
        let previous = matches.last().map(|last| last.position);
        let position = HitPosition::after(previous, segment.corpus_offset(span.start));
        matches.push(LocatedMatch {
            place,
            position,
            // A tagged token may have the end of a sentence inside it.
            unit: found.unit.start..found.unit.end.max(span.end),
            neighbours: if marks_neighbours {
                found.neighbour_spans(MAX_MARKS).collect()
            } else {
                Box::default()
            },
            span,
        });
    });
    matches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hits_that_start_together_have_distinct_positions_in_order() {
        let first = HitPosition::after(None, 7);
        let second = HitPosition::after(Some(first), 7);
        let third = HitPosition::after(Some(second), 7);
        assert!(first < second && second < third);
    }
}
