//! Resolves the flags that say what a run shows into a [`Mode`].
//!
//! This waits until the files are known, since a query's meaning depends on whether they have
//! lemmas and tags.

use anyhow::Result;

use super::args::{Args, Sort};
use super::front_matter;
use super::query::QueryReader;
use super::settings::Settings;
use crate::cli::{draw_seed, refuse, refuse_any};
use crate::concordance::report::html::FrontMatter;
use crate::concordance::report::kwic::lines::Width;
use crate::concordance::search::criteria::{Criteria, Neighbour, Scope, Window};
use crate::concordance::sources::FileLists;
use crate::concordance::tally::index::IndexOptions;
use crate::concordance::tally::locator::Detail;
use crate::concordance::text::headwords::{Layer, Layers};
use crate::concordance::views::book::BookOptions;
use crate::concordance::views::kwic::hits::{KwicSearch, Sample};
use crate::concordance::views::kwic::sort_keys::HitOrder;
use crate::concordance::views::listing::{Columns, Listing, Order};
use crate::name::Name;
use crate::output::complain;

/// The defaults of `--span`, and of `--width` where there is no terminal to fit.
const DEFAULT_WINDOW: Window = Window { left: 5, right: 5 };
const DEFAULT_WIDTH: usize = 40;

/// What a run shows.
pub enum Mode {
    /// Every distinct word, in alphabetical order, as text.
    Plain,
    View(View),
    /// `--format html`
    Html(View, FrontMatter),
}

/// Anything other than the plain list.
pub enum View {
    /// Words or n-grams, without their places.
    Counts(IndexOptions, Listing),
    /// `--places`
    Places(IndexOptions, Listing),
    /// `--full`
    Book {
        options: BookOptions,
        /// Whether `--kwic` chooses the headwords.
        has_query: bool,
        listing: Listing,
    },
    /// `--kwic`
    Kwic(KwicSearch, Width),
    /// `--kwic` as a list of the distinct matches.
    Matches(Criteria, Detail, Listing),
    /// `--collocates`
    Collocates(Criteria, Window, Listing),
    /// `--against` or `--against-counts`
    Keyness {
        reference_name: Name,
        /// Whether the reference is a frequency list.
        is_list: bool,
        options: IndexOptions,
        listing: Listing,
    },
    /// `--dispersion`
    Dispersion {
        criteria: Criteria,
        /// The queries as the user wrote them.
        queries: Vec<String>,
        listing: Listing,
    },
    /// `--summary`
    Summary(Listing),
}

impl Mode {
    fn view(&self) -> Option<&View> {
        match self {
            Self::Plain => None,
            Self::View(view) | Self::Html(view, _) => Some(view),
        }
    }

    /// What a message calls one row of the result.
    pub fn row_noun(&self) -> &'static str {
        let Some(view) = self.view() else {
            return "word";
        };
        match view {
            View::Counts(options, _) | View::Places(options, _) => {
                if options.gram_length > 1 {
                    "n-gram"
                } else {
                    "word"
                }
            }
            View::Book { .. } => "headword",
            View::Collocates(..) => "collocate",
            View::Kwic(..) => "hit",
            View::Keyness { .. } => "keyword",
            View::Matches(..) | View::Dispersion { .. } | View::Summary(_) => "row",
        }
    }

    /// What the view searches for, if it is a search.
    pub fn criteria(&self) -> Option<&Criteria> {
        match self.view()? {
            View::Kwic(KwicSearch { criteria, .. }, _)
            | View::Matches(criteria, ..)
            | View::Collocates(criteria, ..)
            | View::Dispersion { criteria, .. } => Some(criteria),
            View::Book {
                options, has_query, ..
            } => has_query.then_some(&options.criteria),
            View::Counts(..) | View::Places(..) | View::Keyness { .. } | View::Summary(_) => None,
        }
    }
}

/// Fails if the flags ask for what cannot be shown.
pub fn resolve(args: &Args, settings: &Settings, files: &FileLists) -> Result<Mode> {
    let lacking = Layers::of(settings.layer).without(files.layers());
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
    let mode = match view(args, settings, files)? {
        view if args.is_html() => Mode::Html(view, front_matter::of(args, settings)),
        View::Counts(_, listing) if is_plain(listing, settings) => Mode::Plain,
        view => Mode::View(view),
    };
    let seeks_lemmas = mode.criteria().is_some_and(|it| it.needs().lemmas);
    if settings.lemma_list.is_some() && settings.layer != Layer::Lemma && !seeks_lemmas {
        return refuse("--lemmas needs --as lemma, or a query with a lemma in braces, as in {go}");
    }
    Ok(mode)
}

