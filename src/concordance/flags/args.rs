//! Declares the flags of `concordance`. The doc comments on [`Args`] are the text of `--help`.
//!
//! Clap checks each value and the simple conflicts. The `checks` module has the rest.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{ValueEnum, value_parser};

use crate::cli::{General, at_least_one};
use crate::concordance::corpus::condition::Condition;
use crate::concordance::corpus::sections::HeadingPattern;
use crate::concordance::search::criteria::Window;
use crate::concordance::tally::grams::MAX_GRAM_LENGTH;
use crate::concordance::text::character::is_apostrophe;
use crate::concordance::text::headwords::Layer;
use crate::concordance::text::language_tag::LanguageTag;
use crate::input::is_space;
use crate::input::records::columns::Columns;
use crate::output::Format;

const EXAMPLES: &str = "\
A word is a run of letters in any script, with apostrophes between them. A
folder stands for the files under it. Without -o, a second path is the output,
and its extension chooses the format. The path - is standard input or output.
Besides plain text, IN may be .docx, .odt, .epub, .pdf, .html, .xml, .srt,
.vtt, a table (see --text), annotated .conllu, .vrt or .vert, or any in .gz.

A FIELD is a column of a table, an attribute in XML or .vrt, or a comment in
.conllu. XML also has 'element', subtitles have 'time', and every text has
'file' and 'folder'. --labels adds 'label', and --sections adds 'section'.

A QUERY is a word or a phrase. * stands for any letters, and | gives
alternatives for one word: 'he|she said|cried', 'lov*', 'as * as'. Where a text
has lemmas and tags, {go} is any form of go, and *_ADJ any adjective. For
several queries, repeat --kwic, --collocates or --dispersion.

Examples:
  wordgames concordance book.txt list.txt
      Write the distinct words of book.txt to list.txt
  wordgames concordance book.txt top.xlsx --counts --top 20 --stop-words en
      A workbook of the twenty commonest words, without those such as 'the'
  wordgames concordance book.txt --places --stop-words common.txt
      An index of the book, without the words in common.txt
  wordgames concordance book.txt page.html
      A page for a browser, which goes from a word to its lines and passages
  wordgames concordance poems.txt book.html --full --title 'Sea Songs'
      Every word with each line in which it stands, as a book to print
  wordgames concordance book.txt --kwic 'go|goes|went' --sort right
      Every use of a verb, in the order of what follows it
  wordgames concordance book.txt --kwic 'as * as' --counts --sort count
      What fills the gap, and how often
  wordgames concordance books hits.xlsx --kwic mercy --sample 100
      A hundred uses drawn at random, for a spreadsheet
  wordgames concordance -o - a.txt books --collocates mercy --min-count 3
      The company that a word keeps in several texts
  wordgames concordance book.txt --kwic faith --near love --within sentence
      The sentences in which two words meet
  wordgames concordance moby.txt --against pride.txt --top 20
      The words that set one novel apart from another
  wordgames concordance books --dispersion 'ahab*' --dispersion 'starbuck*'
      Where in each book two names fall
  wordgames concordance b.txt --sections ^Chapter --by section --dispersion jo
      How often a name is used in each chapter
  wordgames concordance book.txt --kwic 'in spite of' --kwic despite --places
      An index of two terms
  wordgames concordance t.csv --text body --by stars --against t.csv --top 10
      The keywords of each group of a table, against the other groups
  wordgames concordance books terms.csv --counts --by file
      A table of each file's words, with their counts and rates
  wordgames concordance t.csv --text body --by year --dispersion 'refund*'
      How often a word is used in each year
  wordgames concordance play.xml --where sp.who=#ann --where 'element=l|p'
      The words that one part speaks in a play
  wordgames concordance book.conllu --kwic '*_ADJ {sea}' --counts --as lemma
      The adjectives that stand before sea or seas
  wordgames concordance book.conllu --kwic '*_ADJ' --near '{sea}' --counts
      Those that stand within five words of it, on either side
  wordgames concordance news.txt --language ja --kwic 政府
      A word in a text that has no spaces";

