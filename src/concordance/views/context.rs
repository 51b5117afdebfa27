//! Cuts a keyword and the text on either side of it out of a segment.
//!
//! The text is kept as written, except that each run of white space becomes one space.

use std::ops::Range;

use itertools::Itertools;

use crate::input::is_space;

/// A keyword with its left and right context.
#[derive(Debug, PartialEq)]
pub struct Context {
    text: String,
    /// Where the keyword is in `text`.
    keyword: Range<usize>,
}

impl Context {
    /// The keyword `text[keyword]`, with up to `width` characters on each side.
    pub fn new(text: &str, keyword: Range<usize>, width: usize) -> Self {
        Self::from_simple_ascii(text, keyword.clone(), width)
            .unwrap_or_else(|| Self::from_any_text(text, keyword, width))
    }

    /// Its length in bytes.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// The text before the keyword, without a leading space.
    pub fn left(&self) -> &str {
        let left = &self.text[..self.keyword.start];
        left.strip_prefix(' ').unwrap_or(left)
    }

    pub fn keyword(&self) -> &str {
        &self.text[self.keyword.clone()]
    }

    /// The text after the keyword, without a trailing space.
    pub fn right(&self) -> &str {
        let right = &self.text[self.keyword.end..];
        right.strip_suffix(' ').unwrap_or(right)
    }

    fn from_any_text(source: &str, keyword: Range<usize>, width: usize) -> Self {
        let backwards = source[..keyword.start].chars().rev();
        let left_reversed = collapse_spaces(backwards).take(width).collect_vec();
        let mut text: String = left_reversed.into_iter().rev().collect();
        let start = text.len();
        text.extend(collapse_spaces(source[keyword.clone()].chars()));
        let end = text.len();
        text.extend(collapse_spaces(source[keyword.end..].chars()).take(width));
        Self {
            text,
            keyword: start..end,
        }
    }

    /// A fast path for the usual context, which is printable ASCII with single spaces or line
    /// ends, and can be copied as bytes. It halves the time of a search for a common word. Returns
    /// `None` for any other context.
    fn from_simple_ascii(source: &str, keyword: Range<usize>, width: usize) -> Option<Self> {
        let start = keyword.start.saturating_sub(width);
        let end = source.len().min(keyword.end.saturating_add(width));
        let bytes = source.as_bytes()[start..end]
            .iter()
            .map(|&byte| if byte == b'\n' { b' ' } else { byte })
            .collect_vec();
        if !is_printable_ascii(&bytes) || has_double_space(&bytes) {
            return None;
        }
        Some(Self {
            text: String::from_utf8(bytes).ok()?,
            keyword: keyword.start - start..keyword.end - start,
        })
    }
}

/// Replaces each run of white space by one space.
fn collapse_spaces(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    characters
        .map(|character| if is_space(character) { ' ' } else { character })
        .dedup_by(|&a, &b| a == ' ' && b == ' ')
}

/// A fold has no early exit, unlike `all`, so the compiler can vectorize it.
fn is_printable_ascii(bytes: &[u8]) -> bool {
    let is_printable = |byte| (b' '..=b'~').contains(byte);
    bytes
        .iter()
        .fold(true, |all, byte| all & is_printable(byte))
}

/// This too is written without branches, to be vectorized.
fn has_double_space(bytes: &[u8]) -> bool {
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    pairs.fold(false, |any, (&a, &b)| any | ((a == b' ') & (b == b' ')))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn the_fast_path_takes_simple_ascii_only() {
        let takes = |text| Context::from_simple_ascii(text, 0..1, 9).is_some();
        assert!(takes("a b,\nc"));
        assert!(!takes("a \nb") && !takes("a\tb") && !takes("a é"));
    }

    #[test]
    fn the_fast_path_gives_what_the_general_one_does() {
        let side = "[abcd~ \n\té]{0,9}";
        for_all(1000, (side, side, 0..9usize), |(left, right, width)| {
            let text = format!("{left}a\nb{right}");
            let keyword = left.len()..left.len() + "a\nb".len();
            assert_eq!(
                Context::new(&text, keyword.clone(), width),
                Context::from_any_text(&text, keyword, width)
            );
        });
    }
}
