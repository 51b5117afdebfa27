//! Rows of cells, as tab-separated text, JSON lines or CSV.

use std::io::{self, Write};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::escape::{printable, spreadsheet_text, write_json_line};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    Text(std::borrow::Cow<'a, str>),
    Count(u64),
    Score(#[serde(serialize_with = "four_decimals")] f64),
    List(Vec<Cell<'a>>),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl std::fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) => f.write_str(&printable(text)),
            Self::Count(count) => write!(f, "{count}"),
            Self::Score(score) => write!(f, "{score:.2}"),
            Self::List(cells) => write!(f, "{}", cells.iter().format(", ")),
        }
    }
}

/// The last digits of a logarithm differ between platforms.
fn four_decimals<S: Serializer>(score: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64((score * 1e4).round() / 1e4)
}

struct Object<'a>(&'a [&'a str], &'a [Cell<'a>]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

pub fn write<'a, const N: usize>(
    out: &mut impl Write,
    format: Format,
    columns: [&str; N],
    mut rows: impl Iterator<Item = [Cell<'a>; N]>,
) -> io::Result<()> {
    match format {
        Format::Text => rows.try_for_each(|row| writeln!(out, "{}", row.iter().format("\t"))),
        Format::Json => rows.try_for_each(|row| write_json_line(out, &Object(&columns, &row))),
        Format::Csv => {
            let mut csv = csv::Writer::from_writer(out);
            csv.write_record(columns).map_err(io_error)?;
            for row in rows {
                csv.write_record(row.iter().map(spreadsheet_cell)).map_err(io_error)?;
            }
            csv.flush()
        }
    }
}

fn spreadsheet_cell(cell: &Cell) -> String {
    match cell {
        Cell::Count(_) | Cell::Score(_) => cell.to_string(),
        Cell::Text(_) | Cell::List(_) => spreadsheet_text(&cell.to_string()),
    }
}

/// The conversion that csv offers would hide a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
