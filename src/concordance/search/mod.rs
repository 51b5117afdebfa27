//! Finds the hits of a query.
//!
//! A `query` is what the user typed, and the `criteria` add its gaps and its neighbour. The
//! `finder` applies them to a segment, with the help of the other modules here.

pub mod criteria;
pub mod doubtful_bar;
pub mod finder;
mod matcher;
mod prefilter;
pub mod query;
mod written_words;
