//! `wordgames concordance` lists a text's distinct words, or shows how the text uses them.
//!
//! The plain command is all in [`plain::list_words`]. For any other, one of the `views` computes a
//! result from the `corpus`, and the `report` prints it.

mod args;
mod corpus;
mod files;
mod mode;
mod plain;
mod query;
mod query_flag;
mod report;
mod settings;
mod sources;
mod tables;
mod text;
mod views;
mod word_lists;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};

pub use self::args::Args;
use self::mode::{Mode, View};
use self::report::Report;
use self::report::receipt::Receipt;
use self::settings::Settings;
use self::sources::{FileLists, Reference, Sources};
use self::text::frequency_list::FrequencyList;
use self::text::lexicon::Layers;
use self::views::book::Book;
use self::views::criteria::Criteria;
use self::views::frequency::Threshold;
use self::views::index::{self, Index};
use self::views::{collocates, dispersion, keyness, kwic, matches, summary};
use crate::cli::refuse;
use crate::name::Name;
use crate::output::{Format, Output, complain};

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let settings = settings::resolve(&args)?;
    let files = FileLists::find(&settings)?;
    let mode = mode::resolve(&args, &settings, &files)?;
    let query_needs = mode.criteria().map_or(Layers::NONE, Criteria::needs);
    let sources = Sources::open(files, &settings, query_needs)?;
    let mut report = start_report(&settings, &mode, &sources)?;
    let receipt = start_receipt(&settings, &mode, &report.out);

    match mode {
        Mode::Plain => {
            let word_count = plain::list_words(sources.corpus, &mut report.out)?;
            report.end_list(word_count)?;
        }
        Mode::View(view) => show(view, sources, settings.threshold, &mut report)?,
    }

    report.out.finish()?;
    if let Some(receipt) = receipt {
        receipt.show(report.rows_written);
    }
    Ok(ExitCode::SUCCESS)
}

/// Computes `view` and writes it to `report`.
fn show(view: View, sources: Sources, threshold: Threshold, report: &mut Report) -> Result<()> {
    let Sources {
        corpus,
        reference,
        stop_words,
        ..
    } = sources;
    match view {
        View::Counts(options, listing) => {
            let mut counts = index::count(corpus, options, &stop_words)?;
            counts.retain(|&found| threshold.is_met_by(found));
            report.words(listing, &counts)?;
        }
        View::Places(options, listing) => {
            let mut index = Index::build(corpus, options, &stop_words)?;
            let entries = &mut index.concordance;
            entries.retain(|found| threshold.is_met_by(found.frequency()));
            report.index(listing, index)?;
        }
        View::Book {
            options, listing, ..
        } => {
            let book = Book::read(corpus, &options, &stop_words, threshold)?;
            report.book(listing, &book)?;
        }
        View::Kwic(search, width) => {
            let finder = corpus.selection.finder.clone();
            let mut results = kwic::find(corpus, &search)?;
            report.hits(&mut results, width, search.top)?;
            // `--top` must not stop the search before a misspelt field has been reported.
            while finder.require_offered().is_err()
                && let Some(batch) = results.batches.next()
            {
                drop(batch?);
            }
        }
        View::Matches(criteria, detail, listing) => {
            let mut index = matches::index(corpus, &criteria, detail)?;
            let phrases = &mut index.concordance;
            let hit_count = phrases.entries().map(|entry| entry.value.count).sum();
            phrases.retain(|found| threshold.is_met_by(found.frequency()));
            report.index(listing, index)?;
            report.note_hit_count(hit_count)?;
        }
        View::Collocates(criteria, window, listing) => {
            let found = collocates::find(corpus, &criteria, window, &stop_words, threshold)?;
            report.collocates(listing, &found.list)?;
            report.note_hit_count(found.hit_count)?;
        }
        View::Keyness {
            reference_name,
            options,
            listing,
        } => {
            let reference = reference_counts(reference, &reference_name, options.gram_length)?;
            // A misspelt field may leave nothing for the reference, and the target reports that.
            let target = keyness::count_target(corpus, options, threshold)?;
            ensure!(
                reference.total > 0,
                "{reference_name}: found nothing to count, expected words to compare with"
            );
            let keywords = keyness::compare(&target, &reference, &stop_words);
            report.keywords(listing, &keywords)?;
        }
        View::Dispersion {
            criteria,
            queries,
            listing,
        } => {
            let results = dispersion::find(corpus, &criteria)?;
            report.dispersion(listing, &queries, &results)?;
        }
        View::Summary(listing) => {
            let summary = summary::measure(corpus, &stop_words)?;
            report.summary(listing, &summary)?;
        }
    }
    Ok(())
}

/// Counts the reference, unless it is a list of counts already.
fn reference_counts(
    reference: Reference,
    name: &Name,
    gram_length: usize,
) -> Result<FrequencyList> {
    let counts = match reference {
        Reference::Counts(list) => return Ok(list),
        Reference::Texts(corpus) => keyness::count_reference(*corpus, gram_length)?,
    };
    if keyness::hardly_repeats(&counts) {
        complain(format!(
            "{name}: warning: hardly any word repeats; for a frequency list, use --against-counts"
        ));
    }
    Ok(counts.into())
}

fn start_report(settings: &Settings, mode: &Mode, sources: &Sources) -> Result<Report> {
    Ok(Report {
        out: create_output(&settings.out, settings.format)?,
        format: settings.format,
        screen: settings.screen,
        file_names: sources.file_names.clone(),
        has_labels: settings.selection.shows_labels(),
        has_query: mode.criteria().is_some(),
        seeks_tokens: mode.criteria().is_some_and(Criteria::is_of_tokens),
        rows_written: 0,
    })
}

fn create_output(path: &Path, format: Format) -> Result<Output> {
    let out = Output::create(path)?;
    if format.is_binary() && out.is_terminal() {
        return refuse(
            "--format xlsx cannot be shown on a terminal; name a file, as in -o out.xlsx",
        );
    }
    Ok(out)
}

/// Only results that go to a file get a receipt, since the user cannot see those.
fn start_receipt(settings: &Settings, mode: &Mode, out: &Output) -> Option<Receipt> {
    if !out.is_file() {
        return None;
    }
    Some(Receipt::new(
        &settings.out,
        mode.row_noun(),
        mode.criteria().is_some(),
    ))
}
