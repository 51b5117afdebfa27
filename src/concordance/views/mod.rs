//! The views: the ways to look at a corpus. Each turns segments into plain values, which the
//! `report` module prints.

// The views.
pub mod book;
pub mod collocates;
pub mod dispersion;
pub mod edition;
pub mod index;
pub mod keyness;
pub mod kwic;
pub mod lists;
pub mod matches;
pub mod summary;

// Their parts.
mod buffered_hits;
pub mod context;
pub mod criteria;
mod finder;
pub mod frequency;
pub mod full_text;
mod gram_counts;
mod gram_tally;
mod grams;
mod group_set;
pub mod hits;
pub mod locator;
mod matcher;
pub mod occurrences;
mod phrases;
mod places;
mod prefilter;
pub mod quotations;
pub mod sort_keys;
mod span_list;
pub mod starts;
mod statistics;
mod written_words;
