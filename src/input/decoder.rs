//! Bytes to valid text with one kind of line end.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use anyhow::{Error, Result, anyhow};
use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::{CHUNK_SIZE, FileEncoding, not_text};

/// A bad character may have begun in the read before, and its first byte is named.
const LOOK_BACK: usize = 8;

pub struct Decoder<R> {
    reader: R,
    encoding: FileEncoding,
    decoder: encoding_rs::Decoder,
    buffer: Vec<u8>,
    undecoded: Range<usize>,
    /// The first bytes of the file, which explain a fault.
    start: Vec<u8>,
    is_at_end: bool,
    after_carriage_return: bool,
    /// Held back until the good text before it has been handed over.
    fault: Option<Error>,
}

impl<R: Read> Decoder<R> {
    pub fn new(reader: R, encoding: FileEncoding) -> Self {
        Self {
            reader,
            decoder: encoding.encoding.new_decoder(),
            encoding,
            buffer: vec![0; LOOK_BACK + not_text::SAMPLE],
            undecoded: LOOK_BACK..LOOK_BACK,
            start: Vec::new(),
            is_at_end: false,
            after_carriage_return: false,
            fault: None,
        }
    }

    /// Adds the text of up to `size` bytes to `text`, after one read at most. False at the end.
    pub fn read(&mut self, size: usize, text: &mut String) -> Result<bool> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        // A terminal ends its input once, and would wait if it were asked again.
        if self.is_at_end {
            return Ok(false);
        }
        if self.undecoded.is_empty() {
            self.refill()?;
        }
        let bytes = &self.buffer[self.undecoded.clone()];
        let (bytes, old) = (&bytes[..size.min(bytes.len())], text.len());
        // With room to spare, so that a chunk need not move when a little is added to it.
        text.reserve(bytes.len() + bytes.len() / 64 + 16);
        let (result, read) =
            self.decoder
                .decode_to_string_without_replacement(bytes, text, self.is_at_end);
        self.undecoded.start += read;

        let is_plain = memchr::memchr2(0, b'\r', &text.as_bytes()[old..]).is_none();
        if !is_plain && let Some(nul) = memchr::memchr(0, &text.as_bytes()[old..]) {
            text.truncate(old + nul);
            self.fault = Some(self.with_advice("found a NUL, expected text".into(), "utf-16le"));
        } else if let DecoderResult::Malformed(length, after) = result {
            let at = self
                .undecoded
                .start
                .saturating_sub(usize::from(length + after));
            self.fault = Some(self.malformed(self.buffer[at]));
        }
        if self.fault.is_some() {
            not_text::rule_out(&self.start)?;
        }
        if !is_plain || self.after_carriage_return {
            end_lines_with_line_feeds(text, old, &mut self.after_carriage_return);
        }
        Ok(true)
    }

    fn refill(&mut self) -> Result<()> {
        let end = self.undecoded.end;
        self.buffer.copy_within(end - LOOK_BACK..end, 0);
        // Small files, of which a folder may hold thousands, never need the whole buffer.
        if end == self.buffer.len() {
            self.buffer.resize(LOOK_BACK + CHUNK_SIZE, 0);
        }
        let arrived = loop {
            match self.reader.read(&mut self.buffer[LOOK_BACK..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // Our own readers have said what is wrong. The system never gives this kind.
                Err(error) if error.kind() == ErrorKind::Other => return Err(anyhow!("{error}")),
                result => break result.map_err(|error| anyhow!("cannot read: {error}"))?,
            }
        };
        (self.undecoded, self.is_at_end) = (LOOK_BACK..LOOK_BACK + arrived, arrived == 0);
        let wanted = not_text::SAMPLE - self.start.len();
        self.start
            .extend(&self.buffer[LOOK_BACK..][..arrived.min(wanted)]);
        Ok(())
    }

    fn malformed(&self, byte: u8) -> Error {
        match self.decoder.encoding() {
            encoding if encoding == UTF_8 => self.with_advice(
                format!("found the byte {byte:#04X}, expected UTF-8"),
                "windows-1252",
            ),
            other => self.with_advice(
                format!("found bytes that are not {}, expected text", other.name()),
                "utf-8",
            ),
        }
    }

    /// `likely` is the encoding that most often causes such a fault.
    fn with_advice(&self, fault: String, likely: &str) -> Error {
        // A byte-order mark overrules whatever the user could name.
        let can_be_named = Encoding::for_bom(&self.start).is_none();
        match self.encoding.advice(likely).filter(|_| can_be_named) {
            Some(advice) => anyhow!("{fault}; {advice}"),
            None => anyhow!(fault),
        }
    }
}

/// A CR ends its line at once, so that a slow pipe is answered; an LF after it is dropped.
fn end_lines_with_line_feeds(text: &mut String, from: usize, after_carriage_return: &mut bool) {
    let old = std::mem::take(text);
    text.reserve(old.len());
    text.push_str(&old[..from]);
    let mut new = &old[from..];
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