/// The largest values of `--span` and `--gap`, in words, and of `--width`, in characters.
const MAX_SPAN: usize = 1000;
const MAX_GAP: i64 = 1000;
const MAX_WIDTH: i64 = 10_000;

/// The views whose rows have columns of their own, in place of `--counts` and `--places`.
const OTHER_LISTS: [&str; 5] = [
    "collocates",
    "against",
    "against_counts",
    "dispersion",
    "summary",
];

// The headings under which `--help` groups the flags.
const READING: &str = "What to read";
const FIELDS: &str = "What to do with fields";
const WORDS: &str = "What a word is";
const VIEWS: &str = "What to show";
const CHOICE: &str = "What to keep";
const LAYOUT: &str = "How to show it";

/// List a text's distinct words, or study how it uses them
#[derive(clap::Args)]
#[command(
    override_usage = "wordgames concordance IN [OUT] [OPTIONS]\n       \
                      wordgames concordance -o OUT IN... [OPTIONS]",
    after_long_help = EXAMPLES,
    group = clap::ArgGroup::new("view")
)]
pub struct Args {
    /// File or folder, then OUT to write over: text, .xlsx, .csv or .html
    #[arg(value_name = "IN", required = true)]
    pub paths: Vec<PathBuf>,

    /// Write to OUT, and read every other path
    #[arg(short, long, value_name = "OUT", help_heading = READING)]
    pub output: Option<PathBuf>,

    /// Read a column of CSV, TSV or JSON; may be repeated
    #[arg(long, value_name = "FIELD", value_parser = parse_field, help_heading = READING)]
    pub text: Vec<String>,

