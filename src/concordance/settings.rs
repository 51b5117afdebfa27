//! Checks the flags of `concordance`, and resolves them into [`Settings`] and a [`Mode`].

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::Result;

use super::args::{Args, Sort};
use super::corpus::selection::Selection;
use super::query::{self, Query};
use super::report::kwic_lines::Width;
use super::report::listing::{Listing, Order};
use super::text::language::Language;
use super::text::language_tag::LanguageTag;
use super::text::segmentation;
use super::text::spelling::Case;
use super::text::word::WordOptions;
use super::views::finder::Window;
use super::views::hits::{Sample, Search};
use super::views::index::IndexOptions;
use super::views::locator::Detail;
use super::views::occurrences::Threshold;
use super::views::sort_keys::Side;
use crate::cli::{draw_seed, refuse, refuse_any};
use crate::input::{Charset, excerpt};
use crate::name::Name;
use crate::output::{Format, Screen, complain};

/// The defaults of `--span`, and of `--width` where there is no terminal to fit.
const DEFAULT_WINDOW: Window = Window { left: 5, right: 5 };
const DEFAULT_WIDTH: usize = 40;

/// What to read and where to write, whatever the mode.
pub struct Settings {
    /// Files or folders.
    pub inputs: Vec<PathBuf>,
    /// The file or folder of `--against`.
    pub reference: Option<PathBuf>,
    pub stop_words: Option<PathBuf>,
    pub threshold: Threshold,
    pub charset: Charset,
    pub language: Language,
    /// The field of a table that has its text.
    pub text_field: Option<String>,
    /// Whether each line starts with a label.
    pub has_labels: bool,
    pub selection: Selection,
    /// `-` for standard output.
    pub out: PathBuf,
    pub format: Format,
    pub screen: Screen,
}

/// What a run shows.
pub enum Mode {
    /// Every distinct word, in alphabetical order, as text.
    Plain,
    View(View),
}

/// Anything other than the plain list.
pub enum View {
    /// Single words, with no more than their counts.
    Words(Listing),
    /// A list that needs more: `--ngrams`, `--places` or `--min-files`.
    Index(IndexOptions, Listing),
    /// `--kwic`
    Kwic(Search, Width),
    /// `--kwic` with `--counts`
    Matches(Query, Listing),
    /// `--collocates`
    Collocates(Query, Window, Listing),
    /// `--against`
    Keyness {
        reference_name: Name,
        options: IndexOptions,
        listing: Listing,
    },
    /// `--dispersion`
    Dispersion(Query, Listing),
    /// `--summary`
    Summary(Listing),
}

impl Mode {
    /// What a message calls one row of the result.
    pub fn row_noun(&self) -> &'static str {
        let Self::View(view) = self else {
            return "word";
        };
        match view {
            View::Index(options, _) if options.gram_length > 1 => "n-gram",
            View::Words(_) | View::Index(..) => "word",
            View::Collocates(..) => "collocate",
            View::Kwic(..) => "hit",
            View::Keyness { .. } => "keyword",
            View::Matches(..) | View::Dispersion(..) | View::Summary(_) => "row",
        }
    }

    pub fn has_query(&self) -> bool {
        use View::{Collocates, Dispersion, Kwic, Matches};
        matches!(
            self,
            Self::View(Collocates(..) | Kwic(..) | Matches(..) | Dispersion(..))
        )
    }
}

/// Fails if the flags make no sense together, and warns of any that look like a mistake.
pub fn resolve(args: Args) -> Result<(Settings, Mode)> {
    let (inputs, out) = inputs_and_output(&args)?;
    let settings = Settings {
        inputs,
        reference: args.against.clone(),
        stop_words: args.stop_words.clone(),
        threshold: Threshold {
            min_count: args.min_count.unwrap_or(0) as u64,
            min_groups: args.min_files.unwrap_or(0),
        },
        charset: args.general.encoding,
        language: language(&args)?,
        text_field: args.text.clone(),
        has_labels: args.labels,
        selection: Selection::new(
            &args.conditions,
            args.by.as_deref(),
            args.cite.as_deref(),
            args.labels,
        ),
        format: args.format,
        screen: Screen::of(&out),
        out,
    };
    refuse_flags_without_effect(&args)?;
    warn_of_misnamed_workbook(&settings.out, settings.format);
    let mode = match view(&args, &settings)? {
        View::Words(listing) if is_plain(listing, &settings) => Mode::Plain,
        view => Mode::View(view),
    };
    Ok((settings, mode))
}

