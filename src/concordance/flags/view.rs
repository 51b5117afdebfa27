//! Resolves the flags that say what a run shows into a [`View`].

use anyhow::Result;

use super::args::{Args, Sort};
use super::query::QueryReader;
use crate::cli::{draw_seed, refuse, refuse_any};
use crate::concordance::search::criteria::{Criteria, Neighbour, Scope, Window};
use crate::concordance::sources::FileLists;
use crate::concordance::sources::options::SourceOptions;
use crate::concordance::tally::frequency::Threshold;
use crate::concordance::text::headwords::{Layer, Layers};
use crate::concordance::views::book::BookOptions;
use crate::concordance::views::kwic::Width;
use crate::concordance::views::kwic::hits::{KwicSearch, Sample};
use crate::concordance::views::kwic::sort_keys::HitOrder;
use crate::concordance::views::listing::{Columns, Listing, Order};
use crate::concordance::views::{ListView, View};
use crate::output::{Terminal, complain};

/// The defaults of `--span`, and of `--width` where there is no terminal to fit.
const DEFAULT_WINDOW: Window = Window { left: 5, right: 5 };
const DEFAULT_WIDTH: usize = 40;

/// Fails if the flags ask for what cannot be shown.
pub fn resolve(
    args: &Args,
    sources: &SourceOptions,
    files: &FileLists,
    terminal: Terminal,
) -> Result<View> {
    let lacking = Layers::of(sources.layer).without(files.layers());
    refuse_any([
        (
            lacking.lemmas,
            "--as lemma needs --lemmas FILE, or a text in .conllu or .vrt",
        ),
        (
            lacking.tags,
            "--as tag needs --tagged, or a text in .conllu or .vrt",
        ),
    ])?;
    let reader = QueryReader {
        is_regex: args.regex,
        language: sources.language,
        files,
    };
    let view = view(args, sources.gram_length, &reader, terminal)?;
    // The reader of a page may type a query, unless it holds only the passages of some hits.
    let takes_queries = args.format().is_html() && !args.full && args.kwic.is_empty();
    let uses_lemmas = sources.layer == Layer::Lemma || view.queried_layers().lemmas;
    if args.lemmas.is_some() && !uses_lemmas && !takes_queries {
        return refuse("--lemmas needs --as lemma, or a query with a lemma in braces, as in {go}");
    }
    Ok(view)
}

fn view(args: &Args, gram_length: usize, reader: &QueryReader, terminal: Terminal) -> Result<View> {
    if args.full {
        return book(args, gram_length, reader);
    }
    if args.shows_hits() {
        let criteria = criteria("--kwic", &args.kwic, args, reader)?;
        return Ok(kwic(criteria, args, terminal));
    }
    let view = list_view(args, gram_length, reader)?;
    let listing = listing(args);
    let is_plain = matches!(view, ListView::Words { gram_length: 1 })
        && listing == Listing::ALL_WORDS
        && args.format().is_text()
        && args.stop_words.is_none();
    Ok(if is_plain {
        View::Plain
    } else {
        View::List(view, listing)
    })
}

fn list_view(args: &Args, gram_length: usize, reader: &QueryReader) -> Result<ListView> {
    Ok(if !args.kwic.is_empty() {
        ListView::Matches(criteria("--kwic", &args.kwic, args, reader)?)
    } else if !args.collocates.is_empty() {
        let criteria = criteria("--collocates", &args.collocates, args, reader)?;
        ListView::Collocates(criteria, args.span.unwrap_or(DEFAULT_WINDOW))
    } else if !args.dispersion.is_empty() {
        let criteria = criteria("--dispersion", &args.dispersion, args, reader)?;
        ListView::Dispersion(criteria, args.dispersion.clone())
    } else if args.summary {
        ListView::Summary
    } else if args.has_reference() {
        ListView::Keywords { gram_length }
    } else {
        ListView::Words { gram_length }
    })
}

fn book(args: &Args, gram_length: usize, reader: &QueryReader) -> Result<View> {
    let criteria = if args.has_query() {
        criteria("--kwic", &args.kwic, args, reader)?
    } else {
        Criteria::every_gram(gram_length)
    };
    let options = BookOptions {
        criteria,
        width: args.width.map(usize::from),
    };
    Ok(View::Book(options, listing(args)))
}

