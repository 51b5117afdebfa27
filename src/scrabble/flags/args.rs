//! The flags of `scrabble`, as clap parses them. The doc comments in [`Args`] are the text of
//! `--help`. `settings` works out what the flags mean together.

use std::ffi::OsStr;
use std::path::{PathBuf, is_separator};
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command, value_parser};
use itertools::Itertools;
use regex::{Regex, RegexBuilder};

use crate::cli::{General, at_least_one, text_or_json};
use crate::output::Format;
use crate::scrabble::game::Square;
use crate::scrabble::notation::{coordinates, rule_file, scores};
use crate::scrabble::resources::RuleSet;
use crate::scrabble::strategy::{Level, MAX_CONTINUATIONS};
use crate::scrabble::tiles::{STANDARD_RACK_SIZE, Score};

const EXAMPLES: &str = "\
A space, ?, _ or * on a rack is a blank. A board is 15 rows of 15 squares: . is
empty, a capital is a tile, and a lower-case letter is a blank. A board that
this program, Quackle or Macondo has drawn can be pasted too, or a line of CGP.
A play at 8G runs across, and one at G8 down.

Examples:
  wordgames scrabble racks.txt
      The best words for each line of racks.txt
  wordgames scrabble --rack 'retain?' --top 5
      Five words for one rack, with the bonus for seven tiles
  wordgames scrabble --play --level 1
      A game against the program, on the full screen
  wordgames scrabble --lookup '??'
      The words of two letters, with the letters that hook them
  wordgames scrabble --lookup 'c?a?e' --common
      The everyday words that fit, as for Wordle
  wordgames scrabble --judge 'QI ZA' --words CSW21.kwg
      Rule on a challenge, by the list that Macondo uses
  wordgames scrabble --quiz '???????' --cards sevens.txt
      Practise the likeliest words of seven letters, a few each day
  yes ............... | head -15 > board.txt
      Make an empty board to fill in
  wordgames scrabble --board board.txt --rack 'aeinst?' --rank equity > next.txt
      The ten best moves, and a drawing that is the next turn's board
  wordgames scrabble --board board.txt --rack aeglmrt --rank win --scores 80,142
      The moves with the best chances of winning, from 62 points behind
  wordgames scrabble --board board.txt --rack ecoles --rules french \\
      --words /usr/share/dict/french
      Play in French
  wordgames scrabble --game club.gcg
      Where each player lost points; with --rank win, where the game was lost
  wordgames scrabble --game club.gcg --interactive
      Step through the game on the full screen, and try other moves
  wordgames scrabble --interactive --rules wwf
      Follow a game that is being played on a phone
  wordgames scrabble --game games/
      How each player did in a folder of games, and the ten worst turns
  wordgames scrabble --game moves.txt --rack dgilnox --rank equity
      Go on from moves such as 8D JOKED; an endgame is searched to its end
  wordgames scrabble --game club.gcg --turn 14
      The best moves at turn 14, beside the one that was played
  wordgames scrabble --game club.gcg --turn 14 --move '13L ONYX'
      How good another move would have been";

/// The flags that choose or format printed results, of which the full screen has none.
const NOT_FOR_THE_SCREEN: [&str; 7] = [
    "top",
    "all",
    "patterns",
    "through",
    "own_move",
    "format",
    "exhaustive",
];

// The headings under which `--help` groups the flags.
const QUESTION: &str = "What to solve";
const RULES: &str = "Rules";
const RANKING: &str = "Which move is best";
const LISTING: &str = "What to show";

/// Find the best words for a rack, or the best plays on a board
#[derive(clap::Args)]
#[command(
    override_usage = "wordgames scrabble FILE [OPTIONS]\n       \
                      wordgames scrabble --rack TILES [--board FILE] [OPTIONS]\n       \
                      wordgames scrabble --lookup PATTERN | --game FILE | --play [OPTIONS]",
    after_long_help = EXAMPLES,
    group = clap::ArgGroup::new("question")
)]
pub struct Args {
    /// Racks, one a line; - is standard input
    #[arg(group = "question", conflicts_with = "board")]
    pub file: Option<PathBuf>,

