//! `wordgames compete`: plays a War-like card game from given or random piles.

mod args;
mod card;
mod game;
mod games_file;
mod pile;
mod report;
mod simulation;
mod summary;
mod table;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use itertools::Itertools;

pub use self::args::Args;
use self::args::{Mode, Settings};
use self::games_file::Game;
use crate::input::Input;
use crate::output::Output;
use crate::output::progress;
use crate::parallel;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (settings, mode) = args.resolve()?;
    let mut out = Output::stdout();
    match mode {
        Mode::Play { path, charset, with_trace } => {
            progress::start_reading(&[&path]);
            play(&mut out, Input::open(&path, charset)?, settings, with_trace)?;
        }
        Mode::Simulate(simulation) => {
            progress::start_counting(simulation.games);
            let summary = simulation.run(progress::advance)?;
            report::summary::write(&mut out, settings.format, simulation, &summary)?;
        }
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn play(out: &mut Output, input: Input, settings: Settings, with_trace: bool) -> Result<()> {
    let (file, Settings { rules, format }) = (input.name().clone(), settings);
    let batches = parallel::map(games_file::read(input), move |games| {
        // The run stops at a game past the limit, so those after it are not played.
        let played = games?.into_iter().map(|game| (game::play(&game.deal, rules), game));
        anyhow::Ok(played.take_while_inclusive(|(outcome, _)| outcome.is_ok()).collect_vec())
    });
    for batch in batches {
        for (outcome, Game { number, line, deal }) in batch? {
            let outcome = outcome.with_context(|| file.at(line))?;
            if with_trace {
                report::game::trace(out, &deal, rules, outcome)?;
            }
            report::game::result(out, format, number, outcome)?;
        }
        out.flush()?;
    }
    Ok(())
}
