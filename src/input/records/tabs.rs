//! Decides what a quotation mark means at the start of a cell between tabs.
//!
//! Most programs write tabs without ever quoting, so a cell may start with a mark that nothing
//! closes. A spreadsheet does quote, and may break a line inside a cell. Then this line or the next
//! has too few tabs, unless the cell holds tabs too. In that last case the lines are compared.

use itertools::{Itertools, izip};
use memchr::memchr_iter;

use super::buffer::Unread;
use super::row::{Row, RowLayout, is_blank};
use crate::input::next_char_boundary;

/// Where lines look like whole rows, a mark is followed for this many bytes.
const MAX_QUOTATION: usize = 64 << 10;

/// How the first row of some text is to be read.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// Whether a cell may hold tabs and line ends. Otherwise every tab and line end divides.
    pub is_quoted: bool,
    /// Whether the other reading is about as likely.
    pub is_doubtful: bool,
}

const QUOTED: Verdict = Verdict {
    is_quoted: true,
    is_doubtful: false,
};

const UNQUOTED: Verdict = Verdict {
    is_quoted: false,
    is_doubtful: false,
};

/// Judges a row of a table with `width` columns. Returns `None` if more text is needed to tell.
pub fn judge(unread: Unread, width: usize) -> Option<Verdict> {
    let is_full = |line: &str| memchr_iter(b'\t', line.as_bytes()).count() + 1 == width;
    let (line, rest) = unread.text.split_once('\n')?;
    if !is_full(line) {
        return Some(QUOTED);
    }
    let mut later_lines = rest
        .split_inclusive('\n')
        .take_while(|line| line.ends_with('\n'));
    match later_lines.find(|line| !is_blank(line)) {
        Some(next_line) if !is_full(next_line) => return Some(QUOTED),
        Some(_) => {}
        None => return unread.is_all.then_some(UNQUOTED),
    }
    // Most lines close all their marks, which is quick to see.
    let has_odd_marks = memchr_iter(b'"', line.as_bytes()).count() % 2 == 1;
    let open_column = has_odd_marks.then(|| line.split('\t').position(is_left_open));
    let Some(open_column) = open_column.flatten() else {
        return Some(UNQUOTED);
    };

    let text = &unread.text[..next_char_boundary(unread.text, MAX_QUOTATION)];
    let has_all_to_see = unread.is_all || text.len() >= MAX_QUOTATION;
    let layout = RowLayout {
        delimiter: b'\t',
        width: None,
    };
    let mut row = Row::default();
    let is_all = false;
    match row.split(Unread { text, is_all }, layout) {
        Ok(Some(length)) if row.len() == width && length > line.len() + 1 => {
            let last_line = text[..length].lines().next_back()?;
            Some(compare(line, last_line, open_column))
        }
        Ok(None) if !has_all_to_see => None,
        _ => Some(UNQUOTED),
    }
}

fn is_left_open(cell: &str) -> bool {
    cell.trim_start().starts_with('"') && cell.matches('"').count() % 2 == 1
}

/// Two rows have numbers in the same columns, which the two ends of one row seldom do.
fn compare(first_line: &str, last_line: &str, open_column: usize) -> Verdict {
    let has_digit = |cell: &str| cell.contains(|it: char| it.is_ascii_digit());
    let is_number = |cell: &str| has_digit(cell) && !cell.contains(' ');
    let cells = izip!(first_line.split('\t'), last_line.split('\t'), 0..);
    let pairs = cells
        .filter(|&(a, b, column)| column != open_column && !is_blank(a) && !is_blank(b))
        .collect_vec();
    let are_alike = pairs
        .iter()
        .any(|&(a, b, _)| a == b || (is_number(a) && is_number(b)));
    let are_unlike = pairs
        .iter()
        .any(|&(a, b, _)| has_digit(a) != has_digit(b) && (is_number(a) || is_number(b)));
    Verdict {
        is_quoted: are_unlike,
        is_doubtful: are_alike == are_unlike,
    }
}
