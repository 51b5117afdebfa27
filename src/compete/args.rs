//! The flags of `compete`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::card::Deck;
use super::every_deal::{EveryDeal, Refusal};
use super::rules::{Pickup, Rules};
use super::simulation::Simulation;
use crate::cli::{General, at_least_one, draw_seed, refuse, text_or_json};
use crate::input::Charset;
use crate::output::{Format, complain};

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
    #[arg(value_parser = value_parser!(u64).range(1..=1 << 53))]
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

#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: Rules,
    pub deck: Deck,
    /// To a pile, where they are dealt.
    pub cards: usize,
    pub format: Format,
}

pub enum Mode {
    Play {
        path: PathBuf,
        charset: Charset,
        with_trace: bool,
    },
    Simulate(Simulation),
    EveryDeal(EveryDeal),
}

impl Args {
    pub fn resolve(self) -> Result<(Settings, Mode)> {
        if self.trace && !self.format.is_text() {
            return refuse("--trace is text, and cannot be used with --format json");
        }
        let (deck, half, pickup) = (
            self.deck,
            self.deck.size() / 2,
            self.pickup.unwrap_or_default(),
        );
        let (cards, is_shuffled) = (self.cards.unwrap_or(half), pickup == Pickup::Shuffled);
        if cards > half {
            return refuse(format!(
                "--cards is at most {half}, half of the deck; --deck makes a larger one"
            ));
        }
        let rules = Rules {
            face_down: self.face_down,
            pickup,
            seed: self.seed.unwrap_or_else(draw_seed),
        };
        let mode = match (self.file, self.simulate) {
            (Some(_), _) if self.seed.is_some() && !is_shuffled => {
                return refuse("--seed needs --simulate N or --pickup shuffled");
            }
            (Some(path), _) => {
                if is_shuffled && self.seed.is_none() {
                    complain(format!("shuffling with --seed {}", rules.seed));
                }
                Mode::Play {
                    path,
                    charset: self.general.encoding,
                    with_trace: self.trace,
                }
            }
            (None, Some(games)) => Mode::Simulate(Simulation { games, deck, cards }),
            _ if !self.every_deal => {
                return refuse("give a FILE of games, --simulate N or --every-deal");
            }
            _ if is_shuffled => {
                return refuse(
                    "a shuffled game has no one result for --every-deal to count; use --simulate N",
                );
            }
            _ => Mode::EveryDeal(EveryDeal::of(deck, cards).or_else(explain)?),
        };
        Ok((
            Settings {
                rules,
                deck,
                cards,
                format: self.format,
            },
            mode,
        ))
    }
}

fn explain<T>(refusal: Refusal) -> Result<T> {
    let deals = match refusal {
        Refusal::Uneven => {
            return refuse(
                "deals from part of a deck of several suits are not equally likely; drop --cards, or use --simulate N",
            );
        }
        Refusal::TooMany(count @ ..1e14) => format!("{count}"),
        Refusal::TooMany(count) if count.is_finite() => format!("about {count:.1e}"),
        Refusal::TooMany(_) => "over 1e300".into(),
    };
    refuse(format!(
        "--every-deal plays up to ten billion deals, and this deck has {deals}; choose a smaller --deck, or --simulate N"
    ))
}
