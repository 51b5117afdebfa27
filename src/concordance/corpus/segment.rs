//! A segment is a stretch of text that nothing matches across, such as a file or a row of a table.
//!
//! A long segment reaches the views in parts, one for each passage. Each word is *owned* by exactly
//! one part. Around the text that it owns, a part may repeat some text of its neighbours, so that a
//! phrase or its context is never cut short. To report nothing twice, a view keeps only the matches
//! whose first word is owned. Where a segment is divided into units, each part has whole units,
//! and so needs nothing of its neighbours.

use std::ops::Range;

use super::groups::Group;
use super::labels::Label;
use super::place::Place;
use crate::concordance::text::stretch::Stretch;
use crate::concordance::text::units::{Divider, UnitCursor};
use crate::input::annotation::TokenSlice;
use crate::input::count_line_ends;

/// Where some text stands in the corpus.
#[derive(Clone, Copy)]
pub struct Origin {
    /// The place where the text starts.
    pub place: Place,
    pub group: Group,
    /// Whether the text is a record, all of which has that place however many lines it has.
    pub is_record: bool,
    /// How many bytes of text, in this and all earlier files, come before it.
    pub bytes_before: u64,
}

impl Origin {
    /// The origin of the running text that follows `text`, which has this one.
    pub fn after(self, text: &str) -> Self {
        Self {
            place: self.place.plus_lines(count_line_ends(text)),
            bytes_before: self.bytes_before + text.len() as u64,
            ..self
        }
    }
}

/// As much of a segment as one passage has. All offsets are bytes into `text`.
pub struct Segment<'a> {
    pub text: &'a str,
    /// The part of `text` that no other passage owns. It cuts no word.
    pub owned: Range<usize>,
    /// The origin of the owned text.
    pub origin: Origin,
    /// The labels of the owned text, in order. There are none unless the corpus has labels.
    pub labels: &'a [Label],
    /// The words of `text`, if it is annotated.
    pub tokens: Option<TokenSlice<'a>>,
    pub divider: Divider,
}

impl<'a> Segment<'a> {
    pub fn owned_text(&self) -> &'a str {
        &self.text[self.owned.clone()]
    }

    /// The part `range` of the text, to be read as words.
    #[inline]
    pub fn stretch(&self, range: Range<usize>) -> Stretch<'a> {
        Stretch {
            text: self.text,
            range,
            tokens: self.tokens,
        }
    }

    #[inline]
    pub fn owned_words(&self) -> Stretch<'a> {
        self.stretch(self.owned.clone())
    }

    /// Finds the lines or sentences that nothing may match across.
    #[inline]
    pub fn unit_cursor(&self) -> UnitCursor<'a> {
        UnitCursor::new(self.text, self.divider)
    }

    /// A cursor at the start of the owned text.
    pub fn line_cursor(&self) -> LineCursor<'a> {
        let line_end = if self.origin.is_record {
            self.text.len()
        } else {
            end_of_line(self.text, self.owned.start)
        };
        LineCursor {
            text: self.text,
            place: self.origin.place,
            line_end,
        }
    }

    /// The label of the owned word that starts at `offset`, if the corpus has labels.
    pub fn label_at(&self, offset: usize) -> Option<&'a Label> {
        let offset = self.corpus_offset(offset);
        let started = self.labels.partition_point(|label| label.start <= offset);
        self.labels[..started].last()
    }

    /// Turns an offset in the owned text into an offset in the whole corpus, which does not
    /// depend on how the files were cut into passages.
    pub fn corpus_offset(&self, offset: usize) -> u64 {
        self.origin.bytes_before + (offset - self.owned.start) as u64
    }
}

/// Turns offsets in a segment's owned text into places, counting each line end only once.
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
