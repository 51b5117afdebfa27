//! Prints rows on a terminal as a table: under headings, in columns that line up.
//!
//! There may be too many rows to hold in memory, so only the first are held back to measure the
//! columns. Later rows are printed as they come, and widen a column from there on if they need to.

use std::io::{self, Write};
use std::mem;

use anstyle::Style;

use super::align::{Aligner, Alignment, Column};
use super::cell::Cell;
use super::terminal::Terminal;
use super::width::GUTTER;
use crate::escape::printable;

const HEADING_STYLE: Style = Style::new().bold();
const TITLE_STYLE: Style = Style::new().bold().underline();

/// How many rows are held back and measured before anything is printed.
const MEASURED_ROWS: usize = 10_000;

/// Keeps one very long word from padding every row.
const MAX_COLUMN_WIDTH: usize = 60;

/// A table that is being printed. Call [`TerminalTable::print_pending`] after the last row.
pub struct TerminalTable {
    headings: Vec<String>,
    heading_style: Style,
    title_style: Style,
    aligner: Aligner,
    /// The rows that are held back for measuring, or `None` once they have been printed.
    pending: Option<Vec<TextRow>>,
    has_printed: bool,
}

struct TextRow {
    /// The name of the group that starts with this row, if one does.
    title: Option<String>,
    cells: Vec<String>,
}

impl TerminalTable {
    pub fn new(headings: &[&str], terminal: Terminal) -> Self {
        let column = Column::LEFT.with_max_width(MAX_COLUMN_WIDTH);
        let mut aligner = Aligner::new(vec![column; headings.len()], GUTTER);
        aligner.fit(headings);
        Self {
            headings: headings
                .iter()
                .map(|it| printable(it).into_owned())
                .collect(),
            heading_style: terminal.paint(HEADING_STYLE),
            title_style: terminal.paint(TITLE_STYLE),
            aligner,
            pending: Some(Vec::new()),
            has_printed: false,
        }
    }

    /// Adds a row, under any `title`. A column that has held a number is aligned to the right.
    pub fn write(
        &mut self,
        out: &mut impl Write,
        title: Option<&str>,
        cells: &[Cell],
    ) -> io::Result<()> {
        for (column, cell) in self.aligner.columns.iter_mut().zip(cells) {
            if cell.is_number() {
                column.alignment = Alignment::Right;
            }
        }
        let row = TextRow {
            title: title.map(|title| printable(title).into_owned()),
            cells: cells.iter().map(Cell::to_text).collect(),
        };
        self.aligner.fit(&row.cells);

        let Some(pending) = &mut self.pending else {
            return self.print(out, &row);
        };
        pending.push(row);
        if pending.len() == MEASURED_ROWS {
            self.print_pending(out)?;
        }
        Ok(())
    }

    /// Prints any rows that are held back.
    pub fn print_pending(&mut self, out: &mut impl Write) -> io::Result<()> {
        let rows = self.pending.take().unwrap_or_default();
        rows.iter().try_for_each(|row| self.print(out, row))
    }

    /// The headings stand above the first row and below each title, unless there is one column.
    fn print(&mut self, out: &mut impl Write, row: &TextRow) -> io::Result<()> {
        let is_first = !mem::replace(&mut self.has_printed, true);
        if let Some(title) = &row.title {
            let gap = if is_first { "" } else { "\n" };
            let style = self.title_style;
            writeln!(out, "{gap}{style}{title}{style:#}")?;
        }
        if (is_first || row.title.is_some()) && self.headings.len() > 1 {
            let style = self.heading_style;
            let headings = self.aligner.line(&self.headings);
            writeln!(out, "{style}{headings}{style:#}")?;
        }
        writeln!(out, "{}", self.aligner.line(&row.cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(rows: &[[Cell; 3]]) -> String {
        let mut table = TerminalTable::new(&["word", "n", "places"], Terminal::default());
        let mut out = Vec::new();
        for row in rows {
            table.write(&mut out, None, row).unwrap();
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