    /// Drop Gutenberg's boilerplate and web addresses
    #[arg(long, help_heading = READING)]
    #[arg(
        long_help = "Drop Project Gutenberg's header, credit and licence, and web addresses.\n\
                     Join the words that are split at the end of a line, and decode entities\n\
                     such as &amp; in a table"
    )]
    pub clean: bool,

    /// Read each word as word_TAG or word/TAG
    #[arg(long, help_heading = READING, hide_short_help = true)]
    pub tagged: bool,

    /// The order of the columns of .vrt or .vert, as in word,lemma,tag
    #[arg(long, value_name = "NAMES", help_heading = READING, hide_short_help = true)]
    #[arg(
        long_help = "The order of the columns of .vrt or .vert, as in word,lemma,tag. lempos\n\
                     is one such as go-v, and _ skips one [default: word,tag,lemma]"
    )]
    pub columns: Option<Columns>,

    /// Give lemmas to a text, from a list such as 'go -> goes,went'
    #[arg(long, value_name = "FILE", help_heading = READING, hide_short_help = true)]
    pub lemmas: Option<PathBuf>,

    /// Take what starts each line, such as Ge1:1, as its reference
    #[arg(long, help_heading = READING, hide_short_help = true)]
    pub labels: bool,

    /// Start a section at each line such as '^Chapter'
    #[arg(long, value_name = "REGEX", help_heading = READING)]
    #[arg(
        long_help = "Start a section at each line that matches, as in '^Chapter \\d+$'. That\n\
                     heading is not counted. It names the field 'section', or its first group\n\
                     in brackets does. A place is then a section and a line of it: XVIII:9"
    )]
    pub sections: Option<HeadingPattern>,

    /// Keep only the text with FIELD=VALUE, as in stars=1
    #[arg(long = "where", value_name = "CONDITION", help_heading = FIELDS)]
    #[arg(
        long_help = "FIELD=VALUE chooses the text to study, and --against the same file then\n\
                     compares it with the rest. FIELD!=VALUE leaves text out, of the\n\
                     reference too. VALUE may have * and |. May be repeated"
    )]
    pub conditions: Vec<Condition>,

    /// A result for each section, file or other FIELD
    #[arg(long, value_name = "FIELD", value_parser = parse_field, help_heading = FIELDS)]
    #[arg(
        long_help = "Group the text by FIELD, and give each group a list of its own. Under\n\
                     --summary, --dispersion, --files or --min-files, groups take the place\n\
                     of files instead"
    )]
    pub by: Option<String>,

    /// Show FIELD in place of the line; repeat it for more columns in --kwic
    #[arg(long, value_name = "FIELD", value_parser = parse_field)]
    #[arg(help_heading = FIELDS, hide_short_help = true)]
    #[arg(
        long_help = "Show FIELD in place of the line, in --kwic, --places, --full and html.\n\
                     In --kwic it may be repeated, and each further field is a column"
    )]
    pub cite: Vec<String>,

    /// Follow a language's rules, as in sv, fr or ja
    #[arg(long, value_name = "TAG", help_heading = WORDS)]
    #[arg(
        long_help = "Follow a language's rules, as in sv, fr or ja: its alphabetical order\n\
                       and capitals, l'homme as two words, words in text without spaces"
    )]
    pub language: Option<LanguageTag>,

    /// Keep a hyphen between letters: to-morrow
    #[arg(long, help_heading = WORDS, hide_short_help = true)]
    pub keep_hyphens: bool,

    /// Count digits as letters: 1984, mp3
    #[arg(long, help_heading = WORDS, hide_short_help = true)]
    pub keep_digits: bool,

    /// Count these characters as letters: '#@' for hashtags and mentions
    #[arg(long, value_name = "CHARS", value_parser = parse_kept_characters)]
    #[arg(help_heading = WORDS, hide_short_help = true)]
    pub keep_chars: Vec<String>,

    /// Keep LORD, Lord and lord apart
    #[arg(long, help_heading = WORDS, hide_short_help = true)]
    pub keep_case: bool,

    /// Make one word of café and cafe, or of θεός and θεὸς
    #[arg(long, help_heading = WORDS, hide_short_help = true)]
    pub ignore_accents: bool,

    /// How often each word, or match of --kwic, occurs
    #[arg(long, help_heading = VIEWS)]
    #[arg(conflicts_with_all = OTHER_LISTS)]
    pub counts: bool,

    /// The lines that each word, or match of --kwic, is on
    #[arg(long, help_heading = VIEWS)]
    #[arg(conflicts_with_all = OTHER_LISTS)]
    pub places: bool,

    /// A book: every word with its lines, under any --title
    #[arg(long, help_heading = VIEWS)]
    #[arg(conflicts_with_all = OTHER_LISTS, conflicts_with_all = ["counts", "places", "files"])]
    pub full: bool,

    /// Add to a list the number of files that each entry occurs in
    #[arg(long, help_heading = VIEWS, hide_short_help = true)]
    #[arg(conflicts_with_all = ["dispersion", "summary"])]
    pub files: bool,

    /// Runs of N words (2 to 8) in place of single words
    #[arg(long, value_name = "N", help_heading = VIEWS)]
    #[arg(value_parser = value_parser!(u8).range(2..=MAX_GRAM_LENGTH as i64))]
    #[arg(conflicts_with_all = ["kwic", "collocates", "dispersion", "summary"])]
    pub ngrams: Option<u8>,

    /// Uses in context; * is any letters, a|b either word
    #[arg(long, value_name = "QUERY", group = "view", help_heading = VIEWS)]
    pub kwic: Vec<String>,

    /// The words that keep company with QUERY
    #[arg(long, value_name = "QUERY", group = "view", help_heading = VIEWS)]
    pub collocates: Vec<String>,

    /// Count and plot QUERY in each file, or --by section
    #[arg(long, value_name = "QUERY", group = "view", help_heading = VIEWS)]
    pub dispersion: Vec<String>,

    /// Keywords: what sets IN apart from the text REF
    #[arg(long, value_name = "REF", group = "view", help_heading = VIEWS)]
    #[arg(long_help = "Keywords: the words that set IN apart from the text or folder REF")]
    pub against: Option<PathBuf>,

    /// As --against, with a list of words and their counts as the reference
    #[arg(long, value_name = "FILE", group = "view")]
    #[arg(help_heading = VIEWS, hide_short_help = true)]
    pub against_counts: Option<PathBuf>,

    /// The words and distinct words of each file
    #[arg(long, group = "view", help_heading = VIEWS, hide_short_help = true)]
    pub summary: bool,

    /// List lemmas or tags in place of words: word, lemma or tag
    #[arg(long = "as", value_name = "LAYER", hide_possible_values = true)]
    #[arg(help_heading = VIEWS, hide_short_help = true)]
    pub layer: Option<Layer>,

    /// Take each word of QUERY as a regular expression: 'wom[ae]n'
    #[arg(long, help_heading = VIEWS, hide_short_help = true)]
    pub regex: bool,

    /// Keep phrases, spans and contexts within a sentence or a line
    #[arg(long, value_name = "UNIT", hide_possible_values = true)]
    #[arg(help_heading = VIEWS, hide_short_help = true)]
    #[arg(
        long_help = "Keep phrases, n-grams, spans and contexts within one UNIT: sentence or\n\
                     line. --kwic and --full then show all of it, unless --width is given"
    )]
    pub within: Option<UnitKind>,

    /// Allow up to N words between those of QUERY: 'took up' finds took it up
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=MAX_GAP))]
    #[arg(help_heading = VIEWS, hide_short_help = true)]
    pub gap: Option<u16>,

    /// Words a side for --collocates and --near, or L,R [default: 5]
    #[arg(long, value_name = "N", value_parser = parse_span)]
    #[arg(help_heading = VIEWS, hide_short_help = true)]
    pub span: Option<Window>,

    /// Only N results: with --counts, the commonest
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = CHOICE)]
    pub top: Option<usize>,

    /// Only the hits that have QUERY near them
    #[arg(long, value_name = "QUERY", help_heading = CHOICE, hide_short_help = true)]
    #[arg(
        long_help = "Only the hits that have QUERY near them: within --span, or with --within\n\
                     and no --span, anywhere in the same sentence or line"
    )]
    pub near: Option<String>,

    /// Leave out 'the' and such: en, fr, de... or a file
    #[arg(long, value_name = "LIST", help_heading = CHOICE)]
    #[arg(conflicts_with = "dispersion")]
    #[arg(
        long_help = "Leave out the words in the file LIST, or in NLTK's list for a language\n\
                     such as en or english; with --summary, show the share of the text that\n\
                     they cover"
    )]
    pub stop_words: Option<PathBuf>,

    /// List only what occurs N times or more
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = CHOICE)]
    #[arg(conflicts_with_all = ["dispersion", "summary"], hide_short_help = true)]
    pub min_count: Option<usize>,

    /// List only what occurs in N files or more
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = CHOICE)]
    #[arg(conflicts_with_all = ["dispersion", "summary"], hide_short_help = true)]
    pub min_files: Option<usize>,

    /// Only N hits of --kwic, drawn at random
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = CHOICE)]
    #[arg(hide_short_help = true)]
    pub sample: Option<usize>,

    /// Fix the sample [default: drawn and printed]
    #[arg(long, value_name = "S", help_heading = CHOICE, hide_short_help = true)]
    pub seed: Option<u64>,

    /// By word or count; --kwic by left, right or word
    #[arg(long, value_name = "ORDER", hide_possible_values = true, help_heading = LAYOUT)]
    #[arg(
        long_help = "By word or count; --kwic by left, right or word; --collocates also by\n\
                       mi, t-score or log-likelihood [default for them: log-dice]"
    )]
    pub sort: Option<Sort>,

    /// Characters of context a side, for --kwic or --full
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=MAX_WIDTH))]
    #[arg(help_heading = LAYOUT, hide_short_help = true)]
    #[arg(
        long_help = "Characters of context a side, for --kwic [default: 40, what fits, or a\n\
                     unit] or for --full [default: the whole line]"
    )]
    pub width: Option<u16>,

    /// Write text, json, csv, xlsx or html [default: as OUT is named]
    #[arg(long, value_enum, hide_possible_values = true)]
    #[arg(help_heading = LAYOUT, hide_short_help = true)]
    #[arg(
        long_help = "Write text, json, csv, xlsx or html. In html the result is one web page:\n\
                     the whole text to explore and search in a browser, under --kwic only\n\
                     the passages of the hits, or under --full a book to print\n\
                     [default: the extension of OUT, with .jsonl for json too, or else text]"
    )]
    format: Option<Format>,

    /// The title of a page or a book [default in html: the name of IN]
    #[arg(long, value_name = "TEXT", help_heading = LAYOUT, hide_short_help = true)]
    pub title: Option<String>,

    #[command(flatten)]
    pub general: General,
}

