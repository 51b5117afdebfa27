//! Everything that reads the flags of `concordance`.

pub mod args;
mod front_matter;
mod query;
pub mod settings;
pub mod view;
