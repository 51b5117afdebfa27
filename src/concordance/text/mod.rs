//! From files to passages, and from passages to words.

pub mod collation;
pub mod corpus;
pub mod labels;
pub mod language;
pub mod overlap;
pub mod passage;
pub mod scanner;
pub mod stop_words;
pub mod vocabulary;
pub mod word;
