//! Parses the records of a table on all threads.
//!
//! Where a record starts depends on all the text before it, since a cell may hold a line feed. But
//! what it holds depends only on where it starts. So other threads *speculate*: they parse each
//! chunk from the offsets that look like starts. The reader, which goes through the file in order,
//! takes their record if one starts just where it is, and otherwise parses that record itself.

use std::collections::VecDeque;
use std::ops::Range;

use super::Record;
use crate::input::fields::Fields;

/// A chunk is left to the reader after this many false starts. Each may have read far into it.
const MAX_FALSE_STARTS: usize = 64;

/// Parses records without the text before them.
pub trait SpeculativeParser: Clone + Send + Sync + 'static {
    /// The first offset from `offset` on at which a record seems to start.
    fn likely_start(text: &[u8], offset: usize) -> Option<usize>;

    /// Fills `record` from the start of `text`, and returns the record's length. Returns `None`
    /// unless it is whole, and needs no warning or error.
    fn parse_ordinary(&mut self, text: &str, record: &mut Record) -> Option<usize>;
}

/// The records that seem to be in one chunk. They have no numbers yet.
#[derive(Default)]
pub struct Guesses {
    records: VecDeque<Guess>,
    /// The texts of the records, one after another.
    texts: String,
}

struct Guess {
    /// Its bytes in the text of the whole file.
    source: Range<u64>,
    text: Range<usize>,
    fields: Fields,
}

impl Guesses {
    /// Parses a `chunk` that has `bytes_before` it in its file.
    pub fn of<Parser: SpeculativeParser>(
        chunk: &str,
        bytes_before: u64,
        mut parser: Parser,
    ) -> Self {
        let mut guesses = Self {
            records: VecDeque::new(),
            texts: String::with_capacity(chunk.len()),
        };
        let mut record = Record::default();
        let mut offset = 0;
        let mut false_starts = 0;
        while false_starts < MAX_FALSE_STARTS
            && let Some(start) = Parser::likely_start(chunk.as_bytes(), offset)
        {
            if let Some(length) = parser.parse_ordinary(&chunk[start..], &mut record) {
                offset = start + length;
                guesses.push(
                    bytes_before + start as u64..bytes_before + offset as u64,
                    &record,
                );
            } else {
                offset = start + 1;
                false_starts += 1;
            }
        }
        guesses
    }

    fn push(&mut self, source: Range<u64>, record: &Record) {
        let start = self.texts.len();
        self.texts.push_str(&record.text);
        self.records.push_back(Guess {
            source,
            text: start..self.texts.len(),
            fields: record.fields.clone(),
        });
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Forgets the records that start before `offset`, and returns whether any remain.
    #[inline]
    pub fn skip_to(&mut self, offset: u64) -> bool {
        while self
            .records
            .front()
            .is_some_and(|it| it.source.start < offset)
        {
            self.records.pop_front();
        }
        !self.is_empty()
    }

    /// If the first record starts at `offset`, moves it into `record` and returns its length.
    #[inline]
    pub fn take(&mut self, offset: u64, record: &mut Record) -> Option<usize> {
        self.records
            .front()
            .filter(|it| it.source.start == offset)?;
        let guess = self.records.pop_front()?;
        record.text.clear();
        record.text.push_str(&self.texts[guess.text]);
        record.fields = guess.fields;
        Some((guess.source.end - offset) as usize)
    }
}
