//! The flags of `concordance`.

use std::path::PathBuf;

use clap::value_parser;

use super::views::index;
use crate::cli::{General, at_least_one};
use crate::output::Format;

const EXAMPLES: &str = "\
A word is a run of letters in any script, with apostrophes between them. A
folder stands for the files under it. Without -o, a second path is written over.

Examples:
  wordgames concordance book.txt list.txt
      Write the distinct words of book.txt to list.txt
  wordgames concordance book.txt --counts --sort count --top 20
      The twenty most frequent words
  wordgames concordance book.txt --places --stop-words common.txt
      An index of the book, without the words in common.txt
  wordgames concordance book.txt --kwic 'son of man' --sort right
      Every use of a phrase, in the order of what follows it
  wordgames concordance -o mercy.csv a.txt books --collocates mercy --format csv
      The company that a word keeps in several texts, for a spreadsheet";

/// List a text's distinct words, or study how it uses them
#[derive(clap::Args)]
#[command(
    override_usage = "wordgames concordance IN [OUT] [OPTIONS]\n       \
                      wordgames concordance -o OUT IN... [OPTIONS]",
    after_long_help = EXAMPLES,
    group = clap::ArgGroup::new("view")
)]
pub struct Args {
    /// A text or folder, then OUT to write over; - is stdin or stdout
    #[arg(value_name = "IN", required = true)]
    pub paths: Vec<PathBuf>,

    /// Write to OUT, and read every other path
    #[arg(short, long, value_name = "OUT", help_heading = "What to read")]
    pub output: Option<PathBuf>,

    /// Take each line's first field as its reference
    #[arg(long, help_heading = "What to read")]
    pub labels: bool,

    /// Keep LORD, Lord and lord apart
    #[arg(long, help_heading = "What to read")]
    pub keep_case: bool,

    /// Leave out the words in FILE
    #[arg(long, value_name = "FILE", conflicts_with = "kwic", help_heading = "What to read")]
    pub stop_words: Option<PathBuf>,

    /// How often each word occurs
    #[arg(long, group = "view", help_heading = "What to show")]
    pub counts: bool,

    /// The lines that each word is on
    #[arg(long, group = "view", help_heading = "What to show")]
    pub places: bool,

    /// Runs of N words (2 to 8) in place of single words
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=index::LONGEST_GRAM as i64))]
    #[arg(conflicts_with_all = ["kwic", "collocates"], help_heading = "What to show")]
    pub ngrams: Option<u8>,

    /// Each use of PHRASE in context; * is any letters
    #[arg(long, value_name = "PHRASE", group = "view", help_heading = "What to show")]
    pub kwic: Option<String>,

    /// The words near WORD: count, logDice and MI
    #[arg(long, value_name = "WORD", group = "view", help_heading = "What to show")]
    pub collocates: Option<String>,

    /// By word or count; --kwic by left or right
    #[arg(
        long,
        value_name = "ORDER",
        hide_possible_values = true,
        help_heading = "How to show it"
    )]
    pub sort: Option<Sort>,

    /// Only the first N results
    #[arg(long, value_name = "N", help_heading = "How to show it")]
    #[arg(value_parser = at_least_one)]
    pub top: Option<usize>,

    /// Characters of context [default: 40, or what fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=10_000))]
    #[arg(help_heading = "How to show it")]
    pub width: Option<u16>,

    /// Words a side for --collocates [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    #[arg(help_heading = "How to show it")]
    pub span: Option<u16>,

    /// Print as text, json or csv
    #[arg(long, value_enum, default_value = "text", hide_possible_values = true)]
    #[arg(help_heading = "How to show it")]
    pub format: Format,

    #[command(flatten)]
    pub general: General,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Sort {
    Word,
    Count,
    Left,
    Right,
}
