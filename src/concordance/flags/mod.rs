//! Everything that reads the flags of `concordance`.
//!
//! `args` declares them, and `settings` resolves them into one job. For that it has `checks` of
//! flags that would do nothing, and the flags that choose a `view`, give a `query` and make the
//! `front_matter` of a web page.

mod args;
mod checks;
mod front_matter;
mod query;
mod settings;
mod view;

pub use self::args::Args;
pub use self::settings::resolve;
