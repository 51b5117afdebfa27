//! Finds the header of a table: the first row that names the column of text.
//!
//! Spreadsheets differ in their delimiter, and people put a title above a table. Knowing one name
//! in the header settles both without a guess.

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::buffer::{Buffer, Unread};
use super::row::{Row, RowLayout, is_blank};
use crate::input::fields::{is_same_name, missing_field, tidy};
use crate::input::{MAX_UNIT_SIZE, excerpt};
use crate::name::Location;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// The header is looked for in this many rows.
const MAX_ROWS: u64 = 1000;

/// A cell of up to this many words may be the name of a column.
const MAX_WORDS_IN_NAME: usize = 4;

pub struct Header {
    pub names: Vec<String>,
    pub layout: RowLayout,
    /// The header's own row, as a spreadsheet numbers it.
    pub row_number: u64,
    /// Its `file:line`.
    pub place: Location,
    /// Whether a row above it was too full to be a title. Then this may be a row of data, in which
    /// a cell happens to have the name.
    pub is_below_full_row: bool,
}

/// One way to read a row.
struct Reading {
    delimiter: u8,
    cells: Vec<String>,
    /// The bytes of the row.
    length: usize,
}

impl Header {
    /// Reads up to the end of the first row that names `text_field`.
    pub fn find(buffer: &mut Buffer, text_field: &str) -> Result<Self> {
        skip_delimiter_hint(buffer)?;
        let mut above = RowsAbove::new(buffer.place());
        for row_number in 1..=MAX_ROWS {
            let Some(readings) = buffer.parse(|unread| Ok(read_each_way(unread)))? else {
                break;
            };
            let place = buffer.place();
            let names_text = |cell: &String| is_same_name(cell, text_field);
            let headers = readings.iter().filter(|it| it.cells.iter().any(names_text));
            if let Some(header) = headers.max_by_key(|reading| reading.cells.len()) {
                buffer.advance(header.length)?;
                return Ok(Self::new(header, row_number, place, &above));
            }
            // Only the right delimiter shows that a cell goes on over several lines.
            let length = readings.iter().map(|reading| reading.length).max();
            buffer.advance(length.unwrap_or_default())?;
            above.add(readings, place);
        }
        Err(missing_field(text_field, &above.likely_names)).context(above.place_of_names)
    }

    fn new(reading: &Reading, row_number: u64, place: Location, above: &RowsAbove) -> Self {
        let width = reading.cells.len();
        let layout = RowLayout {
            // A spreadsheet that delimits by semicolons leaves the commas in one column unquoted.
            delimiter: if width == 1 { b'\n' } else { reading.delimiter },
            width: Some(width),
        };
        Self {
            names: reading.cells.clone(),
            layout,
            row_number,
            place,
            is_below_full_row: width > 1 && above.has_filled(width, reading.delimiter),
        }
    }

    /// The names of the columns that have one.
    pub fn filled_names(&self) -> Vec<String> {
        let names = self.names.iter().filter(|name| !name.is_empty());
        names.cloned().collect()
    }

    /// The column that is called `name`, if any. Of several, it is the one that is spelt just so.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let in_any_case = self.names.iter().positions(|it| is_same_name(it, name));
        let exact = self.names.iter().positions(|it| it == name);
        match (in_any_case.at_most_one(), exact.exactly_one()) {
            (Ok(column), _) => Ok(column),
            (Err(_), Ok(column)) => Ok(Some(column)),
            (Err(_), Err(_)) => {
                let name = excerpt(name);
                bail!("found several columns called {name}, expected one")
            }
        }
    }
}

/// Moves past a first line such as `sep=;`, which Excel obeys and does not show as a row.
fn skip_delimiter_hint(buffer: &mut Buffer) -> Result<()> {
    let hint_length = buffer.parse(|unread| {
        Ok(unread.text.split_once('\n').map(|(line, _)| {
            let hint = line.trim_matches('"').strip_prefix("sep=");
            let is_hint = hint.is_some_and(|delimiter| delimiter.len() == 1);
            if is_hint { line.len() + 1 } else { 0 }
        }))
    })?;
    buffer.advance(hint_length.unwrap_or_default())
}

/// The first row of `unread` under each delimiter, or `None` if more text is needed.
fn read_each_way(unread: Unread) -> Option<Vec<Reading>> {
    let line_length = unread.text.find('\n')? + 1;
    let mut readings = Vec::new();
    let mut row = Row::default();
    for delimiter in DELIMITERS {
        let width = None;
        let (cells, length) = match row.split(unread, RowLayout { delimiter, width }) {
            // A title may have a stray quotation mark, which nothing closes for a long way.
            Ok(None) if unread.text.len() > MAX_UNIT_SIZE => (Vec::new(), line_length),
            Ok(length) => (
                row.iter(unread.text)
                    .map(|cell| tidy(&cell).into())
                    .collect(),
                length?,
            ),
            Err(_) => (Vec::new(), line_length),
        };
        readings.push(Reading {
            delimiter,
            cells,
            length,
        });
    }
    Some(readings)
}

/// What messages need to know of the rows that are not the header.
struct RowsAbove {
    /// The cells of the first row that has the most that could be names.
    likely_names: Vec<String>,
    place_of_names: Location,
    /// For each delimiter, the most cells with content that a row has had.
    most_filled: [usize; DELIMITERS.len()],
}

impl RowsAbove {
    fn new(place: Location) -> Self {
        Self {
            likely_names: Vec::new(),
            place_of_names: place,
            most_filled: Default::default(),
        }
    }

    fn add(&mut self, readings: Vec<Reading>, place: Location) {
        for (most_filled, reading) in self.most_filled.iter_mut().zip(readings) {
            let mut cells = reading.cells;
            cells.retain(|cell| !is_blank(cell));
            *most_filled = cells.len().max(*most_filled);
            if self.likely_names.is_empty() || count_names(&cells) > count_names(&self.likely_names)
            {
                self.likely_names = cells;
                self.place_of_names.clone_from(&place);
            }
        }
    }

    /// Whether a row has had content in `width` cells, with this delimiter between them.
    fn has_filled(&self, width: usize, delimiter: u8) -> bool {
        let mut pairs = DELIMITERS.into_iter().zip(self.most_filled);
        pairs.any(|(each, filled)| each == delimiter && filled >= width)
    }
}

fn count_names(cells: &[String]) -> usize {
    let looks_like_name = |cell: &&String| {
        cell.contains(char::is_alphabetic) && cell.split(' ').nth(MAX_WORDS_IN_NAME).is_none()
    };
    cells.iter().filter(looks_like_name).count()
}
