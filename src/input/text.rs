//! Small functions on text that every reader shares: finding white space and lines, and quoting
//! input in an error message.

use std::fmt::Display;
use std::iter;

use anyhow::{Error, anyhow};

/// The most characters of input that a message quotes.
const EXCERPT_LENGTH: usize = 30;

/// Stands for an empty line in text whose lines are pages. It is the vertical tab, which is white
/// space to everything but the search for the end of a sentence.
pub const PARAGRAPH_MARK: char = '\x0b';

/// Marks the end of a printed line. It stands alone in text whose lines are pages, and before a
/// line feed that ends no paragraph in text whose lines are otherwise paragraphs. It is the form
/// feed, which is white space too.
pub const WRAP_MARK: char = '\x0c';

/// Whether a character is white space. A byte-order mark counts too, because files that were
/// joined by `cat` have such marks in the middle.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Yields the fields of `line`, which have any number of spaces between them.
pub fn split_at_spaces(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_space).filter(|field| !field.is_empty())
}

/// Makes an error of the form `found "X", expected Y`.
pub fn unexpected(found: &str, expected: impl Display) -> Error {
    anyhow!("found {}, expected {expected}", excerpt(found))
}

/// Quotes the start of `text` for a message, with control characters escaped.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_LENGTH) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Gives the same pieces as `text.split('\n')`, but is quicker on short lines.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    split_at_ascii(text, b'\n')
}

/// The same for any `separator` that is ASCII.
#[inline]
pub fn split_at_ascii(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(separator, text.as_bytes()).chain([text.len()]);
    ends.map(move |end| {
        let line = &text[start..end];
        start = end + 1;
        line
    })
}

/// Gives the same pieces as `text.split_inclusive('\n')`, but is quicker on short lines.
pub fn split_lines_inclusive(text: &str) -> impl Iterator<Item = &str> {
    split_inclusive_at_ascii(text, b'\n')
}

/// The same for any `separator` that is ASCII.
#[inline]
pub fn split_inclusive_at_ascii(mut text: &str, separator: u8) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let length = memchr::memchr(separator, text.as_bytes()).map_or(text.len(), |end| end + 1);
        let (line, rest) = text.split_at(length);
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}

/// Adds `more` to the end of `text`, without copying it if `text` is empty.
pub fn append(text: &mut String, more: String) {
    if text.is_empty() {
        *text = more;
    } else {
        text.push_str(&more);
    }
}

/// Counts the line feeds in `text`.
pub fn count_line_ends(text: &str) -> u64 {
    bytecount::count(text.as_bytes(), b'\n') as u64
}

/// The first offset from `offset` on at which a character starts, or else the end of `text`.
pub fn next_char_boundary(text: &str, offset: usize) -> usize {
    (offset..text.len())
        .find(|&offset| text.is_char_boundary(offset))
        .unwrap_or(text.len())
}
