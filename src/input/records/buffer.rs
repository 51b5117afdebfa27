//! Holds the part of a file that a reader of records is at.
//!
//! A parser is given all the unread text. If its record goes on past that, the buffer at least
//! doubles and the parser starts the record again, so even a long one takes linear time.

use anyhow::{Error, Result, anyhow};

use crate::input::{ChunkUnit, Input, count_line_ends, excerpt, is_space};
use crate::name::{Location, Name};

/// The most bytes in one record. That is several long novels.
pub const MAX_RECORD_SIZE: usize = 16 << 20;

/// The bytes that are taken at a time. They are copied twice more on their way to a passage, and
/// this many stay in the processor's cache meanwhile.
const READ_SIZE: usize = 32 << 10;

pub struct Buffer {
    input: Input,
    text: String,
    /// The offset of the first byte that has not been read.
    start: usize,
    /// The number of the line at the offset `counted`. Lines are counted only when that is needed.
    line: u64,
    counted: usize,
    is_at_end: bool,
}

/// The text that a parser is given.
#[derive(Clone, Copy)]
pub struct Unread<'a> {
    pub text: &'a str,
    /// Whether it is all the rest of the file. If so, it is empty or ends with a line feed.
    pub is_all: bool,
}

impl Buffer {
    pub fn new(input: Input) -> Self {
        Self::with_read_size(input, READ_SIZE)
    }

    pub(super) fn with_read_size(input: Input, read_size: usize) -> Self {
        let anywhere = ChunkUnit::new("character", |_| true);
        Self {
            input: input.cut_between(anywhere).chunk_size(read_size),
            text: String::new(),
            start: 0,
            line: 1,
            counted: 0,
            is_at_end: false,
        }
    }

    /// Calls `parse` on ever more of the unread text until it has a result. Returns `None` if it
    /// has none even from all the rest of the file. An error is placed at the unread text.
    #[inline]
    pub fn parse<T>(
        &mut self,
        mut parse: impl FnMut(Unread) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        loop {
            let unread = Unread {
                text: self.unread(),
                is_all: self.is_at_end,
            };
            let parsed = parse(unread).map_err(|error| error.context(self.place()))?;
            if parsed.is_some() || self.is_at_end {
                return Ok(parsed);
            }
            self.read_more()?;
        }
    }

    #[inline]
    pub fn unread(&self) -> &str {
        &self.text[self.start..]
    }

    /// Moves past a record, or a part of one, of this many bytes.
    #[inline]
    pub fn advance(&mut self, length: usize) -> Result<()> {
        if length > MAX_RECORD_SIZE {
            return Err(self.too_long());
        }
        self.start += length;
        Ok(())
    }

    /// The next character that is not white space. Nothing is moved past.
    pub fn first_visible(&mut self) -> Result<Option<char>> {
        self.parse(|unread| Ok(unread.text.trim_start_matches(is_space).chars().next()))
    }

    /// The number of the line that the unread text starts in.
    pub fn line(&mut self) -> u64 {
        self.line += count_line_ends(&self.text[self.counted..self.start]);
        self.counted = self.start;
        self.line
    }

    pub fn name(&self) -> &Name {
        self.input.name()
    }

    /// The `file:line` of the unread text.
    pub fn place(&mut self) -> Location {
        let line = self.line();
        self.input.name().at(line)
    }

    fn read_more(&mut self) -> Result<()> {
        if self.unread().len() > MAX_RECORD_SIZE {
            return Err(self.too_long());
        }
        self.line();
        self.text.drain(..self.start);
        self.start = 0;
        self.counted = 0;

        let enough = (2 * self.text.len()).min(MAX_RECORD_SIZE);
        while self.text.len() <= enough {
            let Some(chunk) = self.input.next().transpose()? else {
                self.is_at_end = true;
                if !self.text.is_empty() && !self.text.ends_with('\n') {
                    self.text.push('\n');
                }
                break;
            };
            self.text.push_str(&chunk.text);
        }
        Ok(())
    }

    fn too_long(&mut self) -> Error {
        let start = excerpt(self.unread());
        anyhow!("found a record of over 16 MiB ({start}), expected at most 16 MiB")
            .context(self.place())
    }
}
