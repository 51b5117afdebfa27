//! Keeps the books of a corpus while it is read: which file is open, and how much has come before.

use super::groups::{Group, GroupNames};
use super::labels::Label;
use super::place::Place;
use super::segment::Origin;
use crate::name::Name;

/// What lasts from one file of a corpus to the next.
pub struct Intake {
    groups: GroupNames,
    files_opened: usize,
    /// The bytes of text so far in all files, without labels.
    bytes_read: u64,
    labels_made: u64,
}

impl Intake {
    pub fn new(groups: GroupNames) -> Self {
        Self {
            groups,
            files_opened: 0,
            bytes_read: 0,
            labels_made: 0,
        }
    }

    pub fn start_file(&mut self, name: &Name) -> Group {
        self.files_opened += 1;
        self.groups.add(name.as_str())
    }

    /// The origin of the text that comes next, which is on `line` of the open file.
    pub fn origin(&self, line: u64, group: Group) -> Origin {
        Origin {
            place: Place::new(self.files_opened - 1, line),
            group,
            bytes_before: self.bytes_read,
        }
    }

    /// A label for the text that comes next.
    pub fn label(&mut self, text: &str) -> Label {
        self.labels_made += 1;
        Label {
            text: text.into(),
            start: self.bytes_read,
            number: self.labels_made,
        }
    }

    /// Moves past this many bytes of text.
    pub fn advance(&mut self, bytes: usize) {
        self.bytes_read += bytes as u64;
    }
}
