//! A passage is a part of a file that one thread can search without the rest.
//!
//! Each word of a file is *owned* by exactly one passage. Around the text that it owns, a passage
//! may repeat some text of its neighbours, so that a phrase or its context is never cut short. To
//! report nothing twice, a view keeps only the matches whose first word the passage owns.

use std::ops::Range;

use super::labels::Label;
use super::place::Place;
use crate::input::count_line_ends;

/// A part of a file, with any overlap from its neighbours. All offsets are bytes into `text`.
pub struct Passage {
    pub text: String,
    /// The part of `text` that this passage owns. It has at least one word, and cuts none.
    pub owned: Range<usize>,
    /// The place where the owned text starts.
    pub start: Place,
    /// How many bytes of text, in this and all earlier files, come before the owned text.
    pub bytes_before: u64,
    /// The label of each owned line. It is empty if lines have no labels.
    pub labels: Vec<Label>,
}

impl Passage {
    pub fn owned_text(&self) -> &str {
        &self.text[self.owned.clone()]
    }

    /// A cursor at the start of the owned text.
    pub fn line_cursor(&self) -> LineCursor<'_> {
        LineCursor {
            text: &self.text,
            place: self.start,
            line_end: end_of_line(&self.text, self.owned.start),
        }
    }

    /// The label of an owned line, if lines have labels.
    pub fn label(&self, place: Place) -> Option<&Label> {
        let index = place.line() - self.start.line();
        self.labels.get(index as usize)
    }

    /// Turns an offset in the owned text into an offset in the whole corpus, which does not
    /// depend on how the files were cut into passages.
    pub fn corpus_offset(&self, offset: usize) -> u64 {
        self.bytes_before + (offset - self.owned.start) as u64
    }
}

/// Turns offsets in a passage's owned text into places, counting each line end only once.
pub struct LineCursor<'a> {
    text: &'a str,
    /// The line that the cursor is on, and the offset at which that line ends.
    place: Place,
    line_end: usize,
}

impl LineCursor<'_> {
    /// The place of `offset`, which must not be less than the offset of the previous call.
    #[inline]
    pub fn advance_to(&mut self, offset: usize) -> Place {
        if offset > self.line_end {
            let lines = count_line_ends(&self.text[self.line_end..offset]);
            self.place = self.place.plus_lines(lines);
            self.line_end = end_of_line(self.text, offset);
        }
        self.place
    }
}

/// The offset of the first line feed at or after `offset`, or else the end of `text`.
fn end_of_line(text: &str, offset: usize) -> usize {
    match memchr::memchr(b'\n', &text.as_bytes()[offset..]) {
        Some(distance) => offset + distance,
        None => text.len(),
    }
}