/// The criteria of a search for the queries whose `texts` were given to `flag`.
fn criteria(flag: &str, texts: &[String], args: &Args, reader: &QueryReader) -> Result<Criteria> {
    let queries = texts.iter().map(|text| reader.parse(flag, text));
    let queries: Vec<_> = queries.collect::<Result<_>>()?;
    let neighbour = neighbour(args, reader)?;
    let mut all_queries = queries.iter().chain(neighbour.iter().map(|it| &it.query));
    if args.gap.is_some() && all_queries.all(|query| query.terms.len() == 1) {
        return refuse(
            "--gap allows words within a phrase, and needs a query of two words or more",
        );
    }
    let mut doubtful_bars = Vec::new();
    for (text, query) in texts.iter().zip(&queries) {
        doubtful_bars.extend(reader.doubtful_bar(flag, text, query));
    }
    if let Some((text, neighbour)) = args.near.as_ref().zip(neighbour.as_ref()) {
        doubtful_bars.extend(reader.doubtful_bar("--near", text, &neighbour.query));
    }
    Ok(Criteria {
        queries,
        gap: args.gap.unwrap_or(0).into(),
        neighbour,
        is_search: true,
        doubtful_bars,
    })
}

fn neighbour(args: &Args, reader: &QueryReader) -> Result<Option<Neighbour>> {
    let Some(text) = &args.near else {
        return Ok(None);
    };
    let query = reader.parse("--near", text)?;
    let scope = match args.span {
        None if args.within.is_some() => Scope::Unit,
        span => Scope::Window(span.unwrap_or(DEFAULT_WINDOW)),
    };
    let Window { left, right } = scope.window();
    let length = query.terms.len();
    if length > left.max(right) {
        return refuse(format!(
            "--near has {length} words, which need a --span of {length} or more"
        ));
    }
    Ok(Some(Neighbour { query, scope }))
}

fn kwic(criteria: Criteria, args: &Args, terminal: Terminal) -> View {
    let sort = match args.sort {
        Some(Sort::Left) => Some(HitOrder::Left),
        Some(Sort::Right) => Some(HitOrder::Right),
        Some(Sort::Word) => Some(HitOrder::Keyword),
        // `checks` has refused any other order.
        _ => None,
    };
    let width = match (args.width, terminal.columns) {
        (Some(width), _) => Width::Fixed(width.into()),
        (None, columns) if args.within.is_some() => Width::Unit(columns),
        (None, Some(columns)) if args.format().is_text() => Width::Fit(columns),
        (None, _) => Width::Fixed(DEFAULT_WIDTH),
    };
    let sample = args.sample.map(|size| Sample {
        size,
        seed: args.seed.unwrap_or_else(draw_and_announce_seed),
    });
    let search = KwicSearch {
        criteria,
        width: width.max_per_side(),
        marks_neighbours: terminal.has_colour,
        sort,
        sample,
        top: args.top.unwrap_or(usize::MAX),
    };
    View::Kwic(search, width)
}

fn draw_and_announce_seed() -> u64 {
    let seed = draw_seed();
    complain(format!("to draw this sample again, add --seed {seed}"));
    seed
}

/// `checks` has refused any order that does not suit the view.
fn listing(args: &Args) -> Listing {
    let order = match args.sort {
        None if !args.collocates.is_empty() => Order::LogDice,
        None if args.has_reference() => Order::LogLikelihood,
        None if args.counts && args.top.is_some() => Order::Count,
        None | Some(Sort::Word | Sort::Left | Sort::Right) => Order::Natural,
        Some(Sort::Count) => Order::Count,
        Some(Sort::LogDice) => Order::LogDice,
        Some(Sort::Mi) => Order::MutualInformation,
        Some(Sort::TScore) => Order::TScore,
        Some(Sort::LogLikelihood) => Order::LogLikelihood,
    };
    let has_scores = !args.collocates.is_empty() || args.has_reference();
    Listing {
        threshold: Threshold {
            min_count: args.min_count.unwrap_or(1) as u64,
            min_groups: args.min_files.unwrap_or(1) as u64,
        },
        order,
        top: args.top.unwrap_or(usize::MAX),
        is_by_group: args.divides_list(),
        columns: Columns {
            counts: args.counts || has_scores || args.format().is_html(),
            groups: args.files,
            // A page has the places of a row in its lines, and needs no column of them.
            places: args.places && !args.format().is_html(),
            coverage: args.summary && args.stop_words.is_some(),
        },
    }
}
