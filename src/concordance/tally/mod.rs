//! Counts words and phrases, with their places and groups.
//!
//! There are two ways in: `counts` where no places are wanted, and the slower `index` where they
//! are. Both give `entries`, an alphabetical list with a value for each word.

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