impl Args {
    /// Where the results go. `-` is standard output.
    pub fn out(&self) -> &Path {
        let named = self.output.as_ref().or(self.paths.get(1));
        named.map_or(Path::new("-"), PathBuf::as_path)
    }

    pub fn format(&self) -> Format {
        self.format.unwrap_or_else(|| Format::of_path(self.out()))
    }

    /// Whether `--kwic` shows each hit in its context, and not a list of the distinct matches.
    pub fn shows_hits(&self) -> bool {
        !self.kwic.is_empty() && !self.counts && !self.places && !self.full
    }

    /// Whether the output says where each word or hit is.
    pub fn shows_places(&self) -> bool {
        self.places || self.full || self.format().is_html() || self.shows_hits()
    }

    /// Whether `--by` gives each group a list of its own. Beside a flag that is about files, it
    /// puts groups in their place instead.
    pub fn divides_list(&self) -> bool {
        let has_row_for_each_file = self.summary || !self.dispersion.is_empty();
        let counts_files = self.files || self.min_files.is_some();
        self.by.is_some() && !has_row_for_each_file && !counts_files
    }

    pub fn has_reference(&self) -> bool {
        self.against.is_some() || self.against_counts.is_some()
    }

    pub fn has_query(&self) -> bool {
        !self.kwic.is_empty() || !self.collocates.is_empty() || !self.dispersion.is_empty()
    }
}

