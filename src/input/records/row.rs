//! Splits a row of CSV, or of the like with another delimiter, into cells.
//!
//! A cell between quotation marks may hold delimiters and line ends, and a doubled mark stands for
//! one (RFC 4180). People also type `"Stop," she said` into a cell and save it as it is. So a mark
//! that cannot enclose a whole cell is ordinary text, unless that leaves it unclear where the row
//! ends.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Result, bail};
use memchr::{memchr, memchr_iter, memchr2};

use super::buffer::Unread;
use super::tabs;
use crate::input::is_space;

/// How the cells of a table are laid out.
#[derive(Clone, Copy)]
pub struct RowLayout {
    /// An ASCII character. It is a line feed in a table of one column, whose rows are never split.
    pub delimiter: u8,
    /// The number of cells in the header, once that is known.
    pub width: Option<usize>,
}

/// The cells of one row, as ranges of the text that it was split from.
#[derive(Clone, Default)]
pub struct Row {
    cells: Vec<Cell>,
    /// Whether its quotation marks could as well have been read in another way.
    pub is_doubtful: bool,
}

#[derive(Clone)]
struct Cell {
    /// This leaves out any marks that enclose the cell.
    range: Range<usize>,
    /// How many doubled marks it has, each of which stands for one. With a `bool` here, the copying
    /// of its padding stalls the processor for a tenth of the time that a table takes.
    escapes: usize,
}

impl Cell {
    fn literal(range: Range<usize>) -> Self {
        Self { range, escapes: 0 }
    }
}

/// What a quotation mark at the start of a cell turns out to be.
enum Opening {
    /// It encloses this cell. The delimiter or line feed after that is at `end`.
    Quotes {
        cell: Cell,
        end: usize,
    },
    Literal,
    /// More text is needed to tell.
    Unknown,
}

impl Row {
    /// Takes the cells of the row at the start of `unread`. Returns the row's length with its line
    /// feed, or `None` if it goes on past the text.
    pub fn split(&mut self, unread: Unread, layout: RowLayout) -> Result<Option<usize>> {
        let text = unread.text.as_bytes();
        self.cells.clear();
        self.is_doubtful = false;
        let mut unjudged_width = layout.width.filter(|_| layout.delimiter == b'\t');
        let mut start = 0;
        loop {
            let opening = match opening_mark(text, start) {
                Some(mark) => {
                    if let Some(width) = unjudged_width.take() {
                        let Some(verdict) = tabs::judge(unread, width) else {
                            return Ok(None);
                        };
                        self.is_doubtful = verdict.is_doubtful;
                        if !verdict.is_quoted {
                            return Ok(self.split_at_every_tab(text));
                        }
                    }
                    find_closing_mark(text, mark, layout.delimiter, unread.is_all)?
                }
                None => Opening::Literal,
            };
            let (cell, end) = match opening {
                Opening::Quotes { cell, end } => (cell, end),
                Opening::Literal => match end_of_cell(text, start, layout.delimiter) {
                    Some(end) => (Cell::literal(start..end), end),
                    None => return Ok(None),
                },
                Opening::Unknown => return Ok(None),
            };
            self.cells.push(cell);
            start = end + 1;
            if text[end] == b'\n' {
                return Ok(Some(start));
            }
        }
    }

    /// Splits the first line of `text` so that no cell holds a tab.
    fn split_at_every_tab(&mut self, text: &[u8]) -> Option<usize> {
        self.cells.clear();
        let line_end = memchr(b'\n', text)?;
        let mut start = 0;
        for end in memchr_iter(b'\t', &text[..line_end]).chain([line_end]) {
            let opening = opening_mark(text, start)
                .and_then(|mark| find_closing_mark(&text[..=end], mark, b'\t', true).ok());
            self.cells.push(match opening {
                Some(Opening::Quotes { cell, .. }) => cell,
                _ => Cell::literal(start..end),
            });
            start = end + 1;
        }
        Some(start)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The content of a cell, if the row is that long. `text` is what the row was split from.
    #[inline]
    pub fn get<'a>(&self, text: &'a str, column: usize) -> Option<Cow<'a, str>> {
        let cell = self.cells.get(column)?;
        let content = &text[cell.range.clone()];
        if cell.escapes > 0 {
            return Some(content.replace("\"\"", "\"").into());
        }
        Some(content.into())
    }

    pub fn iter<'a>(&self, text: &'a str) -> impl Iterator<Item = Cow<'a, str>> {
        (0..self.len()).filter_map(move |column| self.get(text, column))
    }
}

/// Whether a cell is empty to the eye. Old programs end a file with the character Ctrl-Z.
pub fn is_blank(cell: &str) -> bool {
    cell.chars()
        .all(|character| is_space(character) || character == '\x1a')
}

