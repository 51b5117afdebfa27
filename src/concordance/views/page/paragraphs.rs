//! Divides a text into paragraphs, for a page to set and for an excerpt to keep.
//!
//! A *block* is some lines with no empty line or new label between them. It is either one paragraph
//! or a paragraph for each line. No count or place depends on which.

use std::ops::Range;
use std::path::Path;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::concordance::views::book::full_text::FullText;
use crate::concordance::views::layout::Layout;
use crate::input::kind::FileType;
use crate::input::{PARAGRAPH_MARK, is_space, next_char_boundary};

/// Wrapped lines are this wide on average, in columns. A pentameter has about 42.
const MIN_WRAPPED_WIDTH: usize = 52;
const MAX_WRAPPED_WIDTH: usize = 100;

/// This many lines that all start with a capital are verse, however wide they are.
const MIN_VERSE_LINES: usize = 4;

/// A longer paragraph is divided, so that a page never has to draw much more than is in view.
const MAX_PARAGRAPH_BYTES: usize = 20_000;

/// The offsets at which the paragraphs start, as a page sets them. Prose in a plain file is often
/// wrapped at about 70 characters, and reads badly unless its lines are joined and wrapped anew.
/// Any other line, such as a verse or a row, stands by itself.
pub fn for_display(full: &FullText, labels_number_lines: bool) -> Vec<usize> {
    let starts = starts(full, labels_number_lines, |_, lines| {
        is_wrapped_prose(lines)
    });
    divide_long(&full.text, &starts)
}

/// The offsets at which the paragraphs start, as a reader would count them. A stanza is one, but a
/// line of a document is one by itself, as are lines that are too wide to have been wrapped.
pub fn for_excerpt(full: &FullText, layout: &Layout) -> Vec<usize> {
    starts(full, layout.cites_sections, |offset, lines| {
        let name = &layout.files[full.place_at(offset).file()];
        let kind = FileType::of(Path::new(name.as_str())).kind;
        !kind.has_paragraph_lines() && may_be_wrapped(lines)
    })
}

/// Each paragraph has the white space after it. `is_one` is asked about each block of several
/// lines, with its offset. A label starts a block, unless labels only number the lines of sections.
fn starts(
    full: &FullText,
    labels_number_lines: bool,
    is_one: impl Fn(usize, &[&str]) -> bool,
) -> Vec<usize> {
    let text = full.text.as_str();
    let mut starts = Vec::new();
    let mut add_block = |lines: &[Range<usize>]| {
        let texts = lines.iter().map(|line| text[line.clone()].trim_end());
        match lines {
            [first, .., last] if is_one(first.start, &texts.collect_vec()) => {
                add(&mut starts, text, first.start..last.end);
            }
            _ => lines
                .iter()
                .for_each(|line| add(&mut starts, text, line.clone())),
        }
    };
    let mut block: Vec<Range<usize>> = Vec::new();
    let line_edges = full
        .line_starts
        .as_slice()
        .iter()
        .copied()
        .chain([text.len()]);
    let mut segments = full.segments.iter().peekable();
    let mut labels = full.label_starts.as_slice().iter().peekable();
    for (index, (start, end)) in line_edges.tuple_windows().enumerate() {
        let is_blank = text[start..end].chars().all(is_space);
        let new_segments = segments
            .peeking_take_while(|it| it.first_line <= index)
            .count();
        let new_labels = labels.peeking_take_while(|&&start| start < end).count();
        if is_blank || new_segments > 0 || (new_labels > 0 && !labels_number_lines) {
            add_block(&block);
            block.clear();
        }
        if !is_blank {
            block.push(start..end);
        }
    }
    add_block(&block);
    starts
}

fn may_be_wrapped(lines: &[&str]) -> bool {
    lines.iter().all(|line| line.width() <= MAX_WRAPPED_WIDTH)
}

/// There must be at least two `lines`. The last says nothing by its width.
fn is_wrapped_prose(lines: &[&str]) -> bool {
    let full_lines = &lines[..lines.len() - 1];
    let total_width: usize = full_lines.iter().map(|line| line.width()).sum();
    let starts_with_capital = |line: &&str| {
        let initial = line.chars().find(|it| it.is_alphabetic());
        initial.is_some_and(char::is_uppercase)
    };
    let is_verse = lines.len() >= MIN_VERSE_LINES && lines.iter().all(starts_with_capital);
    !is_verse && total_width >= MIN_WRAPPED_WIDTH * full_lines.len() && may_be_wrapped(lines)
}

/// Adds `range` as a paragraph, or as several if it is a page with paragraphs in it.
fn add(starts: &mut Vec<usize>, text: &str, range: Range<usize>) {
    let mut start = range.start;
    for part in text[range].split_inclusive(PARAGRAPH_MARK) {
        if !part.chars().all(is_space) {
            starts.push(start);
        }
        start += part.len();
    }
}

/// The `starts` of the paragraphs of `text`, with more inside any that is too long to draw at once.
fn divide_long(text: &str, starts: &[usize]) -> Vec<usize> {
    let mut divided = Vec::new();
    for (mut start, end) in starts.iter().copied().chain([text.len()]).tuple_windows() {
        while start < end {
            let limit = end.min(next_char_boundary(text, start + MAX_PARAGRAPH_BYTES));
            let part = match text[start..limit].rfind(' ') {
                Some(space) if limit < end => &text[start..=start + space],
                _ => &text[start..limit],
            };
            if !part.chars().all(is_space) {
                divided.push(start);
            }
            start += part.len();
        }
    }
    divided
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concordance::corpus::Corpus;
    use crate::input::CHUNK_SIZE;

    fn paragraphs(text: &str) -> Vec<&str> {
        let full = FullText::of(Corpus::of(text, CHUNK_SIZE));
        let starts = for_display(&full, false);
        let edges = starts.into_iter().chain([text.len()]).tuple_windows();
        edges.map(|(start, end)| text[start..end].trim()).collect()
    }

    #[test]
    fn wrapped_prose_is_joined_and_verse_is_not() {
        let prose = "The keeper climbed the stair at dusk, as he had done on each of\nMay's days.";
        let verse = ["I climb the stair,", "and trim the lamp."];
        let text = format!("\n{prose}\n \n{}\n", verse.join("\n"));
        assert_eq!(paragraphs(&text), [prose, verse[0], verse[1]]);
    }

    #[test]
    fn long_lines_with_capitals_are_verse() {
        let line = "Over the water the lamp of the keeper was shining at evening";
        assert_eq!(paragraphs(&[line; 4].join("\n")), [line; 4]);
    }

    #[test]
    fn a_page_or_a_huge_line_is_divided() {
        assert_eq!(paragraphs("one\x0b \x0b\x0btwo"), ["one", "two"]);
        for text in ["wavés ".repeat(10_000), "1é,".repeat(17_000)] {
            let parts = paragraphs(&text);
            assert_eq!(parts.len(), 4);
            assert!(parts.iter().all(|it| it.len() <= MAX_PARAGRAPH_BYTES + 1));
        }
    }
}
