//! Checks the flags of `concordance`, and resolves those that say what to read and where to write.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::args::{Args, FormatName, UnitKind};
use crate::cli::{refuse, refuse_any};
use crate::concordance::corpus::options::Within;
use crate::concordance::corpus::selection::{Citation, Selection};
use crate::concordance::tally::frequency::Threshold;
use crate::concordance::text::headwords::Layer;
use crate::concordance::text::language::Language;
use crate::concordance::text::language_tag::LanguageTag;
use crate::concordance::text::sentences::SentenceRules;
use crate::concordance::text::spelling::Case;
use crate::concordance::text::word::WordOptions;
use crate::input::Charset;
use crate::input::fields::fold;
use crate::input::records::columns::Columns;
use crate::output::{Format, Terminal, warn};
use crate::warning::Warning;

/// What to read and where to write, whatever the mode.
pub struct Settings {
    /// Files or folders.
    pub inputs: Vec<PathBuf>,
    /// The file or folder of `--against`.
    pub reference: Option<PathBuf>,
    /// The frequency list of `--against-counts`.
    pub reference_counts: Option<PathBuf>,
    pub stop_words: Option<PathBuf>,
    pub lemma_list: Option<PathBuf>,
    pub threshold: Threshold,
    pub charset: Charset,
    pub language: Language,
    pub layer: Layer,
    /// The words in an entry of a list.
    pub gram_length: usize,
    /// The fields of a table that have its text, once each.
    pub text_fields: Vec<String>,
    /// Those of vertical text.
    pub columns: Option<Columns>,
    /// Whether each line starts with a label.
    pub has_labels: bool,
    pub is_tagged: bool,
    pub cleans: bool,
    pub within: Option<Within>,
    pub selection: Selection,
    /// `-` for standard output.
    pub out: PathBuf,
    /// How rows are spelt.
    pub format: Format,
    pub terminal: Terminal,
}

/// Fails if the flags make no sense together, and warns of any that look like a mistake.
pub fn resolve(args: &Args) -> Result<Settings> {
    let (inputs, out) = inputs_and_output(args)?;
    let settings = Settings {
        inputs,
        reference: args.against.clone(),
        reference_counts: args.against_counts.clone(),
        stop_words: args.stop_words.clone(),
        lemma_list: args.lemmas.clone(),
        threshold: Threshold {
            min_count: args.min_count.unwrap_or(0) as u64,
            min_groups: args.min_files.unwrap_or(0) as u64,
        },
        charset: args.general.encoding,
        language: language(args)?,
        layer: args.layer.unwrap_or_default(),
        gram_length: args.ngrams.unwrap_or(1).into(),
        text_fields: text_fields(args),
        columns: args.columns.clone(),
        has_labels: args.labels,
        is_tagged: args.tagged,
        cleans: args.clean,
        within: within(args),
        selection: selection(args),
        format: row_format(args.format),
        terminal: Terminal::of(&out),
        out,
    };
    refuse_flags_without_effect(args)?;
    warn_of_misnamed_output(&settings.out, args.format);
    Ok(settings)
}

fn inputs_and_output(args: &Args) -> Result<(Vec<PathBuf>, PathBuf)> {
    match (&args.output, args.paths.as_slice()) {
        (Some(out), inputs) => Ok((inputs.to_vec(), out.clone())),
        (None, [input]) => Ok((vec![input.clone()], "-".into())),
        (None, [input, out]) => Ok((vec![input.clone()], out.clone())),
        (None, _) => refuse("to read several texts, name the output: -o OUT, or -o - to print"),
    }
}

fn text_fields(args: &Args) -> Vec<String> {
    let distinct = args.text.iter().unique_by(|name| fold(name));
    distinct.cloned().collect()
}

fn row_format(name: FormatName) -> Format {
    match name {
        FormatName::Text => Format::Text,
        // A page holds its list as JSON.
        FormatName::Json | FormatName::Html => Format::Json,
        FormatName::Csv => Format::Csv,
        FormatName::Xlsx => Format::Xlsx,
    }
}

fn selection(args: &Args) -> Selection {
    let (group_by, cite) = (args.by.as_deref(), args.cite.as_deref());
    let mut selection = Selection::new(&args.conditions, group_by, cite, args.labels);
    // No other view shows a place, so it need not pay for keeping labels.
    if !args.shows_places() {
        selection.citation = Citation::Number;
    }
    selection
}

