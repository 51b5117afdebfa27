//! Reads a file that holds one board, in any of three forms: a typed grid, a drawing that a program
//! printed, or a line of CGP.
//!
//! [`BoardFile::read`] only finds the form and the lines that hold the board. They are parsed
//! later, because a line of CGP may choose its own alphabet.

use anstream::adapter::strip_str;
use anyhow::{Context, Result, bail, ensure};

use super::text::capitalise_if_all_blank;
use super::{cgp, drawing, game_file, grid};
use crate::input::{Input, unexpected};
use crate::name::{Location, Name};
use crate::scrabble::game::{Board, Row};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE};

/// The lines of a file that hold its board.
pub struct BoardFile {
    pub name: Name,
    form: Form,
    /// A line for each row, or the one line of CGP.
    lines: Vec<Line>,
    /// A log may hold several drawings, and then the last one is the board.
    pub drawing_count: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Grid,
    Drawing,
    Cgp,
}

struct Line {
    number: u64,
    text: String,
}

impl BoardFile {
    pub fn read(input: Input) -> Result<Self> {
        let mut file = Self {
            name: input.name().clone(),
            form: Form::Grid,
            lines: Vec::new(),
            drawing_count: 0,
        };
        input.for_each_line(|number, line| {
            let without_colours = strip_str(line).to_string();
            file.read_line(number, &without_colours)
        })?;
        Ok(file)
    }

    /// The file is taken for a grid until its first line is CGP, or any line starts a drawing.
    fn read_line(&mut self, number: u64, line: &str) -> Result<()> {
        let is_first = self.lines.is_empty();
        if is_first && game_file::is_gcg(line) {
            bail!(game_file::MISPLACED_RECORD);
        }
        let next_row = self.lines.len() + 1;
        match (self.form, drawing::split_row_number(line)) {
            (Form::Cgp, _) => {
                let expected = "one position only; for several, use --positions";
                return Err(unexpected(line, expected));
            }
            (_, Some((1, squares))) => {
                self.form = Form::Drawing;
                self.drawing_count += 1;
                self.lines.clear();
                self.keep(number, squares);
            }
            // A legend or a list of moves may follow a whole drawing.
            (Form::Drawing, _) if next_row > BOARD_SIZE => {}
            (Form::Drawing, Some((row, squares))) if row == next_row => self.keep(number, squares),
            (Form::Drawing, _) => {
                return Err(unexpected(line, format!("row {next_row} of the drawing")));
            }
            // One line too many is kept for the error message, unless a drawing comes after all.
            (Form::Grid, _) if self.lines.len() > BOARD_SIZE => {}
            (Form::Grid, _) => {
                if is_first && cgp::is_cgp(line) {
                    self.form = Form::Cgp;
                }
                self.keep(number, line);
            }
        }
        Ok(())
    }

    fn keep(&mut self, number: u64, text: &str) {
        let text = text.into();
        self.lines.push(Line { number, text });
    }

    /// The `file:line` at which a row of the board, counted from 0, is written.
    pub fn place(&self, row: usize) -> Location {
        let line = self.lines.get(row).or(self.lines.first());
        self.name.at(line.map_or(1, |line| line.number))
    }

    /// The line of CGP, if the file has that form.
    pub fn cgp(&self) -> Option<&str> {
        let line = self.lines.first().filter(|_| self.form == Form::Cgp)?;
        Some(&line.text)
    }

    /// Parses a grid or a drawing. A play that is marked on a drawing counts as played.
    pub fn board(&self, alphabet: &Alphabet) -> Result<Board> {
        let mut board = Board::default();
        for (index, line) in self.lines.iter().enumerate() {
            let Some(row) = board.0.get_mut(index) else {
                let expected = format!("the end of the file after {BOARD_SIZE} rows");
                return Err(unexpected(&line.text, expected).context(self.place(index)));
            };
            *row = self
                .parse_row(&line.text, alphabet)
                .with_context(|| self.place(index))?;
        }
        let row_count = self.lines.len();
        let last_line = self.lines.last().map_or(0, |line| line.number);
        ensure!(
            row_count == BOARD_SIZE,
            "{}: found the end of the file after {row_count} row(s), expected {BOARD_SIZE}",
            self.name.at(last_line + 1)
        );

        if self.form == Form::Grid {
            capitalise_if_all_blank(board.0.as_flattened_mut().iter_mut().flatten());
        }
        match grid::find_extra_blank(&board, alphabet) {
            Some(extra) => Err(extra.error.context(self.place(extra.row))),
            None => Ok(board),
        }
    }

