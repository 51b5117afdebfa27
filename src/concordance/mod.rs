//! `wordgames concordance`: a text's distinct words, and how it uses them.

mod alphabet;
mod args;
mod collocates;
mod context;
mod corpus;
mod earlier_result;
mod files;
mod index;
mod kwic;
mod kwic_report;
mod lists;
mod phrase;
mod report;
mod scanner;
mod stop_words;
mod vocabulary;
mod word;

use std::process::ExitCode;

use anyhow::Result;
use same_file::Handle;

pub use self::args::Args;
use self::args::View;
use self::index::Index;
use self::stop_words::StopWords;
use crate::input::{self, Input};
use crate::name::Name;
use crate::output::Format;
use crate::output::progress;
use crate::output::{Output, Screen, complain};
use crate::parallel;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let (inputs, out_path) = args.inputs_and_output()?;
    let screen = Screen::of(out_path);
    let view = args.view(screen)?;

    let destination = files::destination(out_path);
    let files = files::list(inputs, destination.as_ref(), args.general.encoding)?;
    let with_file = files.len() > 1;
    let stop_words = read_stop_words(&args, destination.as_ref())?;

    progress::start_reading(&files);
    let passages = corpus::read(files, args.general.encoding, args.labels);
    let mut out = Output::create(out_path)?;
    match view {
        View::Words(listing) => {
            let concordance = lists::count_words(passages, args.case(), &stop_words)?;
            listing.words(&mut out, &concordance, |&count| count)?;
        }
        View::Index(settings, listing) => {
            let index = Index::build(parallel::ahead(passages), settings, &stop_words)?;
            if settings.with_places {
                listing.places(&mut out, &index, with_file)?;
            } else {
                listing.words(&mut out, &index.concordance, |each| each.count)?;
            }
        }
        View::Collocates { node, span, listing } => {
            let passages = parallel::ahead(passages);
            let found = collocates::find(passages, &node, span, args.case(), &stop_words)?;
            listing.collocates(&mut out, found)?;
        }
        View::Kwic(search, width) => {
            let hits = search.run(parallel::ahead(passages))?;
            match args.format {
                Format::Text => kwic_report::lines(&mut out, &hits, width, with_file, screen)?,
                format => kwic_report::records(&mut out, &hits, format, args.labels)?,
            }
        }
    }
    if let Some(copy) = out.keep_old(|| earlier_result::is_at(out_path))? {
        let name = Name::of(out_path);
        complain(format!(
            "{name}: warning: written over, and kept as {copy}; to read every path and print, add -o -"
        ));
    }
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn read_stop_words(args: &Args, destination: Option<&Handle>) -> Result<StopWords> {
    let Some(path) = &args.stop_words else {
        return Ok(StopWords::default());
    };
    input::refuse_output(path, destination)?;
    let (stop_words, warning) = StopWords::read(Input::open(path, args.general.encoding)?)?;
    warning.into_iter().for_each(complain);
    Ok(stop_words)
}
