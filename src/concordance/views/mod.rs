//! The views: the ways to look at a corpus.
//!
//! Most views are lists. Each of those has a file here that computes its rows, and gives them as a
//! [`Table`] with the columns that it wants. `kwic`, `book` and `page` quote the text, and have a
//! folder each. Nothing here writes, which is left to the `report`.

pub mod book;
mod collocates;
mod contingency;
mod dispersion;
mod index;
mod keyness;
pub mod kwic;
pub mod layout;
pub mod listing;
pub mod page;
mod summary;
mod word_rows;
mod words;

use anyhow::Result;

use self::book::BookOptions;
use self::kwic::Width;
use self::kwic::hits::KwicSearch;
use self::layout::Layout;
use self::listing::Listing;
use self::word_rows::HitsByGroup;
use super::search::criteria::{Criteria, Window};
use super::sources::Sources;
use super::tally::occurrences::Occurrences;
use super::text::headwords::Layers;
use crate::output::Table;

/// What a run shows.
pub enum View {
    /// Every distinct word, in alphabetical order, as text.
    Plain,
    List(ListView, Listing),
    /// `--kwic`
    Kwic(KwicSearch, Width),
    /// `--full`
    Book(BookOptions, Listing),
}

/// What a list is a list of.
pub enum ListView {
    /// Words or n-grams.
    Words { gram_length: usize },
    /// `--against` or `--against-counts`
    Keywords { gram_length: usize },
    /// The distinct matches of `--kwic`.
    Matches(Criteria),
    /// `--collocates`
    Collocates(Criteria, Window),
    /// `--dispersion`, with its queries as the user wrote them.
    Dispersion(Criteria, Vec<String>),
    /// `--summary`
    Summary,
}

/// The result of a [`ListView`].
pub struct List {
    pub table: Table,
    /// The number of all hits, listed or not, if the view is a search.
    pub hit_count: Option<u64>,
    /// For dispersion, the group and the query of each row, as `group * query count + query`. A
    /// name would not do, as two groups may share one.
    pub pair_indices: Vec<usize>,
}

impl List {
    fn new(table: Table, hit_count: Option<u64>) -> Self {
        Self {
            table,
            hit_count,
            pair_indices: Vec::new(),
        }
    }
}

impl ListView {
    pub fn list(&self, sources: Sources, listing: Listing, layout: &Layout) -> Result<List> {
        match self {
            Self::Words { gram_length } if !listing.columns.places && !listing.is_by_group => {
                words::list(sources, *gram_length, listing)
            }
            Self::Words { gram_length } => {
                let criteria = Criteria::every_gram(*gram_length);
                list_of_hits(sources, &criteria, listing, layout)
            }
            Self::Matches(criteria) => list_of_hits(sources, criteria, listing, layout),
            Self::Keywords { gram_length } => keyness::list(sources, *gram_length, listing, layout),
            Self::Collocates(criteria, window) => {
                collocates::list(sources, criteria, *window, listing, layout)
            }
            Self::Dispersion(criteria, queries) => {
                dispersion::list(sources.corpus, criteria, queries, listing, layout)
            }
            Self::Summary => summary::list(sources, listing, layout),
        }
    }
}

/// Lists the distinct hits of `criteria`, which may take every word or n-gram.
fn list_of_hits(
    sources: Sources,
    criteria: &Criteria,
    listing: Listing,
    layout: &Layout,
) -> Result<List> {
    if !listing.is_by_group {
        index::list(sources, criteria, listing, layout)
    } else if listing.columns.places {
        let hits = HitsByGroup::<Occurrences>::find(sources, criteria, listing, layout)?;
        Ok(index::list_by_group(hits, listing, layout))
    } else {
        // A bare count takes a fraction of the memory of one that has room for places.
        let hits = HitsByGroup::<u64>::find(sources, criteria, listing, layout)?;
        Ok(words::list_by_group(hits, listing))
    }
}

impl View {
    /// What the view searches for, if it is a search.
    pub fn criteria(&self) -> Option<&Criteria> {
        match self {
            Self::Plain => None,
            Self::Kwic(search, _) => Some(&search.criteria),
            Self::Book(options, _) => Some(&options.criteria).filter(|it| it.is_search),
            Self::List(view, _) => match view {
                ListView::Matches(criteria)
                | ListView::Collocates(criteria, _)
                | ListView::Dispersion(criteria, _) => Some(criteria),
                ListView::Words { .. } | ListView::Keywords { .. } | ListView::Summary => None,
            },
        }
    }

    /// The layers that its queries ask about.
    pub fn queried_layers(&self) -> Layers {
        self.criteria().map_or(Layers::NONE, Criteria::needs)
    }

    /// What a message calls one row of the result.
    pub fn row_noun(&self) -> &'static str {
        match self {
            Self::Plain => "word",
            Self::Kwic(..) => "hit",
            Self::Book(..) => "headword",
            Self::List(view, _) => match view {
                ListView::Words { gram_length: 1 } => "word",
                ListView::Words { .. } => "n-gram",
                ListView::Keywords { .. } => "keyword",
                ListView::Collocates(..) => "collocate",
                ListView::Matches(_) | ListView::Dispersion(..) | ListView::Summary => "row",
            },
        }
    }
}
