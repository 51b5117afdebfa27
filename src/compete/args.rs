//! The flags of `compete`, and the checks that turn them into [`Settings`] and a [`Mode`].
//!
//! The doc comments on [`Args`] and its fields are the text of `--help`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{ValueEnum, value_parser};

use super::card::Deck;
use super::every_deal::{EveryDeal, Refusal};
use super::rules::{Pickup, Rules};
use super::settings::{Mode, Settings};
use super::simulation::Simulation;
use crate::cli::{General, at_least_one, draw_seed, refuse, text_or_json};
use crate::output::{Format, complain};

/// The statistics are worked out in `f64`, which holds every whole number up to this one.
const MAX_SIMULATED_GAMES: u64 = 1 << 53;

/// A message gives a number of deals in full below this, and otherwise roughly.
const EXACT_COUNT_LIMIT: f64 = 1e14;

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
  wordgames compete --simulate 1000000 --cards 7  How often 7 cards never end
  wordgames compete --every-deal --deck 10x1      The exact odds with ten cards";

const PICKUPS: &str = "\
How the taker of a round puts its cards under the pile:
compete        Tied pairs, then the higher card (the default)
winner-first   All that the taker laid, then all of the other's
loser-first    The other way round
player1-first  All that player 1 laid, then all of player 2's
shuffled       Mixed, under --seed";

/// Play a War-like card game from given piles, or simulate millions
#[derive(clap::Args)]
#[command(
    override_usage = "wordgames compete FILE [OPTIONS]\n       \
                      wordgames compete --simulate N | --every-deal [OPTIONS]",
    after_long_help = EXAMPLES
)]
pub struct Args {
    /// The games to play; - is standard input
    #[arg(conflicts_with_all = ["simulate", "every_deal", "cards"])]
    file: Option<PathBuf>,

    /// Show every round before a game's result
    #[arg(long, conflicts_with_all = ["simulate", "every_deal"])]
    trace: bool,

    /// Add N cards each, face down, to a tie
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Rules")]
    face_down: u8,

    /// How won cards go under the pile, such as shuffled
    #[arg(
        long,
        value_name = "ORDER",
        hide_possible_values = true,
        help_heading = "Rules"
    )]
    #[arg(long_help = PICKUPS)]
    pickup: Option<Pickup>,

    /// Ranks and suits, up to 208 cards
    #[arg(
        long,
        value_name = "RxS",
        default_value = "13x4",
        help_heading = "Rules"
    )]
    deck: Deck,

    /// Print as text or json
    #[arg(long, value_parser = text_or_json(), default_value = "text", hide_possible_values = true)]
    format: Format,

    /// Deal N games from a shuffled deck and sum them up
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_SIMULATED_GAMES))]
    simulate: Option<u64>,

    /// Play each deal of a small deck once: exact odds
    #[arg(long, conflicts_with_all = ["simulate", "seed"], help_heading = "Simulation")]
    every_deal: bool,

    /// Deal K cards to a pile [default: half the deck]
    #[arg(long, value_name = "K", value_parser = at_least_one, help_heading = "Simulation")]
    cards: Option<usize>,

    /// Fix deals and shuffles [default: drawn and printed]
    #[arg(long, value_name = "S", help_heading = "Simulation")]
    seed: Option<u64>,

    #[command(flatten)]
    pub general: General,
}

impl Args {
    /// Checks the flags against each other, and fills in the defaults.
    pub fn resolve(&self) -> Result<(Settings, Mode)> {
        let settings = self.settings()?;
        let mode = self.mode(&settings)?;
        Ok((settings, mode))
    }

    fn settings(&self) -> Result<Settings> {
        if self.trace && !self.format.is_text() {
            return refuse("--trace is text, and cannot be used with --format json");
        }
        let half_deck = self.deck.size() / 2;
        let pile_size = self.cards.unwrap_or(half_deck);
        if pile_size > half_deck {
            return refuse(format!(
                "--cards is at most {half_deck}, half of the deck; --deck makes a larger one"
            ));
        }
        let rules = Rules {
            face_down: self.face_down,
            pickup: self.pickup.unwrap_or_default(),
            seed: self.seed.unwrap_or_else(draw_seed),
        };
        Ok(Settings {
            rules,
            pickup_name: pickup_name(rules.pickup),
            deck: self.deck,
            pile_size,
            format: self.format,
            with_trace: self.trace,
        })
    }

    fn mode(&self, settings: &Settings) -> Result<Mode> {
        let is_shuffled = settings.rules.pickup == Pickup::Shuffled;

        if let Some(path) = &self.file {
            if self.seed.is_some() && !is_shuffled {
                return refuse("--seed needs --simulate N or --pickup shuffled");
            }
            // The results of a file do not show the seed, and without it nobody could repeat them.
            if self.seed.is_none() && is_shuffled {
                complain(format!("shuffling with --seed {}", settings.rules.seed));
            }
            return Ok(Mode::Play {
                path: path.clone(),
                charset: self.general.encoding,
            });
        }

        if let Some(games) = self.simulate {
            return Ok(Mode::Simulate(Simulation {
                games,
                deck: settings.deck,
                pile_size: settings.pile_size,
            }));
        }

        if !self.every_deal {
            return refuse("give a FILE of games, --simulate N or --every-deal");
        }
        if is_shuffled {
            return refuse(
                "a shuffled game has no one result for --every-deal to count; use --simulate N",
            );
        }
        match EveryDeal::new(settings.deck, settings.pile_size) {
            Ok(deals) => Ok(Mode::EveryDeal(deals)),
            Err(refusal) => refuse(explain(refusal)),
        }
    }
}

/// Says why `--every-deal` cannot be used, and what to try instead.
fn explain(refusal: Refusal) -> String {
    match refusal {
        Refusal::NotEquallyLikely => {
            "deals from part of a deck of several suits are not equally likely; \
             drop --cards, or use --simulate N"
                .into()
        }
        Refusal::TooMany { deals } => format!(
            "--every-deal plays up to ten billion deals, and this deck has {}; \
             choose a smaller --deck, or --simulate N",
            describe_count(deals)
        ),
    }
}

fn describe_count(count: f64) -> String {
    if count < EXACT_COUNT_LIMIT {
        count.to_string()
    } else if count.is_finite() {
        format!("about {count:.1e}")
    } else {
        "over 1e300".into()
    }
}

/// The value of `--pickup` that chooses `pickup`.
fn pickup_name(pickup: Pickup) -> &'static str {
    match pickup {
        Pickup::Compete => "compete",
        Pickup::WinnerFirst => "winner-first",
        Pickup::LoserFirst => "loser-first",
        Pickup::Player1First => "player1-first",
        Pickup::Shuffled => "shuffled",
    }
}

/// Written here, and not derived, so that the rules know nothing of the command line.
impl ValueEnum for Pickup {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        // Shells show this beside the name when they complete it.
        let help = match self {
            Self::Compete => {
                "The tied cards in pairs, player 1's first, then the higher card and the lower"
            }
            Self::WinnerFirst => "All that the taker laid, in order, then all of the other's",
            Self::LoserFirst => "All that the other laid, then all of the taker's",
            Self::Player1First => "All that player 1 laid, then all of player 2's",
            Self::Shuffled => "Mixed, under --seed",
        };
        Some(PossibleValue::new(pickup_name(*self)).help(help))
    }
}
