//! `wordgames concordance` lists a text's distinct words, or shows how the text uses them.
//!
//! The plain command is all in [`plain::list_words`]. For any other, the `flags` give a job, its
//! `sources` are read as a `corpus`, one of the `views` computes a result, and the `report` writes
//! that.

mod corpus;
mod flags;
mod plain;
mod report;
mod search;
mod sources;
mod tally;
mod text;
mod views;

use std::process::ExitCode;

use anyhow::Result;

pub use self::flags::Args;
use self::report::Report;
use self::sources::Sources;
use self::views::book::Book;
use self::views::page::Page;
use self::views::{View, kwic};
use crate::output::warn;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let job = flags::resolve(&args)?;
    let mut report = Report::start(job.report, &job.view)?;
    let sources = Sources::open(job.files, &job.sources, job.view.queried_layers())?;
    let doubtful_bars = job.view.criteria().map(|it| it.doubtful_bars.clone());
    let rows = show(job.view, sources, &mut report)?;
    report.finish(rows)?;
    for doubt in doubtful_bars.unwrap_or_default() {
        doubt.warning().into_iter().for_each(warn);
    }
    Ok(ExitCode::SUCCESS)
}

/// Computes `view` and writes it. Returns the number of its rows.
fn show(view: View, sources: Sources, report: &mut Report) -> Result<usize> {
    let layout = &report.layout;
    Ok(match view {
        View::Plain => {
            let word_count = plain::list_words(sources.corpus, &mut report.out)?;
            report.end_list(word_count, None)?
        }
        View::List(view, listing) if layout.format.is_html() => {
            report.page(Page::of_list(&view, sources, listing, layout)?)?
        }
        View::List(view, listing) => report.list(view.list(sources, listing, layout)?)?,
        View::Kwic(search, _) if layout.format.is_html() => {
            report.page(Page::of_hits(sources, search, layout)?)?
        }
        View::Kwic(search, width) => {
            report.hits(kwic::find(sources.corpus, &search)?, width, search.top)?
        }
        View::Book(options, listing) => report.book(Book::read(sources, &options, listing)?)?,
    })
}
