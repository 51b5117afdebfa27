//! Counts words and phrases, with their places and groups.

pub mod counts;
pub mod entries;
pub mod frequency;
pub mod grams;
pub mod group_set;
pub mod index;
pub mod locator;
pub mod occurrences;
pub mod phrases;
pub mod places;