/// The offset of the first `delimiter` or line feed from `start` on.
///
/// Most cells are so short that a call of `memchr2` would cost more than the search. So the first
/// bytes are compared here, eight at a time.
#[inline]
fn end_of_cell(text: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    const SHORT_CELL: usize = 32;
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    /// The SWAR (SIMD within a register) test for a zero byte. The lowest bit that it sets is in
    /// the first byte of `word` that equals `byte`.
    fn equal_bytes(word: u64, byte: u8) -> u64 {
        let differences = word ^ (ONES * u64::from(byte));
        differences.wrapping_sub(ONES) & !differences & (ONES << 7)
    }
    let mut offset = start;
    while offset < start + SHORT_CELL
        && let Some(&bytes) = text[offset..].first_chunk()
    {
        let word = u64::from_le_bytes(bytes);
        let ends = equal_bytes(word, delimiter) | equal_bytes(word, b'\n');
        if ends != 0 {
            return Some(offset + ends.trailing_zeros() as usize / 8);
        }
        offset += bytes.len();
    }
    Some(offset + memchr2(delimiter, b'\n', &text[offset..])?)
}

/// The offset of the quotation mark that the cell at `start` begins with, after any spaces.
#[inline]
fn opening_mark(text: &[u8], start: usize) -> Option<usize> {
    let first = skip_spaces(text, start);
    (text.get(first) == Some(&b'"')).then_some(first)
}

#[inline]
fn skip_spaces(text: &[u8], start: usize) -> usize {
    start
        + text[start..]
            .iter()
            .take_while(|&&byte| byte == b' ')
            .count()
}

/// Follows the quotation that opens at `mark`. `is_all` says that no more text can come.
#[inline]
fn find_closing_mark(text: &[u8], mark: usize, delimiter: u8, is_all: bool) -> Result<Opening> {
    let start = mark + 1;
    let mut offset = start;
    let mut escapes = 0;
    while let Some(distance) = memchr(b'"', &text[offset..]) {
        let closing = offset + distance;
        if text.get(closing + 1) == Some(&b'"') {
            offset = closing + 2;
            escapes += 1;
            continue;
        }
        let end = skip_spaces(text, closing + 1);
        match text.get(end) {
            None => return Ok(Opening::Unknown),
            Some(&next) if next == delimiter || next == b'\n' => {
                let cell = Cell {
                    range: start..closing,
                    escapes,
                };
                return Ok(Opening::Quotes { cell, end });
            }
            Some(_) if memchr(b'\n', &text[start..closing]).is_none() => {
                return Ok(Opening::Literal);
            }
            Some(_) => bail!(UNCLOSED),
        }
    }
    if is_all {
        bail!(UNCLOSED);
    }
    Ok(Opening::Unknown)
}

const UNCLOSED: &str = "found a cell that starts with a quotation mark, expected one at its end";

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::collection::vec;
    use proptest::sample::select;

    use super::*;
    use crate::testing::for_all;

    /// The cells of every row of `text`.
    fn rows(mut text: &str, layout: RowLayout) -> Result<Vec<Vec<String>>> {
        let mut rows = Vec::new();
        let mut row = Row::default();
        while let Some(length) = row.split(Unread { text, is_all: true }, layout)? {
            rows.push(row.iter(text).map(String::from).collect());
            text = &text[length..];
        }
        Ok(rows)
    }

    /// The rows of a table of two columns, as `a|b/c|d`.
    fn shown(text: &str, delimiter: u8) -> String {
        let width = Some(2);
        match rows(text, RowLayout { delimiter, width }) {
            Ok(rows) => rows.iter().map(|cells| cells.join("|")).join("/"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn what_the_csv_library_writes_is_read_back() {
        let table = vec(vec("[a\u{e9}\" ,;\n]{0,6}|[a-\u{e9}]{0,40}", 3), 1..5);
        for_all(
            500,
            (table, select(b",;\t".as_slice())),
            |(table, delimiter)| {
                let mut writer = csv::WriterBuilder::new()
                    .delimiter(delimiter)
                    .from_writer(vec![]);
                for cells in &table {
                    writer.write_record(cells).unwrap();
                }
                let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
                let width = Some(3);
                assert_eq!(rows(&text, RowLayout { delimiter, width }).unwrap(), table);
            },
        );
    }

    #[test]
    fn a_mark_that_encloses_no_cell_is_text() {
        assert_eq!(
            shown("1,\"Go\" he said\n2,5\" tall\n", b','),
            "1|\"Go\" he said/2|5\" tall"
        );
        assert_eq!(shown("1, \"a, b\" \n", b','), "1|a, b");
    }

    #[test]
    fn a_mark_that_is_left_open_swallows_no_rows() {
        assert_eq!(shown("1,\"a\n2,b\n", b','), UNCLOSED);
        assert_eq!(shown("1,\"a\n2,\"b\"\n", b','), UNCLOSED);
        assert_eq!(
            shown("1\t\"a\n\n2\tb\"\n\"3\t\"c\"\n", b'\t'),
            "1|\"a//2|b\"/\"3|c"
        );
    }
}
