//! Writes results as rows of cells under named columns, in any format.
//!
//! A report describes its results once, as [`Cell`]s, and need not know how each format spells
//! them.

use std::io::{self, Write};

use super::cell::{Cell, write_joined};
use super::format::Format;
use super::terminal::Terminal;
use super::terminal_table::TerminalTable;
use super::workbook::Workbook;
use crate::escape::spreadsheet_text;

impl Format {
    /// Writes one result that has a layout of its own as text. For text this calls `write_text`.
    /// For any other format it calls `fields`, and writes those names and cells as a single row.
    #[inline]
    pub fn write<'a, W: Write, const N: usize>(
        self,
        out: &mut W,
        fields: impl FnOnce() -> [(&'static str, Cell<'a>); N],
        write_text: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        debug_assert!(
            !self.is_document(),
            "each result would be a file of its own"
        );
        if self.is_text() {
            return write_text(out);
        }
        let fields = fields();
        let columns = fields.each_ref().map(|&(column, _)| column);
        let cells = fields.map(|(_, cell)| cell);
        let mut rows = Rows::start(out, self, Terminal::default(), &columns)?;
        rows.write(&cells)?;
        rows.finish()
    }
}

/// Rows that are being written. Some formats hold rows back until [`Rows::finish`].
pub struct Rows<'a, W: Write> {
    /// The names of the columns. They are written unescaped in JSON.
    columns: &'a [&'static str],
    writer: Writer<'a, W>,
}

/// The destination, with whatever state the format needs.
enum Writer<'a, W: Write> {
    /// Text with tabs between the cells, and no headings.
    Tabs(&'a mut W),
    /// Text in aligned columns under headings, for a terminal.
    Table(&'a mut W, TerminalTable),
    /// A JSON object on each line.
    Json(&'a mut W),
    Csv(Box<csv::Writer<&'a mut W>>),
    Workbook(&'a mut W, Box<Workbook>),
}

impl<'a, W: Write> Rows<'a, W> {
    /// Starts rows with these `columns`. As text they are separated by tabs, except that several
    /// columns line up under headings on a `terminal`.
    pub fn start(
        out: &'a mut W,
        format: Format,
        terminal: Terminal,
        columns: &'a [&'static str],
    ) -> io::Result<Self> {
        let writer = match format {
            Format::Text if terminal.is_attached && columns.len() > 1 => {
                Writer::Table(out, TerminalTable::new(columns, terminal))
            }
            Format::Text => Writer::Tabs(out),
            Format::Json => Writer::Json(out),
            Format::Csv => {
                let mut csv = csv::Writer::from_writer(out);
                csv.write_record(columns).map_err(to_io_error)?;
                Writer::Csv(Box::new(csv))
            }
            Format::Xlsx => Writer::Workbook(out, Box::new(Workbook::new(columns)?)),
            Format::Html => return Err(io::Error::other("rows alone make no web page")),
        };
        Ok(Self { columns, writer })
    }

    /// Writes a row, which has a cell for each column.
    #[inline]
    pub fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        match &mut self.writer {
            Writer::Tabs(out) => write_tabbed_line(*out, cells),
            Writer::Table(out, table) => table.write(*out, None, cells),
            Writer::Json(out) => write_json_line(*out, self.columns, cells),
            Writer::Csv(csv) => {
                let fields = cells.iter().map(csv_field);
                csv.write_record(fields).map_err(to_io_error)
            }
            Writer::Workbook(_, workbook) => workbook.write(cells),
        }
    }

    /// Passes on the rows so far to a reader who is waiting, except those that are held back.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.writer {
            Writer::Tabs(out) | Writer::Table(out, _) | Writer::Json(out) => out.flush(),
            Writer::Csv(csv) => csv.flush(),
            Writer::Workbook(..) => Ok(()),
        }
    }

    /// Writes whatever has been held back.
    pub fn finish(self) -> io::Result<()> {
        match self.writer {
            Writer::Tabs(_) | Writer::Json(_) => Ok(()),
            Writer::Table(out, mut table) => table.print_pending(out),
            Writer::Csv(mut csv) => csv.flush(),
            Writer::Workbook(out, workbook) => workbook.finish(out),
        }
    }
}

#[inline]
fn write_tabbed_line(out: &mut impl Write, cells: &[Cell]) -> io::Result<()> {
    write_joined(out, cells, b"\t", Cell::write_text)?;
    out.write_all(b"\n")
}

/// Writes an object with a member for each cell that is not absent.
#[inline]
fn write_json_line(out: &mut impl Write, columns: &[&str], cells: &[Cell]) -> io::Result<()> {
    let members = columns.iter().zip(cells);
    let present = members.filter(|(_, cell)| !matches!(cell, Cell::Absent));
    out.write_all(b"{")?;
    write_joined(out, present, b",", |(column, cell), out| {
        // The key is written in pieces, because `write!` makes a long listing over a tenth slower.
        out.write_all(b"\"")?;
        out.write_all(column.as_bytes())?;
        out.write_all(b"\":")?;
        cell.write_json(out)
    })?;
    out.write_all(b"}\n")
}

/// The text of `cell`, guarded so that a spreadsheet does not take it for a formula. A number needs
/// no guard, and a negative one would be turned into text by it.
fn csv_field(cell: &Cell) -> String {
    if cell.is_number() {
        cell.to_text()
    } else {
        spreadsheet_text(cell.to_text())
    }
}

/// Keeps the kind of an I/O error. The conversion that `csv` offers would hide a closed pipe.
fn to_io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
