//! The source of an HTML or XML file, decoded and in bounded pieces.

use std::cell::Cell;
use std::io::{self, BufRead, Chain, Cursor, Read};
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::input::{CHUNK_SIZE, Decoder, FileEncoding};

/// A parser holds a whole tag, comment or run of text. A picture inside a tag may be large.
const LONGEST_TOKEN: usize = 32 << 20;

/// Browsers look this far for the name of an encoding.
const PRESCAN: u64 = 1024;

static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)<(?:\?xml[^>]+encoding|meta[^>]+charset)\s*=\s*["']?([\w:.-]+)"#)
        .expect("the pattern is sound")
});

pub struct Markup<'a, R> {
    decoder: Decoder<Chain<Cursor<Vec<u8>>, R>>,
    text: String,
    consumed: usize,
    /// The bytes since the parser last set this to 0, as it does after each token.
    token: &'a Cell<usize>,
}

impl<'a, R: Read> Markup<'a, R> {
    /// `encoding` is for a file that does not name its own.
    pub fn new(mut bytes: R, encoding: FileEncoding, token: &'a Cell<usize>) -> io::Result<Self> {
        let mut start = Vec::new();
        bytes.by_ref().take(PRESCAN).read_to_end(&mut start)?;
        let declared =
            DECLARATION.captures(&start).and_then(|found| FileEncoding::declared(&found[1]));
        let decoder = Decoder::new(Cursor::new(start).chain(bytes), declared.unwrap_or(encoding));
        Ok(Self { decoder, text: String::new(), consumed: 0, token })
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
            if !self.decoder.read(CHUNK_SIZE, &mut self.text).map_err(io::Error::other)? {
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
    Character(&'static str),
    /// The only elements that hold text in a Word file.
    Text,
    /// Word's mark, among the properties of a run, that the run is not shown.
    HidesRun,
    /// Inline within running text, and otherwise a block.
    Unknown,
}
