//! `wordgames scrabble`: the best words for a rack, and the best plays on a board.

mod anagrams;
mod answers;
mod args;
mod board;
mod combinations;
mod exhaustive;
mod letters;
mod rack;
mod report;
mod rules;
mod search;
mod word_list;
mod word_map;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

pub use self::args::Args;
use self::args::Mode;
use self::rack::{Rack, TypedRack, USUAL_SIZE};
use self::search::Search;
use self::word_map::{Find, Wanted, WordMap};
use crate::output::Output;

pub fn run(args: Args) -> Result<ExitCode> {
    args.general.start_threads()?;
    let mut out = Output::stdout();
    let status = match args.mode()? {
        Mode::Racks(path) => solve_racks(&mut out, path, &args)?,
        Mode::Rack(tiles) => solve_rack(&mut out, tiles, &args)?,
        Mode::Board { path, tiles } => board::solve_board(&mut out, path, tiles, &args)?,
        Mode::Positions(path) => board::solve_positions(&mut out, path, &args)?,
    };
    out.finish()?;
    Ok(status)
}

fn solve_racks(out: &mut Output, path: &Path, args: &Args) -> Result<ExitCode> {
    let (solver, size, format) = (RackSolver::new(args)?, args.rack_size(), args.format);
    let is_quick = solver.wanted == Wanted::Best && size <= USUAL_SIZE && !args.exhaustive;
    let batch = if is_quick { answers::QUICK_RACKS } else { answers::SLOW_RACKS };
    let input = answers::open(path, args.general.encoding, batch)?;

    answers::each_line(out, input, move |reply, _, line| {
        let typed = TypedRack::parse(line, size)?;
        let finds = solver.solve(typed.rack);
        Ok(report::answer(&mut reply.text, format, solver.wanted, &typed, &finds)?)
    })
}

fn solve_rack(out: &mut Output, tiles: &str, args: &Args) -> Result<ExitCode> {
    let typed = TypedRack::parse(tiles, args.rack_size()).context("--rack")?;
    let solver = RackSolver::new(args)?;
    report::answer(out, args.format, solver.wanted, &typed, &solver.solve(typed.rack))?;
    Ok(ExitCode::SUCCESS)
}

struct RackSolver {
    method: Method,
    wanted: Wanted,
}

enum Method {
    Indexed(Box<Search>),
    Exhaustive(WordMap),
}

impl RackSolver {
    fn new(args: &Args) -> Result<Self> {
        let mut list = args.word_list(args.rack_size())?;
        list.retain(args.word_filter());
        let words = WordMap::new(list, args.rules());
        let method = if args.exhaustive {
            Method::Exhaustive(words)
        } else {
            Method::Indexed(Box::new(Search::new(&words, args.rack_size())))
        };
        Ok(Self { method, wanted: args.top().map_or(Wanted::Best, Wanted::Top) })
    }

    fn solve(&self, rack: Rack) -> Vec<Find> {
        self.wanted.choose(match &self.method {
            Method::Indexed(index) => index.search(rack, self.wanted),
            Method::Exhaustive(words) => exhaustive::search(words, rack),
        })
    }
}
