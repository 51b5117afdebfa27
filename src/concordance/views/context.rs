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
    /// Where its neighbours are in `text`, as far as they are in it.
    marks: Box<[Range<usize>]>,
}

/// The byte ranges of a hit in some text.
pub struct Spans {
    pub keyword: Range<usize>,
    /// These are in text order.
    pub neighbours: Box<[Range<usize>]>,
}

impl Context {
    /// As [`Self::new`], with the neighbours marked.
    #[inline]
    pub fn marked(source: &str, spans: &Spans, width: usize) -> Self {
        let keyword = &spans.keyword;
        let mut context = Self::new(source, keyword.clone(), width);
        let Range { start, end } = context.keyword;
        // White space has been collapsed, so a distance from the keyword must be measured anew.
        let translate = |offset: usize| {
            if offset <= keyword.start {
                start - collapsed_length(source[offset..keyword.start].chars().rev(), start)
            } else {
                let between = &source[keyword.end..offset.max(keyword.end)];
                end + collapsed_length(between.chars(), context.text.len() - end)
            }
        };
        let neighbours = spans.neighbours.iter();
        context.marks = neighbours
            .map(|span| translate(span.start)..translate(span.end))
            .collect();
        context
    }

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
        &self.text[self.shown().start..self.keyword.start]
    }

    pub fn keyword(&self) -> &str {
        &self.text[self.keyword.clone()]
    }

    /// The text after the keyword, without a trailing space.
    pub fn right(&self) -> &str {
        &self.text[self.keyword.end..self.shown().end]
    }

    /// For each neighbour, all that is shown before it, and all that is shown up to its end.
    pub fn text_up_to_marks(&self) -> impl Iterator<Item = [&str; 2]> {
        let Range { start, end } = self.shown();
        let up_to = move |offset: usize| &self.text[start..offset.clamp(start, end)];
        self.marks
            .iter()
            .map(move |mark| [up_to(mark.start), up_to(mark.end)])
    }

    /// All of the text, but for a space at either end of the context.
    #[inline]
    fn shown(&self) -> Range<usize> {
        let start = usize::from(self.text[..self.keyword.start].starts_with(' '));
        let end = self.text.len() - usize::from(self.text[self.keyword.end..].ends_with(' '));
        start..end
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
            marks: Box::default(),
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
            marks: Box::default(),
        })
    }
}

/// Replaces each run of white space by one space.
fn collapse_spaces(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    characters
        .map(|character| if is_space(character) { ' ' } else { character })
        .dedup_by(|&a, &b| a == ' ' && b == ' ')
}

/// The bytes of `characters` once their spaces are collapsed, up to `limit`.
fn collapsed_length(characters: impl Iterator<Item = char>, limit: usize) -> usize {
    let lengths = collapse_spaces(characters).take(limit).map(char::len_utf8);
    limit.min(lengths.sum())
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
    fn a_mark_follows_its_neighbour_as_far_as_that_is_shown() {
        let text = "far  né \n\n KEY,\t\tnext  away";
        let span = |word| text.find(word).map(|at| at..at + str::len(word)).unwrap();
        let spans = Spans {
            keyword: span("KEY"),
            neighbours: ["far", "né", "next", "away"].map(span).into(),
        };
        let marked = |width| {
            let context = Context::marked(text, &spans, width);
            let marks = context.text_up_to_marks();
            marks
                .map(|[before, to_end]| &to_end[before.len()..])
                .join("|")
        };
        assert_eq!(marked(99), "far|né|next|away");
        assert_eq!(marked(4), "|né|ne|");
    }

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
