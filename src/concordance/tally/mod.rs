//! Counts words and phrases, with their places and groups.

pub mod frequency;
pub mod gram_counts;
pub mod gram_tally;
pub mod grams;
pub mod group_set;
pub mod index;
pub mod lists;
pub mod locator;
pub mod occurrences;
pub mod phrases;
pub mod places;
