//! Bytes to valid text with one kind of line end.

use std::io::{self, ErrorKind, Read};
use std::str::{self, FromStr};

use anyhow::{Error, Result, anyhow};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::progress;

/// The encoding of files that have no byte-order mark.
#[derive(Clone, Copy, Debug)]
pub struct Charset(&'static Encoding);

impl Default for Charset {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl FromStr for Charset {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or("expected a label such as windows-1252, latin1, utf-16le or shift_jis")
    }
}

pub struct Decoder {
    reader: Box<dyn Read + Send>,
    encoding: &'static Encoding,
    buffer: Vec<u8>,
    /// How many bytes at the start of `buffer` are a character cut in two.
    held: usize,
    after_carriage_return: bool,
    /// Held back until the good text before it has been handed over.
    fault: Option<Error>,
}

impl Decoder {
    pub fn new(bytes: impl Read + Send + 'static, charset: Charset) -> io::Result<Self> {
        // The library does not say which encoding it settled on, and only that tells a U+FFFD
        // which it put in for bad bytes from one which the author wrote.
        let mut bytes = progress::counted(bytes);
        let mut start = Vec::new();
        bytes.by_ref().take(3).read_to_end(&mut start)?;
        let encoding = Encoding::for_bom(&start).map_or(charset.0, |(marked, _)| marked);

        // UTF-8 passes through untouched, so that `read` sees its bad bytes.
        let reader = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding).filter(|&encoding| encoding != UTF_8))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::Cursor::new(start).chain(bytes));
        Ok(Self {
            reader: Box::new(reader),
            encoding,
            buffer: Vec::new(),
            held: 0,
            after_carriage_return: false,
            fault: None,
        })
    }

    /// Adds what one read of `size` bytes brings to `text`. False at the end of the file.
    pub fn read(&mut self, size: usize, text: &mut String) -> Result<bool> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        self.buffer.resize(self.held + size, 0);
        let arrived = match self.reader.read(&mut self.buffer[self.held..]) {
            Ok(0) if self.held == 0 => return Ok(false),
            Ok(0) => return Err(bad_byte(self.buffer[0])),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            result => result?,
        };

        let bytes = &self.buffer[..self.held + arrived];
        // Outside ASCII, the standard check takes as long as scanning the text.
        let valid = simdutf8::compat::from_utf8(bytes).or_else(|error| {
            let (valid, rest) = bytes.split_at(error.valid_up_to());
            self.fault = error.error_len().map(|_| bad_byte(rest[0]));
            str::from_utf8(valid)
        })?;
        let mut good = valid;
        if let Some((at, fault)) = first_fault(valid, self.encoding) {
            (good, self.fault) = (&valid[..at], Some(fault));
        }
        push_with_line_feeds(text, good, &mut self.after_carriage_return);

        let rest = valid.len()..bytes.len();
        self.held = rest.len();
        self.buffer.copy_within(rest, 0);
        Ok(true)
    }
}

fn bad_byte(byte: u8) -> Error {
    anyhow!(
        "found the byte {byte:#04X}, expected UTF-8; \
         name the file's encoding, as in --encoding windows-1252"
    )
}

/// The first character that shows the file is not text in `encoding`.
fn first_fault(text: &str, encoding: &'static Encoding) -> Option<(usize, Error)> {
    let nul = memchr::memchr(0, text.as_bytes());
    if encoding != UTF_8
        && let Some(at) = text[..nul.unwrap_or(text.len())].find(char::REPLACEMENT_CHARACTER)
    {
        let name = encoding.name();
        let fault = anyhow!("found bytes that are not {name}, expected text; check --encoding");
        return Some((at, fault));
    }
    nul.map(|at| {
        let advice = "if this is not a binary file, name its encoding, as in --encoding utf-16le";
        (at, anyhow!("found a NUL, expected text; {advice}"))
    })
}

/// A CR ends its line at once, so that a slow pipe is answered; an LF after it is dropped.
fn push_with_line_feeds(text: &mut String, mut new: &str, after_carriage_return: &mut bool) {
    text.reserve(new.len());
    while !new.is_empty() {
        if *after_carriage_return {
            new = new.strip_prefix('\n').unwrap_or(new);
        }
        let end = memchr::memchr(b'\r', new.as_bytes());
        *after_carriage_return = end.is_some();
        let Some(end) = end else {
            return text.push_str(new);
        };
        text.push_str(&new[..end]);
        text.push('\n');
        new = &new[end + 1..];
    }
}
