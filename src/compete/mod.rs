//! `wordgames compete`: plays a War-like card game from given or random piles.

mod args;
mod card;
mod deal;
mod every_deal;
mod game;
mod games_file;
mod pile;
mod report;
mod rules;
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
use self::report::summary::Trial;
use crate::input::Input;
use crate::output::Output;
use crate::output::progress;
use crate::parallel;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (settings, mode) = args.resolve()?;
    let mut out = Output::stdout();
    match mode {
        Mode::Play {
            path,
            charset,
            with_trace,
        } => {
            progress::start_reading(&[&path]);
            play(&mut out, Input::open(&path, charset)?, settings, with_trace)?;
        }
        Mode::Simulate(simulation) => {
            progress::start_counting(simulation.games);
            let summary = simulation.run(settings.rules, progress::advance)?;
            Trial {
                settings,
                games: simulation.games,
                is_exact: false,
                summary,
            }
            .write(&mut out)?;
        }
        Mode::EveryDeal(deals) => {
            progress::start_counting(deals.count);
            let summary = deals.run(settings.rules, progress::advance)?;
            Trial {
                settings,
                games: deals.count,
                is_exact: true,
                summary,
            }
            .write(&mut out)?;
        }
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn play(out: &mut Output, input: Input, settings: Settings, with_trace: bool) -> Result<()> {
    let (
        file,
        Settings {
            rules,
            deck,
            format,
            ..
        },
    ) = (input.name().clone(), settings);
    let batches = parallel::map(games_file::read(input, deck), move |games| {
        // The run stops at a game past the limit, so those after it are not played.
        let played = games?
            .into_iter()
            .map(|game| (game::play(&game.deal, rules.for_game(game.number)), game));
        anyhow::Ok(
            played
                .take_while_inclusive(|(outcome, _)| outcome.is_ok())
                .collect_vec(),
        )
    });
    for batch in batches {
        for (outcome, Game { number, line, deal }) in batch? {
            let outcome = outcome.with_context(|| file.at(line))?;
            if with_trace {
                report::game::trace(out, &deal, deck, rules.for_game(number), outcome)?;
            }
            report::game::result(out, format, number, outcome)?;
        }
        out.flush()?;
    }
    Ok(())
}
