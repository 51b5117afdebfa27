//! What all readers ask of a piece of text, and how they quote it in a message.

use std::fmt::Display;
use std::mem;

use anyhow::{Error, anyhow};

/// Whether a character is nothing to a reader. Files joined by `cat` hold byte-order marks.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The error for text that is not what its place calls for.
pub fn unexpected(found: &str, expected: impl Display) -> Error {
    anyhow!("found {}, expected {expected}", excerpt(found))
}

/// The start of `text`, quoted and safe to show.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `text.split('\n')`, but quicker on short lines.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[mem::replace(&mut start, end + 1)..end])
}

pub fn count_line_ends(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}
