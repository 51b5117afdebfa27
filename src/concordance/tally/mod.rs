//! Counts words and phrases, with their places and groups.
//!
//! There are two ways in: `counts` where no places are wanted, and the slower `index` where they
//! are. Both give `entries`, an alphabetical list with a value for each word. A list for each
//! group is counted by `by_group`, which gives a `matrix`, as do the `windows` of collocates.

pub mod by_group;
pub mod counts;
pub mod entries;
pub mod frequency;
pub mod grams;
pub mod group_set;
pub mod index;
pub mod locator;
pub mod matrix;
pub mod matrix_part;
pub mod occurrences;
pub mod phrases;
pub mod places;
pub mod windows;