fn inputs_and_output(args: &Args) -> Result<(Vec<PathBuf>, PathBuf)> {
    match (&args.output, args.paths.as_slice()) {
        (Some(out), inputs) => Ok((inputs.to_vec(), out.clone())),
        (None, [input]) => Ok((vec![input.clone()], "-".into())),
        (None, [input, out]) => Ok((vec![input.clone()], out.clone())),
        (None, _) => refuse("to read several texts, name the output: -o OUT, or -o - to print"),
    }
}

/// Whether a list of words has all of them, in alphabetical order, as text and with nothing else.
fn is_plain(listing: Listing, settings: &Settings) -> bool {
    listing == Listing::ALL_WORDS
        && settings.format.is_text()
        && settings.stop_words.is_none()
        && settings.threshold.min_count <= 1
}

fn language(args: &Args) -> Result<Language> {
    let mut language = match &args.language {
        Some(tag) => language_of_tag(tag)?,
        None => Language::default(),
    };
    if args.keep_case {
        language.case = Case::Keep;
    }
    language.word_options = WordOptions {
        keep_hyphens: args.keep_hyphens,
        keep_digits: args.keep_digits,
    };
    Ok(language)
}

fn language_of_tag(tag: &LanguageTag) -> Result<Language> {
    if let Some(warning) = tag.unknown_language_warning() {
        complain(format!("warning: --language {warning}"));
    }
    Language::new(tag).or_else(|expected| refuse(format!("--language: {expected}")))
}

fn refuse_flags_without_effect(args: &Args) -> Result<()> {
    let shows_hits = args.kwic.is_some() && !args.counts;
    let has_query = args.kwic.is_some() || args.collocates.is_some() || args.dispersion.is_some();
    let has_threshold = args.min_count.is_some() || args.min_files.is_some();
    let has_groups = args.summary || args.dispersion.is_some() || args.min_files.is_some();
    refuse_any([
        (
            args.width.is_some() && !shows_hits,
            "--width is the context of --kwic, and needs it without --counts",
        ),
        (
            args.span.is_some() && args.collocates.is_none(),
            "--span is the reach of --collocates, and cannot be used without it",
        ),
        (
            args.sample.is_some() && !shows_hits,
            "--sample draws hits, and needs --kwic without --counts",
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
            has_threshold && shows_hits,
            "--min-count and --min-files thin out a list; with --kwic they need --counts",
        ),
        (
            args.by.is_some() && !has_groups,
            "--by makes groups, and needs --summary, --dispersion or --min-files",
        ),
        (
            args.cite.is_some() && !shows_hits && !args.places,
            "--cite names places, and needs --places, or --kwic without --counts",
        ),
    ])
}

fn warn_of_misnamed_workbook(out: &Path, format: Format) {
    let is_workbook = match format {
        Format::Xlsx => true,
        Format::Text | Format::Json | Format::Csv => false,
    };
    let extension = out.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("xlsx") && !is_workbook {
        complain("warning: OUT is named as a workbook; to make it one, add --format xlsx");
    }
}

fn view(args: &Args, settings: &Settings) -> Result<View> {
    let language = settings.language;
    if let Some(text) = &args.kwic {
        let query = parse_query("--kwic", text, args, language)?;
        if args.counts {
            return Ok(View::Matches(query, listing(args, WORD_ORDERS)?));
        }
        return kwic(query, args, settings);
    }
    if let Some(text) = &args.collocates {
        let listing = listing(args, COLLOCATE_ORDERS)?;
        let query = parse_query("--collocates", text, args, language)?;
        let window = args.span.unwrap_or(DEFAULT_WINDOW);
        return Ok(View::Collocates(query, window, listing));
    }
    if let Some(text) = &args.dispersion {
        let query = parse_query("--dispersion", text, args, language)?;
        return Ok(View::Dispersion(query, listing(args, FILE_ORDERS)?));
    }
    if args.summary {
        return Ok(View::Summary(listing(args, FILE_ORDERS)?));
    }

    let options = index_options(args, settings.threshold);
    if let Some(reference) = &args.against {
        return Ok(View::Keyness {
            reference_name: Name::of(reference),
            options,
            listing: listing(args, KEYWORD_ORDERS)?,
        });
    }
    let listing = listing(args, WORD_ORDERS)?;
    if options.gram_length == 1 && options.detail == Detail::NONE {
        Ok(View::Words(listing))
    } else {
        Ok(View::Index(options, listing))
    }
}

fn index_options(args: &Args, threshold: Threshold) -> IndexOptions {
    let detail = Detail {
        has_places: args.places,
        has_groups: threshold.needs_groups(),
    };
    IndexOptions {
        gram_length: args.ngrams.unwrap_or(1).into(),
        detail,
    }
}

