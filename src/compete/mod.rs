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

pub use self::args::Args;
use self::game::Outcome;
use self::games_file::{Entry, GamesFile};
use self::report::summary::{Sampling, SummaryReport};
use self::rules::Rules;
use self::settings::{Mode, Settings};
use crate::input::Input;
use crate::output::{Output, progress};
use crate::parallel;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (settings, mode) = args.resolve()?;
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
        batch.map(|entries| play_batch(entries, settings.rules))
    });
    for batch in batches {
        for (entry, outcome) in batch? {
            let outcome = outcome.with_context(|| file_name.at(entry.line))?;
            if settings.with_trace {
                let rules = settings.rules.for_game(entry.number);
                report::game::trace(out, &entry.deal, settings.deck, rules, outcome)?;
            }
            report::game::result(out, settings.format, entry.number, outcome)?;
        }
        // Someone who types the games is waiting for these results.
        out.flush()?;
    }
    Ok(())
}

/// Plays `entries` in order. A game that lasts too long will stop the run, so it is the last one
/// played.
fn play_batch(entries: Vec<Entry>, rules: Rules) -> Vec<(Entry, Result<Outcome>)> {
    let mut played = Vec::with_capacity(entries.len());
    for entry in entries {
        let outcome = game::play(&entry.deal, rules.for_game(entry.number));
        let has_failed = outcome.is_err();
        played.push((entry, outcome));
        if has_failed {
            break;
        }
    }
    played
}
