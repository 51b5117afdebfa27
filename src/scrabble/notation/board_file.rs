//! A file with one board: a typed grid, a drawing, or a line of CGP.

use anstream::adapter::strip_str;
use anyhow::{Context, Result, bail, ensure};

use super::{cgp, drawing, game_file, grid};
use crate::input::{Input, unexpected};
use crate::name::Name;
use crate::scrabble::game::Board;
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE};

/// The lines that hold the board, with their numbers.
pub struct BoardFile {
    pub name: Name,
    pub lines: Vec<(u64, String)>,
    pub form: Form,
    /// Of several drawings, the last is the board.
    pub drawings: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Grid,
    Drawing,
    Cgp,
}

impl BoardFile {
    pub fn read(input: Input) -> Result<Self> {
        let mut file = Self {
            name: input.name().clone(),
            lines: Vec::new(),
            form: Form::Grid,
            drawings: 0,
        };
        input.for_each_line(|number, line| file.add(number, &strip_str(line).to_string()))?;
        Ok(file)
    }

    fn add(&mut self, number: u64, line: &str) -> Result<()> {
        ensure!(
            !self.lines.is_empty() || !game_file::is_gcg(line),
            game_file::USE_GAME
        );
        match (self.form, drawing::numbered(line)) {
            (Form::Cgp, _) => {
                return Err(unexpected(
                    line,
                    "one position only; for several, use --positions",
                ));
            }
            (_, Some((1, row))) => {
                (self.form, self.lines) = (Form::Drawing, vec![(number, row.into())]);
                self.drawings += 1;
            }
            (Form::Drawing, _) if self.lines.len() == BOARD_SIZE => {}
            (Form::Drawing, Some((row, text))) if row == self.lines.len() + 1 => {
                self.lines.push((number, text.into()))
            }
            (Form::Drawing, _) => {
                return Err(unexpected(
                    line,
                    format!("row {} of the drawing", self.lines.len() + 1),
                ));
            }
            // One line too many is enough to say so.
            (Form::Grid, _) if self.lines.len() > BOARD_SIZE => {}
            (Form::Grid, _) => {
                if self.lines.is_empty() && cgp::is_one(line) {
                    self.form = Form::Cgp;
                }
                self.lines.push((number, line.into()));
            }
        }
        Ok(())
    }

    /// Where a row of the board is written.
    pub fn place(&self, row: usize) -> String {
        self.name.at(self
            .lines
            .get(row)
            .or(self.lines.first())
            .map_or(1, |(number, _)| *number))
    }

    /// The board of a grid or a drawing. A play that is marked on it counts as played.
    pub fn board(&self, alphabet: &Alphabet) -> Result<Board> {
        let mut board = Board::default();
        for (row, (_, line)) in self.lines.iter().enumerate() {
            let parse = if self.form == Form::Drawing {
                drawing::parse_row
            } else {
                grid::parse_row
            };
            let parsed = match row {
                BOARD_SIZE => Err(unexpected(
                    line,
                    format!("the end of the file after {BOARD_SIZE} rows"),
                )),
                _ => parse(&alphabet.normalize(line), alphabet),
            };
            let squares = parsed.with_context(|| self.place(row))?;
            board.0[row] = squares;
        }
        let (end, rows) = (
            self.name.at(self.lines.last().map_or(0, |line| line.0) + 1),
            self.lines.len(),
        );
        ensure!(
            rows == BOARD_SIZE,
            "{end}: found the end of the file after {rows} row(s), expected {BOARD_SIZE}"
        );

        // Without a capital to tell them from, typed lower-case letters are ordinary tiles.
        let squares = board.0.as_flattened_mut();
        if self.form == Form::Grid && squares.iter().flatten().all(|tile| tile.is_blank) {
            squares
                .iter_mut()
                .flatten()
                .for_each(|tile| tile.is_blank = false);
        }
        if let Err((row, fault)) = grid::check_blanks(&board, alphabet) {
            bail!("{}: {fault}", self.place(row));
        }
        Ok(board)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::testing::english;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_text_is_a_board_or_a_message_with_its_line(
            text in r"([.A]{15}\n){13,15}([.aé \-]{14,17}\n|[.\-]{12}[.a]{3}\n){0,2}",
        ) {
            let rows: Vec<_> = text.lines().map(|line| line.replace(' ', "")).collect();
            let is_bad = |row: &String| row.len() != BOARD_SIZE || row.contains('é');
            let blanks_by = |at: usize| rows[..=at].concat().matches('a').count();
            let bad_line = (0..=BOARD_SIZE).find(|&at| rows.get(at).map_or(at < BOARD_SIZE, |row| at == BOARD_SIZE || is_bad(row)))
                .or_else(|| (0..BOARD_SIZE).find(|&at| blanks_by(at) > 2));
            let alphabet = english().alphabet;
            match BoardFile::read(Input::of(text.as_str())).and_then(|file| file.board(&alphabet)) {
                Ok(board) => {
                    let tiles = alphabet.format_played(board.tiles().map(|(_, tile)| tile));
                    prop_assert_eq!((tiles.as_str(), bad_line), (&*text.replace(['.', '-', ' ', '\n'], ""), None));
                }
                Err(fault) => {
                    let place = format!("in:{}: ", bad_line.unwrap() + 1);
                    prop_assert!(format!("{fault:#}").starts_with(&place), "{fault:#}");
                }
            }
        }
    }
}
