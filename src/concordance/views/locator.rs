//! Gives each occurrence of a word a place, in as much detail as an index needs.

use crate::concordance::corpus::labels::{LabelRun, LabelTable};
use crate::concordance::corpus::passage::Passage;
use crate::concordance::corpus::place::Place;

/// What an index records of each entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Only how often it occurs.
    Count,
    /// Also the files that it occurs in.
    Files,
    /// Also the lines that it starts on.
    Lines,
}

/// Finds places for one thread, and saves the labels that will be needed to print them.
pub struct Locator {
    detail: Detail,
    label_runs: Vec<LabelRun>,
}

impl Locator {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            label_runs: Vec::new(),
        }
    }

    /// Returns a function from offsets in the owned text of `passage` to places. The offsets must
    /// not decrease. Unless lines are wanted, each place is that of the whole file.
    pub fn start_passage<'a>(
        &mut self,
        passage: &'a Passage,
    ) -> impl FnMut(usize) -> Place + use<'a> {
        let wants_lines = self.detail == Detail::Lines;
        if wants_lines && !passage.labels.is_empty() {
            self.label_runs.push(LabelRun {
                start: passage.start,
                labels: passage.labels.clone(),
            });
        }
        let mut cursor = passage.line_cursor();
        let whole_file = passage.start.whole_file();
        move |offset| {
            if wants_lines {
                cursor.advance_to(offset)
            } else {
                whole_file
            }
        }
    }
}

/// Moves the labels that the locators of all threads have saved into one table.
pub fn take_labels<'a>(locators: impl Iterator<Item = &'a mut Locator>) -> LabelTable {
    let runs = locators.flat_map(|locator| locator.label_runs.drain(..));
    LabelTable::new(runs.collect())
}
