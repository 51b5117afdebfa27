//! Everything that reads the flags of `concordance`.

pub mod args;
mod front_matter;
pub mod mode;
mod query;
pub mod settings;