fn kwic(query: Query, args: &Args, settings: &Settings) -> Result<View> {
    let sort = match args.sort {
        None => None,
        Some(Sort::Left) => Some(Side::Left),
        Some(Sort::Right) => Some(Side::Right),
        Some(_) => return refuse("--kwic takes --sort left or --sort right"),
    };
    let width = match (args.width, settings.screen.columns) {
        (Some(width), _) => Width::Fixed(width.into()),
        (None, Some(columns)) if settings.format.is_text() => Width::Fit(columns),
        (None, _) => Width::Fixed(DEFAULT_WIDTH),
    };
    let sample = args.sample.map(|size| Sample {
        size,
        seed: args.seed.unwrap_or_else(draw_and_announce_seed),
    });
    let search = Search {
        query,
        width: width.max_per_side(),
        sort,
        sample,
        top: args.top.unwrap_or(usize::MAX),
    };
    Ok(View::Kwic(search, width))
}

fn draw_and_announce_seed() -> u64 {
    let seed = draw_seed();
    complain(format!("to draw this sample again, add --seed {seed}"));
    seed
}

/// The order that a view has without `--sort`, and the orders that `--sort` may ask of it besides
/// the order by count, which every list has.
struct Orders {
    default: Order,
    allowed: &'static [Order],
}

const WORD_ORDERS: Orders = Orders {
    default: Order::Natural,
    allowed: &[Order::Natural],
};

/// `--sort word` is refused, since files are not words.
const FILE_ORDERS: Orders = Orders {
    default: Order::Natural,
    allowed: &[],
};

const KEYWORD_ORDERS: Orders = Orders {
    default: Order::LogLikelihood,
    allowed: &[Order::Natural, Order::LogLikelihood],
};

const COLLOCATE_ORDERS: Orders = Orders {
    default: Order::LogDice,
    allowed: &[
        Order::Natural,
        Order::LogDice,
        Order::MutualInformation,
        Order::TScore,
        Order::LogLikelihood,
    ],
};

fn listing(args: &Args, orders: Orders) -> Result<Listing> {
    let if_allowed = |order, refusal| {
        if orders.allowed.contains(&order) {
            Ok(order)
        } else {
            refuse(refusal)
        }
    };
    let order = match args.sort {
        None => orders.default,
        Some(Sort::Count) => Order::Count,
        Some(Sort::Word) => if_allowed(
            Order::Natural,
            "--sort word needs a list of words; files take --sort count",
        )?,
        Some(Sort::LogDice) => if_allowed(Order::LogDice, "--sort log-dice needs --collocates")?,
        Some(Sort::Mi) => if_allowed(Order::MutualInformation, "--sort mi needs --collocates")?,
        Some(Sort::TScore) => if_allowed(Order::TScore, "--sort t-score needs --collocates")?,
        Some(Sort::LogLikelihood) => if_allowed(
            Order::LogLikelihood,
            "--sort log-likelihood needs --collocates or --against",
        )?,
        Some(Sort::Left | Sort::Right) => {
            return refuse("--sort left and --sort right need --kwic without --counts");
        }
    };
    Ok(Listing {
        order,
        top: args.top.unwrap_or(usize::MAX),
        with_counts: args.counts,
    })
}

/// Parses the query `text`, which was given to `flag`.
fn parse_query(flag: &str, text: &str, args: &Args, language: Language) -> Result<Query> {
    let query = if args.regex {
        Query::parse_regex(text, language).or_else(|problem| refuse(format!("{flag} {problem}")))?
    } else {
        parse_wildcard_query(flag, text, language)?
    };
    if !language.splits_runs && text.contains(segmentation::is_unspaced) {
        warn_of_unsegmented_text(flag);
    }
    Ok(query)
}

/// Warns of any characters that the query ignores.
fn parse_wildcard_query(flag: &str, text: &str, language: Language) -> Result<Query> {
    let ignores_digits = !language.word_options.keep_digits && text.contains(char::is_numeric);
    let hint = if ignores_digits {
        "; to find digits, add --keep-digits"
    } else {
        ""
    };
    let query = Query::parse(text, language)
        .or_else(|problem| refuse(format!("{flag} {problem}{hint}")))?;
    let ignored = query::ignored_characters(text, language);
    if !ignored.is_empty() {
        let ignored = excerpt(&ignored);
        let advice = "* is any letters, and --regex takes patterns";
        complain(format!(
            "warning: in {flag}, {ignored} only separates words; {advice}{hint}"
        ));
    }
    Ok(query)
}

/// Warns that a file or a query is in a script without spaces. Only the first call prints.
pub fn warn_of_unsegmented_text(source: impl Display) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        let advice = "add --language zh, ja, th, lo, km or my";
        complain(format!(
            "{source}: warning: text without spaces is not cut into words; {advice}"
        ));
    });
}