fn within(args: &Args) -> Option<Within> {
    let code = args.language.as_ref().map_or("", LanguageTag::code);
    Some(match args.within? {
        UnitKind::Line => Within::Line,
        UnitKind::Sentence => Within::Sentence(SentenceRules::of(code)),
    })
}

fn language(args: &Args) -> Result<Language> {
    let mut language = match &args.language {
        Some(tag) => language_of_tag(tag)?,
        None => Language::default(),
    };
    if args.keep_case {
        language.case = Case::Keep;
    }
    language.ignores_accents = args.ignore_accents;
    language.word_options = WordOptions {
        keep_hyphens: args.keep_hyphens,
        keep_digits: args.keep_digits,
    };
    Ok(language)
}

fn language_of_tag(tag: &LanguageTag) -> Result<Language> {
    if let Some(problem) = tag.unknown_language_warning() {
        warn(Warning::new(format!("--language {problem}")));
    }
    Language::new(tag).or_else(|expected| refuse(format!("--language: {expected}")))
}

fn refuse_flags_without_effect(args: &Args) -> Result<()> {
    let shows_hits = args.shows_hits();
    let has_query = args.has_query();
    let has_dispersion = !args.dispersion.is_empty();
    let has_threshold = args.min_count.is_some() || args.min_files.is_some();
    let has_groups = args.summary || has_dispersion || args.files || args.min_files.is_some();
    let quotes_text = args.full || args.is_html();
    refuse_any([
        (
            args.width.is_some() && args.is_html() && !args.full,
            "--width has no use in a page, whose lines fit its window",
        ),
        (
            args.width.is_some() && !shows_hits && !args.full,
            "--width cuts contexts, and needs --full, or --kwic without --counts or --places",
        ),
        (
            args.span.is_some() && args.collocates.is_empty() && args.near.is_none(),
            "--span is the reach of --collocates or --near, and needs one of them",
        ),
        (
            args.sample.is_some() && !shows_hits,
            "--sample draws hits, and needs --kwic without --counts, --places or --full",
        ),
        (
            args.seed.is_some() && args.sample.is_none(),
            "--seed fixes a sample, and needs --sample",
        ),
        (
            args.regex && !has_query,
            "--regex needs the query of --kwic, --collocates or --dispersion",
        ),
        (
            args.near.is_some() && !has_query,
            "--near chooses among hits, and needs --kwic, --collocates or --dispersion",
        ),
        (
            args.gap.is_some() && !has_query,
            "--gap needs the query of --kwic, --collocates or --dispersion",
        ),
        (
            args.within.is_some() && !has_query && args.ngrams.is_none() && !quotes_text,
            "--within bounds phrases and contexts, and needs a query, --ngrams, --full or html",
        ),
        (
            args.stop_words.is_some() && !args.kwic.is_empty() && !args.full,
            "--stop-words thins out a list of words; with --kwic it needs --full",
        ),
        (
            has_threshold && shows_hits,
            "--min-count and --min-files thin out a list; with --kwic, add --counts or --places",
        ),
        (
            args.files && shows_hits,
            "--files adds a column to a list; with --kwic it needs --counts or --places",
        ),
        (
            args.by.is_some() && !has_groups,
            "--by makes groups, and needs --summary, --dispersion, --files or --min-files",
        ),
        (
            args.cite.is_some() && !args.shows_places(),
            "--cite names places, and needs --places, --full, html, or --kwic without --counts",
        ),
        (
            args.layer.is_some_and(|layer| layer != Layer::Word) && (shows_hits || has_dispersion),
            "--as changes what a list counts; a query asks for a lemma as {go}, or a tag as *_ADJ",
        ),
    ])
}

fn warn_of_misnamed_output(out: &Path, format: FormatName) {
    let extension = out.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("pdf") {
        let problem = "OUT is named as a PDF; to make one, print --format html from a browser";
        warn(Warning::new(problem));
    }
    let kinds = [
        (FormatName::Xlsx, "xlsx", "a workbook"),
        (FormatName::Html, "html", "a web page"),
    ];
    for (fitting_format, name, kind) in kinds {
        if extension.eq_ignore_ascii_case(name) && format != fitting_format {
            let problem = format!("OUT is named as {kind}; to make it one, add --format {name}");
            warn(Warning::new(problem));
        }
    }
}
