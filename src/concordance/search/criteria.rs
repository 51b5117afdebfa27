//! Says what counts as a hit: which queries, how far apart their words may be, and what must stand
//! near them.

use std::ops::Range;

use super::doubtful_bar::DoubtfulBar;
use super::query::Query;
use crate::concordance::corpus::overlap::{Overlap, Reach};
use crate::concordance::text::headwords::Layers;

/// How many words are wanted on each side of a match.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub left: usize,
    pub right: usize,
}

impl Window {
    pub const NONE: Self = Self { left: 0, right: 0 };

    /// As far as the unit goes.
    const UNLIMITED: Self = Self {
        left: usize::MAX,
        right: usize::MAX,
    };

    /// The words on both sides together.
    pub fn size(self) -> usize {
        self.left + self.right
    }

    /// The words of the window before `phrase` and those after it, as far as they are in `bounds`.
    /// All the ranges are of indices.
    #[inline]
    pub fn around(self, phrase: &Range<usize>, bounds: &Range<usize>) -> [Range<usize>; 2] {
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
    pub neighbour: Option<Neighbour>,
    /// Whether the user asked for these hits. If not, they are every word or n-gram.
    pub is_search: bool,
    /// The queries, with the neighbour's, that may have been meant otherwise.
    pub doubtful_bars: Vec<DoubtfulBar>,
}

/// What must stand near a hit: all of a match of `query`, outside the hit.
#[derive(Clone)]
pub struct Neighbour {
    pub query: Query,
    pub scope: Scope,
}

/// Where a neighbour is looked for.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    Window(Window),
    /// All of the hit's line or sentence. The corpus must be divided into those.
    Unit,
}

impl Scope {
    pub fn window(self) -> Window {
        match self {
            Self::Window(window) => window,
            Self::Unit => Window::UNLIMITED,
        }
    }
}

impl Criteria {
    /// Makes a hit of every word if `length` is 1, and otherwise of every n-gram of that length.
    pub fn every_gram(length: usize) -> Self {
        Self {
            queries: vec![Query::any_words(length)],
            gap: 0,
            neighbour: None,
            is_search: false,
            doubtful_bars: Vec::new(),
        }
    }

    pub fn takes_every_word(&self) -> bool {
        !self.is_search && self.queries.iter().all(|query| query.terms.len() == 1)
    }

    pub fn scope(&self) -> Option<Scope> {
        self.neighbour.as_ref().map(|neighbour| neighbour.scope)
    }

    /// The layers that any query asks about.
    pub fn needs(&self) -> Layers {
        let neighbour = self.neighbour.iter().map(|neighbour| &neighbour.query);
        let needs = self.queries.iter().chain(neighbour).map(Query::needs);
        needs.fold(Layers::NONE, Layers::union)
    }

    /// The overlap that a segment needs to hold each match that it owns, with its `window` and
    /// its neighbours.
    pub fn overlap(&self, window: Window) -> Overlap {
        let most_terms = self.queries.iter().map(|query| query.terms.len()).max();
        let rest_of_match = (most_terms.unwrap_or(1) - 1) * (self.gap + 1);
        // A segment never holds only a part of a unit.
        let near = match self.scope() {
            Some(Scope::Window(near)) => near,
            Some(Scope::Unit) | None => Window::NONE,
        };
        Overlap {
            before: Reach::words(window.left.max(near.left)),
            after: Reach::words(rest_of_match + window.right.max(near.right)),
        }
    }

    /// The matches of one query for plain text, which must be valid.
    #[cfg(test)]
    pub fn of(query: &str) -> Self {
        Self {
            queries: vec![Query::of(query, Default::default())],
            gap: 0,
            neighbour: None,
            is_search: true,
            doubtful_bars: Vec::new(),
        }
    }
}
