//! Rows for a terminal: under headings, in columns that line up.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{Cell, Screen};

const HEADING: Style = Style::new().bold();
const GUTTER: usize = 2;

/// The rows that set the widths. A column widens if a later row needs that.
const MEASURED_ROWS: usize = 10_000;

/// Keeps one monstrous word from padding every row.
const WIDEST_COLUMN: usize = 60;

pub struct Table {
    heading: Style,
    columns: Vec<Column>,
    /// The rows that are being measured.
    held: Option<Vec<Vec<String>>>,
}

struct Column {
    name: &'static str,
    width: usize,
    has_numbers: bool,
}

impl Table {
    pub fn new(columns: &[&'static str], screen: Screen) -> Self {
        let column = |&name: &&'static str| Column {
            name,
            width: name.len(),
            has_numbers: false,
        };
        let columns = columns.iter().map(column).collect();
        Self {
            heading: screen.paint(HEADING),
            columns,
            held: Some(Vec::new()),
        }
    }

    pub fn write(&mut self, out: &mut impl Write, cells: &[Cell]) -> io::Result<()> {
        let row: Vec<_> = cells.iter().map(Cell::to_text).collect();
        for ((column, cell), text) in self.columns.iter_mut().zip(cells).zip(&row) {
            column.width = column.width.max(text.width().min(WIDEST_COLUMN));
            column.has_numbers |= cell.is_number();
        }
        let Some(held) = &mut self.held else {
            return writeln!(out, "{}", self.line(&row));
        };
        held.push(row);
        if held.len() == MEASURED_ROWS {
            self.release(out)
        } else {
            Ok(())
        }
    }

    /// Prints the rows that are held. Without any there are no headings either.
    pub fn release(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Some(held) = self.held.take().filter(|held| !held.is_empty()) else {
            return Ok(());
        };
        let names: Vec<_> = self
            .columns
            .iter()
            .map(|column| column.name.to_owned())
            .collect();
        writeln!(out, "{0}{1}{0:#}", self.heading, self.line(&names))?;
        held.iter()
            .try_for_each(|row| writeln!(out, "{}", self.line(row)))
    }

    fn line(&self, row: &[String]) -> String {
        let mut line = String::new();
        for (column, text) in self.columns.iter().zip(row) {
            let pad = " ".repeat(column.width.saturating_sub(text.width()));
            line.extend(if column.has_numbers {
                [&*pad, text]
            } else {
                [&**text, &pad]
            });
            line.extend([' '; GUTTER]);
        }
        line.trim_end().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(rows: &[[Cell; 3]]) -> String {
        let (mut table, mut out) = (
            Table::new(&["word", "n", "places"], Screen::default()),
            Vec::new(),
        );
        rows.iter()
            .for_each(|row| table.write(&mut out, row).unwrap());
        table.release(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_lines_up_on_the_left_and_numbers_on_the_right() {
        let rows = [
            ["日本語".into(), 5.into(), "1".into()],
            ["a".into(), 120.into(), "1, 2".into()],
        ];
        assert_eq!(
            shown(&rows),
            "word      n  places\n日本語    5  1\na       120  1, 2\n"
        );
        assert_eq!(shown(&[]), "");
    }

    #[test]
    fn rows_past_the_measured_ones_follow_under_the_same_headings() {
        let rows = vec![["a".into(), 1.into(), "x".into()]; MEASURED_ROWS + 2];
        assert_eq!(
            shown(&rows),
            format!("word  n  places\n{}", "a     1  x\n".repeat(rows.len()))
        );
    }
}
