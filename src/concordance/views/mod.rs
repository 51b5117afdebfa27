//! The ways to look at a corpus. Each turns passages into plain values.

pub mod collocates;
pub mod context;
mod finder;
pub mod index;
pub mod kwic;
pub mod lists;
