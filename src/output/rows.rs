//! Writes results as rows of cells under named columns, in any format.
//!
//! A report describes its results once, as [`Cell`]s, and need not know how each format spells
//! them.

use std::io::{self, Write};

use itertools::Itertools;

use super::cell::{Cell, write_joined};
use super::format::Format;
use super::terminal::Terminal;
use super::terminal_table::TerminalTable;
use super::workbook::Workbook;
use crate::escape::{looks_like_formula, write_json};

impl Format {
    /// Writes one result that has a layout of its own as text. For text this calls `write_text`.
    /// For JSON it calls `fields`, and writes those names and cells as one object.
    #[inline]
    pub fn write<'a, W: Write, const N: usize>(
        self,
        out: &mut W,
        fields: impl FnOnce() -> [(&'static str, Cell<'a>); N],
        write_text: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self::Text => write_text(out),
            Self::Json => {
                let fields = fields();
                let keys = fields.each_ref().map(|&(key, _)| key);
                write_json_line(out, &keys, &fields.map(|(_, cell)| cell))
            }
            Self::Csv | Self::Xlsx | Self::Html => {
                Err(io::Error::other("each result would be a file of its own"))
            }
        }
    }
}

/// Rows that are being written. Some formats hold rows back until [`Rows::finish`].
pub struct Rows<'a, W: Write> {
    writer: Writer<'a, W>,
}

/// The destination, with whatever state the format needs.
enum Writer<'a, W: Write> {
    /// Text with tabs between the cells, and no headings.
    Tabs(&'a mut W),
    /// Text in aligned columns under headings, for a terminal.
    Table(&'a mut W, TerminalTable),
    /// A JSON object on each line, with these keys, which have been escaped.
    Json(&'a mut W, Vec<String>),
    /// It has a buffer for one field.
    Csv(Box<csv::Writer<&'a mut W>>, Vec<u8>),
    Workbook(&'a mut W, Box<Workbook>),
}

impl<'a, W: Write> Rows<'a, W> {
    /// Starts rows with these `columns`, whose names may be a user's text. As text they are
    /// separated by tabs, except that several columns line up under headings on a `terminal`.
    pub fn start(
        out: &'a mut W,
        format: Format,
        terminal: Terminal,
        columns: &[&str],
    ) -> io::Result<Self> {
        if format.is_text() && terminal.is_attached && columns.len() > 1 {
            let writer = Writer::Table(out, TerminalTable::new(columns, terminal));
            return Ok(Self { writer });
        }
        let mut rows = Self::resume(out, format, columns)?;
        if matches!(rows.writer, Writer::Csv(..)) {
            rows.write(&columns.iter().map(|&it| Cell::from(it)).collect_vec())?;
        }
        Ok(rows)
    }

    /// For more rows after those that were started elsewhere. Text is not lined up, and a workbook
    /// is a new one.
    pub fn resume(out: &'a mut W, format: Format, columns: &[&str]) -> io::Result<Self> {
        let writer = match format {
            Format::Text => Writer::Tabs(out),
            Format::Json => Writer::Json(out, columns.iter().map(|it| json_key(it)).try_collect()?),
            Format::Csv => Writer::Csv(Box::new(csv::Writer::from_writer(out)), Vec::new()),
            Format::Xlsx => Writer::Workbook(out, Box::new(Workbook::new(columns)?)),
            Format::Html => return Err(io::Error::other("rows alone make no web page")),
        };
        Ok(Self { writer })
    }

    /// Writes a row, which has a cell for each column.
    #[inline]
    pub fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        match &mut self.writer {
            Writer::Tabs(out) => write_tabbed_line(*out, cells),
            Writer::Table(out, table) => table.write(*out, None, cells),
            Writer::Json(out, keys) => write_json_line(*out, keys, cells),
            Writer::Csv(csv, field) => {
                for cell in cells {
                    spell_csv_field(cell, field)?;
                    csv.write_field(&field).map_err(to_io_error)?;
                }
                csv.write_record(None::<&[u8]>).map_err(to_io_error)
            }
            Writer::Workbook(_, workbook) => workbook.write(cells),
        }
    }

    /// Passes on the rows so far to a reader who is waiting, except those that are held back.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.writer {
            Writer::Tabs(out) | Writer::Table(out, _) | Writer::Json(out, _) => out.flush(),
            Writer::Csv(csv, _) => csv.flush(),
            Writer::Workbook(..) => Ok(()),
        }
    }

    /// Writes whatever has been held back.
    pub fn finish(self) -> io::Result<()> {
        match self.writer {
            Writer::Tabs(_) | Writer::Json(..) => Ok(()),
            Writer::Table(out, mut table) => table.print_pending(out),
            Writer::Csv(mut csv, _) => csv.flush(),
            Writer::Workbook(out, workbook) => workbook.finish(out),
        }
    }
}

#[inline]
fn write_tabbed_line(out: &mut impl Write, cells: &[Cell]) -> io::Result<()> {
    write_joined(out, cells, b"\t", Cell::write_text)?;
    out.write_all(b"\n")
}

/// `name` as JSON spells it between its quotation marks.
fn json_key(name: &str) -> io::Result<String> {
    let mut quoted = Vec::new();
    write_json(&mut quoted, &name)?;
    Ok(String::from_utf8_lossy(&quoted[1..quoted.len() - 1]).into_owned())
}

/// Writes an object with a member for each cell that is not absent. The `keys` go out as they are.
#[inline]
fn write_json_line(
    out: &mut impl Write,
    keys: &[impl AsRef<str>],
    cells: &[Cell],
) -> io::Result<()> {
    let members = keys.iter().zip(cells);
    let present = members.filter(|(_, cell)| !matches!(cell, Cell::Absent));
    out.write_all(b"{")?;
    write_joined(out, present, b",", |(key, cell), out| {
        // The key is written in pieces, because `write!` makes a long listing over a tenth slower.
        out.write_all(b"\"")?;
        out.write_all(key.as_ref().as_bytes())?;
        out.write_all(b"\":")?;
        cell.write_json(out)
    })?;
    out.write_all(b"}\n")
}

/// Puts the text of `cell` in `field`, with an apostrophe before it if a spreadsheet would take it
/// for a formula (CSV injection).
#[inline]
fn spell_csv_field(cell: &Cell, field: &mut Vec<u8>) -> io::Result<()> {
    field.clear();
    if matches!(cell, Cell::Text(text) if looks_like_formula(text)) {
        field.push(b'\'');
    }
    cell.write_text(field)
}

/// Keeps the kind of an I/O error. The conversion that `csv` offers would hide a closed pipe.
fn to_io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
