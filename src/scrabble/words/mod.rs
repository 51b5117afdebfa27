//! The legal words, in the forms that the searches need.
//!
//! A [`WordList`] is what is read from a file. A [`WordMap`] adds each word's value, for the
//! exhaustive search of a rack, and a [`Dawg`] lets the move generator grow words letter by letter.

mod dawg;
pub mod lookup;
mod word_map;

pub use self::dawg::{Dawg, Node};
pub use self::word_map::{WordList, WordMap};
