//! Blanks out the header and the licence of a Project Gutenberg book.
//!
//! The book lies between two *markers*, which start with `*** START OF` and `*** END OF`.
//! A file may lack either, or be several books one after another. Older books have more just inside
//! the markers: a credit to those who made the file, and a closing line, which is a marker too.

use std::ops::Range;

use itertools::Itertools;
use memchr::memmem;

use crate::input::{is_space, next_char_boundary};

const STARS: &str = "***";

/// The most bytes in a marker.
pub const MAX_MARKER_SIZE: usize = 300;

const CREDIT_OPENINGS: [&str; 2] = ["Produced by ", "E-text prepared by "];

const CLOSING_LINE_OPENINGS: [&str; 3] = [
    "End of Project Gutenberg",
    "End of the Project Gutenberg",
    "End of this Project Gutenberg",
];

/// What is known of a file from the parts that have been blanked.
#[derive(Default)]
pub struct Boilerplate {
    /// Whether the text at this point is kept. The first part decides how the file starts.
    is_in_book: Option<bool>,
    /// Whether the last start marker, if there has been one, named Project Gutenberg.
    start_names_project: Option<bool>,
    /// Whether a credit and a closing line count even without a start marker.
    may_lack_header: bool,
}

#[derive(Default)]
pub struct Outcome {
    /// Whether the file's first marker came too late for the text above it to be dropped.
    pub has_late_start: bool,
    /// Whether a credit or a closing line was dropped with no start marker to vouch for it.
    pub has_guessed: bool,
}

struct Marker {
    range: Range<usize>,
    kind: Kind,
    names_project: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    End,
    ClosingLine,
}

impl Boilerplate {
    /// A file may be a book whose header someone has cut off. A record, which gets the default, is
    /// more likely to be prose that just starts with "Produced by".
    pub fn of_file() -> Self {
        Self {
            may_lack_header: true,
            ..Self::default()
        }
    }

    /// Replaces all but the book in `text`, the next part of the file, by spaces and line ends.
    pub fn blank(&mut self, text: &mut String) -> Outcome {
        let markers = find_markers(text);
        let has_start = markers.iter().any(|marker| marker.kind == Kind::Start);
        let is_first_part = self.is_in_book.is_none();
        let mut is_in_book = self.is_in_book.unwrap_or(!has_start);
        let mut outcome = Outcome::default();
        let mut dropped = Vec::new();
        if self.may_lack_header && is_first_part && !has_start {
            dropped.extend(credit_at(text, 0));
            outcome.has_guessed = !dropped.is_empty();
        }

        let mut offset = 0;
        for marker in markers {
            let is_start = marker.kind == Kind::Start;
            let follows_start = self.start_names_project.is_some();
            let is_guess = marker.kind == Kind::ClosingLine && is_in_book && !follows_start;
            // A book may have a line such as `*** END OF PART ONE ***` of its own.
            let belongs_to_book = !marker.names_project && self.start_names_project != Some(false);
            if (belongs_to_book && (is_in_book || !is_start)) || (is_guess && !self.may_lack_header)
            {
                continue;
            }
            outcome.has_guessed |= is_guess;
            let start = if is_in_book {
                marker.range.start
            } else {
                offset
            };
            dropped.push(start..marker.range.end);
            offset = marker.range.end;
            if is_start {
                outcome.has_late_start |= is_in_book && !follows_start;
                self.start_names_project = Some(marker.names_project);
                dropped.extend(credit_at(text, offset));
            }
            is_in_book = is_start;
        }
        if !is_in_book {
            dropped.push(offset..text.len());
        }
        self.is_in_book = Some(is_in_book);

        for range in dropped {
            let to_blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            let blanks: String = text[range.clone()].bytes().map(to_blank).collect();
            text.replace_range(range, &blanks);
        }
        outcome
    }
}

/// Whether a marker might go on past the end of `text`.
pub fn may_be_inside_marker(text: &str) -> bool {
    text.contains(STARS)
}

/// The markers of `text`, in order. None overlaps another.
fn find_markers(text: &str) -> Vec<Marker> {
    let find = |opening| memmem::find_iter(text.as_bytes(), opening);
    let mut markers: Vec<Marker> = Vec::new();
    for start in find(STARS).merge(find("End")) {
        if markers.last().is_none_or(|last| last.range.end <= start) {
            markers.extend(match text[start..].starts_with(STARS) {
                true => starred_marker_at(text, start),
                false => closing_line_at(text, start),
            });
        }
    }
    markers
}

/// The marker that ends a book without stars, if one starts a line at `start`.
fn closing_line_at(text: &str, start: usize) -> Option<Marker> {
    let (before, rest) = text.split_at(start);
    let length = length_of_opening(rest, &CLOSING_LINE_OPENINGS)?;
    ends_at_line_start(before).then_some(Marker {
        range: start..start + length,
        kind: Kind::ClosingLine,
        names_project: true,
    })
}

/// The bytes at the start of `text` that spell one of the `openings`, with any kind of space.
fn length_of_opening(text: &str, openings: &[&str]) -> Option<usize> {
    openings.iter().find_map(|opening| {
        let rest = opening
            .chars()
            .try_fold(text, |rest, wanted| match wanted {
                ' ' => rest.strip_prefix(|it| it != '\n' && is_space(it)),
                _ => rest.strip_prefix(wanted),
            })?;
        Some(text.len() - rest.len())
    })
}

/// Whether only white space has come since the last line end of `text`.
fn ends_at_line_start(text: &str) -> bool {
    let text = text.trim_end_matches(|it| it != '\n' && is_space(it));
    text.is_empty() || text.ends_with('\n')
}

