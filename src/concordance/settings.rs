//! What the flags of `concordance` come to.

use std::path::PathBuf;

use anyhow::Result;

use super::args::{Args, Sort};
use super::query::Query;
use super::report::lines::Width;
use super::report::lists::{Listing, Order};
use super::text::language::Language;
use super::text::word::Case;
use super::views::index;
use super::views::kwic::{Search, Side};
use crate::cli::refuse;
use crate::input::Charset;
use crate::output::{Format, Screen, complain};

pub struct Settings {
    pub inputs: Vec<PathBuf>,
    pub stop_words: Option<PathBuf>,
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
    Collocates { query: Query, span: [usize; 2], listing: Listing },
    Kwic(Search, Width),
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
        stop_words: args.stop_words.clone(),
        charset: args.general.encoding,
        language: Language {
            case: if args.keep_case { Case::Keep } else { Case::Lower },
            ..Language::default()
        },
        has_labels: args.labels,
        format: args.format,
        screen: Screen::of(&out),
        out,
    };
    let view = view(&args, &settings)?;
    Ok((settings, view))
}

fn view(args: &Args, settings: &Settings) -> Result<View> {
    if args.width.is_some() && args.kwic.is_none() {
        return refuse("--width is the context of --kwic, and cannot be used without it");
    }
    if args.span.is_some() && args.collocates.is_none() {
        return refuse("--span is the reach of --collocates, and cannot be used without it");
    }
    if let Some(text) = &args.kwic {
        return kwic(args, settings, query("--kwic", text, settings.language)?);
    }
    if let Some(text) = &args.collocates {
        let query = query("--collocates", text, settings.language)?;
        if query.words.len() > 1 {
            return refuse("--collocates takes one word; for a phrase, use --kwic");
        }
        let span = [args.span.unwrap_or(5).into(); 2];
        return Ok(View::Collocates { query, span, listing: listing(args, Order::LogDice)? });
    }
    let listing = listing(args, Order::Word)?;
    Ok(match (args.ngrams, args.places) {
        (None, false) => View::Words(listing),
        (ngrams, with_places) => View::Index(
            index::Settings { length: ngrams.unwrap_or(1).into(), with_places },
            listing,
        ),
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
        (width, ..) => Width::Fixed(width.unwrap_or(40).into()),
    };
    Ok(View::Kwic(
        Search { query, width: width.most(), sort, top: args.top.unwrap_or(usize::MAX) },
        width,
    ))
}

fn listing(args: &Args, usual_order: Order) -> Result<Listing> {
    let order = match args.sort {
        None => usual_order,
        Some(Sort::Word) => Order::Word,
        Some(Sort::Count) => Order::Count,
        Some(_) => return refuse("--sort left and --sort right cannot be used without --kwic"),
    };
    Ok(Listing { order, top: args.top.unwrap_or(usize::MAX), with_counts: args.counts })
}

fn query(flag: &str, text: &str, language: Language) -> Result<Query> {
    let query =
        Query::parse(text, language).or_else(|problem| refuse(format!("{flag} {problem}")))?;
    if text.contains(|character: char| character.is_numeric() || character == '?') {
        complain(format!("warning: in {flag}, digits and ? only separate words; * is any letters"));
    }
    Ok(query)
}
