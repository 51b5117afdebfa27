//! `wordgames concordance`: a text's distinct words, and how it uses them.

mod args;
mod files;
mod pattern;
mod query;
mod report;
mod settings;
mod text;
mod views;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

pub use self::args::Args;
use self::report::Report;
use self::report::receipt::Receipt;
use self::settings::{Settings, View};
use self::text::corpus::Corpus;
use self::text::stop_words::StopWords;
use self::views::index::{Detail, Index};
use self::views::occurrences::{Occurrences, Threshold};
use self::views::{collocates, dispersion, keyness, lists, matches, summary};
use crate::cli::refuse;
use crate::input::{self, documents};
use crate::name::Name;
use crate::output::{Format, Output, complain, progress};

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (mut settings, view) = settings::resolve(args)?;
    let files = files::list(&settings.inputs, &settings.out, settings.charset)?;
    let references = files::list(
        settings.reference.as_slice(),
        &settings.out,
        settings.charset,
    )?;
    files::warn_of_overlap(&files, &references);
    let file_count = files.len() + references.len() + usize::from(settings.stop_words.is_some());
    settings.charset = settings.charset.shared_by(file_count);
    let stop_words = read_stop_words(&settings)?;

    progress::start_reading(&[&files[..], &references].concat());
    let mut report = Report {
        out: create_output(&settings)?,
        format: settings.format,
        screen: settings.screen,
        files: files.iter().map(|path| Name::of(path)).collect(),
        has_labels: settings.has_labels,
        has_query: view.has_query(),
        rows: 0,
    };
    let receipt = report
        .out
        .is_file()
        .then(|| Receipt::new(&settings.out, view.noun(), view.has_query()));
    let (corpus, reference) = (open(files, &settings), open(references, &settings));
    show(
        &mut report,
        view,
        corpus,
        reference,
        &stop_words,
        settings.threshold,
    )?;
    report.out.finish()?;
    if let Some(receipt) = receipt {
        receipt.show(report.rows);
    }
    Ok(ExitCode::SUCCESS)
}

fn show(
    report: &mut Report,
    view: View,
    corpus: Corpus,
    reference: Corpus,
    stop_words: &StopWords,
    threshold: Threshold,
) -> Result<()> {
    let is_enough = |found: &Occurrences| threshold.is_met_by(found);
    match view {
        View::Words(listing) => {
            let words = lists::count_words(corpus, stop_words)?;
            let words = words.keeping(|&count| count >= threshold.count);
            report.words(listing, &words, |&count| count)?;
        }
        View::Index(wanted, listing) => {
            let Index {
                concordance,
                labels,
            } = Index::build(corpus, wanted, stop_words)?;
            let entries = concordance.keeping(is_enough);
            match wanted.detail {
                Detail::Lines => report.places(listing, entries, labels)?,
                Detail::Count | Detail::Files => report.words(listing, &entries, |it| it.count)?,
            }
        }
        View::Kwic(search, width) => report.hits(search.run(corpus)?, width, search.top)?,
        View::Matches(query, listing) => {
            let found = matches::count(corpus, &query)?;
            let hits = found.entries().map(|entry| entry.value.count).sum();
            report.words(listing, &found.keeping(is_enough), |it| it.count)?;
            report.count_hits(hits)?;
        }
        View::Collocates {
            query,
            span,
            listing,
        } => {
            let (found, hits) = collocates::find(corpus, &query, span, stop_words, threshold)?;
            report.collocates(listing, &found)?;
            report.count_hits(hits)?;
        }
        View::Keyness {
            name,
            wanted,
            listing,
        } => {
            let theirs = keyness::count(reference, wanted.length, Detail::Count)?;
            let has_words = theirs.entries().next().is_some();
            ensure!(
                has_words,
                "{name}: found nothing to count, expected a text to compare with"
            );
            let ours = keyness::count(corpus, wanted.length, wanted.detail)?;
            report.keywords(
                listing,
                &keyness::compare(&ours, &theirs, stop_words, threshold),
            )?;
        }
        View::Dispersion(query, listing) => {
            report.dispersion(
                listing,
                &dispersion::find(corpus, report.files.len(), &query)?,
            )?;
        }
        View::Summary(listing) => {
            report.summary(listing, &summary::measure(corpus, report.files.len())?)?;
        }
    }
    Ok(())
}

fn create_output(settings: &Settings) -> Result<Output> {
    let out = Output::create(&settings.out)?;
    if settings.format == Format::Xlsx && out.is_terminal() {
        return refuse(
            "--format xlsx cannot be shown on a terminal; name a file, as in -o out.xlsx",
        );
    }
    Ok(out)
}

fn open(files: Vec<PathBuf>, settings: &Settings) -> Corpus {
    let &Settings {
        charset,
        language,
        has_labels,
        ..
    } = settings;
    let inputs = Box::new(documents::open_all(files, charset));
    Corpus {
        inputs,
        language,
        has_labels,
        on_unsegmented_text: |file| settings::warn_of_unsegmented_text(file),
    }
}

fn read_stop_words(settings: &Settings) -> Result<StopWords> {
    let Some(path) = &settings.stop_words else {
        return Ok(StopWords::default());
    };
    input::refuse_output(path, files::destination(&settings.out).as_ref())?;
    let (stop_words, warning) =
        StopWords::read(documents::open(path, settings.charset)?, settings.language)?;
    warning.into_iter().for_each(complain);
    Ok(stop_words)
}
