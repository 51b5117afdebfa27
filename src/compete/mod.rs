//! `wordgames compete`: plays a War-like card game from given or random piles.
//!
//! Two players each turn their top card, and the higher card takes both. The players make no
//! choices, so a game follows from its deal and its rules. The command either plays the deals of a
//! file and prints each result, or plays many deals and prints their statistics.

mod args;
mod card;
mod deal;
mod every_deal;
mod fast_game;
mod game;
mod games_file;
mod pile;
mod pile_text;
mod position;
mod report;
mod rules;
mod settings;
mod simulation;
mod summary;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use itertools::Itertools;

pub use self::args::Args;
use self::deal::Deal;
use self::game::GameOutcome;
use self::games_file::{GamesFile, NumberedDeal};
use self::report::summary::{Sampling, SummaryReport};
use self::settings::{Mode, Settings};
use crate::input::Input;
use crate::output::{Output, progress};
use crate::parallel;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (settings, mode) = settings::resolve(&args)?;
    let mut out = Output::stdout();
    match mode {
        Mode::Play { path, charset } => {
            progress::start_reading(&[&path]);
            play_file(&mut out, Input::open(&path, charset)?, settings)?;
        }
        Mode::Simulate(simulation) => {
            progress::start_counting(simulation.games);
            let summary = simulation.run(settings.rules, progress::advance)?;
            SummaryReport::new(settings, Sampling::Random, summary).write(&mut out)?;
        }
        Mode::EveryDeal(deals) => {
            progress::start_counting(deals.count);
            let summary = deals.run(settings.rules, progress::advance)?;
            SummaryReport::new(settings, Sampling::Exhaustive, summary).write(&mut out)?;
        }
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// Plays the games of a file on all threads, and prints their results in the file's order.
fn play_file(out: &mut Output, input: Input, settings: Settings) -> Result<()> {
    let file_name = input.name().clone();
    let batches = parallel::map(GamesFile::new(input, settings.deck), move |batch| {
        batch.map(|entries| play_batch(entries, settings))
    });
    for batch in batches {
        for game in batch? {
            let outcome = game.outcome.with_context(|| file_name.at(game.line))?;
            if let Some(deal) = &game.deal_to_trace {
                let rules = settings.rules.for_game(game.number);
                report::game::trace(out, deal, settings.deck, rules, outcome)?;
            }
            report::game::result(out, settings.format, game.number, outcome)?;
        }
        // Someone who types the games is waiting for these results.
        out.flush()?;
    }
    Ok(())
}

/// A [`NumberedDeal`] of the file that has been played.
struct PlayedGame {
    number: u64,
    line: u64,
    /// Kept only for a trace, because memory is slow to free on another thread.
    deal_to_trace: Option<Deal>,
    outcome: Result<GameOutcome>,
}

/// Plays `entries` in order. A game that lasts too long will stop the run, so it is the last one
/// played.
fn play_batch(entries: Vec<NumberedDeal>, settings: Settings) -> Vec<PlayedGame> {
    let play = |NumberedDeal { number, line, deal }| PlayedGame {
        number,
        line,
        outcome: game::play(&deal, settings.rules.for_game(number)),
        deal_to_trace: settings.with_trace.then_some(deal),
    };
    let games = entries.into_iter().map(play);
    games
        .take_while_inclusive(|game| game.outcome.is_ok())
        .collect()
}
