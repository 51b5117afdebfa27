//! Prints rows on a terminal as a table: under headings, in columns that line up.
//!
//! There may be too many rows to hold in memory, so only the first are held back to measure the
//! columns. Later rows are printed as they come, and widen a column from there on if they need to.

use std::io::{self, Write};

use anstyle::Style;

use super::align::{Aligner, Alignment, Column};
use super::cell::Cell;
use super::terminal::Terminal;
use super::width::GUTTER;

const HEADING_STYLE: Style = Style::new().bold();

/// How many rows are held back and measured before anything is printed.
const MEASURED_ROWS: usize = 10_000;

/// Keeps one very long word from padding every row.
const MAX_COLUMN_WIDTH: usize = 60;

/// A table that is being printed. Call [`TerminalTable::print_pending`] after the last row.
pub struct TerminalTable {
    headings: Vec<&'static str>,
    heading_style: Style,
    aligner: Aligner,
    /// The rows that are held back for measuring, or `None` once they have been printed.
    pending: Option<Vec<Vec<String>>>,
}

impl TerminalTable {
    pub fn new(headings: &[&'static str], terminal: Terminal) -> Self {
        let column = Column::LEFT.with_max_width(MAX_COLUMN_WIDTH);
        let mut aligner = Aligner::new(vec![column; headings.len()], GUTTER);
        aligner.fit(headings);
        Self {
            headings: headings.to_vec(),
            heading_style: terminal.paint(HEADING_STYLE),
            aligner,
            pending: Some(Vec::new()),
        }
    }

    /// Adds a row. A column that has held a number is aligned to the right.
    pub fn write(&mut self, out: &mut impl Write, cells: &[Cell]) -> io::Result<()> {
        for (column, cell) in self.aligner.columns.iter_mut().zip(cells) {
            if cell.is_number() {
                column.alignment = Alignment::Right;
            }
        }
        let row: Vec<String> = cells.iter().map(Cell::to_text).collect();
        self.aligner.fit(&row);

        let Some(pending) = &mut self.pending else {
            return writeln!(out, "{}", self.aligner.line(&row));
        };
        pending.push(row);
        if pending.len() == MEASURED_ROWS {
            self.print_pending(out)?;
        }
        Ok(())
    }

    /// Prints the headings and the rows that are held back, or nothing if there are no such rows.
    pub fn print_pending(&mut self, out: &mut impl Write) -> io::Result<()> {
        let rows = self.pending.take().unwrap_or_default();
        if rows.is_empty() {
            return Ok(());
        }
        let style = self.heading_style;
        let headings = self.aligner.line(&self.headings);
        writeln!(out, "{style}{headings}{style:#}")?;
        for row in &rows {
            writeln!(out, "{}", self.aligner.line(row))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(rows: &[[Cell; 3]]) -> String {
        let mut table = TerminalTable::new(&["word", "n", "places"], Terminal::default());
        let mut out = Vec::new();
        for row in rows {
            table.write(&mut out, row).unwrap();
        }
        table.print_pending(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_lines_up_on_the_left_and_numbers_on_the_right() {
        let rows = [
            ["日本語".into(), 5.into(), "1".into()],
            ["a".into(), 120.into(), "1, 2".into()],
        ];
        assert_eq!(
            printed(&rows),
            "word      n  places\n日本語    5  1\na       120  1, 2\n"
        );
    }

    #[test]
    fn a_table_without_rows_has_no_headings() {
        assert_eq!(printed(&[]), "");
    }

    #[test]
    fn rows_past_the_measured_ones_follow_under_the_same_headings() {
        let rows = vec![["a".into(), 1.into(), "x".into()]; MEASURED_ROWS + 2];
        assert_eq!(
            printed(&rows),
            format!("word  n  places\n{}", "a     1  x\n".repeat(rows.len()))
        );
    }
}
