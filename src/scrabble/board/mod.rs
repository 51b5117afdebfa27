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

use self::grid::Board;
use self::lexicon::Lexicon;
use self::play::Play;
use super::letters::Word;
use super::rack::{Rack, TypedRack};
use super::rules::Rules;
use super::{Args, answers};
use crate::input::Input;
use crate::output::{Format, Output, Screen, complain};

pub fn solve_board(out: &mut Output, path: &Path, tiles: &str, args: &Args) -> Result<ExitCode> {
    let typed = TypedRack::parse(tiles, args.rack_size()).context("--rack")?;
    let input = Input::open(path, args.general.encoding)?;
    let file = input.name().clone();
    let (board, lines) = board_file::read(input)?;

    let solver = BoardSolver::new(args, 10)?;
    for (row, doubt) in solver.doubts(&board) {
        complain(format!("{}: warning: {doubt}", file.at(lines[row])));
    }
    let plays = solver.solve(&board, typed.rack, solver.rules);
    if args.format == Format::Text {
        drawing::draw(out, &board, plays.first().copied(), solver.rules, Screen::stdout())?;
    }
    report::plays(out, args.format, &board, &typed, &plays)?;
    Ok(ExitCode::SUCCESS)
}

pub fn solve_positions(out: &mut Output, path: &Path, args: &Args) -> Result<ExitCode> {
    let (solver, size, format) = (BoardSolver::new(args, 1)?, args.rack_size(), args.format);
    let input = answers::open(path, args.general.encoding, answers::POSITIONS)?;
    let file = input.name().clone();

    let is_built_in = args.word_list_path().is_none();
    answers::each_line(out, input, move |reply, number, line| {
        let (board, typed, operations) = cgp::parse(line, size)?;
        for (name, warning) in operations.ignored(solver.rules, is_built_in) {
            reply.warn_once(name, format!("{}: warning: {warning}", file.at(number)));
        }
        for (_, doubt) in solver.doubts(&board) {
            reply.warn(format!("{}: warning: {doubt}", file.at(number)));
        }
        let mut rules = *solver.rules;
        rules.bonus = operations.bonus.unwrap_or(rules.bonus);
        let plays = solver.solve(&board, typed.rack, &rules);
        Ok(report::plays(&mut reply.text, format, &board, &typed, &plays)?)
    })
}

struct BoardSolver {
    lexicon: Lexicon,
    rules: &'static Rules,
    wanted: Box<dyn Fn(Word) -> bool + Send + Sync>,
    top: usize,
}

impl BoardSolver {
    fn new(args: &Args, usual_top: usize) -> Result<Self> {
        Ok(Self {
            lexicon: Lexicon::new(args.word_list(Word::LONGEST)?),
            rules: args.rules(),
            wanted: Box::new(args.word_filter()),
            top: args.top().unwrap_or(usual_top),
        })
    }

    fn solve(&self, board: &Board, rack: Rack, rules: &Rules) -> Vec<Play> {
        play::best(board, rack, &self.lexicon, rules, &self.wanted, self.top)
    }

    fn doubts(&self, board: &Board) -> Vec<(usize, String)> {
        report::doubts(board, |word| self.lexicon.contains(word))
    }
}
