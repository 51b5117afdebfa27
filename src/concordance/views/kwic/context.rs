//! Cuts a keyword and the text on either side of it out of a segment.
//!
//! The text is kept as written, except that each run of white space becomes one space.

use std::ops::Range;

use itertools::Itertools;

use crate::input::is_space;

/// The byte ranges of a hit in some text.
pub struct Spans {
    pub keyword: Range<usize>,
    /// These are in text order.
    pub neighbours: Box<[Range<usize>]>,
}

/// Many contexts in one buffer. Allocating for each would take a seventh of the time of a search
/// for a common word.
#[derive(Default)]
pub struct Contexts {
    text: String,
    layouts: Vec<Layout>,
}

/// Where the parts of one context are in the buffer.
struct Layout {
    /// All of it, but for a space at either end.
    shown: Range<usize>,
    keyword: Range<usize>,
    /// Its neighbours, as far as they are shown.
    marks: Box<[Range<usize>]>,
}

/// A keyword with its left and right context.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    buffer: &'a str,
    layout: &'a Layout,
}

impl<'a> Context<'a> {
    /// The text before the keyword, without a leading space.
    pub fn left(self) -> &'a str {
        &self.buffer[self.layout.shown.start..self.layout.keyword.start]
    }

    pub fn keyword(self) -> &'a str {
        &self.buffer[self.layout.keyword.clone()]
    }

    /// The text after the keyword, without a trailing space.
    pub fn right(self) -> &'a str {
        &self.buffer[self.layout.keyword.end..self.layout.shown.end]
    }

    /// For each neighbour, all that is shown before it, and all that is shown up to its end.
    pub fn text_up_to_marks(self) -> impl Iterator<Item = [&'a str; 2]> {
        let up_to = move |offset| &self.buffer[self.layout.shown.start..offset];
        let marks = self.layout.marks.iter();
        marks.map(move |mark| [up_to(mark.start), up_to(mark.end)])
    }
}

impl Contexts {
    /// Has room for `count` contexts of the default width.
    pub fn with_capacity(count: usize) -> Self {
        const TYPICAL_BYTES: usize = 96;
        Self {
            text: String::with_capacity(count * TYPICAL_BYTES),
            layouts: Vec::with_capacity(count),
        }
    }

    /// Adds the hit that `spans` shows in `source`, with up to `width` characters on each side.
    pub fn push(&mut self, source: &str, spans: &Spans, width: usize) -> Context<'_> {
        let start = self.text.len();
        let keyword = push_simple_ascii(&mut self.text, source, &spans.keyword, width)
            .unwrap_or_else(|| push_any_text(&mut self.text, source, &spans.keyword, width));

        let text = self.text.as_str();
        let starts_with_space = text[start..keyword.start].starts_with(' ');
        let ends_with_space = text[keyword.end..].ends_with(' ');
        let mut layout = Layout {
            shown: start + usize::from(starts_with_space)
                ..text.len() - usize::from(ends_with_space),
            keyword,
            marks: Box::default(),
        };
        if !spans.neighbours.is_empty() {
            layout.mark_neighbours(source, spans);
        }
        self.layouts.push(layout);
        Context {
            buffer: text,
            layout: &self.layouts[self.layouts.len() - 1],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Context<'_>> {
        let buffer = self.text.as_str();
        self.layouts
            .iter()
            .map(move |layout| Context { buffer, layout })
    }

    /// The bytes of their text.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.layouts.clear();
    }
}

impl Layout {
    /// Finds the neighbours of a hit in the buffer. White space has been collapsed there, so each
    /// one's distance from the keyword is measured anew.
    fn mark_neighbours(&mut self, source: &str, spans: &Spans) {
        let keyword = &spans.keyword;
        let Range { start, end } = self.keyword;
        let translate = |offset: usize| {
            if offset <= keyword.start {
                let between = source[offset..keyword.start].chars().rev();
                start - collapsed_length(between, start - self.shown.start)
            } else {
                let between = source[keyword.end..offset.max(keyword.end)].chars();
                end + collapsed_length(between, self.shown.end - end)
            }
        };
        let marks = spans
            .neighbours
            .iter()
            .map(|it| translate(it.start)..translate(it.end));
        self.marks = marks.collect();
    }
}

