//! Says where each occurrence of a word is, in as much detail as an index needs.

use compact_str::CompactString;

use super::occurrences::Location;
use crate::concordance::corpus::labels::LabelTable;
use crate::concordance::corpus::place::Place;
use crate::concordance::corpus::segment::Segment;

/// What an index records of each entry besides how often it occurs.
#[derive(Clone, Copy)]
pub struct Detail {
    /// The lines, or the labels, that it starts on.
    pub has_places: bool,
    /// The groups that it occurs in.
    pub has_groups: bool,
}

/// Locates words for one thread, and saves the labels that will be needed to print their places.
pub struct Locator {
    detail: Detail,
    labels: Vec<(Place, CompactString)>,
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
    pub fn start_segment<'a>(
        &mut self,
        segment: &'a Segment<'a>,
    ) -> impl FnMut(usize) -> Location + use<'a> {
        let has_places = self.detail.has_places;
        let group = self.detail.has_groups.then_some(segment.origin.group);
        if has_places {
            let file = segment.origin.place.file();
            let labels = segment.labels.iter();
            self.labels
                .extend(labels.map(|label| (label.place(file), label.text.clone())));
        }
        let mut place_of = place_finder(segment);
        move |offset| Location {
            place: has_places.then(|| place_of(offset)),
            group,
        }
    }
}

/// Returns a function from offsets, which must not decrease, to the places of their labels, or of
/// their lines if there are no labels.
fn place_finder<'a>(segment: &'a Segment<'a>) -> impl FnMut(usize) -> Place + use<'a> {
    let mut lines = segment.line_cursor();
    let mut labels = segment.labels;
    move |offset| {
        while let [_, next, ..] = labels
            && next.start <= segment.corpus_offset(offset)
        {
            labels = &labels[1..];
        }
        match labels.first() {
            Some(label) => label.place(segment.origin.place.file()),
            None => lines.advance_to(offset),
        }
    }
}

/// Moves the labels that the locators of all threads have saved into one table.
pub fn take_labels<'a>(locators: impl Iterator<Item = &'a mut Locator>) -> LabelTable {
    let mut table = LabelTable::default();
    for (place, text) in locators.flat_map(|locator| locator.labels.drain(..)) {
        table.insert(place, text);
    }
    table
}
