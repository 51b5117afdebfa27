//! The source of an HTML or XML file, decoded and in bounded pieces.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use super::declaration::{self, PRESCAN};
use crate::input::source::{Peeked, peek};
use crate::input::{CHUNK_SIZE, Decoder, FileEncoding};

/// A parser holds a whole tag, comment or run of text. A picture inside a tag may be large.
const LONGEST_TOKEN: usize = 32 << 20;

/// The rules that a file of markup is written by.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Html,
    Xhtml,
    Xml,
}

pub struct Markup<'a, R> {
    decoder: Decoder<Peeked<R>>,
    text: String,
    consumed: usize,
    /// The bytes since the parser last set this to 0, as it does after each token.
    token: &'a Cell<usize>,
}

impl<'a, R: Read> Markup<'a, R> {
    /// `encoding` is for a file that does not name its own.
    pub fn new(
        bytes: R,
        encoding: FileEncoding,
        syntax: Syntax,
        token: &'a Cell<usize>,
    ) -> io::Result<Self> {
        let (declared, bytes) = peek(bytes, PRESCAN, |start| declaration::encoding(start, syntax))?;
        let decoder = Decoder::new(bytes, declared.unwrap_or(encoding));
        Ok(Self {
            decoder,
            text: String::new(),
            consumed: 0,
            token,
        })
    }
}

impl<R: Read> BufRead for Markup<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.token.get() > LONGEST_TOKEN {
            return Err(io::Error::other(
                "found a tag or a run of text of over 32 MiB, expected at most 32 MiB",
            ));
        }
        while self.consumed == self.text.len() {
            self.text.clear();
            self.consumed = 0;
            if !self
                .decoder
                .read(CHUNK_SIZE, &mut self.text)
                .map_err(io::Error::other)?
            {
                break;
            }
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
        self.token.set(self.token.get() + bytes);
    }
}

impl<R: Read> Read for Markup<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.fill_buf()?.read(buffer)?;
        self.consume(bytes);
        Ok(bytes)
    }
}

/// What an element does to the text in and around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Inline,
    /// Separates words within a paragraph.
    Break,
    Block,
    Hidden,
    /// Its text follows the paragraph that it stands in.
    Note,
    /// A break in the line that falls inside a word.
    Join,
    /// It stands for text that is kept elsewhere, and is not read. This names that text.
    Skipped(&'static str),
    /// Inline within running text, and otherwise a block.
    Unknown,
}
