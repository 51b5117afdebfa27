//! Finds the credits and notes that Project Gutenberg's volunteers put at the start of a book.
//!
//! No mark sets them apart from the book, so only short paragraphs near its start are looked at.
//! Before the title a slight sign is enough, and after it only a sure one.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::markers::compile;
use crate::input::{is_space, next_char_boundary};

/// Credits end within this many bytes of the start.
pub const MAX_CREDITS_SIZE: usize = 1500;

/// A longer paragraph is the book's own.
const MAX_PARAGRAPH_SIZE: usize = 700;

/// How the usual credit starts. It is enough to show that a file is from Project Gutenberg.
static USUAL_CREDIT: LazyLock<Regex> = LazyLock::new(|| compile("^(Produced|E-text prepared) by "));

/// Matches in a paragraph before the title.
static SLIGHT_SIGN: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "(?i)^[(\\[]?(produced|prepared|transcribed|typed|proofed) (by|from)|^note:$\
         |project gutenberg|distributed proofread|pgdp\\.net|internet archive",
    )
});

/// Matches from the start of the line where a credit begins, which may be just below the title.
static SURE_SIGN: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "(?im)^\\s*[(\\[]?(this )?(e-?text|e-?book|electronic edition) (was )?(originally )?\
         (prepared|produced|created|scanned|transcribed|typed|edited)\
         |^\\s*scanned( by:? (?-i:[A-Z])|(,| and| by| with).*(proof|ocr))\
         |^.*[a-z0-9]@[a-z0-9]+\\.[a-z]",
    )
});

/// The credits in `text`, which follows a start marker.
pub fn after_marker(text: &str, lines_are_paragraphs: bool) -> Vec<Range<usize>> {
    let mut is_before_title = true;
    let credit_in = |range: Range<usize>| {
        let paragraph = &text[range.clone()];
        let is_short = paragraph.len() <= MAX_PARAGRAPH_SIZE;
        if is_short && is_before_title && SLIGHT_SIGN.is_match(paragraph) {
            return Some(range);
        }
        let sure_start = SURE_SIGN.find(paragraph).filter(|_| is_short);
        let sure_start = sure_start.map(|sign| range.start + sign.start());
        is_before_title &= sure_start == Some(range.start);
        Some(sure_start?..range.end)
    };
    let paragraphs = first_paragraphs(text, lines_are_paragraphs);
    paragraphs.into_iter().filter_map(credit_in).collect()
}

/// The credit at the start of a file whose header has been cut off, if it is one.
pub fn without_marker(text: &str, lines_are_paragraphs: bool) -> Option<Range<usize>> {
    let first = first_paragraphs(text, lines_are_paragraphs)
        .into_iter()
        .next();
    first.filter(|it| it.len() <= MAX_PARAGRAPH_SIZE && USUAL_CREDIT.is_match(&text[it.clone()]))
}

/// Those that end in time, without the white space around them.
fn first_paragraphs(text: &str, lines_are_paragraphs: bool) -> Vec<Range<usize>> {
    let text = &text[..next_char_boundary(text, MAX_CREDITS_SIZE)];
    let mut paragraphs = Vec::new();
    let mut current: Option<Range<usize>> = None;
    let mut line_start = 0;
    for line in text.split_inclusive('\n').filter(|it| it.ends_with('\n')) {
        let start = line_start + line.len() - line.trim_start_matches(is_space).len();
        let end = line_start + line.trim_end_matches(is_space).len();
        let is_blank = start >= end;
        if !is_blank {
            current.get_or_insert(start..end).end = end;
        }
        if is_blank || lines_are_paragraphs {
            paragraphs.extend(current.take());
        }
        line_start += line.len();
    }
    paragraphs
}
