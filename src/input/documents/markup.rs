//! Supplies an HTML or XML parser with its source in UTF-8, and limits the memory that it takes.
//!
//! A parser holds a whole token (a tag, a comment or a run of text) in memory, however long that
//! is. So this reader counts the bytes since the last token ended, and fails if there are too many.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use super::declaration::{self, PRESCAN_SIZE};
use super::syntax::Syntax;
use crate::input::charset::FileEncoding;
use crate::input::decoder::{CHUNK_SIZE, Decoder};
use crate::input::source::{Peeked, peek};

/// The most bytes in one token. It is generous because an attribute may hold a whole picture.
const MAX_TOKEN_SIZE: usize = 32 << 20;

/// Reads a file of markup as UTF-8, whatever encoding the file is in.
pub struct MarkupReader<'a, R> {
    decoder: Decoder<Peeked<R>>,
    /// The text that was decoded last.
    text: String,
    /// How many bytes of `text` the parser has taken.
    consumed: usize,
    token_size: &'a Cell<usize>,
}

impl<'a, R: Read> MarkupReader<'a, R> {
    /// `default_encoding` applies if the file does not declare an encoding.
    ///
    /// The reader adds each byte that is consumed to `token_size`, and the caller must reset that
    /// to 0 after each token. It is a shared cell because the parser owns the reader.
    pub fn new(
        bytes: R,
        default_encoding: FileEncoding,
        syntax: Syntax,
        token_size: &'a Cell<usize>,
    ) -> io::Result<Self> {
        let find_declaration = |start: &[u8]| declaration::declared_encoding(start, syntax);
        let (declared, bytes) = peek(bytes, PRESCAN_SIZE, find_declaration)?;
        Ok(Self {
            decoder: Decoder::new(bytes, declared.unwrap_or(default_encoding)),
            text: String::new(),
            consumed: 0,
            token_size,
        })
    }

    /// As [`BufRead::fill_buf`], for a parser that consumes only whole characters.
    pub fn unread_text(&mut self) -> io::Result<&str> {
        self.fill_buf()?;
        Ok(self.text.get(self.consumed..).unwrap_or_default())
    }
}

impl<R: Read> BufRead for MarkupReader<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.token_size.get() > MAX_TOKEN_SIZE {
            return Err(io::Error::other(
                "found a tag or a run of text of over 32 MiB, expected at most 32 MiB",
            ));
        }
        while self.consumed == self.text.len() {
            self.text.clear();
            self.consumed = 0;
            let result = self.decoder.read(CHUNK_SIZE, &mut self.text);
            let has_more = result.map_err(io::Error::other)?;
            if !has_more {
                break;
            }
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, length: usize) {
        self.consumed += length;
        self.token_size.set(self.token_size.get() + length);
    }
}

impl<R: Read> Read for MarkupReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
