//! The views: the ways to look at a corpus. Each turns segments into plain values, which the
//! `report` module prints.

pub mod book;
pub mod collocates;
pub mod dispersion;
pub mod keyness;
pub mod kwic;
pub mod listing;
pub mod page;
mod statistics;
pub mod summary;
