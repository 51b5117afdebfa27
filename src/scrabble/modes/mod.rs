//! The jobs that `scrabble` can do, a file for each. A mode reads its input through `notation`,
//! asks a search for the answer, and prints it through `report` or shows it on the `screen`.

mod board;
mod folder;
pub mod interactive;
mod judge;
mod learn;
pub mod lookup;
pub mod missed_bingos;
pub mod play;
mod positions;
pub mod quiz;
pub mod racks;
mod review;
pub mod shared;
mod turn;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use self::interactive::Opening;
use self::lookup::{LookupOrder, WordSettings};
use self::play::WantedOpponent;
use self::quiz::QuizSettings;
use self::racks::RackSettings;
use self::shared::analysis::Analysis;
use self::shared::move_lister::MoveSettings;
use super::resources::Resources;
use crate::output::{Format, Output};

/// The text of `--rack`.
type Tiles = String;

/// The job to do, with the settings that bear on it.
pub enum Mode {
    /// The plain command: the best words for each line of a file.
    Racks(PathBuf, RackSettings),
    /// The best words for one rack.
    Rack(Tiles, RackSettings),
    /// The words that fit a pattern.
    Lookup(WordSettings, LookupOrder),
    /// Whether all the words of a challenged play are in the list.
    Judge(String, Format),
    /// A drill in the anagrams of the words that fit a pattern.
    Quiz(QuizSettings),
    /// The best moves on one board. Only a board in CGP has a rack of its own.
    Board(PathBuf, Option<Tiles>, MoveSettings),
    /// The best moves for each line of a file of CGP.
    Positions(PathBuf, MoveSettings),
    /// What each turn of a recorded game lost.
    Review(PathBuf, Analysis, Format),
    /// The same for every game in a folder, and how each player did in all.
    Folder(PathBuf, Analysis, Format),
    /// The best moves with which to go on from a recorded game.
    NextMove(PathBuf, Tiles, MoveSettings),
    /// The best moves at one turn of a recorded game, which is counted from 1.
    Turn(PathBuf, usize, Option<Tiles>, MoveSettings),
    /// A game against the program, which is kept in this file or in a new one.
    Play(Option<PathBuf>, WantedOpponent, Analysis),
    /// The full screen, with no opponent.
    Interactive(Opening, Option<Tiles>, Analysis),
    /// Leave values, from this many games of self-play.
    Learn { games: u64, seed: u64 },
}

pub fn run(mode: Mode, resources: Resources) -> Result<ExitCode> {
    let mut output = Output::stdout();
    let out = &mut output;

    // A mode that answers many lines or files goes on past a bad one, and says so by its status.
    let mut status = ExitCode::SUCCESS;
    match mode {
        Mode::Racks(path, settings) => {
            status = racks::answer_file(out, &path, settings, resources)?
        }
        Mode::Rack(tiles, settings) => racks::answer_one(out, &tiles, settings, resources)?,
        Mode::Lookup(settings, order) => lookup::run(out, order, &settings, &resources)?,
        Mode::Judge(words, format) => return judge::run(output, &words, format, &resources),
        Mode::Quiz(settings) => status = quiz::run(out, &settings, &resources)?,
        Mode::Board(path, tiles, settings) => {
            board::run(out, &path, tiles.as_deref(), &settings, &resources)?;
        }
        Mode::Positions(path, settings) => {
            status = positions::run(out, &path, settings, resources)?
        }
        Mode::Review(path, analysis, format) => {
            review::run(out, &path, &analysis, format, &resources)?;
        }
        Mode::Folder(path, analysis, format) => {
            status = folder::run(out, &path, &analysis, format, &resources)?;
        }
        Mode::NextMove(path, tiles, settings) => {
            turn::answer_next(out, &path, &tiles, &settings, &resources)?;
        }
        Mode::Turn(path, number, tiles, settings) => {
            turn::answer_past(out, &path, number, tiles.as_deref(), &settings, &resources)?;
        }
        Mode::Interactive(opening, tiles, analysis) => {
            interactive::run(&opening, tiles.as_deref(), &analysis, &resources)?;
        }
        Mode::Play(path, opponent, analysis) => {
            play::run(path.as_deref(), opponent, &analysis, &resources)?;
        }
        Mode::Learn { games, seed } => learn::run(out, games, seed, &resources)?,
    }
    output.finish()?;
    Ok(status)
}
