//! The first field of each line, as its reference.

use anyhow::{Context, Result};
use compact_str::CompactString;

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
            text.push_str(self.strip_label(line).with_context(|| chunk.file.at(number))?);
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
            return Err(Unit { name: "label", ..Unit::LINE }.too_long(&self.label));
        }
        self.past_label = !rest.is_empty();
        Ok(rest)
    }
}