    /// Solve this rack; ? is a blank
    #[arg(long, value_name = "TILES", group = "question")]
    #[arg(help_heading = QUESTION)]
    pub rack: Option<String>,

    /// List the words that fit, with hooks: qi, c?t, q*
    #[arg(long, value_name = "PATTERN", group = "question")]
    #[arg(help_heading = QUESTION)]
    #[arg(conflicts_with_all = ["board", "exhaustive", "rack_size"])]
    pub lookup: Option<String>,

    /// Rule on a challenge: one verdict for all the words
    ///
    /// The exit status is 0 if all are in the list, and 3 if not
    #[arg(long, value_name = "WORD", num_args = 1.., group = "question")]
    #[arg(conflicts_with_all = ["board", "exhaustive", "rack_size", "top", "all", "patterns"])]
    #[arg(help_heading = QUESTION)]
    pub judge: Option<Vec<String>>,

    /// Practise the anagrams of the words that fit
    ///
    /// PATTERN is as for --lookup. The 20 most probable are asked, unless --top says otherwise.
    /// With --game, a file or a folder, it asks the bingos that were missed there
    #[arg(long, value_name = "PATTERN", group = "question")]
    #[arg(conflicts_with_all = ["board", "exhaustive", "rack_size"], help_heading = QUESTION)]
    #[arg(conflicts_with_all = ["turn", "through", "own_move", "rank"])]
    pub quiz: Option<String>,

    /// Remember a --quiz in FILE, and ask what is due before what is new
    #[arg(long, value_name = "FILE")]
    #[arg(help_heading = QUESTION, hide_short_help = true)]
    pub cards: Option<PathBuf>,

    /// Play --rack on a typed or pasted board
    #[arg(long, value_name = "FILE", conflicts_with = "positions")]
    #[arg(help_heading = QUESTION)]
    pub board: Option<PathBuf>,

    /// Solve each position in FILE, a line of CGP each
    #[arg(long, value_name = "FILE", group = "question")]
    #[arg(help_heading = QUESTION, hide_short_help = true)]
    pub positions: Option<PathBuf>,

    /// Review a game (GCG or moves), or go on with --rack
    ///
    /// For a folder, it reviews every game, and gives each player's totals and the worst turns
    #[arg(long, value_name = "FILE", help_heading = QUESTION)]
    #[arg(conflicts_with_all = ["file", "lookup", "judge"])]
    #[arg(conflicts_with_all = ["board", "positions", "learn", "exhaustive"])]
    pub game: Option<PathBuf>,

    /// The best moves at turn N of --game, by equity, and the one played
    #[arg(long, value_name = "N")]
    #[arg(help_heading = QUESTION, hide_short_help = true)]
    pub turn: Option<usize>,

    /// Play against the program, or resume the game in FILE
    ///
    /// The game is saved in FILE after every move, and an unfinished FILE is resumed, even one of
    /// --interactive. Without FILE, or if it is a record from elsewhere, a new name is chosen
    #[arg(long, value_name = "FILE", group = "question")]
    #[arg(help_heading = QUESTION)]
    #[arg(conflicts_with_all = ["board", "game", "interactive", "rack_size", "rank", "scores"])]
    #[arg(conflicts_with_all = NOT_FOR_THE_SCREEN)]
    pub play: Option<Option<PathBuf>>,

    /// How well the program plays, from 1 to 5 [default: 2]
    ///
    /// Level 1 is for beginners, 4 plays by equity, and 5 by the chance of winning
    #[arg(long, value_name = "N", help_heading = QUESTION)]
    pub level: Option<Level>,

    /// Follow a game on a phone, or step through a --game
    ///
    /// It shows --game, --board or an empty board on the full screen, where you can set racks, try
    /// moves and see the best ones
    #[arg(long, help_heading = QUESTION)]
    #[arg(conflicts_with_all = ["lookup", "judge", "quiz", "positions", "learn"])]
    #[arg(conflicts_with_all = NOT_FOR_THE_SCREEN)]
    pub interactive: bool,

