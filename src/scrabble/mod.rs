//! `wordgames scrabble`: the best words for a rack, and the best plays on a board.

mod anagram;
mod answers;
mod args;
mod boards;
mod game;
mod games;
mod lookups;
mod notation;
mod racks;
mod report;
mod settings;
mod shelf;
mod strategy;
#[cfg(test)]
mod testing;
mod tiles;
mod words;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

use self::anagram::RackSearch;
pub use self::args::Args;
use self::boards::BoardSolver;
use self::notation::board_file::BoardFile;
use self::notation::game_file::GameFile;
use self::notation::leave_file;
use self::notation::rack::TypedRack;
use self::racks::RackSolver;
use self::settings::Mode;
use self::shelf::Shelf;
use self::strategy::learning::Learner;
use self::tiles::Word;
use self::words::Dawg;
use crate::cli::refuse;
use crate::input::Input;
use crate::output::{Output, progress};

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (settings, sources, mode) = settings::resolve(args)?;
    let (mut out, mut status, charset) = (Output::stdout(), ExitCode::SUCCESS, sources.charset);
    let shelf = Shelf::open(sources)?;
    let open = |path: &Path| {
        progress::start_reading(&[path]);
        Input::open(path, charset)
    };
    match mode {
        Mode::Racks {
            path,
            is_exhaustive,
        } => {
            let solver = RackSolver::new(shelf, settings, is_exhaustive)?;
            status = solver.answer_file(&mut out, open(&path)?)?;
        }
        Mode::Rack {
            tiles,
            is_exhaustive,
        } => {
            let typed = TypedRack::parse(&tiles, settings.rack_size, &shelf.rules.alphabet)
                .context("--rack")?;
            let solver = RackSolver::new(shelf, settings, is_exhaustive)?;
            solver.answer(&mut out, &mut RackSearch::default(), &typed)?;
        }
        Mode::Lookup {
            pattern,
            by_probability,
        } => {
            let list = shelf.words(&shelf.rules, Word::MAX_LENGTH)?;
            lookups::answer(
                &mut out,
                &pattern,
                by_probability,
                &list,
                &shelf.rules,
                &settings,
            )?;
        }
        Mode::Board { path, tiles } => {
            let file = match Input::open(&path, charset).and_then(BoardFile::read) {
                Err(fault) if tiles.is_none() => {
                    return refuse(format!("{}; {fault:#}", boards::NO_RACK));
                }
                file => file?,
            };
            BoardSolver { settings, shelf }.answer_board(&mut out, &file, tiles.as_deref())?;
        }
        Mode::Positions(path) => {
            status = BoardSolver { settings, shelf }.answer_positions(&mut out, open(&path)?)?
        }
        Mode::Game { path, tiles } => {
            let file = GameFile::open(&path, charset)?;
            BoardSolver { settings, shelf }.answer_game(&mut out, &file, tiles.as_deref())?;
        }
        Mode::Learn { games, seed } => learn(&mut out, shelf, games, seed)?,
    }
    out.finish()?;
    Ok(status)
}

fn learn(out: &mut Output, shelf: Shelf, games: u64, seed: u64) -> Result<()> {
    let lexicon = Dawg::new(shelf.words(&shelf.rules, Word::MAX_LENGTH)?);
    progress::start_counting(games);
    let model = Learner {
        rules: shelf.rules.clone(),
        lexicon,
        seed,
    }
    .learn(games, progress::advance)
    .map_err(|error| anyhow::anyhow!("learning chose an illegal move: {error:?}"))?;
    let origin = format!("Learnt from {games} games, with the seed {seed}.");
    Ok(leave_file::write(
        out,
        &model,
        &shelf.rules.alphabet,
        &origin,
    )?)
}
