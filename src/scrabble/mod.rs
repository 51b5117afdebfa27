//! `wordgames scrabble`: the best words for a rack, and the best plays on a board.
//!
//! [`run`] resolves the `flags`, opens the rules and the word list, and hands over to one file in
//! `modes`. The plain command, `wordgames scrabble file`, is `modes::racks`.

mod anagram;
mod flags;
mod game;
mod modes;
mod notation;
mod quiz;
mod report;
mod resources;
mod screen;
mod strategy;
#[cfg(test)]
mod testing;
mod tiles;
mod words;

use std::process::ExitCode;

use anyhow::Result;

pub use self::flags::Args;
use self::flags::Job;
pub use self::notation::rule_file::built_in_files as rule_files;
use self::resources::Resources;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let Job { mode, sources } = flags::resolve(&args)?;
    modes::run(mode, Resources::open(sources)?)
}
