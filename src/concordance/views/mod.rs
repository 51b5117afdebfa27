//! The ways to look at a corpus. Each turns passages into plain values.

mod arranged_hits;
pub mod collocates;
pub mod context;
pub mod dispersion;
mod finder;
mod gram_counts;
mod grams;
pub mod index;
pub mod keyness;
pub mod kwic;
pub mod lists;
pub mod matches;
pub mod occurrences;
mod places;
pub mod sort_keys;
mod statistics;
pub mod summary;
