//! Splits a line of a frequency list into cells: as a row of a table, or else at its spaces.
//!
//! Every line that is given here ends with its line feed.

use std::borrow::Cow;
use std::cmp::Reverse;

use itertools::Itertools;

use super::super::buffer::Unread;
use super::super::row::{self, Row};
use super::number::is_number;
use crate::input::is_space;

/// Of two that divide as many lines, the earlier is taken: `the;5,0` has a decimal comma.
const DELIMITERS: [u8; 4] = *b"\t;|,";

/// The cells of a line, and whether only spaces divide them, as in the output of `uniq -c`.
pub fn cells(line: &str, delimiter: Option<u8>, keeps_empty: bool) -> (Vec<Cow<'_, str>>, bool) {
    let mut cells = match delimiter {
        Some(delimiter) => delimited_cells(line, delimiter),
        None => vec![line.into()],
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    if cells.len() == 1 {
        return (spaced_cells(&cells[0]), true);
    }
    cells.retain(|cell| keeps_empty || !cell.is_empty());
    (cells, false)
}

fn delimited_cells(text: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    let mut row = Row::default();
    let width = None;
    let is_all = true;
    let cells = match row.split(Unread { text, is_all }, row::RowLayout { delimiter, width }) {
        Ok(Some(_)) => row.iter(text).collect_vec(),
        // No entry has a line break, so a quotation mark that is left open is a token.
        _ => text.split(char::from(delimiter)).map_into().collect(),
    };
    let trim = |cell| match cell {
        Cow::Borrowed(cell) => str::trim_matches(cell, is_space).into(),
        owned => owned,
    };
    cells.into_iter().map(trim).collect()
}

/// Makes a cell of each number, and one of the words between two numbers.
fn spaced_cells(text: &str) -> Vec<Cow<'static, str>> {
    // A no-break space may be inside a number.
    let fields = text.split_ascii_whitespace();
    let fields = fields.flat_map(|field| field.split(move |it| is_space(it) && !is_number(field)));
    let fields = fields.map(|field| field.trim_matches('"'));
    let cells = fields.filter(|field| !field.is_empty()).map(String::from);
    let cells = cells.coalesce(|words, next| match is_number(&words) || is_number(&next) {
        true => Err((words, next)),
        false => Ok(words + " " + &next),
    });
    cells.map_into().collect()
}

/// The delimiter that sets the most numbers apart from their words, if it does so in a fair share.
pub fn delimiter_of(lines: &[&str]) -> Option<u8> {
    let divides = |line: &str, delimiter| {
        let cells = delimited_cells(line, delimiter);
        let (numbers, texts): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| is_number(cell));
        let mut fields = texts.iter().flat_map(|text| text.split(is_space));
        !numbers.is_empty() && !fields.any(is_number)
    };
    let divided = |delimiter| lines.iter().filter(|it| divides(it, delimiter)).count();
    let scores = DELIMITERS.map(|delimiter| (delimiter, divided(delimiter)));
    let (delimiter, score) = scores.into_iter().min_by_key(|&(_, it)| Reverse(it))?;
    (4 * score >= lines.len()).then_some(delimiter)
}
