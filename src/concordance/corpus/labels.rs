//! A label is shown in place of a line's number: `Ge1:1` for `Ge1:1 In the beginning`, or
//! the value of the field of `--cite`.
//!
//! [`LabelStripper`] takes the labels out of the text as it is read, so that they do not count as
//! words. [`LabelTable`] keeps them for a listing of each word's places, which looks them up when
//! it is printed.

use std::sync::Arc;

use anyhow::Result;
use compact_str::CompactString;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::place::Place;
use crate::input::shared_text::{Memo, SharedText};
use crate::input::{MAX_UNIT_SIZE, is_space, too_long};

/// A label, which holds from its start to that of the next.
#[derive(Clone)]
pub struct Label {
    pub text: SharedText,
    /// The values of any further fields that are cited. They are behind one pointer, since most
    /// runs have none and a label is kept for every hit.
    pub further: Option<Arc<Vec<SharedText>>>,
    /// The offset in the corpus at which it starts to hold.
    pub start: u64,
    /// Labels are numbered through the whole corpus, in text order.
    pub number: u64,
}

impl Label {
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.text == other.text && self.further == other.further
    }

    pub fn further_values(&self) -> &[SharedText] {
        self.further.as_ref().map_or(&[], |values| values)
    }

    /// The bytes of all its values.
    pub fn size(&self) -> usize {
        let further = self.further_values().iter();
        self.text.len() + further.map(|value| value.len()).sum::<usize>()
    }

    /// A place that a [`LabelTable`] can look up, with the label's number for its line.
    pub fn place(&self, file: usize) -> Place {
        Place::new(file, self.number)
    }
}

/// Takes the label off each line of a file. A chunk may end in the middle of a line, or even
/// of a label, so the state of the current line is kept from one call to the next.
#[derive(Default)]
pub struct LabelStripper {
    /// As much of the current line's label as has been read.
    label: CompactString,
    is_label_complete: bool,
    has_line_ended: bool,
}

impl LabelStripper {
    /// The label of the line that was stripped last. It is whole once any text has followed it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Returns what follows the label in `line`, which is the next line or the next part of one.
    pub fn strip<'a>(&mut self, mut line: &'a str) -> Result<&'a str> {
        if self.has_line_ended {
            *self = Self::default();
        }
        self.has_line_ended = line.ends_with('\n');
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
            return Err(too_long("label", &self.label));
        }
        self.is_label_complete = !rest.is_empty();
        Ok(rest)
    }
}

/// Interns the texts of labels: each distinct one is stored once, and numbered from 0.
#[derive(Default)]
pub struct LabelTexts {
    distinct: IndexSet<SharedText, RandomState>,
    ids: Memo<u32>,
    bytes: usize,
}

impl LabelTexts {
    /// The ID of `text`, which is added if it is new.
    pub fn intern(&mut self, text: &SharedText) -> u32 {
        self.ids.get_or(text, || {
            let (id, is_new) = self.distinct.insert_full(text.clone());
            if is_new {
                self.bytes += text.len();
            }
            id as u32
        })
    }

    pub fn get(&self, id: u32) -> &str {
        &self.distinct[id as usize]
    }

    /// The texts in the order of their IDs.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.distinct.iter().map(|text| &**text)
    }

    /// The length of all the texts together.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// The labels of a whole corpus, by their places.
#[derive(Default)]
pub struct LabelTable {
    texts: LabelTexts,
    /// Indexed by a label's number.
    ids: Vec<u32>,
}

impl LabelTable {
    /// Adds the `text` of the label that has this [`Label::place`]. Any order is allowed.
    pub fn insert(&mut self, place: Place, text: &SharedText) {
        let number = place.line() as usize;
        if self.ids.len() <= number {
            self.ids.resize(number + 1, 0);
        }
        self.ids[number] = self.texts.intern(text);
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The text of the label that was inserted with `place`, after an ID that equal texts share.
    pub fn get(&self, place: Place) -> Option<(u32, &str)> {
        let id = *self.ids.get(place.line() as usize)?;
        Some((id, self.texts.get(id)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn no_text_panics_and_each_line_gets_its_first_field_however_it_is_cut() {
        let text = "a([ab \t\n\u{a0}\u{feff}]|\\PC){0,40}";
        for_all(500, text, |text| {
            let mut stripper = LabelStripper::default();
            for line in text.split_inclusive('\n') {
                for character in line.split_inclusive(|_| true) {
                    stripper.strip(character).unwrap();
                }
                let first_field = line.split(is_space).find(|field| !field.is_empty());
                assert_eq!(stripper.label(), first_field.unwrap_or_default());
            }
        });
    }
}
