//! Everything that reads the flags of `scrabble`.
//!
//! `args` declares them, `checks` refuses any that would do nothing, and `settings` resolves the
//! rest into one job.

mod args;
mod checks;
mod settings;

pub use self::args::Args;
pub use self::settings::{Job, resolve};
