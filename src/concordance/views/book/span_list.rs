//! A compressed list of the byte ranges at which one word occurs.
//!
//! A book holds a range for every word of its text. So each is stored as its length and its
//! distance from the one before, as variable-length integers (LEB128), in about three bytes.

use std::ops::Range;

/// No span is empty, so this length can say that the next distance counts from the text's start.
const RESTART: u64 = 0;

#[derive(Default)]
pub struct SpanList {
    bytes: Vec<u8>,
    last_start: usize,
}

impl SpanList {
    /// `span` must not be empty, nor start before the last that was added.
    pub fn push(&mut self, span: Range<usize>) {
        self.push_number(span.len() as u64);
        self.push_number((span.start - self.last_start) as u64);
        self.last_start = span.start;
    }

    fn push_number(&mut self, number: u64) {
        // Writing to memory cannot fail.
        let _ = leb128::write::unsigned(&mut self.bytes, number);
    }

    pub fn merge(&mut self, other: Self) {
        self.push_number(RESTART);
        self.bytes.extend(other.bytes);
        self.last_start = other.last_start;
    }

    /// The spans in the order of their starts.
    pub fn to_vec(&self) -> Vec<Range<usize>> {
        let mut bytes = self.bytes.as_slice();
        let mut next_number = || leb128::read::unsigned(&mut bytes).ok();
        let mut spans = Vec::new();
        let mut start = 0;
        while let Some(length) = next_number() {
            if length == RESTART {
                start = 0;
            } else if let Some(distance) = next_number() {
                start += distance as usize;
                spans.push(start..start + length as usize);
            }
        }
        // The stable sort finds the runs that are already in order, and only merges them.
        spans.sort_by_key(|span| span.start);
        spans
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_lists_give_their_spans_in_text_order() {
        let list_of = |spans: &[Range<usize>]| {
            let mut list = SpanList::default();
            spans.iter().for_each(|span| list.push(span.clone()));
            list
        };
        let far = usize::MAX - 9..usize::MAX;
        let mut list = list_of(&[0..3, 500..700, far.clone()]);
        list.merge(list_of(&[]));
        list.merge(list_of(&[4..5, 900..901]));
        assert_eq!(list.to_vec(), [0..3, 4..5, 500..700, 900..901, far]);
    }
}
