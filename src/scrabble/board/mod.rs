//! The best plays on a board.

mod board_file;
mod cgp;
mod drawing;
mod generator;
mod grid;
mod lexicon;
mod play;
mod report;
mod slots;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use regex::Regex;

use self::grid::Board;
use self::lexicon::Lexicon;
use self::play::Play;
use super::letters::Word;
use super::rack::{Rack, TypedRack};
use super::rules::Rules;
use super::{Args, answers, load_words, open_questions};
use crate::input::Input;
use crate::output::{Format, Output, Screen};
use crate::progress;

pub fn solve_board(out: &mut Output, path: &Path, tiles: &str, args: &Args) -> Result<ExitCode> {
    let typed = TypedRack::parse(tiles, args.rack_size()).context("--rack")?;
    let input = Input::open(path, args.general.encoding)?;
    let file = input.name().clone();
    let (board, lines) = board_file::read(input)?;

    let solver = Solver::new(args, 10)?;
    for (row, warning) in solver.warnings(&board) {
        progress::complain(format!("{}: {warning}", file.at(lines[row])));
    }
    let plays = solver.solve(&board, typed.rack);
    if args.format == Format::Text {
        drawing::draw(out, &board, plays.first().copied(), solver.rules, Screen::stdout())?;
    }
    report::plays(out, args.format, &board, &typed, &plays)?;
    Ok(ExitCode::SUCCESS)
}

pub fn solve_positions(out: &mut Output, path: &Path, args: &Args) -> Result<ExitCode> {
    let (solver, size, format) = (Solver::new(args, 1)?, args.rack_size(), args.format);
    let input = open_questions(path, args)?.chunk_size(2 << 10);
    let file = input.name().clone();

    answers::each_line(out, input, move |reply, number, line| {
        let (board, typed) = cgp::parse(line, size)?;
        for (_, warning) in solver.warnings(&board) {
            reply.warn(format!("{}: {warning}", file.at(number)));
        }
        let plays = solver.solve(&board, typed.rack);
        Ok(report::plays(&mut reply.text, format, &board, &typed, &plays)?)
    })
}

struct Solver {
    lexicon: Lexicon,
    rules: &'static Rules,
    pattern: Option<Regex>,
    top: usize,
}

impl Solver {
    fn new(args: &Args, usual_top: usize) -> Result<Self> {
        Ok(Self {
            lexicon: Lexicon::new(load_words(args, Word::LONGEST)?),
            rules: args.rules(),
            pattern: args.pattern.clone(),
            top: args.top().unwrap_or(usual_top),
        })
    }

    fn solve(&self, board: &Board, rack: Rack) -> Vec<Play> {
        let wanted = |word: Word| {
            self.pattern.as_ref().is_none_or(|regex| word.with_str(|word| regex.is_match(word)))
        };
        play::best(board, rack, &self.lexicon, self.rules, wanted, self.top)
    }

    /// One for each word on the board that is not in the list, with the row that it starts in.
    fn warnings(&self, board: &Board) -> impl Iterator<Item = (usize, String)> {
        let unknown = board.words().into_iter().filter(|&(_, word)| !self.lexicon.contains(word));
        unknown.map(|(start, word)| {
            let (row, word) = (start.lane.square(start.at).row, word.to_string().to_uppercase());
            (row, format!("warning: found {word} at {start}, expected a word of the list"))
        })
    }
}
