//! Rows as an Excel workbook of one sheet.

use std::io;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, XlsxError};

use super::cell::{Cell, rounded};

const MOST_ROWS: u32 = 1_048_575;
const LONGEST_TEXT: usize = 32_767;
const MOST_CHARACTERS: usize = 100_000_000;
const WIDEST_COLUMN: usize = 60;

const AUTHOR: &str = "wordgames";
/// A fixed date makes the same rows the same bytes.
const DATE: &str = "2000-01-01T00:00:00Z";

pub struct Workbook {
    book: rust_xlsxwriter::Workbook,
    rows: u32,
    characters: usize,
    widths: Vec<usize>,
}

impl Workbook {
    pub fn new(columns: &[&str]) -> io::Result<Self> {
        let start = || {
            let mut book = rust_xlsxwriter::Workbook::new();
            let date = ExcelDateTime::parse_from_str(DATE)?;
            book.set_properties(
                &DocProperties::new().set_author(AUTHOR).set_creation_datetime(&date),
            );
            // In memory: the kind of sheet that spills to disk panics when the disk is full.
            let sheet = book.add_worksheet().set_freeze_panes(1, 0)?;
            sheet.write_row_with_format(
                0,
                0,
                columns.iter().copied(),
                &Format::new().set_bold(),
            )?;
            Ok(book)
        };
        let widths = columns.iter().map(|column| column.len()).collect();
        Ok(Self { book: start().map_err(failure)?, rows: 0, characters: 0, widths })
    }

    pub fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        if self.rows == MOST_ROWS {
            return Err(too_much("over 1,048,575 rows", "a sheet", "--top"));
        }
        self.rows += 1;
        let sheet = self.book.worksheet_from_index(0).map_err(failure)?;
        for ((column, cell), width) in (0..).zip(cells).zip(&mut self.widths) {
            let text =
                if let Cell::Text(text) = cell { text.clone() } else { cell.to_text().into() };
            let length = text.encode_utf16().count();
            if length > LONGEST_TEXT {
                return Err(too_much("over 32,767 characters", "a cell", "--stop-words"));
            }
            self.characters += length;
            if self.characters > MOST_CHARACTERS {
                return Err(too_much("over 100 million characters", "a workbook", "--top"));
            }
            *width = length.max(*width);
            match *cell {
                Cell::Count(count) => sheet.write_number(self.rows, column, count as f64),
                Cell::Score(score) => sheet.write_number(self.rows, column, rounded(score)),
                _ => sheet.write_string(self.rows, column, text),
            }
            .map_err(failure)?;
        }
        Ok(())
    }

    pub fn into_bytes(mut self) -> io::Result<Vec<u8>> {
        let sheet = self.book.worksheet_from_index(0).map_err(failure)?;
        for (column, width) in (0..).zip(self.widths) {
            sheet
                .set_column_width(column, width.min(WIDEST_COLUMN) as f64 + 2.0)
                .map_err(failure)?;
        }
        self.book.save_to_buffer().map_err(failure)
    }
}

fn too_much(found: &str, holder: &str, flag: &str) -> io::Error {
    io::Error::other(format!(
        "--format xlsx: found {found}, expected what {holder} can hold; use {flag} or --format csv"
    ))
}

fn failure(error: XlsxError) -> io::Error {
    io::Error::other(format!("cannot make the workbook: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_sheet_cannot_hold_is_refused() {
        let mut book = Workbook::new(&["word"]).unwrap();
        book.write(&["é".repeat(LONGEST_TEXT).into()]).unwrap();
        let long = book.write(&["𝔸".repeat(LONGEST_TEXT / 2 + 1).into()]);
        assert!(long.unwrap_err().to_string().contains("32,767 characters"));

        book.rows = MOST_ROWS - 1;
        book.write(&["last".into()]).unwrap();
        assert!(book.write(&["more".into()]).unwrap_err().to_string().contains("575 rows"));

        (book.rows, book.characters) = (5, MOST_CHARACTERS);
        assert!(book.write(&["a".into()]).unwrap_err().to_string().contains("100 million"));
    }
}
