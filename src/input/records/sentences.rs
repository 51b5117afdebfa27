//! Reads a file that has a token to a line, as a record for each sentence.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use memchr::memchr;

use super::buffer::{Buffer, MAX_RECORD_SIZE};
use super::{Record, RecordReader};

/// Knows the lines of one format.
pub trait LineParser: Send {
    /// Adds what `line` says to `sentence`, whose text is empty until it has a token.
    fn add_line(&mut self, line: &str, sentence: &mut Record) -> Result<Placement>;

    /// Completes a sentence that has had all its lines.
    fn end_sentence(&mut self, _: &mut Record) {}

    /// Makes any check that has waited for more lines.
    fn end_file(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Which sentence a line belongs to.
#[derive(PartialEq)]
pub enum Placement {
    This,
    /// The line was left alone, and is to be given again for the next sentence.
    Next,
}

pub struct SentenceReader<Parser> {
    buffer: Buffer,
    parser: Parser,
}

impl<Parser> SentenceReader<Parser> {
    pub fn new(buffer: Buffer, parser: Parser) -> Self {
        Self { buffer, parser }
    }
}

impl<Parser: LineParser> RecordReader for SentenceReader<Parser> {
    fn read(&mut self, sentence: &mut Record) -> Result<bool> {
        sentence.is_annotated = true;
        sentence.text.clear();
        sentence.fields.clear();
        sentence.tokens.clear();
        let mut size = 0;
        while let Some(length) = self
            .buffer
            .parse(|it| Ok(memchr(b'\n', it.text.as_bytes())))?
        {
            if sentence.text.is_empty() {
                sentence.number = self.buffer.line();
                size = 0;
            }
            let line = &self.buffer.unread()[..length];
            let placement = self.parser.add_line(line, sentence);
            if placement.with_context(|| self.buffer.place())? == Placement::Next {
                break;
            }
            size += length + 1;
            if size > MAX_RECORD_SIZE {
                let place = self.buffer.place();
                bail!("{place}: found a sentence of over 16 MiB, expected its end by here");
            }
            self.buffer.advance(length + 1)?;
        }
        self.parser.end_sentence(sentence);
        if sentence.text.is_empty() {
            let checked = self.parser.end_file();
            checked.with_context(|| self.buffer.place())?;
        }
        Ok(!sentence.text.is_empty())
    }
}

/// Adds `form` to the text of a sentence, after a space unless it `is_glued` to what is there.
/// Returns its span.
pub fn append_form(text: &mut String, form: &str, is_glued: bool) -> Range<usize> {
    if !is_glued && !text.is_empty() {
        text.push(' ');
    }
    text.push_str(form);
    text.len() - form.len()..text.len()
}

/// Splits `line` at its tabs, and puts each cell at the index that `slots` has for its column. Also
/// returns the number of cells, up to that of the slots.
#[inline]
pub fn sort_cells<'a, const N: usize>(
    line: &'a str,
    slots: &[Option<usize>],
) -> ([&'a str; N], usize) {
    let mut cells = [""; N];
    let mut count = 0;
    let mut start = 0;
    // A plain loop is quicker than `memchr` on cells this short.
    for (offset, byte) in line.bytes().chain([b'\t']).enumerate() {
        if byte == b'\t' {
            let Some(&slot) = slots.get(count) else {
                break;
            };
            if let Some(slot) = slot {
                cells[slot] = &line[start..offset];
            }
            count += 1;
            start = offset + 1;
        }
    }
    (cells, count)
}