/// Whether a list has all the single words, in alphabetical order, as text and with nothing else.
fn is_plain(listing: Listing, settings: &Settings) -> bool {
    listing == Listing::ALL_WORDS
        && settings.format.is_text()
        && settings.stop_words.is_none()
        && settings.gram_length == 1
        && settings.threshold.min_count <= 1
        && !settings.threshold.needs_groups()
}

fn view(args: &Args, settings: &Settings, files: &FileLists) -> Result<View> {
    let reader = QueryReader {
        is_regex: args.regex,
        language: settings.language,
        files,
    };
    if args.full {
        return book(args, settings, &reader);
    }
    let detail = Detail {
        has_places: lists_places(args),
        has_groups: args.files || settings.threshold.needs_groups(),
    };
    if !args.kwic.is_empty() {
        let criteria = criteria("--kwic", &args.kwic, args, &reader)?;
        if args.shows_hits() {
            return kwic(criteria, args, settings);
        }
        return Ok(View::Matches(criteria, detail, listing(args, WORD_ORDERS)?));
    }
    if !args.collocates.is_empty() {
        let listing = listing(args, COLLOCATE_ORDERS)?;
        let criteria = criteria("--collocates", &args.collocates, args, &reader)?;
        let window = args.span.unwrap_or(DEFAULT_WINDOW);
        return Ok(View::Collocates(criteria, window, listing));
    }
    if !args.dispersion.is_empty() {
        return Ok(View::Dispersion {
            criteria: criteria("--dispersion", &args.dispersion, args, &reader)?,
            queries: args.dispersion.clone(),
            listing: listing(args, FILE_ORDERS)?,
        });
    }
    if args.summary {
        return Ok(View::Summary(listing(args, FILE_ORDERS)?));
    }

    let options = IndexOptions {
        gram_length: settings.gram_length,
        detail,
    };
    if let Some(reference) = args.against.as_ref().or(args.against_counts.as_ref()) {
        return Ok(View::Keyness {
            reference_name: Name::of(reference),
            is_list: args.against_counts.is_some(),
            options,
            listing: listing(args, KEYWORD_ORDERS)?,
        });
    }
    let listing = listing(args, WORD_ORDERS)?;
    if detail.has_places {
        return Ok(View::Places(options, listing));
    }
    Ok(View::Counts(options, listing))
}

/// A page has the places of a row in its lines, and needs no column of them.
fn lists_places(args: &Args) -> bool {
    args.places && !args.is_html()
}

fn book(args: &Args, settings: &Settings, reader: &QueryReader) -> Result<View> {
    let criteria = if args.has_query() {
        criteria("--kwic", &args.kwic, args, reader)?
    } else {
        Criteria::every_gram(settings.gram_length)
    };
    let width = args.width.map(usize::from);
    Ok(View::Book {
        options: BookOptions { criteria, width },
        has_query: args.has_query(),
        listing: listing(args, WORD_ORDERS)?,
    })
}

/// The criteria of a search for the `queries` that were given to `flag`.
fn criteria(flag: &str, queries: &[String], args: &Args, reader: &QueryReader) -> Result<Criteria> {
    let queries = queries.iter().map(|text| reader.parse(flag, text));
    Ok(Criteria {
        queries: queries.collect::<Result<_>>()?,
        gap: args.gap.unwrap_or(0).into(),
        neighbour: neighbour(args, reader)?,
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

fn kwic(criteria: Criteria, args: &Args, settings: &Settings) -> Result<View> {
    let sort = match args.sort {
        None => None,
        Some(Sort::Left) => Some(HitOrder::Left),
        Some(Sort::Right) => Some(HitOrder::Right),
        Some(Sort::Word) => Some(HitOrder::Keyword),
        Some(_) => return refuse("--kwic takes --sort left, --sort right or --sort word"),
    };
    let width = match (args.width, settings.terminal.columns) {
        (Some(width), _) => Width::Fixed(width.into()),
        (None, columns) if settings.within.is_some() => Width::Unit(columns),
        (None, Some(columns)) if settings.format.is_text() => Width::Fit(columns),
        (None, _) => Width::Fixed(DEFAULT_WIDTH),
    };
    let sample = args.sample.map(|size| Sample {
        size,
        seed: args.seed.unwrap_or_else(draw_and_announce_seed),
    });
    let search = KwicSearch {
        criteria,
        width: width.max_per_side(),
        marks_neighbours: settings.terminal.has_colour,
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
            "--sort log-likelihood needs --collocates, --against or --against-counts",
        )?,
        Some(Sort::Left | Sort::Right) => {
            return refuse(
                "--sort left and right need --kwic without --counts, --places or --full",
            );
        }
    };
    Ok(Listing {
        order,
        top: args.top.unwrap_or(usize::MAX),
        columns: Columns {
            counts: args.counts || args.is_html(),
            groups: args.files,
            places: lists_places(args),
            coverage: args.summary && args.stop_words.is_some(),
        },
    })
}
