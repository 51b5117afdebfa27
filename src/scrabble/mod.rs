//! `wordgames scrabble`: the best words for a rack, and the best plays on a board.
//!
//! [`run`] resolves the flags, opens the rules and the word list, and hands over to one file in
//! `modes`. The plain command, `wordgames scrabble file`, is `modes::racks`.

mod anagram;
mod args;
mod game;
mod modes;
mod notation;
mod quiz;
mod report;
mod resources;
mod screen;
mod settings;
mod strategy;
#[cfg(test)]
mod testing;
mod tiles;
mod words;

use std::process::ExitCode;

use anyhow::Result;

pub use self::args::Args;
use self::modes::{
    board, folder, interactive, judge, learn, lookup, play, positions, racks, review, turn,
};
pub use self::notation::rule_file::built_in_files as rule_files;
use self::resources::Resources;
use self::settings::{Mode, Request};
use crate::output::Output;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let Request {
        mode,
        settings,
        sources,
    } = Request::from_args(args)?;
    let resources = Resources::open(sources)?;
    let mut output = Output::stdout();
    let out = &mut output;

    // A mode that answers many lines or files goes on past a bad one, and says so by its status.
    let mut status = ExitCode::SUCCESS;
    match mode {
        Mode::Racks { path } => status = racks::answer_file(out, &path, settings, resources)?,
        Mode::Rack { tiles } => racks::answer_one(out, &tiles, settings, resources)?,
        Mode::Lookup { pattern, order } => {
            lookup::run(out, &pattern, order, &settings, &resources)?;
        }
        Mode::Judge { words } => return judge::run(output, &words, &settings, &resources),
        Mode::Quiz { pattern, cards } => {
            modes::quiz::run(out, &pattern, cards.as_deref(), &settings, &resources)?;
        }
        Mode::Board { path, tiles } => {
            board::run(out, &path, tiles.as_deref(), &settings, &resources)?;
        }
        Mode::Positions { path } => status = positions::run(out, &path, settings, resources)?,
        Mode::Review { path } => review::run(out, &path, &settings, &resources)?,
        Mode::Folder { path } => status = folder::run(out, &path, &settings, &resources)?,
        Mode::NextMove { path, tiles } => {
            turn::answer_next(out, &path, &tiles, &settings, &resources)?;
        }
        Mode::Turn {
            path,
            number,
            tiles,
        } => {
            turn::answer_past(out, &path, number, tiles.as_deref(), &settings, &resources)?;
        }
        Mode::Interactive { opening, tiles } => {
            interactive::run(&opening, tiles.as_deref(), &settings, &resources)?;
        }
        Mode::Play { path, opponent } => {
            play::run(path.as_deref(), opponent, &settings, &resources)?
        }
        Mode::Learn { games, seed } => learn::run(out, games, seed, &resources)?,
    }
    output.finish()?;
    Ok(status)
}
