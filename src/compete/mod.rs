//! `wordgames compete`: plays a War-like card game from given or random piles.

mod args;
mod card;
mod game;
mod games_file;
mod pile;
mod report;
mod simulation;
mod summary;
mod summary_report;
mod table;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use itertools::Itertools;

pub use self::args::Args;
use self::args::Mode;
use self::games_file::Game;
use self::simulation::Simulation;
use crate::input::Input;
use crate::output::{Format, Output};
use crate::{parallel, progress};

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let mut out = Output::stdout();
    match args.mode()? {
        Mode::Play(path) => {
            progress::start_reading(&[path]);
            let input = Input::open(path, args.general.encoding)?;
            play(&mut out, input, &args)?;
        }
        Mode::Simulate(simulation) => simulate(&mut out, simulation, args.format)?,
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn play(out: &mut Output, input: Input, args: &Args) -> Result<()> {
    let (file, rules) = (input.name().clone(), args.rules());
    let batches = parallel::map(games_file::read(input), move |games| {
        // The run stops at a game past the limit, so those after it are not played.
        let played = games?.into_iter().map(|game| (game::play(&game.deal, rules), game));
        anyhow::Ok(played.take_while_inclusive(|(outcome, _)| outcome.is_ok()).collect_vec())
    });
    for batch in batches {
        for (outcome, Game { number, line, deal }) in batch? {
            let outcome = outcome.with_context(|| file.at(line))?;
            if args.trace {
                report::trace(out, &deal, rules, outcome)?;
            }
            report::result(out, args.format, number, outcome)?;
        }
        out.flush()?;
    }
    Ok(())
}

fn simulate(out: &mut Output, simulation: Simulation, format: Format) -> Result<()> {
    progress::start_counting(simulation.games);
    let summary = simulation.run()?;
    match format {
        Format::Text => summary_report::text(out, simulation, &summary)?,
        Format::Json => summary_report::json(out, simulation, &summary)?,
    }
    Ok(())
}
