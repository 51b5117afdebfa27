//! Divides the entries of a book into parts, which all threads quote and format.
//!
//! The entry of a common word may be as long as the whole text, so it has many parts. Memory then
//! holds only a few of them at once.

use std::io::{self, Write};
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::Book;
use super::full_text::FullText;
use super::quotations::{Quotation, Quoter};
use crate::concordance::tally::entries::WordEntry;
use crate::concordance::text::spelling::Word;
use crate::input::CHUNK_SIZE;
use crate::parallel;

/// A thread takes about this many uses at a time. Their output then stays in the cache.
const BATCH_USES: usize = 1000;

/// Some consecutive lines of one headword.
pub struct Part {
    /// The index of its entry among those that are printed.
    pub entry: usize,
    pub word: Word,
    /// The uses in the whole entry.
    pub count: u64,
    pub starts_entry: bool,
    pub ends_entry: bool,
    spans: Vec<Range<usize>>,
    text: Arc<FullText>,
    quoter: Quoter,
}

impl Part {
    pub fn quotations(&self) -> impl Iterator<Item = Quotation<'_>> {
        self.quoter.quote(&self.text, &self.spans)
    }
}

impl Book {
    /// The parts of all the entries, in order.
    pub fn into_parts(self) -> impl Iterator<Item = Part> {
        let (text, quoter) = (self.text, self.quoter);
        let entries = self.entries.into_iter().enumerate();
        entries.flat_map(move |(entry, WordEntry { word, value })| {
            let text = text.clone();
            let spans = value.spans.to_vec();
            let mut start = 0;
            iter::from_fn(move || {
                let rest = spans.get(start..).filter(|rest| !rest.is_empty())?;
                let length = quoter.first_break(&text, rest, BATCH_USES);
                let part = Part {
                    entry,
                    word: word.clone(),
                    count: value.count(),
                    starts_entry: start == 0,
                    ends_entry: length == rest.len(),
                    spans: rest[..length].to_vec(),
                    text: text.clone(),
                    quoter,
                };
                start += length;
                Some(part)
            })
        })
    }

    /// Calls `format` on each part, on all threads, and writes the results to `out` in order.
    pub fn write_parts(
        self,
        out: &mut impl Write,
        format: impl Fn(&mut Vec<u8>, &Part) -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<()> {
        let format_batch = move |batch: Vec<Part>| -> io::Result<_> {
            let mut bytes = Vec::with_capacity(CHUNK_SIZE);
            for part in &batch {
                format(&mut bytes, part)?;
            }
            Ok(bytes)
        };
        let batches = parallel::batches(self.into_parts(), BATCH_USES, |part| part.spans.len());
        parallel::map(batches, format_batch).try_for_each(|bytes| out.write_all(&bytes?))
    }
}
