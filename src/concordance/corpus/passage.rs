//! A passage is a part of a file that one thread can search without the rest.
//!
//! It holds a part of one long segment, or many short segments. These share its buffers, because
//! a table may have millions of rows, and allocating for each would cost more than reading it.

use std::ops::Range;

use super::labels::Label;
use super::piece::Piece;
use super::segment::{Origin, Segment};
use crate::concordance::text::tagged;
use crate::concordance::text::units::Divider;
use crate::concordance::text::word::WordOptions;
use crate::input::annotation::Tokens;

/// Stands between the texts of two segments, so that no word runs from one into the next.
const SEPARATOR: char = '\0';

#[derive(Default)]
pub struct Passage {
    text: String,
    labels: Vec<Label>,
    /// The bytes in the labels of records, which may be longer than their text. A repeat
    /// takes none, and the first may be a repeat from the last passage.
    label_bytes: usize,
    /// The tokens that are words. The span of each counts from the start of its own segment.
    tokens: Tokens,
    extents: Vec<Extent>,
    /// How each of its segments is divided into units.
    pub(super) divider: Divider,
}

/// What one segment has of the buffers of its passage.
struct Extent {
    text: Range<usize>,
    labels: Range<usize>,
    /// This is `None` unless the segment is annotated.
    tokens: Option<Range<usize>>,
    /// These offsets count from the start of the segment's own text.
    owned: Range<usize>,
    origin: Origin,
}

impl Passage {
    pub(super) fn with_capacity(bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.extents.is_empty()
    }

    /// The text of all its segments, with a [`SEPARATOR`] between each two.
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Roughly its bytes of memory.
    pub(super) fn size(&self) -> usize {
        let extent_bytes = self.extents.len() * size_of::<Extent>();
        self.text.len() + self.label_bytes + self.tokens.size() + extent_bytes
    }

    pub(super) fn is_annotated(&self) -> bool {
        // The segments are all of one file, and so all alike.
        self.extents.first().is_some_and(|it| it.tokens.is_some())
    }

    /// The annotated words of all its segments.
    pub(super) fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    /// The segments in text order.
    pub fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        (0..self.extents.len()).map(|index| self.segment(index))
    }

    #[inline]
    pub fn segment(&self, index: usize) -> Segment<'_> {
        let extent = &self.extents[index];
        Segment {
            text: &self.text[extent.text.clone()],
            owned: extent.owned.clone(),
            origin: extent.origin,
            labels: &self.labels[extent.labels.clone()],
            tokens: extent.tokens.clone().map(|range| self.tokens.slice(range)),
            divider: self.divider,
        }
    }

    /// Returns the offset at which the text of a new segment goes.
    fn start_segment(&mut self) -> usize {
        if !self.is_empty() {
            self.text.push(SEPARATOR);
        }
        self.text.len()
    }

    /// Adds a record, which is all of a segment.
    #[inline]
    pub(super) fn push_record(&mut self, text: &str, origin: Origin, label: Option<Label>) {
        let text_start = self.start_segment();
        let labels_start = self.labels.len();
        self.text.push_str(text);
        if let Some(label) = label {
            if self
                .labels
                .last()
                .is_some_and(|last| !last.says_the_same_as(&label))
            {
                self.label_bytes += label.size();
            }
            self.labels.push(label);
        }
        self.extents.push(Extent {
            text: text_start..self.text.len(),
            labels: labels_start..self.labels.len(),
            tokens: None,
            owned: 0..text.len(),
            origin,
        });
    }

    /// Gives the last segment those of `tokens` that are words.
    pub(super) fn annotate_last(&mut self, tokens: &Tokens, options: WordOptions) {
        let start = self.tokens.len();
        self.tokens
            .extend_with(tokens, |form| options.is_word(form));
        if let Some(extent) = self.extents.last_mut() {
            extent.tokens = Some(start..self.tokens.len());
        }
    }

    /// Reads the last segment as tagged text.
    pub(super) fn strip_tags_of_last(&mut self, options: WordOptions) {
        let start = self.extents.last().map_or(0, |extent| extent.text.start);
        let (stripped, tokens) = tagged::strip_tags(&self.text[start..]);
        self.text.replace_range(start.., &stripped);
        self.annotate_last(&tokens, options);
    }

    /// Adds a piece of running text.
    pub(super) fn push_piece(&mut self, piece: Piece) {
        let text_start = self.start_segment();
        let labels_start = self.labels.len();
        // A plain file has one piece to a passage, and its text is never copied.
        if self.is_empty() {
            self.text = piece.text;
            self.labels = piece.labels;
        } else {
            self.text.push_str(&piece.text);
            self.labels.extend(piece.labels);
        }
        self.extents.push(Extent {
            text: text_start..self.text.len(),
            labels: labels_start..self.labels.len(),
            tokens: None,
            owned: piece.owned,
            origin: piece.origin,
        });
    }
}