/// The first paragraph from `start` on, if it is a credit. It must end within a marker's length
/// of the marker's last stars, because no part of a file is cut there.
fn credit_at(text: &str, start: usize) -> Option<Range<usize>> {
    let end = next_char_boundary(text, start + MAX_MARKER_SIZE - STARS.len());
    let rest = text[start..end].trim_start();
    length_of_opening(rest, &CREDIT_OPENINGS)?;
    let mut line_start = end - rest.len();
    for line in rest.split_inclusive('\n') {
        if line.ends_with('\n') && line.trim().is_empty() {
            return Some(start..line_start);
        }
        line_start += line.len();
    }
    None
}

/// The marker that the stars at `start` open, if they do.
fn starred_marker_at(text: &str, start: usize) -> Option<Marker> {
    let candidate = &text[start..next_char_boundary(text, start + MAX_MARKER_SIZE)];
    let first_line = candidate.lines().next()?;
    let mut words = first_line.trim_start_matches('*').split_whitespace();
    let first_word = words.next()?;
    let is_start = first_word.eq_ignore_ascii_case("START");
    let is_end = first_word.eq_ignore_ascii_case("END");
    if !(is_start || is_end) || !words.next()?.eq_ignore_ascii_case("OF") {
        return None;
    }
    let closed_length = length_to_closing_stars(candidate);
    let length = closed_length.unwrap_or(first_line.len());
    let names_project = candidate[..length]
        .to_ascii_lowercase()
        .contains("gutenberg");

    // A page of a PDF is one line, as is a `<pre>` block, so a sure marker may stand anywhere.
    let starts_line = ends_at_line_start(&text[..start]);
    let is_sure = names_project && closed_length.is_some();
    (starts_line || is_sure).then_some(Marker {
        range: start..start + length,
        kind: if is_start { Kind::Start } else { Kind::End },
        names_project,
    })
}

/// The bytes up to the end of the stars that close the marker at the start of `text`. A long title
/// may be wrapped, but has no blank line in it.
fn length_to_closing_stars(text: &str) -> Option<usize> {
    let (title, after_stars) = text.trim_start_matches('*').split_once(STARS)?;
    let rest = after_stars.trim_start_matches('*');
    let mut later_lines = title.split_inclusive('\n').skip(1);
    let is_one_paragraph = later_lines.all(|line| !line.ends_with('\n') || !line.trim().is_empty());
    // Stars on a later line that have words after them open something else.
    let is_wrapped = title.contains('\n');
    let ends_line = rest
        .lines()
        .next()
        .is_none_or(|line| line.trim().is_empty());
    (is_one_paragraph && (!is_wrapped || ends_line)).then_some(text.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words that are left of lines with `|` between them, where @ stands for the project.
    fn kept(lines: &str) -> String {
        let mut text = lines
            .replace('|', "\n")
            .replace('@', "THE PROJECT GUTENBERG EBOOK");
        assert!(!Boilerplate::of_file().blank(&mut text).has_late_start);
        text.split_whitespace().join(" ")
    }

    #[test]
    fn only_the_book_is_kept() {
        for lines in [
            "é|*** START OF @ X ***|a b|*** END OF @ X ***|licence",
            "\u{feff}***START OF @ A LONG|TITLE***|a b| *** End of @",
            "x|***\u{a0}START\u{a0}OF  @|a b",
            "a b|*** END OF @ ***|x",
            "x|*** START OF IT ***|a b|*** END OF IT ***|x",
            "x|*** START OF @ ***|a|*** END OF @ ***|x|*** START OF @ ***|b|*** END OF @ ***",
            "a b",
            "x  *** START OF @ X ***  a b  *** END OF @ X ***  x",
            "*** START OF @|a|*** END OF @ ***|*** START OF @||b|*** END OF @",
        ] {
            assert_eq!(kept(lines), "a b", "{lines}");
        }
    }

    #[test]
    fn the_credit_and_the_closing_line_go_too() {
        for lines in [
            "x|*** START OF @ ***|||Produced by X|and Y| |a b|End of the Project Gutenberg|EBook",
            "Produced\u{a0}by X||a b|End\u{a0}of the\u{a0}Project Gutenberg",
            "E-text prepared by X||a b|End of Project Gutenberg’s Z||*** END OF @ ***|x",
            "*** START OF @ ***|a|End of Project Gutenberg|x|*** START OF @ ***|Produced by X||b",
        ] {
            assert_eq!(kept(lines), "a b", "{lines}");
        }
    }

    #[test]
    fn a_books_own_words_are_no_credit_or_closing_line() {
        for lines in [
            "a||Produced by b||c",
            "Produced by a|b",
            "the End of Project Gutenberg",
        ] {
            assert_eq!(kept(lines), lines.replace("||", " ").replace('|', " "));
        }
        assert_eq!(kept("Produced by X|*** START OF @ ***|a||b"), "a b");

        let review = "Produced by a studio\n\nEnd of Project Gutenberg";
        let mut record = review.to_owned();
        Boilerplate::default().blank(&mut record);
        assert_eq!(record, review);
    }

    #[test]
    fn a_books_own_stars_stay() {
        let book = "a *** END OF IT|*** END OF PART 1 ***|*** START OF PART 2 ***|b";
        let expected = book.replace('|', " ");
        assert_eq!(kept(&format!("*** START OF @ ***|{book}")), expected);
        assert_eq!(
            kept("a|*** END OF PART 1 ***|b"),
            "a *** END OF PART 1 *** b"
        );
    }

    #[test]
    fn a_start_after_the_first_part_is_reported() {
        let mut boilerplate = Boilerplate::default();
        boilerplate.blank(&mut "header\n".into());
        let outcome = boilerplate.blank(&mut "*** START OF GUTENBERG ***\n".into());
        assert!(outcome.has_late_start);
    }
}
