//! The legal words, in the forms that the searches need.
//!
//! A [`WordList`] is what is read from a file. A [`WordMap`] adds each word's value, for the
//! exhaustive search of a rack. A [`Dawg`] grows words letter by letter, and an [`AnagramIndex`]
//! finds them by their letters in any order. A [`Lexicon`] holds both for the move generators.

mod anagram_index;
mod dawg;
mod lexicon;
pub mod lookup;
mod neighbours;
mod word_map;

pub use self::anagram_index::{AnagramIndex, Fingerprint};
pub use self::dawg::{Dawg, Node};
pub use self::lexicon::{Lexicon, WordIndex};
pub use self::neighbours::Side;
pub use self::word_map::{WordList, WordMap};
