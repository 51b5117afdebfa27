//! The flags of `compete`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;

use super::simulation::Simulation;
use super::table::Rules;
use crate::output::Format;
use crate::{General, misuse};

const EXAMPLES: &str = "\
FILE holds the number of games, then three lines a game: the number of cards in
each pile, player 1's pile and player 2's pile, top card first.

  1
  4
  8 9 K 7
  Q K 4 Q

Examples:
  wordgames compete games.txt                     Who wins each game
  wordgames compete games.txt --trace             Watch them, a round a line
  wordgames compete games.txt --face-down 3       Play them as children play War
  wordgames compete --simulate 1000000 --cards 7  How often 7 cards never end";

/// Play a War-like card game from given piles, or simulate millions
#[derive(clap::Args)]
#[command(
    override_usage = "wordgames compete FILE [OPTIONS]\n       \
                      wordgames compete --simulate N [OPTIONS]",
    after_long_help = EXAMPLES
)]
pub struct Args {
    /// The games to play; - is standard input
    #[arg(conflicts_with_all = ["simulate", "cards", "seed"])]
    file: Option<PathBuf>,

    /// Show every round before a game's result
    #[arg(long, conflicts_with = "simulate")]
    pub trace: bool,

    /// Add N cards each, face down, to a tie
    #[arg(long, value_name = "N", default_value_t = 0)]
    face_down: u8,

    /// Print as text or json
    #[arg(long, value_enum, default_value = "text", hide_possible_values = true)]
    pub format: Format,

    /// Deal N games from a shuffled deck and sum them up
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    #[arg(value_parser = value_parser!(u64).range(1..=1 << 53))]
    simulate: Option<u64>,

    /// Deal K cards to a pile
    #[arg(long, value_name = "K", default_value_t = 26, help_heading = "Simulation")]
    #[arg(value_parser = value_parser!(u8).range(1..=26))]
    cards: u8,

    /// Fix the deals [default: drawn and printed]
    #[arg(long, value_name = "S", help_heading = "Simulation")]
    seed: Option<u64>,

    #[command(flatten)]
    pub general: General,
}

pub enum Mode<'a> {
    Play(&'a Path),
    Simulate(Simulation),
}

impl Args {
    pub fn rules(&self) -> Rules {
        Rules { face_down: self.face_down }
    }

    pub fn mode(&self) -> Result<Mode<'_>> {
        if self.trace && self.format == Format::Json {
            return Err(misuse(
                "compete",
                "--trace is text, and cannot be used with --format json",
            ));
        }
        match (&self.file, self.simulate) {
            (Some(path), _) => Ok(Mode::Play(path)),
            (None, Some(games)) => Ok(Mode::Simulate(Simulation {
                games,
                cards: self.cards,
                seed: self.seed.unwrap_or_else(draw_seed),
                rules: self.rules(),
            })),
            (None, None) => Err(misuse("compete", "give a FILE of games, or --simulate N")),
        }
    }
}

/// Below 2^53, so that a JSON reader's floating point keeps it whole.
fn draw_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}
