//! The flags of `compete`, as clap parses them. `settings` works out what they mean together.
//!
//! The doc comments on [`Args`] and its fields are the text of `--help`.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{ValueEnum, value_parser};

use super::card::Deck;
use super::rules::Pickup;
use crate::cli::{General, at_least_one, text_or_json};
use crate::output::Format;

/// The statistics are worked out in `f64`, which holds every whole number up to this one.
const MAX_SIMULATED_GAMES: u64 = 1 << 53;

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
shuffled       Mixed, under --seed
reshuffled     On a second pile, shuffled when the first runs out";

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
    pub file: Option<PathBuf>,

    /// Show every round before a game's result
    #[arg(long, conflicts_with_all = ["simulate", "every_deal"])]
    pub trace: bool,

    /// Add N cards each, face down, to a tie
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Rules")]
    pub face_down: u8,

    /// How won cards go under the pile, such as shuffled
    #[arg(
        long,
        value_name = "ORDER",
        hide_possible_values = true,
        help_heading = "Rules"
    )]
    #[arg(long_help = PICKUPS)]
    pub pickup: Option<Pickup>,

    /// Ranks and suits, up to 208 cards
    #[arg(
        long,
        value_name = "RxS",
        default_value = "13x4",
        help_heading = "Rules"
    )]
    pub deck: Deck,

    /// Print as text or json
    #[arg(long, value_parser = text_or_json(), default_value = "text", hide_possible_values = true)]
    pub format: Format,

    /// Deal N games from a shuffled deck and sum them up
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_SIMULATED_GAMES))]
    pub simulate: Option<u64>,

    /// Play each deal of a small deck once: exact odds
    #[arg(long, conflicts_with_all = ["simulate", "seed"], help_heading = "Simulation")]
    pub every_deal: bool,

    /// Deal K cards to a pile [default: half the deck]
    #[arg(long, value_name = "K", value_parser = at_least_one, help_heading = "Simulation")]
    pub cards: Option<usize>,

    /// Fix deals and shuffles [default: drawn and printed]
    #[arg(long, value_name = "S", help_heading = "Simulation")]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub general: General,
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
            Self::Reshuffled => "On a second pile, shuffled when the first runs out",
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}
