//! All the text of a corpus in memory, for the views that quote from anywhere in it.
//!
//! The segments stand one after another with nothing between them. Tables say where each
//! segment, line, unit and label starts.

use std::ops::Range;

use super::starts::Starts;
use crate::concordance::corpus::groups::Group;
use crate::concordance::corpus::labels::LabelTexts;
use crate::concordance::corpus::place::Place;
use crate::concordance::corpus::segment::Segment;
use crate::input::shared_text::SharedText;

/// All offsets are bytes into `text`.
#[derive(Default)]
pub struct FullText {
    pub text: String,
    pub segments: Vec<SegmentStart>,
    /// Each row of a table counts as one line, however many it has.
    pub line_starts: Starts,
    /// Nothing matches across these. Without `--within`, they are the starts of the segments.
    pub unit_starts: Starts,
    /// These are empty unless the corpus has labels. Each label has the ID of its text, and a
    /// start.
    pub label_texts: LabelTexts,
    pub label_ids: Vec<u32>,
    pub label_starts: Starts,
    /// Where more of the last segment would come from, unless that is a record and so complete.
    continuation: Option<Source>,
}

pub struct SegmentStart {
    /// The index of its first line in `line_starts`.
    pub first_line: usize,
    pub place: Place,
    pub group: Group,
}

/// Where a part of a segment is in the corpus.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    file: usize,
    group: Group,
    corpus_offset: u64,
}

/// Turns the byte ranges of a segment's words and hits into those of a [`FullText`].
#[derive(Clone, Copy)]
pub struct Shift {
    from: usize,
    to: usize,
}

impl Shift {
    /// `span` must start in the owned text.
    pub fn apply(self, span: Range<usize>) -> Range<usize> {
        self.of(span.start)..self.of(span.end)
    }

    pub fn of(self, offset: usize) -> usize {
        offset - self.from + self.to
    }
}

impl FullText {
    /// Appends the text that `segment` owns. Segments must come in text order.
    pub fn push(&mut self, segment: &Segment) -> Shift {
        let start = self.text.len();
        let owned = segment.owned_text();
        let origin = segment.origin;
        let source = Source {
            file: origin.place.file(),
            group: origin.group,
            corpus_offset: origin.bytes_before,
        };
        if self.continuation != Some(source) {
            self.start_segment(origin.place, origin.group);
        }
        self.continuation = (!origin.is_record).then_some(Source {
            corpus_offset: origin.bytes_before + owned.len() as u64,
            ..source
        });

        if !origin.is_record {
            for line_end in memchr::memchr_iter(b'\n', owned.as_bytes()) {
                self.line_starts.push(start + line_end + 1);
            }
        }
        if !segment.divider.is_whole() {
            for unit in segment.divider.units(owned) {
                self.unit_starts.push_if_new(start + unit.start);
            }
        }
        for label in segment.labels {
            // The first label may have started in an earlier part.
            let distance = label.start.saturating_sub(origin.bytes_before);
            self.push_label(start + distance as usize, &label.text);
        }
        self.text.push_str(owned);
        Shift {
            from: segment.owned.start,
            to: start,
        }
    }

    /// Appends `lead` and then a `range` of `whole`, as a segment with the same places.
    pub fn push_part(&mut self, lead: &str, whole: &Self, range: Range<usize>) -> Shift {
        let start = self.text.len();
        let group = whole.segment_at(range.start).group;
        self.start_segment(whole.place_at(range.start), group);
        let shift = Shift {
            from: range.start,
            to: start + lead.len(),
        };
        for &line in whole.line_starts.inside(&range) {
            self.line_starts.push(shift.of(line));
        }
        for &unit in whole.unit_starts.inside(&range) {
            self.unit_starts.push(shift.of(unit));
        }
        if let Some(label) = whole.label_at(range.start) {
            self.push_label(start, &label.into());
        }
        for &offset in whole.label_starts.inside(&range) {
            let label = whole.label_at(offset).unwrap_or_default();
            self.push_label(shift.of(offset), &label.into());
        }
        self.text.extend([lead, &whole.text[range]]);
        shift
    }

