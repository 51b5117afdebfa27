//! What the flags of `concordance` come to.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Once;

use anyhow::Result;

use super::args::{Args, Sort};
use super::query::{self, Query};
use super::report::lines::Width;
use super::report::lists::{Listing, Order};
use super::text::language::Language;
use super::text::language_tag::LanguageTag;
use super::text::segmentation;
use super::text::spelling::Case;
use super::text::word::WordOptions;
use super::views::index::{self, Detail};
use super::views::kwic::{Sample, Search};
use super::views::occurrences::Threshold;
use super::views::sort_keys::Side;
use crate::cli::{draw_seed, refuse, refuse_any};
use crate::input::{Charset, excerpt};
use crate::name::Name;
use crate::output::{Format, Screen, complain};

pub struct Settings {
    pub inputs: Vec<PathBuf>,
    pub reference: Option<PathBuf>,
    pub stop_words: Option<PathBuf>,
    pub threshold: Threshold,
    pub charset: Charset,
    pub language: Language,
    pub has_labels: bool,
    pub out: PathBuf,
    pub format: Format,
    pub screen: Screen,
}

pub enum View {
    Words(Listing),
    Index(index::Settings, Listing),
    Collocates {
        query: Query,
        span: [usize; 2],
        listing: Listing,
    },
    Kwic(Search, Width),
    Matches(Query, Listing),
    Keyness {
        name: Name,
        wanted: index::Settings,
        listing: Listing,
    },
    Dispersion(Query, Listing),
    Summary(Listing),
}

impl View {
    /// What one row of the result is.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Index(index, _) if index.length > 1 => "n-gram",
            Self::Words(_) | Self::Index(..) => "word",
            Self::Collocates { .. } => "collocate",
            Self::Kwic(..) => "hit",
            Self::Keyness { .. } => "keyword",
            Self::Matches(..) | Self::Dispersion(..) | Self::Summary(_) => "row",
        }
    }

    pub fn has_query(&self) -> bool {
        matches!(
            self,
            Self::Collocates { .. } | Self::Kwic(..) | Self::Matches(..) | Self::Dispersion(..)
        )
    }
}

pub fn resolve(args: Args) -> Result<(Settings, View)> {
    let (inputs, out) = match (&args.output, args.paths.as_slice()) {
        (Some(out), inputs) => (inputs.to_vec(), out.clone()),
        (None, [input]) => (vec![input.clone()], "-".into()),
        (None, [input, out]) => (vec![input.clone()], out.clone()),
        (None, _) => {
            return refuse("to read several texts, name the output: -o OUT, or -o - to print");
        }
    };
    let settings = Settings {
        inputs,
        reference: args.against.clone(),
        stop_words: args.stop_words.clone(),
        threshold: Threshold {
            count: args.min_count.unwrap_or(0) as u64,
            files: args.min_files.unwrap_or(0),
        },
        charset: args.general.encoding,
        language: Language {
            case: if args.keep_case {
                Case::Keep
            } else {
                Case::Lower
            },
            word_options: WordOptions {
                keep_hyphens: args.keep_hyphens,
                keep_digits: args.keep_digits,
            },
            ..args
                .language
                .as_ref()
                .map_or(Ok(Language::default()), language)?
        },
        has_labels: args.labels,
        format: args.format,
        screen: Screen::of(&out),
        out,
    };
    refuse_idle_flags(&args)?;
    let is_named_so = settings
        .out
        .extension()
        .is_some_and(|kind| kind.eq_ignore_ascii_case("xlsx"));
    if is_named_so && args.format != Format::Xlsx {
        complain("warning: OUT is named as a workbook; to make it one, add --format xlsx");
    }
    let view = view(&args, &settings)?;
    Ok((settings, view))
}

fn language(tag: &LanguageTag) -> Result<Language> {
    if let Some(doubt) = tag.unknown_language_warning() {
        complain(format!("warning: --language {doubt}"));
    }
    Language::new(tag).or_else(|expected| refuse(format!("--language: {expected}")))
}

fn refuse_idle_flags(args: &Args) -> Result<()> {
    let shows_hits = args.kwic.is_some() && !args.counts;
    let has_query = args.kwic.is_some() || args.collocates.is_some() || args.dispersion.is_some();
    let has_threshold = args.min_count.is_some() || args.min_files.is_some();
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
    ])
}

