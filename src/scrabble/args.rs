//! The flags of `scrabble`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use regex::{Regex, RegexBuilder};

use super::letters::Word;
use super::rack::USUAL_SIZE;
use super::rules::{self, Rules};
use super::word_list::WordList;
use crate::cli::{General, at_least_one, refuse, text_or_json};
use crate::input::Input;
use crate::output::{Format, complain};

const EXAMPLES: &str = "\
A space, ?, _ or * on a rack is a blank. A board is 15 rows of 15 squares: . is
empty, a capital is a tile, and a lower-case letter is a blank. A play at 8G
runs across, and one at G8 down. Plays are ranked by score alone.

Examples:
  wordgames scrabble racks.txt
      The best words for each line of racks.txt
  wordgames scrabble --rack 'retain?' --rules scrabble --top 5
      Five words for one rack, with the bonus for seven tiles
  wordgames scrabble --rack 'quiz?st' --all --match '^s..t$'
      Every word that fits a gap
  yes ............... | head -15 > board.txt
      Make an empty board to fill in
  wordgames scrabble --board board.txt --rack 'aeinst?'
      The ten best plays, and the board with the best one on it";

/// Find the best words for a rack, or the best plays on a board
#[derive(clap::Args)]
#[command(
    override_usage = "wordgames scrabble FILE [OPTIONS]\n       \
                      wordgames scrabble --rack TILES [--board FILE] [OPTIONS]\n       \
                      wordgames scrabble --positions FILE [OPTIONS]",
    after_long_help = EXAMPLES,
    group = clap::ArgGroup::new("question")
)]
pub struct Args {
    /// Racks, one a line; - is standard input
    #[arg(group = "question", conflicts_with = "board")]
    file: Option<PathBuf>,

    /// Solve this rack; ? is a blank
    #[arg(long, value_name = "TILES", group = "question", help_heading = "What to solve")]
    rack: Option<String>,

    /// Play --rack on the board in FILE
    #[arg(long, value_name = "FILE", conflicts_with = "positions", help_heading = "What to solve")]
    board: Option<PathBuf>,

    /// Solve each position in FILE, a line of CGP each
    #[arg(long, value_name = "FILE", group = "question", help_heading = "What to solve")]
    positions: Option<PathBuf>,

    /// The word list [default: ./words.txt, else built in]
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    words: Option<PathBuf>,

    /// Use the built-in list even beside a words.txt
    #[arg(long, conflicts_with = "words", help_heading = "Rules")]
    built_in: bool,

    /// basic (racks' default), scrabble (boards') or wwf
    #[arg(long, value_name = "NAME", hide_possible_values = true, help_heading = "Rules")]
    rules: Option<RuleSet>,

    /// Allow racks and words of N, up to 15
    #[arg(long, value_name = "N", default_value_t = USUAL_SIZE as u8, help_heading = "Rules")]
    #[arg(value_parser = value_parser!(u8).range(1..=15))]
    rack_size: u8,

    /// Only the first N results, ranked
    #[arg(long, value_name = "N", help_heading = "What to show")]
    #[arg(value_parser = at_least_one)]
    top: Option<usize>,

    /// Every result, ranked
    #[arg(long, conflicts_with = "top", help_heading = "What to show")]
    all: bool,

    /// Only words that match REGEX, in any case
    #[arg(long = "match", value_name = "REGEX", value_parser = any_case)]
    #[arg(help_heading = "What to show")]
    pattern: Option<Regex>,

    /// Print as text or json
    #[arg(long, value_parser = text_or_json(), default_value = "text", hide_possible_values = true)]
    #[arg(help_heading = "What to show")]
    pub format: Format,

    /// Try every permutation: slow, with the same answers
    #[arg(long, conflicts_with_all = ["board", "positions"], help_heading = "General")]
    pub exhaustive: bool,

    #[command(flatten)]
    pub general: General,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RuleSet {
    Basic,
    Scrabble,
    Wwf,
}

pub enum Mode<'a> {
    Racks(&'a Path),
    Rack(&'a str),
    Board { path: &'a Path, tiles: &'a str },
    Positions(&'a Path),
}

fn any_case(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).case_insensitive(true).build()
}

impl Args {
    pub fn mode(&self) -> Result<Mode<'_>> {
        if self.exhaustive && self.rack_size() > USUAL_SIZE {
            return refuse("--exhaustive is for seven tiles at most, so lower --rack-size");
        }
        if self.is_on_board() && self.rules().layout.is_none() {
            return refuse("--rules basic has no board; use scrabble or wwf");
        }
        match (&self.file, &self.positions, &self.board, &self.rack) {
            (Some(path), ..) => Ok(Mode::Racks(path)),
            (_, Some(path), ..) => Ok(Mode::Positions(path)),
            (.., Some(path), Some(tiles)) => Ok(Mode::Board { path, tiles }),
            (.., None, Some(tiles)) => Ok(Mode::Rack(tiles)),
            (.., Some(_), None) => refuse("--board needs the tiles to play: add --rack TILES"),
            (.., None, None) => refuse("give a FILE of racks, --rack TILES or --positions FILE"),
        }
    }

    fn is_on_board(&self) -> bool {
        self.board.is_some() || self.positions.is_some()
    }

    pub fn rules(&self) -> &'static Rules {
        let usual = if self.is_on_board() { RuleSet::Scrabble } else { RuleSet::Basic };
        match self.rules.unwrap_or(usual) {
            RuleSet::Basic => &rules::BASIC,
            RuleSet::Scrabble => &rules::SCRABBLE,
            RuleSet::Wwf => &rules::WORDS_WITH_FRIENDS,
        }
    }

    pub fn rack_size(&self) -> usize {
        self.rack_size.into()
    }

    /// None where the user asked for no ranking.
    pub fn top(&self) -> Option<usize> {
        if self.all { Some(usize::MAX) } else { self.top }
    }

    /// None for the built-in list.
    pub fn word_list_path(&self) -> Option<&Path> {
        let local = Some(Path::new("words.txt")).filter(|path| !self.built_in && path.exists());
        self.words.as_deref().or(local)
    }

    pub fn word_list(&self, longest: usize) -> Result<WordList> {
        match self.word_list_path() {
            Some(path) => {
                let (list, warnings) =
                    WordList::read(Input::open(path, self.general.encoding)?, longest)?;
                warnings.into_iter().for_each(complain);
                Ok(list)
            }
            None => Ok(WordList::built_in(longest)),
        }
    }

    /// Whether a word passes `--match`.
    pub fn word_filter(&self) -> impl Fn(Word) -> bool + use<> {
        let regex = self.pattern.clone();
        move |word| regex.as_ref().is_none_or(|regex| word.with_str(|word| regex.is_match(word)))
    }
}