    /// Learn leave values from N games, for --leaves
    #[arg(long, value_name = "N", group = "question")]
    #[arg(help_heading = QUESTION)]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000_000), hide_short_help = true)]
    #[arg(conflicts_with_all = ["board", "exhaustive", "rack_size"])]
    #[arg(conflicts_with_all = ["top", "all", "patterns", "format"])]
    pub learn: Option<u64>,

    /// Fix the bag of --play, the games of --learn, or the tiles that --rank win deals
    ///
    /// Without it, --play and --learn draw a seed and record it, and --rank win uses 0
    #[arg(long, value_name = "S")]
    #[arg(help_heading = QUESTION, hide_short_help = true)]
    pub seed: Option<u64>,

    /// The word list, in place of the built-in one
    ///
    /// It may be text, a .kwg of Woogles, Macondo or MAGPIE, or a .dawg of Quackle. Without it, a
    /// FILE of racks takes ./words.txt if that exists. Failing that, the environment variable
    /// WORDGAMES_WORDS may name a list
    #[arg(long, value_name = "FILE", help_heading = RULES)]
    pub words: Option<PathBuf>,

    /// Use the built-in list despite a words.txt or WORDGAMES_WORDS
    #[arg(long, conflicts_with = "words")]
    #[arg(help_heading = RULES, hide_short_help = true)]
    pub built_in: bool,

    /// Only common English words, as for Jumble or Wordle
    ///
    /// It narrows any English list. The other words of the list stay valid, but no answer has them
    #[arg(long, conflicts_with_all = ["judge", "learn"], help_heading = RULES)]
    pub common: bool,

    /// scrabble, wwf, french and more, or a FILE.toml
    ///
    /// One of basic (the default for a FILE of racks), scrabble (for all else), wwf, wordfeud,
    /// french, german, spanish, dutch and polish, or a file such as `wordgames --generate rules
    /// NAME` prints
    #[arg(long, value_name = "NAME", value_parser = RuleSetParser, help_heading = RULES)]
    #[arg(hide_possible_values = true)]
    pub rules: Option<RuleSet>,

    /// Allow racks and words of N, up to 15
    #[arg(long, value_name = "N", default_value_t = STANDARD_RACK_SIZE as u8, help_heading = RULES)]
    #[arg(hide_short_help = true, value_parser = value_parser!(u8).range(1..=15))]
    pub rack_size: u8,

    /// By score, equity (score and tiles kept), or win
    #[arg(long, value_name = "BY", hide_possible_values = true)]
    #[arg(help_heading = RANKING)]
    pub rank: Option<Rank>,

    /// The scores for --rank win or --interactive, if not those of the position or game
    #[arg(long, value_name = "MINE,THEIRS", value_parser = scores::parse)]
    #[arg(allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = RANKING)]
    pub scores: Option<[Score; 2]>,

    /// Tiles that the other player is known to hold, for --rank win or --interactive
    #[arg(long, value_name = "TILES", conflicts_with = "play")]
    #[arg(hide_short_help = true, help_heading = RANKING)]
    pub other_rack: Option<String>,

    /// Judge a move of your own: '13L ONYX', -UV or pass
    ///
    /// It gives the score word by word, whether the words are valid, the rank and the loss
    #[arg(long = "move", value_name = "MOVE", allow_hyphen_values = true)]
    #[arg(hide_short_help = true, help_heading = RANKING)]
    pub own_move: Option<String>,

    /// What kept tiles are worth: from --learn, a .klv2, or lines of leave,value
    #[arg(long, value_name = "FILE")]
    #[arg(help_heading = RANKING, hide_short_help = true)]
    pub leaves: Option<PathBuf>,

    /// Search each endgame, or each position under --rank win, for up to S seconds
    ///
    /// The default is 2, and 1 in a review under --rank win. It also limits the searches of --play
    /// and --interactive
    #[arg(long, value_name = "S", value_parser = parse_seconds, hide_short_help = true)]
    #[arg(help_heading = RANKING)]
    pub seconds: Option<Duration>,

