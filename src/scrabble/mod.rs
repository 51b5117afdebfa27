//! `wordgames scrabble`: the best words for a rack, and the best plays on a board.

mod anagram;
mod answers;
mod args;
mod boards;
mod game;
mod notation;
mod racks;
mod report;
mod settings;
mod strategy;
#[cfg(test)]
mod testing;
mod tiles;
mod words;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

use self::anagram::Search;
pub use self::args::Args;
use self::boards::BoardSolver;
use self::notation::word_list;
use self::racks::RackSolver;
use self::settings::{Mode, Settings};
use self::tiles::Word;
use self::words::{Lexicon, WordList};
use crate::input::Input;
use crate::output::{Output, complain, progress};

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (settings, mode) = settings::resolve(args)?;
    let (mut out, mut status, charset) = (Output::stdout(), ExitCode::SUCCESS, settings.charset);
    let open = |path: &Path| {
        progress::start_reading(&[path]);
        Input::open(path, charset)
    };
    match mode {
        Mode::Racks { path, is_exhaustive } => {
            let solver = RackSolver::new(
                read_words(&settings, settings.rack_size)?,
                settings,
                is_exhaustive,
            );
            status = solver.answer_file(&mut out, open(&path)?)?;
        }
        Mode::Rack { tiles, is_exhaustive } => {
            let typed = settings.rack(&tiles).context("--rack")?;
            let solver = RackSolver::new(
                read_words(&settings, settings.rack_size)?,
                settings,
                is_exhaustive,
            );
            solver.answer(&mut out, &mut Search::default(), &typed)?;
        }
        Mode::Board { path, tiles } => {
            let (typed, input) =
                (settings.rack(&tiles).context("--rack")?, Input::open(&path, charset)?);
            let lexicon = Lexicon::new(read_words(&settings, Word::LONGEST)?);
            BoardSolver { settings, lexicon }.answer_board(&mut out, input, &typed)?;
        }
        Mode::Positions(path) => {
            let lexicon = Lexicon::new(read_words(&settings, Word::LONGEST)?);
            status = BoardSolver { settings, lexicon }.answer_positions(&mut out, open(&path)?)?;
        }
    }
    out.finish()?;
    Ok(status)
}

fn read_words(settings: &Settings, longest: usize) -> Result<WordList> {
    let alphabet = &settings.rules.alphabet;
    let Some(path) = &settings.words else {
        return Ok(word_list::built_in(alphabet, longest));
    };
    let (list, warnings) =
        word_list::read(Input::open(path, settings.charset)?, alphabet, longest)?;
    warnings.into_iter().for_each(complain);
    Ok(list)
}
