//! A label is the first field of a line, used in place of the line's number: `Ge1:1` in
//! `Ge1:1 In the beginning`.
//!
//! [`LabelStripper`] takes the labels out of the text as it is read, so that they do not count as
//! words. [`LabelTable`] keeps them for a listing of each word's places, which looks them up when
//! it is printed. The text reaches the table in passages, each of which is one chunk of a file.

use anyhow::{Context, Result};
use compact_str::CompactString;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::place::Place;
use crate::input::{Chunk, MAX_UNIT_SIZE, Unit, is_space};

pub type Label = CompactString;

/// Strips the labels from the chunks of one file. A chunk may end in the middle of a line, or
/// even of a label, so the state of the current line is kept from one chunk to the next.
#[derive(Default)]
pub struct LabelStripper {
    /// As much of the current line's label as has been read.
    label: Label,
    is_label_complete: bool,
}

impl LabelStripper {
    /// Removes the labels from `chunk`, and returns one label for each of its lines.
    pub fn strip(&mut self, chunk: &mut Chunk) -> Result<Vec<Label>> {
        let mut text = String::with_capacity(chunk.text.len());
        let mut labels = Vec::new();
        for (number, line) in (chunk.first_line..).zip(chunk.text.split_inclusive('\n')) {
            let rest = self
                .strip_line(line)
                .with_context(|| chunk.file.at(number))?;
            text.push_str(rest);
            labels.push(self.label.clone());
            if line.ends_with('\n') {
                *self = Self::default();
            }
        }
        chunk.text = text;
        Ok(labels)
    }

    /// Moves whatever part of the label is in `line` to `self.label`, and returns the rest.
    fn strip_line<'a>(&mut self, mut line: &'a str) -> Result<&'a str> {
        if self.is_label_complete {
            return Ok(line);
        }
        if self.label.is_empty() {
            line = line.trim_start_matches(|character| character != '\n' && is_space(character));
        }
        let label_end = line.find(is_space).unwrap_or(line.len());
        let (label, rest) = line.split_at(label_end);
        self.label.push_str(label);
        if self.label.len() > MAX_UNIT_SIZE {
            let unit = Unit {
                name: "label",
                ..Unit::LINE
            };
            return Err(unit.too_long(&self.label));
        }
        self.is_label_complete = !rest.is_empty();
        Ok(rest)
    }
}

/// The labels of consecutive lines, as one passage has them.
pub struct LabelRun {
    pub start: Place,
    pub labels: Vec<Label>,
}

/// The labels of a whole corpus. Lines of one file that have the same label share a label ID.
#[derive(Default)]
pub struct LabelTable {
    /// Each pair of a file's number and a label, once. Its index in this set is its ID.
    distinct: IndexSet<(usize, Label), RandomState>,
    /// Indexed by file, and then by line.
    ids: Vec<Vec<u32>>,
}

impl LabelTable {
    /// Builds the table from runs in any order.
    pub fn new(mut runs: Vec<LabelRun>) -> Self {
        // A passage may end inside a label, and then the next passage has all of it. Runs that
        // reach further are inserted later, so that the whole label overwrites the partial one.
        runs.sort_by_key(|run| {
            let last_label_length = run.labels.last().map(Label::len);
            (run.start, run.labels.len(), last_label_length)
        });
        let mut table = Self::default();
        for run in runs {
            table.insert(run);
        }
        table
    }

    fn insert(&mut self, run: LabelRun) {
        let file = run.start.file();
        if self.ids.len() <= file {
            self.ids.resize(file + 1, Vec::new());
        }
        let ids = &mut self.ids[file];
        let first_line = run.start.line() as usize;
        let end_line = first_line + run.labels.len();
        if ids.len() < end_line {
            ids.resize(end_line, 0);
        }
        for (id, label) in ids[first_line..].iter_mut().zip(run.labels) {
            let (index, _) = self.distinct.insert_full((file, label));
            *id = index as u32;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.distinct.is_empty()
    }

    /// The ID and the text of a line's label. The answer is right only for a line that has words,
    /// because a chunk without words is dropped, and its labels with it.
    pub fn get(&self, place: Place) -> Option<(usize, &Label)> {
        let ids = self.ids.get(place.file())?;
        let id = *ids.get(place.line() as usize)? as usize;
        let (_file, label) = self.distinct.get_index(id)?;
        Some((id, label))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Input;
    use crate::testing::for_all;

    /// Strips `text` in chunks that may end after any character.
    fn table_of(text: &str, chunk_size: usize) -> LabelTable {
        let character = Unit {
            name: "character",
            ends: |_| true,
        };
        let mut stripper = LabelStripper::default();
        let mut runs = Vec::new();
        let input = Input::of(text).chunk_size(chunk_size);
        for chunk in input.cut_between(character) {
            let mut chunk = chunk.unwrap();
            runs.push(LabelRun {
                start: Place::new(0, chunk.first_line),
                labels: stripper.strip(&mut chunk).unwrap(),
            });
        }
        runs.reverse();
        LabelTable::new(runs)
    }

    #[test]
    fn no_text_panics_and_each_line_gets_its_first_field_however_it_is_cut() {
        let text = "a([ab \t\n\u{a0}\u{feff}]|\\PC){0,40}";
        for_all(500, (text, 1..9usize), |(text, chunk_size)| {
            let table = table_of(&text, chunk_size);
            for (number, line) in (1..).zip(text.lines()) {
                let first_field = line.split(is_space).find(|field| !field.is_empty());
                let (_, label) = table.get(Place::new(0, number)).unwrap();
                assert_eq!(label, first_field.unwrap_or_default());
            }
        });
    }
}
