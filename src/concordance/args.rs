//! The flags of `concordance`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use itertools::Itertools;

use super::index;
use super::kwic::{Search, Side};
use super::kwic_report::Width;
use super::phrase::{self, Pattern};
use super::report::{Listing, Order};
use super::word::Case;
use crate::cli::{General, at_least_one, refuse};
use crate::output::Format;
use crate::output::{Screen, complain};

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
    paths: Vec<PathBuf>,

    /// Write to OUT, and read every other path
    #[arg(short, long, value_name = "OUT", help_heading = "What to read")]
    output: Option<PathBuf>,

    /// Take each line's first field as its reference
    #[arg(long, help_heading = "What to read")]
    pub labels: bool,

    /// Keep LORD, Lord and lord apart
    #[arg(long, help_heading = "What to read")]
    keep_case: bool,

    /// Leave out the words in FILE
    #[arg(long, value_name = "FILE", conflicts_with = "kwic", help_heading = "What to read")]
    pub stop_words: Option<PathBuf>,

    /// How often each word occurs
    #[arg(long, group = "view", help_heading = "What to show")]
    counts: bool,

    /// The lines that each word is on
    #[arg(long, group = "view", help_heading = "What to show")]
    places: bool,

    /// Runs of N words (2 to 8) in place of single words
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=index::LONGEST_GRAM as i64))]
    #[arg(conflicts_with_all = ["kwic", "collocates"], help_heading = "What to show")]
    ngrams: Option<u8>,

    /// Each use of PHRASE in context; * is any letters
    #[arg(long, value_name = "PHRASE", group = "view", help_heading = "What to show")]
    kwic: Option<String>,

    /// The words near WORD: count, logDice and MI
    #[arg(long, value_name = "WORD", group = "view", help_heading = "What to show")]
    collocates: Option<String>,

    /// By word or count; --kwic by left or right
    #[arg(
        long,
        value_name = "ORDER",
        hide_possible_values = true,
        help_heading = "How to show it"
    )]
    sort: Option<Sort>,

    /// Only the first N results
    #[arg(long, value_name = "N", help_heading = "How to show it")]
    #[arg(value_parser = at_least_one)]
    top: Option<usize>,

    /// Characters of context [default: 40, or what fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=10_000))]
    #[arg(help_heading = "How to show it")]
    width: Option<u16>,

    /// Words a side for --collocates [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    #[arg(help_heading = "How to show it")]
    span: Option<u16>,

    /// Print as text, json or csv
    #[arg(long, value_enum, default_value = "text", hide_possible_values = true)]
    #[arg(help_heading = "How to show it")]
    pub format: Format,

    #[command(flatten)]
    pub general: General,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Word,
    Count,
    Left,
    Right,
}

pub enum View {
    Words(Listing),
    Index(index::Settings, Listing),
    Collocates { node: Pattern, span: usize, listing: Listing },
    Kwic(Search, Width),
}

impl Args {
    pub fn inputs_and_output(&self) -> Result<(&[PathBuf], &Path)> {
        match (&self.output, self.paths.as_slice()) {
            (Some(out), inputs) => Ok((inputs, out)),
            (None, input @ [_]) => Ok((input, Path::new("-"))),
            (None, [_, out]) => Ok((&self.paths[..1], out)),
            (None, _) => refuse("to read several texts, name the output: -o OUT, or -o - to print"),
        }
    }

    pub fn case(&self) -> Case {
        if self.keep_case { Case::Keep } else { Case::Lower }
    }

    pub fn view(&self, screen: Screen) -> Result<View> {
        if self.width.is_some() && self.kwic.is_none() {
            return refuse("--width is the context of --kwic, and cannot be used without it");
        }
        if self.span.is_some() && self.collocates.is_none() {
            return refuse("--span is the reach of --collocates, and cannot be used without it");
        }
        if let Some(phrase) = &self.kwic {
            return self.kwic_view(phrase, screen);
        }
        if let Some(word) = &self.collocates {
            let Ok(node) = self.phrase("--collocates", word)?.into_iter().exactly_one() else {
                return refuse("--collocates takes one word; for a phrase, use --kwic");
            };
            let (span, listing) = (self.span.unwrap_or(5).into(), self.listing(Order::LogDice)?);
            return Ok(View::Collocates { node, span, listing });
        }
        let listing = self.listing(Order::Word)?;
        Ok(match (self.ngrams, self.places) {
            (None, false) => View::Words(listing),
            (ngrams, with_places) => {
                let length = ngrams.unwrap_or(1).into();
                View::Index(index::Settings { length, with_places, case: self.case() }, listing)
            }
        })
    }

    fn kwic_view(&self, phrase: &str, screen: Screen) -> Result<View> {
        let sort = match self.sort {
            None => None,
            Some(Sort::Left) => Some(Side::Left),
            Some(Sort::Right) => Some(Side::Right),
            Some(_) => return refuse("--kwic takes --sort left or --sort right"),
        };
        let width = match (self.width, screen.columns, self.format) {
            (None, Some(columns), Format::Text) => Width::Fit(columns),
            (width, ..) => Width::Fixed(width.unwrap_or(40).into()),
        };
        let (phrase, case, top) = (self.phrase("--kwic", phrase)?, self.case(), self.top());
        Ok(View::Kwic(Search { phrase, case, width: width.most(), sort, top }, width))
    }

    fn listing(&self, usual_order: Order) -> Result<Listing> {
        let order = match self.sort {
            None => usual_order,
            Some(Sort::Word) => Order::Word,
            Some(Sort::Count) => Order::Count,
            Some(_) => return refuse("--sort left and --sort right cannot be used without --kwic"),
        };
        Ok(Listing { format: self.format, order, top: self.top(), with_counts: self.counts })
    }

    fn phrase(&self, flag: &str, text: &str) -> Result<Vec<Pattern>> {
        let patterns = phrase::parse(text, self.case());
        let patterns = patterns.or_else(|problem| refuse(format!("{flag} {problem}")))?;
        if text.contains(|character: char| character.is_numeric() || character == '?') {
            complain(format!(
                "warning: in {flag}, digits and ? only separate words; * is any letters"
            ));
        }
        Ok(patterns)
    }

    fn top(&self) -> usize {
        self.top.unwrap_or(usize::MAX)
    }
}
