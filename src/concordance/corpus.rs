//! The texts as one stream of passages, with any labels set apart.

use std::path::PathBuf;

use anyhow::{Context, Result};
use compact_str::CompactString;
use itertools::Itertools;

use super::word;
use crate::input::{Charset, Chunk, Input, LONGEST_UNIT, Unit, count_line_ends, is_space};
use crate::name::Name;

/// A stretch of a file that cuts no word in two.
pub struct Passage {
    pub text: String,
    /// Whether a new file starts here. Nothing matches or counts across that point.
    pub opens_file: bool,
    file: Name,
    first_line: u64,
    /// One for each line of `text`, or none.
    labels: Vec<CompactString>,
}

/// Where a word stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: Name,
    pub line: u64,
    pub label: Option<CompactString>,
}

pub fn read(
    files: Vec<PathBuf>,
    charset: Charset,
    has_labels: bool,
) -> impl Iterator<Item = Result<Passage>> {
    let inputs = files.into_iter().map(move |path| Input::open(&path, charset));
    inputs.map_ok(move |input| passages(input, has_labels)).flatten_ok().map(|passage| passage?)
}

pub fn passages(input: Input, has_labels: bool) -> impl Iterator<Item = Result<Passage>> {
    let mut labeller = has_labels.then(Labeller::default);
    input.cut_between(word::UNIT).enumerate().map(move |(number, chunk)| {
        let chunk = chunk?;
        let (text, labels) = match &mut labeller {
            Some(labeller) => labeller.split(&chunk)?,
            None => (chunk.text, Vec::new()),
        };
        let (file, first_line) = (chunk.file, chunk.first_line);
        Ok(Passage { text, opens_file: number == 0, file, first_line, labels })
    })
}

impl Passage {
    /// Turns offsets into line numbers. The offsets must not go backwards.
    pub fn line_counter(&self) -> impl FnMut(usize) -> u64 {
        let (mut counted, mut line) = (0, self.first_line);
        move |offset| {
            line += count_line_ends(&self.text[counted..offset]);
            counted = offset;
            line
        }
    }

    pub fn place(&self, line: u64) -> Place {
        let label = self.labels.get((line - self.first_line) as usize).cloned();
        Place { file: self.file.clone(), line, label }
    }
}

/// Takes the first field off each line. A chunk may end anywhere in a line, or in its label.
#[derive(Default)]
struct Labeller {
    label: CompactString,
    past_label: bool,
}

impl Labeller {
    fn split(&mut self, chunk: &Chunk) -> Result<(String, Vec<CompactString>)> {
        let (mut text, mut labels) = (String::with_capacity(chunk.text.len()), Vec::new());
        for (number, line) in (chunk.first_line..).zip(chunk.text.split_inclusive('\n')) {
            text.push_str(self.strip_label(line).with_context(|| chunk.file.at(number))?);
            labels.push(self.label.clone());
            if line.ends_with('\n') {
                *self = Self::default();
            }
        }
        Ok((text, labels))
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
            return Err(Unit { name: "label", ..word::UNIT }.too_long(&self.label));
        }
        self.past_label = !rest.is_empty();
        Ok(rest)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Each word with its line and label.
    fn labelled_words(text: &str, chunk_size: usize) -> Vec<String> {
        let mut found = Vec::new();
        for passage in passages(Input::of(text).chunk_size(chunk_size), true) {
            let passage = passage.unwrap();
            let mut line_of = passage.line_counter();
            for span in word::find_all(&passage.text) {
                let Place { line, label, .. } = passage.place(line_of(span.start));
                found.push(format!("{line} {} {}", label.unwrap(), &passage.text[span]));
            }
        }
        found
    }

    #[test]
    fn the_first_field_is_a_label() {
        let found = labelled_words("Ge1:1 In the\n\nalone\n  v2\tbeginning", 99);
        assert_eq!(found, ["1 Ge1:1 In", "1 Ge1:1 the", "4 v2 beginning"]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn labels_survive_any_cut(text in word::tests::AWKWARD_TEXT, chunk_size in 1..9usize) {
            prop_assert_eq!(labelled_words(&text, chunk_size), labelled_words(&text, 9999));
        }
    }
}