    /// Under --rank win or on the full screen, try N continuations instead: a repeatable answer
    ///
    /// If --seconds is given too, the later of the two counts
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_CONTINUATIONS))]
    #[arg(overrides_with = "seconds")]
    #[arg(help_heading = RANKING, hide_short_help = true)]
    pub iterations: Option<u64>,

    /// Only the first N results, ranked; or --all
    #[arg(long, value_name = "N", help_heading = LISTING)]
    #[arg(value_parser = at_least_one)]
    pub top: Option<usize>,

    /// Every result, ranked
    #[arg(long, conflicts_with = "top")]
    #[arg(help_heading = LISTING, hide_short_help = true)]
    pub all: bool,

    /// Only words that match REGEX, in any case
    ///
    /// It may be given several times, and then all must match
    #[arg(long = "match", value_name = "REGEX", value_parser = parse_regex)]
    #[arg(help_heading = LISTING)]
    pub patterns: Vec<Regex>,

    /// Only plays whose word covers SQUARE, such as H8
    #[arg(long, value_name = "SQUARE", value_parser = parse_square, help_heading = LISTING)]
    #[arg(hide_short_help = true)]
    pub through: Option<Square>,

    /// The order of --lookup
    #[arg(long, value_name = "ORDER")]
    #[arg(help_heading = LISTING, hide_short_help = true)]
    pub sort: Option<Sort>,

    /// Add to --lookup what the word list says after each word
    ///
    /// A --quiz always shows that, and with this flag warns if the list has none
    #[arg(long, hide_short_help = true, help_heading = LISTING)]
    pub define: bool,

    /// Print as text or json
    #[arg(long, value_parser = text_or_json(), default_value = "text", hide_possible_values = true)]
    #[arg(help_heading = LISTING)]
    pub format: Format,

    /// Try every permutation: slow, with the same answers
    #[arg(long, conflicts_with_all = ["board", "positions"], help_heading = "General")]
    #[arg(hide_short_help = true)]
    pub exhaustive: bool,

    #[command(flatten)]
    pub general: General,
}

impl Args {
    /// Whether every turn of `--game` is to be judged.
    pub fn is_review(&self) -> bool {
        let asks_more = self.turn.is_some() || self.rack.is_some() || self.quiz.is_some();
        self.game.is_some() && !self.interactive && !asks_more
    }

    pub fn is_quiz_on_games(&self) -> bool {
        self.quiz.is_some() && self.game.is_some()
    }

    pub fn is_full_screen(&self) -> bool {
        self.interactive || self.play.is_some()
    }
}

/// The values of `--sort`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Sort {
    Word,
    Probability,
}

/// The values of `--rank`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Rank {
    Score,
    Equity,
    Win,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        // The range holds `-0` too, which `abs` makes a duration of.
        Ok(seconds) if (0.0..=1e6).contains(&seconds) => Ok(Duration::from_secs_f64(seconds.abs())),
        _ => Err("expected a number of seconds from 0 to a million"),
    }
}

/// Accepts a path too, which clap's own parser of names would not, and still lists the names for
/// the shells' completions.
#[derive(Clone)]
struct RuleSetParser;

impl TypedValueParser for RuleSetParser {
    type Value = RuleSet;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<RuleSet, clap::Error> {
        parse_rule_set.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(rule_set_names().map(PossibleValue::new)))
    }
}

fn rule_set_names() -> impl Iterator<Item = &'static str> {
    rule_file::built_in_files().map(|(name, _)| name)
}

/// A word that is no known name and does not look like a path is more likely a slip than a file.
fn parse_rule_set(text: &str) -> Result<RuleSet, String> {
    if let Some(name) = rule_set_names().find(|&name| name == text) {
        Ok(RuleSet::Named(name))
    } else if text.contains('.') || text.contains(is_separator) || text == "-" {
        Ok(RuleSet::File(text.into()))
    } else {
        let names = rule_set_names().join(", ");
        Err(format!("expected a FILE.toml or one of {names}"))
    }
}

fn parse_square(text: &str) -> Result<Square, &'static str> {
    let start = coordinates::parse_start(text).ok_or("expected a square from A1 to O15")?;
    Ok(start.square())
}

fn parse_regex(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).case_insensitive(true).build()
}
