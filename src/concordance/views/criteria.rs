//! Says what counts as a hit: which queries, and how far apart their words may be.

use std::ops::Range;

use crate::concordance::corpus::overlap::{Overlap, Reach};
use crate::concordance::query::Query;
use crate::concordance::text::lexicon::Layers;

/// How many words are wanted on each side of a match.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub left: usize,
    pub right: usize,
}

impl Window {
    pub const NONE: Self = Self { left: 0, right: 0 };

    /// The words on both sides together.
    pub fn size(self) -> usize {
        self.left + self.right
    }

    /// The words of the window before `phrase` and those after it, as far as they are in `bounds`.
    /// All the ranges are of indices.
    #[inline]
    pub(super) fn around(self, phrase: &Range<usize>, bounds: &Range<usize>) -> [Range<usize>; 2] {
        let start = bounds.start.max(phrase.start.saturating_sub(self.left));
        let end = bounds.end.min(phrase.end.saturating_add(self.right));
        [start..phrase.start, phrase.end..end]
    }
}

#[derive(Clone)]
pub struct Criteria {
    /// A hit is a match of any of these.
    pub queries: Vec<Query>,
    /// The most other words between each two words of a query.
    pub gap: usize,
}

impl Criteria {
    /// The layers that any query asks about.
    pub fn needs(&self) -> Layers {
        let needs = self.queries.iter().map(Query::needs);
        needs.fold(Layers::NONE, Layers::union)
    }

    /// Whether the queries are for the whole tokens of an annotated text.
    pub fn is_of_tokens(&self) -> bool {
        self.queries.iter().any(|query| query.is_of_tokens)
    }

    /// The overlap that a segment needs to hold each match that it owns, with its `window`.
    pub(super) fn overlap(&self, window: Window) -> Overlap {
        let most_terms = self.queries.iter().map(|query| query.terms.len()).max();
        let rest_of_match = (most_terms.unwrap_or(1) - 1) * (self.gap + 1);
        Overlap {
            before: Reach::words(window.left),
            after: Reach::words(rest_of_match + window.right),
        }
    }

    /// The matches of one query for plain text, which must be valid.
    #[cfg(test)]
    pub fn of(query: &str) -> Self {
        Self {
            queries: vec![Query::of(query, Default::default())],
            gap: 0,
        }
    }
}