    fn parse_row(&self, text: &str, alphabet: &Alphabet) -> Result<Row> {
        let text = alphabet.normalize(text);
        match self.form {
            Form::Drawing => drawing::parse_row(&text, alphabet),
            Form::Grid | Form::Cgp => grid::parse_row(&text, alphabet),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prop_oneof;

    use super::*;
    use crate::scrabble::notation::cgp::MoversRack;
    use crate::scrabble::notation::rule_file;
    use crate::scrabble::testing::{damaged_text, english, for_all_inputs};
    use crate::testing::for_all;

    /// The index of the first line that keeps `text` from being a board, if there is one.
    fn first_bad_line(text: &str) -> Option<usize> {
        let rows: Vec<_> = text.lines().map(|line| line.replace(' ', "")).collect();
        let is_misshapen = |index: usize| match rows.get(index) {
            None => index < BOARD_SIZE,
            Some(row) => index == BOARD_SIZE || row.len() != BOARD_SIZE || row.contains('é'),
        };
        let has_third_blank = |index: usize| rows[..=index].concat().matches('a').count() > 2;
        let misshapen = (0..=BOARD_SIZE).find(|&index| is_misshapen(index));
        misshapen.or_else(|| (0..BOARD_SIZE).find(|&index| has_third_blank(index)))
    }

    #[test]
    fn any_text_is_a_board_or_is_refused_at_its_first_bad_line() {
        let texts = r"([.A]{15}\n){13,15}([.aé \-]{14,17}\n|[.\-]{12}[.a]{3}\n){0,2}";
        let alphabet = english().alphabet;
        for_all(300, texts, |text| {
            let file = BoardFile::read(Input::of(text.as_str())).unwrap();
            let board = file.board(&alphabet);
            match first_bad_line(&text) {
                None => {
                    let board = board.unwrap();
                    let tiles = alphabet.format_played(board.tiles().map(|(_, tile)| tile));
                    assert_eq!(tiles, text.replace(['.', '-', ' ', '\n'], ""));
                }
                Some(index) => {
                    let message = format!("{:#}", board.unwrap_err());
                    let place = format!("in:{}: ", index + 1);
                    assert!(message.starts_with(&place), "{message}");
                }
            }
        });
    }

    #[test]
    fn a_damaged_drawing_or_position_is_read_or_refused_at_a_line() {
        let drawing = |row: fn(usize) -> String| (1..=BOARD_SIZE).map(row).collect::<String>();
        let ours =
            drawing(|n| format!("{n:2}  CH [Ñ] \x1b[1mA\x1b[0m{} {n} 8H\n", " .".repeat(12)));
        let framed = drawing(|n| format!("{n:2}|= [CH] Ñ{}| beside\n", "  ".repeat(12)));
        let position = format!("{}6[CH]Añ6 A/ 0/0 0\n", "15/".repeat(14));
        let insertion = "[ \n|/1añé\x1b\\[\\]]{0,3}";
        let texts = prop_oneof![
            damaged_text(&ours, insertion),
            damaged_text(&format!("a log\n{ours}{framed}"), insertion),
            damaged_text(&position, insertion),
        ];
        let alphabet = rule_file::built_in("spanish").unwrap().alphabet;
        let read = |text: String| {
            let file = BoardFile::read(Input::of(text))?;
            let Some(line) = file.cgp() else {
                return file.board(&alphabet);
            };
            let parsed = cgp::parse(line, MoversRack::Optional, 7, &alphabet);
            Ok(parsed.context(file.place(0))?.0.board)
        };
        for whole in [ours, framed, position] {
            read(whole).unwrap();
        }
        for_all_inputs(300, texts, |text| {
            let check = |error: &_| assert!(format!("{error:#}").starts_with("in:"), "{error:#}");
            read(text).inspect_err(check).is_ok()
        });
    }
}
