//! From files to passages, and from passages to words.

pub mod character;
pub mod collation;
pub mod corpus;
mod elision;
pub mod labels;
pub mod language;
pub mod language_tag;
pub mod overlap;
pub mod passage;
pub mod scanner;
pub mod segmentation;
pub mod spelling;
pub mod stop_words;
pub mod vocabulary;
pub mod word;
