//! Turns text into words.
//!
//! - What a word is: `character` classifies characters, `word` finds words, `spelling` normalizes
//!   them and `collation` orders them. `language` combines these with one language's own rules
//!   from `accents`, `elision` and `segmentation`. In `tagged` text a word is a whole token, and a
//!   `tokenizer` follows either rule.
//! - What else a word has: `headwords` gives its lemma and its tags, perhaps from a `lemma_list`.
//! - What a word stands in: `units` finds lines and sentences, with the help of `sentences` and
//!   `abbreviations`.
//! - Which words a list leaves out: `stop_words`.
//! - Speed: `scanner` and `vocabulary` find the same words as `language` does, but examine each
//!   distinct spelling only once.

mod abbreviations;
mod accents;
pub mod character;
pub mod collation;
mod elision;
pub mod headwords;
pub mod language;
pub mod language_tag;
pub mod lemma_list;
pub mod scanner;
pub mod segmentation;
pub mod sentences;
pub mod spelling;
pub mod stop_words;
pub mod stretch;
pub mod tagged;
#[cfg(test)]
pub mod testing;
pub mod tokenizer;
pub mod units;
pub mod vocabulary;
pub mod word;