impl ValueEnum for Layer {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Word, Self::Lemma, Self::Tag]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Word => "word",
            Self::Lemma => "lemma",
            Self::Tag => "tag",
        }))
    }
}

/// The values of `--within`.
#[derive(Clone, Copy, ValueEnum)]
pub enum UnitKind {
    Sentence,
    Line,
}

/// The values of `--sort`. Each view takes only some of them.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sort {
    Word,
    Count,
    Left,
    Right,
    LogDice,
    Mi,
    TScore,
    LogLikelihood,
}

/// Parses `--span`, which is one number for both sides, or two with a comma between them.
fn parse_span(text: &str) -> Result<Window, &'static str> {
    let (left, right) = text.split_once(',').unwrap_or((text, text));
    match (left.trim().parse(), right.trim().parse()) {
        (Ok(left @ ..=MAX_SPAN), Ok(right @ ..=MAX_SPAN)) if left + right > 0 => {
            Ok(Window { left, right })
        }
        _ => Err("expected 1 to 1000 words, or left and right as in 0,3"),
    }
}

fn parse_field(name: &str) -> Result<String, &'static str> {
    match name.trim() {
        "" => Err("expected the name of a field"),
        name => Ok(name.into()),
    }
}

fn parse_kept_characters(characters: &str) -> Result<String, &'static str> {
    let is_invisible = |character: char| is_space(character) || character.is_control();
    if characters.is_empty() || characters.contains(is_invisible) {
        return Err("expected characters without spaces between them, as in '#@'");
    }
    // Any kind of apostrophe is kept as the plain one is.
    Ok(characters.replace(is_apostrophe, "'"))
}
