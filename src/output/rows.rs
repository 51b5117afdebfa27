//! Results as rows of named cells, in every format.

use std::io::{self, Write};

use super::Screen;
use super::cell::{Cell, join};
use super::table::Table;
use super::workbook::Workbook;
use crate::escape::spreadsheet_text;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Xlsx,
}

impl Format {
    /// Whether this is the layout for people to read, and not one for other programs.
    pub fn is_text(self) -> bool {
        match self {
            Self::Text => true,
            Self::Json | Self::Csv | Self::Xlsx => false,
        }
    }

    /// Whether the output is bytes that no terminal can show.
    pub fn is_binary(self) -> bool {
        match self {
            Self::Xlsx => true,
            Self::Text | Self::Json | Self::Csv => false,
        }
    }

    /// Writes one result whose `text` has a layout of its own.
    #[inline]
    pub fn write<'a, W: Write, const N: usize>(
        self,
        out: &mut W,
        fields: impl FnOnce() -> [(&'static str, Cell<'a>); N],
        text: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        debug_assert!(!self.is_binary(), "each result would be a file of its own");
        match self {
            Self::Text => text(out),
            Self::Json | Self::Csv | Self::Xlsx => {
                let fields = fields();
                let columns = fields.each_ref().map(|&(column, _)| column);
                let mut rows = Rows::start(out, self, &columns)?;
                rows.write(&fields.map(|(_, cell)| cell))?;
                rows.finish()
            }
        }
    }
}

/// A table that is being written.
pub struct Rows<'a, W: Write> {
    columns: &'a [&'static str],
    writer: Writer<'a, W>,
}

enum Writer<'a, W: Write> {
    Tabs(&'a mut W),
    Json(&'a mut W),
    Csv(Box<csv::Writer<&'a mut W>>),
    Table(&'a mut W, Table),
    Workbook(&'a mut W, Box<Workbook>),
}

impl<'a, W: Write> Rows<'a, W> {
    pub fn start(out: &'a mut W, format: Format, columns: &'a [&'static str]) -> io::Result<Self> {
        let writer = match format {
            Format::Text => Writer::Tabs(out),
            Format::Json => Writer::Json(out),
            Format::Csv => {
                let mut csv = csv::Writer::from_writer(out);
                csv.write_record(columns).map_err(io_error)?;
                Writer::Csv(Box::new(csv))
            }
            Format::Xlsx => Writer::Workbook(out, Box::new(Workbook::new(columns)?)),
        };
        Ok(Self { columns, writer })
    }

    /// As [`Rows::start`], but text of several columns lines up under headings on a terminal.
    pub fn start_on(
        screen: Screen,
        out: &'a mut W,
        format: Format,
        columns: &'a [&'static str],
    ) -> io::Result<Self> {
        if screen.is_terminal && format.is_text() && columns.len() > 1 {
            return Ok(Self {
                columns,
                writer: Writer::Table(out, Table::new(columns, screen)),
            });
        }
        Self::start(out, format, columns)
    }

    /// `cells` has one for each column, and perhaps more, which are left out.
    #[inline]
    pub fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        let cells = &cells[..self.columns.len()];
        match &mut self.writer {
            Writer::Tabs(out) => {
                join(*out, cells, b"\t", Cell::write_text)?;
                out.write_all(b"\n")
            }
            Writer::Json(out) => {
                let fields = self
                    .columns
                    .iter()
                    .zip(cells)
                    .filter(|(_, cell)| !matches!(cell, Cell::Absent));
                out.write_all(b"{")?;
                join(*out, fields, b",", |(column, cell), out| {
                    ["\"", column, "\":"]
                        .iter()
                        .try_for_each(|part| out.write_all(part.as_bytes()))?;
                    cell.write_json(out)
                })?;
                out.write_all(b"}\n")
            }
            Writer::Csv(csv) => {
                let safe = |cell: &Cell| {
                    if cell.is_number() {
                        cell.to_text()
                    } else {
                        spreadsheet_text(cell.to_text())
                    }
                };
                csv.write_record(cells.iter().map(safe)).map_err(io_error)
            }
            Writer::Table(out, table) => table.write(*out, cells),
            Writer::Workbook(_, book) => book.write(cells),
        }
    }

    /// Passes on the rows so far, for a reader who waits.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.writer {
            Writer::Tabs(out) | Writer::Json(out) | Writer::Table(out, _) => out.flush(),
            Writer::Workbook(..) => Ok(()),
            Writer::Csv(csv) => csv.flush(),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.writer {
            Writer::Tabs(_) | Writer::Json(_) => Ok(()),
            Writer::Csv(mut csv) => csv.flush(),
            Writer::Table(out, mut table) => table.print_pending(out),
            Writer::Workbook(out, book) => book.finish(out),
        }
    }
}

/// The conversion that csv offers would hide a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