/// Appends `source[keyword]` and its context to `text`, and returns where the keyword is there.
fn push_any_text(
    text: &mut String,
    source: &str,
    keyword: &Range<usize>,
    width: usize,
) -> Range<usize> {
    let backwards = source[..keyword.start].chars().rev();
    let left_reversed = collapse_spaces(backwards).take(width).collect_vec();
    text.extend(left_reversed.into_iter().rev());
    let start = text.len();
    text.extend(collapse_spaces(source[keyword.clone()].chars()));
    let end = text.len();
    text.extend(collapse_spaces(source[keyword.end..].chars()).take(width));
    start..end
}

/// A fast path for the usual context, which is printable ASCII with single spaces or line ends, and
/// can be copied as it is. It halves the time of a search for a common word. Returns `None` for any
/// other context.
fn push_simple_ascii(
    text: &mut String,
    source: &str,
    keyword: &Range<usize>,
    width: usize,
) -> Option<Range<usize>> {
    let start = keyword.start.saturating_sub(width);
    let end = source.len().min(keyword.end.saturating_add(width));
    let context = source.get(start..end)?;
    if !is_simple_ascii(context.as_bytes()) {
        return None;
    }
    let keyword_start = text.len() + (keyword.start - start);
    push_on_one_line(text, context);
    Some(keyword_start..keyword_start + keyword.len())
}

/// Appends `source` to `text`, with a space for each line end.
#[inline]
fn push_on_one_line(text: &mut String, mut source: &str) {
    while let Some(line_end) = memchr::memchr(b'\n', source.as_bytes()) {
        text.push_str(&source[..line_end]);
        text.push(' ');
        source = &source[line_end + 1..];
    }
    text.push_str(source);
}

/// Appends `source` to `text`, with one space for each run of white space.
pub fn push_collapsed(text: &mut String, source: &str) {
    if is_simple_ascii(source.as_bytes()) {
        push_on_one_line(text, source);
    } else {
        text.extend(collapse_spaces(source.chars()));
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

/// These folds have no early exit and no branch, so the compiler can vectorize them.
fn is_simple_ascii(bytes: &[u8]) -> bool {
    let is_allowed = |byte: u8| (b' '..=b'~').contains(&byte) | (byte == b'\n');
    let are_all_allowed = bytes.iter().fold(true, |all, &byte| all & is_allowed(byte));
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    let has_double_space = pairs.fold(false, |any, (&a, &b)| any | (a.max(b) <= b' '));
    are_all_allowed && !has_double_space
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
        let mut contexts = Contexts::default();
        let mut marked = |width| {
            let marks = contexts.push(text, &spans, width).text_up_to_marks();
            marks
                .map(|[before, to_end]| &to_end[before.len()..])
                .join("|")
        };
        assert_eq!(marked(99), "far|né|next|away");
        assert_eq!(marked(4), "|né|ne|");
    }

    #[test]
    fn the_fast_path_takes_simple_ascii_only() {
        let takes = |text| push_simple_ascii(&mut String::new(), text, &(0..1), 9).is_some();
        assert!(takes("a b,\nc"));
        assert!(!takes("a \nb") && !takes("a\tb") && !takes("a é"));
    }

    #[test]
    fn the_fast_path_gives_what_the_general_one_does() {
        let side = "[abcd~ \n\té]{0,9}";
        for_all(1000, (side, side, 0..9usize), |(left, right, width)| {
            let source = format!("{left}a\nb{right}");
            let keyword = left.len()..left.len() + "a\nb".len();
            let (mut fast, mut general) = (String::from("é"), String::from("é"));
            if let Some(found) = push_simple_ascii(&mut fast, &source, &keyword, width) {
                assert_eq!(found, push_any_text(&mut general, &source, &keyword, width));
            }
            assert_eq!(fast, general);
        });
    }
}
