//! The legal words, in the forms that searches need.

mod lexicon;
pub mod lookup;
mod word_map;

pub use self::lexicon::{Lexicon, Node};
pub use self::word_map::{WordList, WordMap};
