//! Blanks out the header, the `credits` and the licence of a Project Gutenberg book.
//!
//! The book lies between two `markers`. A file may lack either, or be several books one after
//! another.

use std::ops::Range;

use super::credits;
use super::markers::{self, Kind, Marker};

/// The most bytes in a header.
const MAX_HEADER_SIZE: usize = 32 << 10;

/// What is known of a file from the parts that have been blanked.
#[derive(Default)]
pub struct Boilerplate {
    /// Whether the text at this point is kept. The first part decides how the file starts.
    is_in_book: Option<bool>,
    /// Whether the last start marker, if there has been one, named Project Gutenberg.
    start_names_project: Option<bool>,
    /// Whether a credit and a closing line count even without a start marker.
    may_lack_header: bool,
    lines_are_paragraphs: bool,
}

/// What was doubtful in blanking a chunk.
#[derive(Default)]
pub struct Blanking {
    /// Whether the file's first marker came too late for the text above it to be dropped.
    pub has_late_start: bool,
    /// Whether a credit or a closing line was dropped with no start marker to vouch for it.
    pub has_guessed: bool,
}

impl Boilerplate {
    /// A file may be a book whose header someone has cut off. A record, which gets the default, is
    /// more likely to be prose that just starts with "Produced by".
    pub fn of_file(lines_are_paragraphs: bool) -> Self {
        Self {
            may_lack_header: true,
            lines_are_paragraphs,
            ..Self::default()
        }
    }

    /// Replaces all but the book in `text`, the next part of the file, by spaces and line ends.
    pub fn blank(&mut self, text: &mut String) -> Blanking {
        let markers = markers_of(text);
        let ends_header = |marker: &Marker| match marker.kind {
            Kind::EndOfSmallPrint => marker.range.start <= MAX_HEADER_SIZE,
            kind => kind == Kind::Start,
        };
        let has_start = markers.iter().any(ends_header);
        let is_first_part = self.is_in_book.is_none();
        let mut is_in_book = self.is_in_book.unwrap_or(!has_start);
        let mut outcome = Blanking::default();
        let mut dropped = Vec::new();
        if self.may_lack_header && is_first_part && !has_start {
            dropped.extend(credits::without_marker(text, self.lines_are_paragraphs));
            outcome.has_guessed = !dropped.is_empty();
        }

        let mut offset = 0;
        for (index, marker) in markers.iter().enumerate() {
            if marker.kind == Kind::Notice {
                dropped.push(marker.range.clone());
                continue;
            }
            let is_start = matches!(marker.kind, Kind::Start | Kind::EndOfSmallPrint);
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
                let end = markers
                    .get(index + 1)
                    .map_or(text.len(), |next| next.range.start);
                dropped.extend(self.credits_in(text, offset..end));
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

    /// The credits at the start of the `book`, which is a part of `text`.
    fn credits_in(&self, text: &str, book: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let credits = credits::after_marker(&text[book.clone()], self.lines_are_paragraphs);
        let in_text = move |it: Range<usize>| book.start + it.start..book.start + it.end;
        credits.into_iter().map(in_text)
    }
}

/// The markers of `text`. An end of the small print that no book follows is taken for an end.
fn markers_of(text: &str) -> Vec<Marker> {
    let mut markers = markers::find(text);
    for index in 0..markers.len() {
        let end = markers[index].range.end;
        let is_in_header = markers.get(index + 1).is_some_and(|next| {
            next.kind == Kind::Start
                && next.names_project
                && next.range.start - end <= MAX_HEADER_SIZE
        });
        if markers[index].kind == Kind::EndOfSmallPrint
            && (is_in_header || !text[end..].contains(char::is_alphabetic))
        {
            markers[index].kind = Kind::End;
        }
    }
    markers
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// The words that are left of lines with `|` between them, where @ stands for the project.
    fn kept(lines: &str) -> String {
        let mut text = lines
            .replace('|', "\n")
            .replace('@', "THE PROJECT GUTENBERG EBOOK");
        assert!(!Boilerplate::of_file(false).blank(&mut text).has_late_start);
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
    fn an_old_book_follows_the_small_print() {
        for lines in [
            "x|#|a b|The end of Project Gutenberg Etext of X",
            "x|<|x|#||This etext was typed by X||a b|**End Of The Project Gutenberg|x",
            "x *END THE SMALL PRINT! FOR|ETEXTS*Ver.1*END* a b",
            "x|#|x|*** START OF @ ***|a b|*** END OF @ ***|<|x|#|",
            "a b|<|x|#|",
            "#|a|End of Project Gutenberg|x|#|<<THIS ELECTRONIC VERSION|x>>|b",
        ] {
            let lines = lines
                .replace(
                    '#',
                    "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.1*END*",
                )
                .replace("|<|", "|***START**THE SMALL PRINT!**START***|");
            assert_eq!(kept(&lines), "a b", "{lines}");
        }
    }

    #[test]
    fn notes_go_before_the_title_and_only_sure_credits_after_it() {
        for book in [
            "Credit: the Project|Gutenberg team||Note: see the|Internet Archive||a b",
            "Transcribed from the 1891 edition||a||Scanned and proofed by X|for you||b",
            "a|Scanned by Ann Lee||b",
        ] {
            assert_eq!(
                kept(&format!("*** START OF IT ***|{book}")),
                "a b",
                "{book}"
            );
        }
        let mut text = "*** START OF IT ***\na\n\nAsk ann@example.org\n\n".into();
        Boilerplate::of_file(false).blank(&mut text);
        assert_eq!(text.trim(), "a");

        let book = "Title||Produced by a theatre||On Project Gutenberg||Scanned by eye";
        let expected = book.replace("||", " ");
        assert_eq!(kept(&format!("*** START OF @ ***|{book}||")), expected);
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
