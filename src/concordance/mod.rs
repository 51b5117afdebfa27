//! `wordgames concordance` lists a text's distinct words, or shows how the text uses them.
//!
//! The plain command is all in [`plain::list_words`]. For any other, one of the `views` computes a
//! result from the `corpus`, and the `report` prints it.

mod corpus;
mod flags;
mod plain;
mod publish;
mod report;
mod search;
mod show;
mod sources;
mod tally;
mod text;
mod views;

use std::process::ExitCode;

use anyhow::Result;

pub use self::flags::args::Args;
use self::flags::settings::{self, Settings};
use self::flags::view::{self, Mode};
use self::publish::publish;
use self::report::Report;
use self::report::receipt::Receipt;
use self::search::criteria::Criteria;
use self::show::show;
use self::sources::{FileLists, Sources};
use self::text::headwords::Layers;
use crate::cli::refuse;
use crate::name::Name;
use crate::output::Output;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let settings = settings::resolve(&args)?;
    let files = FileLists::find(&settings)?;
    let mode = view::resolve(&args, &settings, &files)?;
    // Whoever asks for a view and names two paths may have meant both to be read.
    let is_out_in_doubt = args.output.is_none() && !matches!(mode, Mode::Plain);
    let out_name = Name::of(&settings.out);
    if is_out_in_doubt && args.paths.len() > 1 && settings.out.is_dir() {
        return refuse(format!("{out_name} is a folder; to read it too, add -o -"));
    }
    let query_needs = mode.criteria().map_or(Layers::NONE, Criteria::needs);
    let mut report = start_report(&settings, &mode, files.text_names())?;
    let receipt = start_receipt(&settings, &mode, &report.out);
    let sources = Sources::open(files, &settings, query_needs)?;

    match mode {
        Mode::Plain => {
            let word_count = plain::list_words(sources.corpus, &mut report.out)?;
            report.end_list(word_count)?;
        }
        Mode::View(view) => show(view, sources, settings.threshold, &mut report)?,
        Mode::Html(view, front) => {
            publish(view, &front, sources, settings.threshold, &mut report)?;
        }
    }

    // This is asked last, because a file that equals the result may be replaced.
    if is_out_in_doubt && report.out.would_lose_content()? {
        return refuse(format!(
            "{out_name} is not an earlier result, so it was left as it is; \
             to read it too, add -o -, or to write over it, name it as -o {out_name}"
        ));
    }
    report.out.finish()?;
    if let Some(receipt) = receipt {
        receipt.show(report.rows_written);
    }
    Ok(ExitCode::SUCCESS)
}

fn start_report(settings: &Settings, mode: &Mode, file_names: Vec<Name>) -> Result<Report> {
    Ok(Report {
        out: create_output(settings, mode)?,
        format: settings.format,
        terminal: settings.terminal,
        file_names,
        has_labels: settings.selection.shows_labels(),
        has_query: mode.criteria().is_some(),
        seeks_tags: mode.criteria().is_some_and(|it| it.needs().tags),
        rows_written: 0,
        kept_list: None,
    })
}

fn create_output(settings: &Settings, mode: &Mode) -> Result<Output> {
    let out = Output::create(&settings.out)?;
    let format = match mode {
        Mode::Html(..) => "html",
        _ if settings.format.is_binary() => "xlsx",
        _ => return Ok(out),
    };
    if out.is_terminal() {
        return refuse(format!(
            "--format {format} cannot be shown on a terminal; name a file, as in -o out.{format}"
        ));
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
