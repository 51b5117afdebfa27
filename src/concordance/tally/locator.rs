//! Says where each occurrence of a word is, in as much detail as an index needs.

use super::occurrences::Occurrence;
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::place::Place;
use crate::concordance::corpus::segment::Segment;
use crate::input::shared_text::SharedText;

/// What an index records of each entry besides how often it occurs.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    /// The lines, or the labels, that it starts on.
    pub has_places: bool,
    /// The groups that it occurs in.
    pub has_groups: bool,
}

/// Locates words for one thread, and saves the labels that will be needed to print their places.
pub struct Locator {
    detail: Detail,
    labels: Vec<(Place, SharedText)>,
}

impl Locator {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            labels: Vec::new(),
        }
    }

    /// Returns a function that locates the words at offsets in the owned text of `segment`. The
    /// offsets must not decrease.
    pub fn start_segment(&mut self, segment: &Segment) -> impl FnMut(usize) -> Occurrence {
        let has_places = self.detail.has_places;
        let group = self.detail.has_groups.then_some(segment.origin.group);
        let mut place_of = place_finder(segment, &mut self.labels);
        move |offset| Occurrence {
            place: has_places.then(|| place_of(offset)),
            group,
        }
    }
}

/// Returns a function from offsets, which must not decrease, to the places of their labels, or of
/// their lines if there are no labels. It adds each label that it uses to `saved`.
fn place_finder(
    segment: &Segment,
    saved: &mut Vec<(Place, SharedText)>,
) -> impl FnMut(usize) -> Place {
    let mut lines = segment.line_cursor();
    let mut labels = segment.labels;
    move |offset| {
        while let [_, next, ..] = labels
            && next.start <= segment.corpus_offset(offset)
        {
            labels = &labels[1..];
        }
        let Some(label) = labels.first() else {
            return lines.advance_to(offset);
        };
        let place = label.place(segment.origin.place.file());
        if saved.last().is_none_or(|&(last, _)| last != place) {
            saved.push((place, label.text.clone()));
        }
        place
    }
}

/// Moves the labels that the locators of all threads have saved into one table.
pub fn take_labels<'a>(locators: impl Iterator<Item = &'a mut Locator>) -> LabelTable {
    let mut table = LabelTable::default();
    for (place, text) in locators.flat_map(|locator| locator.labels.drain(..)) {
        table.insert(place, &text);
    }
    table
}
