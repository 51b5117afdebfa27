//! The first field of each line, as its reference.

use anyhow::{Context, Result};
use compact_str::CompactString;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;

use super::passage::Place;
use crate::input::{Chunk, LONGEST_UNIT, Unit, is_space};

pub type Label = CompactString;

/// Takes the labels off a file's chunks. A chunk may end anywhere in a line, or in its label.
#[derive(Default)]
pub struct Labeller {
    label: Label,
    past_label: bool,
}

impl Labeller {
    /// Leaves the rest of each line in `chunk`, and returns a label for each.
    pub fn split(&mut self, chunk: &mut Chunk) -> Result<Vec<Label>> {
        let (mut text, mut labels) = (String::with_capacity(chunk.text.len()), Vec::new());
        for (number, line) in (chunk.first_line..).zip(chunk.text.split_inclusive('\n')) {
            text.push_str(
                self.strip_label(line)
                    .with_context(|| chunk.file.at(number))?,
            );
            labels.push(self.label.clone());
            if line.ends_with('\n') {
                *self = Self::default();
            }
        }
        chunk.text = text;
        Ok(labels)
    }

    fn strip_label<'a>(&mut self, mut line: &'a str) -> Result<&'a str> {
        if self.past_label {
            return Ok(line);
        }
        if self.label.is_empty() {
            line = line.trim_start_matches(|character| character != '\n' && is_space(character));
        }
        let (label, rest) = line.split_at(line.find(is_space).unwrap_or(line.len()));
        self.label.push_str(label);
        if self.label.len() > LONGEST_UNIT {
            return Err(Unit {
                name: "label",
                ..Unit::LINE
            }
            .too_long(&self.label));
        }
        self.past_label = !rest.is_empty();
        Ok(rest)
    }
}

/// The labels of a whole corpus. Lines of one file that have the same label share its number.
#[derive(Default)]
pub struct Labels {
    distinct: IndexSet<(usize, Label), RandomState>,
    by_file_and_line: Vec<Vec<u32>>,
}

impl Labels {
    /// Each of `runs` is a place, and the labels of the lines from there on.
    pub fn new(runs: impl Iterator<Item = (Place, Vec<Label>)>) -> Self {
        let mut all = Self::default();
        // A passage may end within a label, and then the next has it whole.
        for (start, labels) in runs
            .sorted_by_key(|(start, labels)| (*start, labels.len(), labels.last().map(Label::len)))
        {
            let (file, first) = (start.file(), start.line() as usize);
            all.by_file_and_line
                .resize(all.by_file_and_line.len().max(file + 1), Vec::new());
            let lines = &mut all.by_file_and_line[file];
            lines.resize(lines.len().max(first + labels.len()), 0);
            for (line, label) in lines[first..].iter_mut().zip(labels) {
                *line = all.distinct.insert_full((file, label)).0 as u32;
            }
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.distinct.is_empty()
    }

    /// The number and the label of a line that has words.
    pub fn get(&self, place: Place) -> Option<(usize, &Label)> {
        let number = *self
            .by_file_and_line
            .get(place.file())?
            .get(place.line() as usize)? as usize;
        self.distinct
            .get_index(number)
            .map(|(_, label)| (number, label))
    }
}
