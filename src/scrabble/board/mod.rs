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

use self::grid::{Board, Start};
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
    for (start, word) in solver.phonies(&board) {
        complain(report::phony(&file.at(lines[start.square().row]), start, word));
    }
    let plays = solver.solve(&board, typed.rack);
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

    answers::each_line(out, input, move |reply, number, line| {
        let (board, typed) = cgp::parse(line, size)?;
        for (start, word) in solver.phonies(&board) {
            reply.warn(report::phony(&file.at(number), start, word));
        }
        let plays = solver.solve(&board, typed.rack);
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

    fn solve(&self, board: &Board, rack: Rack) -> Vec<Play> {
        play::best(board, rack, &self.lexicon, self.rules, &self.wanted, self.top)
    }

    /// The words on the board that are not in the list.
    fn phonies(&self, board: &Board) -> impl Iterator<Item = (Start, Word)> {
        board.words().into_iter().filter(|&(_, word)| !self.lexicon.contains(word))
    }
}
