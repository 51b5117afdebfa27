//! Tells the lines of an earlier `--kwic` from numbered notes, speeches and the like.
//! A wrong yes loses somebody's text, and a wrong no only leaves a copy.

use std::path::Path;

use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::lines::{GUTTER, Width};

const LONGEST_KEYWORD: usize = 60;

/// A place, two spaces or more, and squeezed text.
struct Line<'a> {
    place: &'a str,
    text: &'a str,
    /// The columns where the text starts and ends, and where a word of it may.
    start: usize,
    end: usize,
    word_starts: Vec<usize>,
    word_ends: Vec<usize>,
}

impl<'a> Line<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (place, text) = line.split_once("  ")?;
        let text = text.trim_start_matches(' ');
        let is_in_file =
            || place.match_indices(':').any(|(at, _)| Path::new(&place[..at]).is_file());
        let is_place = !place.is_empty() && (!place.contains(' ') || is_in_file());
        if !is_place || text.contains("  ") || line.contains('\t') || line.ends_with(' ') {
            return None;
        }
        let start = line[..line.len() - text.len()].width();
        let (mut column, mut word_starts, mut word_ends) = (start, Vec::new(), Vec::new());
        // Other scripts may have no space between words.
        for (before, character, after) in
            " ".chars().chain(text.chars()).chain([' ']).tuple_windows()
        {
            let next = column + character.width().unwrap_or(0);
            if character.is_alphanumeric() {
                word_starts.extend((!before.is_ascii_alphabetic()).then_some(column));
                word_ends.extend((!after.is_ascii_alphabetic()).then_some(next));
            }
            column = next;
        }
        Some(Self { place, text, start, end: column, word_starts, word_ends })
    }

    fn has_line_number(&self) -> bool {
        self.place.rsplit(':').next().is_some_and(|number| number.parse::<u64>().is_ok())
    }

    fn may_have_keyword(&self, column: usize, width: usize) -> bool {
        self.word_starts.binary_search(&column).is_ok()
            && self.end <= column + LONGEST_KEYWORD + width
    }

    /// Whether its left is padded, or its right cut `width` columns after a word, less any space.
    fn shows_context(&self, column: usize, width: usize) -> bool {
        let mut ends =
            [self.end, self.end + 1].into_iter().filter_map(|end| end.checked_sub(width));
        self.start > column - width + 1
            || ends.any(|end| end > column && self.word_ends.binary_search(&end).is_ok())
    }
}

pub fn are_hits(lines: &[&str]) -> bool {
    let Some(lines) = lines.iter().map(|line| Line::read(line)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let margin = GUTTER + lines.iter().map(|line| line.place.width()).max().unwrap_or(0);
    // A label may be anything, so it takes a few lines to be sure of one.
    let is_enough = lines.len() > 2 || lines.iter().all(Line::has_line_number);
    let has_keywords_at = |&column: &usize| {
        let width = column - margin;
        let with_context = || lines.iter().filter(|line| line.shows_context(column, width)).count();
        lines.iter().all(|line| line.may_have_keyword(column, width))
            && match width {
                0 => is_enough && lines.iter().map(|line| line.text.to_lowercase()).all_equal(),
                Width::USUAL => is_enough || with_context() == lines.len(),
                _ => is_enough && 4 * with_context() > 3 * lines.len(),
            }
    };
    lines.iter().all(|line| line.start >= margin)
        && lines[0].word_starts.iter().any(has_keywords_at)
}
