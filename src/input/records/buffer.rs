//! Holds the part of a file that a reader of records is at.
//!
//! A parser is given all the unread text. If its record goes on past that, the buffer at least
//! doubles and the parser starts the record again, so even a long one takes linear time.

use std::collections::VecDeque;
use std::{iter, mem};

use anyhow::{Error, Result, anyhow};
use itertools::Itertools;

use super::Record;
use super::parsing_ahead::{Guesses, SpeculativeParser};
use crate::input::{ChunkUnit, Input, append, count_line_ends, excerpt, is_space};
use crate::name::{Location, Name};
use crate::parallel;

/// The most bytes in one record. That is several long novels.
pub const MAX_RECORD_SIZE: usize = 16 << 20;

pub struct Buffer {
    name: Name,
    chunks: Box<dyn Iterator<Item = Result<(String, Guesses)>> + Send>,
    text: String,
    /// The bytes of the file that came before `text`.
    bytes_dropped: u64,
    /// The records that other threads have found in `text`.
    guesses: VecDeque<Guesses>,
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
        let name = input.name().clone();
        let chunks = input.cut_between(ChunkUnit::new("character", |_| true));
        Self {
            name,
            chunks: Box::new(chunks.map_ok(|chunk| (chunk.text, Guesses::default()))),
            text: String::new(),
            bytes_dropped: 0,
            guesses: VecDeque::new(),
            start: 0,
            line: 1,
            counted: 0,
            is_at_end: false,
        }
    }

    /// Has other threads try `parser` on the text that has not come yet. Call it only once.
    pub fn parse_ahead(&mut self, parser: impl SpeculativeParser) {
        let chunks = mem::replace(&mut self.chunks, Box::new(iter::empty()));
        let mut bytes_so_far = self.bytes_dropped + self.text.len() as u64;
        let placed_chunks = chunks.map_ok(move |(text, _)| {
            let bytes_before = bytes_so_far;
            bytes_so_far += text.len() as u64;
            (text, bytes_before)
        });
        self.chunks = Box::new(parallel::ahead(placed_chunks, move |chunk| {
            let (text, bytes_before) = chunk?;
            let guesses = Guesses::of(&text, bytes_before, parser.clone());
            Ok((text, guesses))
        }));
    }

    /// If another thread has parsed the record at the start of the unread text, puts that in
    /// `record` and returns its length.
    #[inline]
    pub fn take_parsed(&mut self, record: &mut Record) -> Option<usize> {
        let offset = self.bytes_dropped + self.start as u64;
        while !self.guesses.front_mut()?.skip_to(offset) {
            self.guesses.pop_front();
        }
        self.guesses.front_mut()?.take(offset, record)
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
        &self.name
    }

    /// The `file:line` of the unread text.
    pub fn place(&mut self) -> Location {
        let line = self.line();
        self.name.at(line)
    }

    fn read_more(&mut self) -> Result<()> {
        if self.unread().len() > MAX_RECORD_SIZE {
            return Err(self.too_long());
        }
        self.line();
        self.text.drain(..self.start);
        self.bytes_dropped += self.start as u64;
        self.start = 0;
        self.counted = 0;

        let enough = (2 * self.text.len()).min(MAX_RECORD_SIZE);
        while self.text.len() <= enough {
            let Some((text, guesses)) = self.chunks.next().transpose()? else {
                self.is_at_end = true;
                if !self.text.is_empty() && !self.text.ends_with('\n') {
                    self.text.push('\n');
                }
                break;
            };
            append(&mut self.text, text);
            if !guesses.is_empty() {
                self.guesses.push_back(guesses);
            }
        }
        Ok(())
    }

    fn too_long(&mut self) -> Error {
        let start = excerpt(self.unread());
        anyhow!("found a record of over 16 MiB ({start}), expected at most 16 MiB")
            .context(self.place())
    }
}