    fn start_segment(&mut self, place: Place, group: Group) {
        let start = self.text.len();
        self.line_starts.push_if_new(start);
        self.unit_starts.push_if_new(start);
        let first_line = self.line_starts.as_slice().len() - 1;
        self.segments.push(SegmentStart {
            first_line,
            place,
            group,
        });
    }

    fn push_label(&mut self, offset: usize, text: &SharedText) {
        let id = self.label_texts.intern(text);
        if self.label_ids.last() != Some(&id) {
            self.label_ids.push(id);
            self.label_starts.push(offset);
        }
    }

    /// `offset` must be in the text.
    pub fn place_at(&self, offset: usize) -> Place {
        let line = self.line_starts.index_at(offset).unwrap_or(0);
        let segment = self.segment_of_line(line);
        segment.place.plus_lines((line - segment.first_line) as u64)
    }

    /// `offset` must be in the text.
    pub fn segment_at(&self, offset: usize) -> &SegmentStart {
        self.segment_of_line(self.line_starts.index_at(offset).unwrap_or(0))
    }

    fn segment_of_line(&self, line: usize) -> &SegmentStart {
        let started = self.segments.partition_point(|it| it.first_line <= line);
        &self.segments[started - 1]
    }

    pub fn label_at(&self, offset: usize) -> Option<&str> {
        let id = self.label_ids[self.label_starts.index_at(offset)?];
        Some(self.label_texts.get(id))
    }

    /// The highest line number of any file.
    pub fn max_line(&self) -> u64 {
        let ends = self.segments.iter().skip(1).map(|next| next.first_line);
        let ends = ends.chain([self.line_starts.as_slice().len()]);
        let last_line = |(segment, end): (&SegmentStart, usize)| {
            segment.place.line() + end.saturating_sub(segment.first_line + 1) as u64
        };
        self.segments
            .iter()
            .zip(ends)
            .map(last_line)
            .fold(0, u64::max)
    }

    /// All of the lines that `span` touches.
    pub fn lines_around(&self, span: &Range<usize>) -> Range<usize> {
        self.widen(span, &self.line_starts)
    }

    /// All of the units that `span` touches.
    pub fn units_around(&self, span: &Range<usize>) -> Range<usize> {
        self.widen(span, &self.unit_starts)
    }

    fn widen(&self, span: &Range<usize>, starts: &Starts) -> Range<usize> {
        let from_first = &starts.as_slice()[starts.index_at(span.start).unwrap_or(0)..];
        let end = from_first.iter().find(|&&start| start >= span.end);
        from_first[0]..end.copied().unwrap_or(self.text.len())
    }
}

#[cfg(test)]
impl FullText {
    pub fn of(corpus: crate::concordance::corpus::Corpus) -> Self {
        use crate::concordance::corpus::overlap::{Overlap, Reach};

        let overlap = Overlap {
            after: Reach::words(2),
            ..Overlap::NONE
        };
        let mut text = Self::default();
        for passage in corpus.all_passages(overlap) {
            for segment in passage.unwrap().segments() {
                text.push(&segment);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concordance::corpus::Corpus;
    use crate::concordance::text::tagged::strip_tags;
    use crate::testing::for_all;

    #[test]
    fn the_text_and_its_places_do_not_depend_on_the_chunks() {
        for_all(
            300,
            ("[ab12., é\n]{1,60}", 1..12_usize),
            |(text, chunk_size)| {
                let full = FullText::of(Corpus::of(&text, chunk_size));
                assert_eq!(full.text, text);
                assert_eq!(full.unit_starts.as_slice(), [0]);
                for (offset, _) in text.char_indices() {
                    let line = text[..offset].matches('\n').count() + 1;
                    assert_eq!(full.place_at(offset), Place::new(0, line as u64));
                }
            },
        );
    }

    #[test]
    fn no_comma_of_a_tagged_text_is_lost_or_doubled_at_a_cut() {
        let text = "The_DT sea_NN ,_, they_PRP say_VB ,_, is_VB wide_JJ ._.";
        for chunk_size in 1..text.len() {
            let mut corpus = Corpus::of(text, chunk_size);
            corpus.options.is_tagged = true;
            let full = FullText::of(corpus);
            let (want, _) = strip_tags(text);
            assert_eq!(full.text, want, "{chunk_size}");
        }
    }
}
