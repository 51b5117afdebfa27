//! Says where in a document's text its fields change.
//!
//! The changes travel beside the text, by offset. So the text is decoded and cut into chunks as any
//! other is, and a run that wants no field pays nothing.

use std::mem;
use std::sync::mpsc::Receiver;

use crate::input::fields::Fields;

/// The fields that hold from an offset in the text until the next change.
pub struct FieldChange {
    pub offset: u64,
    pub fields: Fields,
}

/// The changes of one document, in order. Each arrives before the text that it is in.
pub struct FieldChanges {
    receiver: Receiver<FieldChange>,
    next: Option<FieldChange>,
}

impl FieldChanges {
    pub(super) fn new(receiver: Receiver<FieldChange>) -> Self {
        let next = None;
        Self { receiver, next }
    }

    /// Takes the next change if it is before `end`, up to which the text must have been read.
    pub fn next_before(&mut self, end: u64) -> Option<FieldChange> {
        if self.next.is_none() {
            self.next = self.receiver.try_recv().ok();
        }
        self.next.take_if(|change| change.offset < end)
    }
}

/// The changes in a buffer of text that is being written. Offsets count from the buffer's start.
#[derive(Default)]
pub(super) struct ChangeLog {
    changes: Vec<FieldChange>,
    /// The fields at the end of the buffer, if they are known.
    last: Option<Fields>,
}

impl ChangeLog {
    /// Notes that the text at `offset`, the end of the buffer, has these `fields`.
    pub fn record(&mut self, offset: usize, fields: &Fields) {
        if self.last.as_ref() != Some(fields) {
            self.last = Some(fields.clone());
            self.changes.push(FieldChange {
                offset: offset as u64,
                fields: fields.clone(),
            });
        }
    }

    /// For when the buffer is cut to this length.
    pub fn truncate(&mut self, length: usize) {
        while self
            .changes
            .pop_if(|change| change.offset >= length as u64)
            .is_some()
        {
            self.last = None;
        }
    }

    /// For when the text of another buffer is moved to `offset`, the end of this one.
    pub fn append(&mut self, offset: usize, other: &mut Self) {
        for change in mem::take(other).changes {
            self.record(offset + change.offset as usize, &change.fields);
        }
    }

    /// For when the first `length` bytes are taken from the buffer. Returns the changes in them.
    pub fn take_start(&mut self, length: usize) -> Vec<FieldChange> {
        let length = length as u64;
        let count = self
            .changes
            .partition_point(|change| change.offset < length);
        let taken = self.changes.drain(..count).collect();
        for change in &mut self.changes {
            change.offset -= length;
        }
        taken
    }
}
