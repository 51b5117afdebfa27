//! `wordgames concordance`: a text's distinct words, and how it uses them.

mod args;
mod files;
mod query;
mod report;
mod settings;
mod text;
mod views;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

pub use self::args::Args;
use self::report::{Report, earlier_result};
use self::settings::{Settings, View};
use self::text::corpus::Corpus;
use self::text::stop_words::StopWords;
use self::views::index::Index;
use self::views::{collocates, lists};
use crate::input::{self, Input};
use crate::name::Name;
use crate::output::{Output, complain, progress};

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (settings, view) = settings::resolve(args)?;
    let files = files::list(&settings.inputs, &settings.out, settings.charset)?;
    let stop_words = read_stop_words(&settings)?;

    progress::start_reading(&files);
    let mut report = Report {
        out: Output::create(&settings.out)?,
        format: settings.format,
        screen: settings.screen,
        files: files.iter().map(|path| Name::of(path)).collect(),
        has_labels: settings.has_labels,
    };
    let corpus = open(files, &settings);
    match view {
        View::Words(listing) => {
            report.words(listing, &lists::count_words(corpus, &stop_words)?, |&count| count)?;
        }
        View::Index(wanted, listing) => {
            let index = Index::build(corpus, wanted, &stop_words)?;
            if wanted.with_places {
                report.places(listing, &index)?;
            } else {
                report.words(listing, &index.concordance, |each| each.count)?;
            }
        }
        View::Collocates { query, span, listing } => {
            report.collocates(listing, &collocates::find(corpus, &query, span, &stop_words)?)?;
        }
        View::Kwic(search, width) => report.hits(search.run(corpus)?, width, search.top)?,
    }
    finish(report.out, &settings.out)?;
    Ok(ExitCode::SUCCESS)
}

fn open(files: Vec<PathBuf>, settings: &Settings) -> Corpus {
    let &Settings { charset, language, has_labels, .. } = settings;
    let inputs = Box::new(files.into_iter().map(move |path| Input::open(&path, charset)));
    Corpus { inputs, language, has_labels }
}

fn read_stop_words(settings: &Settings) -> Result<StopWords> {
    let Some(path) = &settings.stop_words else {
        return Ok(StopWords::default());
    };
    input::refuse_output(path, files::destination(&settings.out).as_ref())?;
    let (stop_words, warning) =
        StopWords::read(Input::open(path, settings.charset)?, settings.language)?;
    warning.into_iter().for_each(complain);
    Ok(stop_words)
}

/// A slip of the command line can make a text the output, so what is not ours is kept.
fn finish(out: Output, path: &Path) -> Result<()> {
    if let Some(copy) = out.keep_old(|| earlier_result::is_at(path))? {
        let advice = "to read every path and print, add -o -";
        complain(format!(
            "{}: warning: written over, and kept as {copy}; {advice}",
            Name::of(path)
        ));
    }
    out.finish()
}
