//! A stretch of a file that any thread can study alone.

use std::ops::Range;

use super::labels::Label;
use crate::input::count_line_ends;

/// The number of a file and of a line in it, as one integer in text order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(u64);

impl Place {
    const LINE_BITS: u32 = 40;
    pub const MOST_FILES: usize = 1 << (64 - Self::LINE_BITS);

    pub fn new(file: usize, line: u64) -> Self {
        Self((file as u64) << Self::LINE_BITS | line)
    }

    pub fn numbered(number: u64) -> Self {
        Self(number)
    }

    /// One more for each line of a file.
    pub fn number(self) -> u64 {
        self.0
    }

    pub fn file(self) -> usize {
        (self.0 >> Self::LINE_BITS) as usize
    }

    /// The same for every place in one file.
    pub fn whole_file(self) -> Self {
        Self::new(self.file(), 0)
    }

    pub fn line(self) -> u64 {
        self.0 & ((1 << Self::LINE_BITS) - 1)
    }
}

/// Passages overlap. Whatever a view finds belongs to the one that owns its first word.
pub struct Passage {
    pub text: String,
    /// No word crosses the ends of this, and it is never without a word.
    pub owned: Range<usize>,
    /// The place where the owned text starts.
    pub start: Place,
    /// The bytes of all files before the owned text.
    pub bytes_before: u64,
    /// One for each owned line, or none.
    pub labels: Vec<Label>,
}

impl Passage {
    pub fn owned_text(&self) -> &str {
        &self.text[self.owned.clone()]
    }

    /// Turns offsets of owned text into places. The offsets must not go backwards.
    pub fn place_finder(&self) -> impl FnMut(usize) -> Place {
        let (mut place, mut line_end) = (self.start, self.line_end(self.owned.start));
        move |offset| {
            if offset > line_end {
                place.0 += count_line_ends(&self.text[line_end..offset]);
                line_end = self.line_end(offset);
            }
            place
        }
    }

    fn line_end(&self, from: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[from..]).map_or(self.text.len(), |at| from + at)
    }

    pub fn label(&self, place: Place) -> Option<&Label> {
        self.labels.get((place.0 - self.start.0) as usize)
    }

    /// A number for an offset of owned text, in text order and the same however files are cut.
    pub fn position(&self, offset: usize) -> u64 {
        self.bytes_before + (offset - self.owned.start) as u64
    }
}
