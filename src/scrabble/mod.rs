//! `wordgames scrabble`: the best words for a rack, and the best plays on a board.

mod anagrams;
mod answers;
mod args;
mod board;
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
use self::letters::Word;
use self::rack::{Rack, TypedRack, USUAL_SIZE};
use self::search::Search;
use self::word_list::WordList;
use self::word_map::{Find, Wanted, WordMap};
use crate::input::Input;
use crate::output::Output;
use crate::progress;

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
    let (solver, size, format) = (Solver::new(args)?, args.rack_size(), args.format);
    // A ranking can be a megabyte a rack, and a long or exhaustive search takes a while.
    let is_quick = solver.wanted == Wanted::Best && size <= USUAL_SIZE && !args.exhaustive;
    let input = open_questions(path, args)?.chunk_size(if is_quick { 32 << 10 } else { 64 });

    answers::each_line(out, input, move |reply, _, line| {
        let typed = TypedRack::parse(line, size)?;
        let finds = solver.solve(typed.rack);
        Ok(report::answer(&mut reply.text, format, solver.wanted, &typed, &finds)?)
    })
}

fn solve_rack(out: &mut Output, tiles: &str, args: &Args) -> Result<ExitCode> {
    let typed = TypedRack::parse(tiles, args.rack_size()).context("--rack")?;
    let solver = Solver::new(args)?;
    report::answer(out, args.format, solver.wanted, &typed, &solver.solve(typed.rack))?;
    Ok(ExitCode::SUCCESS)
}

fn open_questions(path: &Path, args: &Args) -> Result<Input> {
    progress::start_reading(&[path]);
    Input::open(path, args.general.encoding)
}

fn load_words(args: &Args, longest: usize) -> Result<WordList> {
    match args.word_file() {
        Some(path) => WordList::read(Input::open(path, args.general.encoding)?, longest),
        None => Ok(WordList::built_in(longest)),
    }
}

struct Solver {
    method: Method,
    wanted: Wanted,
}

enum Method {
    Indexed(Search),
    Exhaustive(WordMap),
}

impl Solver {
    fn new(args: &Args) -> Result<Self> {
        let mut list = load_words(args, args.rack_size())?;
        if let Some(pattern) = &args.pattern {
            list.retain(|word: Word| word.with_str(|word| pattern.is_match(word)));
        }
        let words = WordMap::new(list, args.rules());
        let method = if args.exhaustive {
            Method::Exhaustive(words)
        } else {
            Method::Indexed(Search::new(&words, args.rack_size()))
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
