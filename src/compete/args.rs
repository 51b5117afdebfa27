//! The flags of `compete`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::simulation::Simulation;
use super::table::Rules;
use crate::cli::{General, draw_seed, refuse, text_or_json};
use crate::input::Charset;
use crate::output::Format;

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
    trace: bool,

    /// Add N cards each, face down, to a tie
    #[arg(long, value_name = "N", default_value_t = 0)]
    face_down: u8,

    /// Print as text or json
    #[arg(long, value_parser = text_or_json(), default_value = "text", hide_possible_values = true)]
    format: Format,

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

#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: Rules,
    pub format: Format,
}

pub enum Mode {
    Play { path: PathBuf, charset: Charset, with_trace: bool },
    Simulate(Simulation),
}

impl Args {
    pub fn resolve(self) -> Result<(Settings, Mode)> {
        if self.trace && self.format != Format::Text {
            return refuse("--trace is text, and cannot be used with --format json");
        }
        let rules = Rules { face_down: self.face_down };
        let mode = match (self.file, self.simulate) {
            (Some(path), _) => {
                Mode::Play { path, charset: self.general.encoding, with_trace: self.trace }
            }
            (None, Some(games)) => {
                let seed = self.seed.unwrap_or_else(draw_seed);
                Mode::Simulate(Simulation { games, cards: self.cards, seed, rules })
            }
            (None, None) => return refuse("give a FILE of games, or --simulate N"),
        };
        Ok((Settings { rules, format: self.format }, mode))
    }
}