fn view(args: &Args, settings: &Settings) -> Result<View> {
    use Order::{Count, LogDice, LogLikelihood, Mi, TScore, Word};
    let query = |flag, text| query(flag, text, args.regex, settings.language);
    let detail = match (args.places, settings.threshold.needs_files()) {
        (true, _) => Detail::Lines,
        (false, true) => Detail::Files,
        (false, false) => Detail::Count,
    };
    let index = index::Settings {
        length: args.ngrams.unwrap_or(1).into(),
        detail,
    };

    Ok(if let Some(text) = &args.kwic {
        if args.counts {
            View::Matches(query("--kwic", text)?, listing(args, Word, &[Word, Count])?)
        } else {
            kwic(args, settings, query("--kwic", text)?)?
        }
    } else if let Some(text) = &args.collocates {
        let listing = listing(
            args,
            LogDice,
            &[Word, Count, LogDice, Mi, TScore, LogLikelihood],
        )?;
        View::Collocates {
            query: query("--collocates", text)?,
            span: args.span.unwrap_or([5, 5]),
            listing,
        }
    } else if let Some(text) = &args.dispersion {
        View::Dispersion(query("--dispersion", text)?, listing(args, Word, &[Count])?)
    } else if args.summary {
        View::Summary(listing(args, Word, &[Count])?)
    } else if let Some(reference) = &args.against {
        let listing = listing(args, LogLikelihood, &[Word, Count, LogLikelihood])?;
        View::Keyness {
            name: Name::of(reference),
            wanted: index,
            listing,
        }
    } else if index.length == 1 && detail == Detail::Count {
        View::Words(listing(args, Word, &[Word, Count])?)
    } else {
        View::Index(index, listing(args, Word, &[Word, Count])?)
    })
}

fn kwic(args: &Args, settings: &Settings, query: Query) -> Result<View> {
    let sort = match args.sort {
        None => None,
        Some(Sort::Left) => Some(Side::Left),
        Some(Sort::Right) => Some(Side::Right),
        Some(_) => return refuse("--kwic takes --sort left or --sort right"),
    };
    let width = match (args.width, settings.screen.columns, args.format) {
        (None, Some(columns), Format::Text) => Width::Fit(columns),
        (width, ..) => Width::Fixed(width.map_or(Width::USUAL, usize::from)),
    };
    let announced_seed = || {
        let seed = draw_seed();
        complain(format!("to draw this sample again, add --seed {seed}"));
        seed
    };
    let sample = args.sample.map(|size| Sample {
        size,
        seed: args.seed.unwrap_or_else(announced_seed),
    });
    let top = args.top.unwrap_or(usize::MAX);
    Ok(View::Kwic(
        Search {
            query,
            width: width.most(),
            sort,
            sample,
            top,
        },
        width,
    ))
}

fn listing(args: &Args, usual: Order, allowed: &[Order]) -> Result<Listing> {
    let (order, needs) = match args.sort {
        None => (usual, ""),
        Some(Sort::Word) => (
            Order::Word,
            "--sort word needs a list of words; files take --sort count",
        ),
        Some(Sort::Count) => (Order::Count, ""),
        Some(Sort::LogDice) => (Order::LogDice, "--sort log-dice needs --collocates"),
        Some(Sort::Mi) => (Order::Mi, "--sort mi needs --collocates"),
        Some(Sort::TScore) => (Order::TScore, "--sort t-score needs --collocates"),
        Some(Sort::LogLikelihood) => (
            Order::LogLikelihood,
            "--sort log-likelihood needs --collocates or --against",
        ),
        Some(Sort::Left | Sort::Right) => {
            return refuse("--sort left and --sort right need --kwic without --counts");
        }
    };
    if args.sort.is_some() && !allowed.contains(&order) {
        return refuse(needs);
    }
    Ok(Listing {
        order,
        top: args.top.unwrap_or(usize::MAX),
        with_counts: args.counts,
    })
}

fn query(flag: &str, text: &str, is_regex: bool, language: Language) -> Result<Query> {
    let parse = if is_regex {
        Query::parse_regex
    } else {
        Query::parse
    };
    let drops_digits =
        !is_regex && !language.word_options.keep_digits && text.contains(char::is_numeric);
    let hint = if drops_digits {
        "; to find digits, add --keep-digits"
    } else {
        ""
    };
    let query =
        parse(text, language).or_else(|problem| refuse(format!("{flag} {problem}{hint}")))?;
    let dropped = query::dropped(text, language);
    if !is_regex && !dropped.is_empty() {
        let (dropped, advice) = (
            excerpt(&dropped),
            "* is any letters, and --regex takes patterns",
        );
        complain(format!(
            "warning: in {flag}, {dropped} only separates words; {advice}{hint}"
        ));
    }
    if !language.splits_runs && text.contains(segmentation::is_unspaced) {
        warn_of_unsegmented_text(flag);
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
