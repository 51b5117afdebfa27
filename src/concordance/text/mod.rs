//! Turns files into passages, and passages into words.
//!
//! - What a word is: `character` classifies characters, `word` finds words, `spelling` normalizes
//!   them and `collation` orders them. `language` combines these with one language's own rules
//!   from `elision` and `segmentation`.
//! - Reading: `corpus` cuts the files into passages, with the help of `labels` and `overlap`.
//! - Speed: `scanner` and `vocabulary` find the same words as `language` does, but examine each
//!   distinct spelling only once.

pub mod character;
pub mod collation;
pub mod corpus;
mod elision;
pub mod labels;
pub mod language;
pub mod language_tag;
pub mod overlap;
pub mod passage;
pub mod place;
pub mod scanner;
pub mod segmentation;
pub mod spelling;
pub mod stop_words;
#[cfg(test)]
pub mod testing;
pub mod vocabulary;
pub mod word;
