//! Decodes a stream of bytes into text whose lines all end in a line feed.
//!
//! Nothing is guessed or replaced: a NUL, or bytes that are not valid in the encoding, are an
//! error. The text before such an error is returned first, so that the caller can count its lines
//! and say where the error is. Only a file that is plainly not text is refused at once.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail};
use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::blocks::{BlockReader, Lines};
use super::charset::FileEncoding;
use super::sniff::{SAMPLE_SIZE, refuse_binary_or_utf32};
use super::text::split_at_ascii;

/// The most bytes that are read at once. This is large enough that a read costs little beside the
/// work on its text, and small enough that the text stays in the processor's cache.
pub const CHUNK_SIZE: usize = 256 << 10;

/// How many bytes of the previous read are kept. An error names the first byte of a malformed
/// character, which may have begun in that read.
const LOOK_BACK: usize = 8;

/// A streaming decoder. A byte-order mark overrides the encoding that it is given.
pub struct Decoder<R> {
    reader: R,
    encoding: FileEncoding,
    decoder: encoding_rs::Decoder,
    /// The last [`LOOK_BACK`] bytes of earlier reads, and then the bytes of the latest.
    buffer: Vec<u8>,
    /// The part of `buffer` that has yet to be decoded.
    undecoded: Range<usize>,
    /// The first [`SAMPLE_SIZE`] bytes of the file, which help to explain an error.
    sample: Vec<u8>,
    is_at_end: bool,
    /// Whether the last character was a CR, so that an LF after it is part of the same line end.
    is_after_carriage_return: bool,
    /// An error that the next call returns, once the caller has had the good text before it.
    deferred_error: Option<Error>,
}

impl<R: Read> Decoder<R> {
    pub fn new(reader: R, encoding: FileEncoding) -> Self {
        Self {
            reader,
            decoder: encoding.encoding.new_decoder(),
            encoding,
            buffer: vec![0; LOOK_BACK + SAMPLE_SIZE],
            undecoded: LOOK_BACK..LOOK_BACK,
            sample: Vec::new(),
            is_at_end: false,
            is_after_carriage_return: false,
            deferred_error: None,
        }
    }

    /// Decodes up to `max_bytes` bytes and appends them to `text`. Returns false, and appends
    /// nothing, once the input is exhausted. A call that returns true may append nothing too.
    ///
    /// It reads at most once, so it never waits for more from a pipe that has sent something.
    pub fn read(&mut self, max_bytes: usize, text: &mut String) -> Result<bool> {
        if let Some(error) = self.deferred_error.take() {
            return Err(error);
        }
        // A terminal reports the end of its input once, and would wait if it were read again.
        if self.is_at_end {
            return Ok(false);
        }
        if self.undecoded.is_empty() {
            self.refill()?;
        }
        let old_length = text.len();
        let malformed_byte = self.decode(max_bytes, text);

        // Most text has neither a NUL nor a CR, and then this is the only search through it.
        let new_bytes = &text.as_bytes()[old_length..];
        let has_nul_or_return = memchr::memchr2(0, b'\r', new_bytes).is_some();
        if has_nul_or_return && let Some(nul) = memchr::memchr(0, new_bytes) {
            text.truncate(old_length + nul);
            self.deferred_error = Some(self.nul_error());
        } else if let Some(byte) = malformed_byte {
            self.deferred_error = Some(self.malformed_error(byte));
        }
        if self.deferred_error.is_some() {
            refuse_binary_or_utf32(&self.sample)?;
        }
        if has_nul_or_return || self.is_after_carriage_return {
            self.normalize_line_ends(text, old_length);
        }
        Ok(true)
    }

    /// Reads once into the buffer, all of which must have been decoded.
    fn refill(&mut self) -> Result<()> {
        let end = self.undecoded.end;
        self.buffer.copy_within(end - LOOK_BACK..end, 0);
        // The buffer grows only once a read has filled it, because a folder may hold thousands of
        // small files that never need the full size.
        if end == self.buffer.len() {
            self.buffer.resize(LOOK_BACK + CHUNK_SIZE, 0);
        }
        let length = read_once(&mut self.reader, &mut self.buffer[LOOK_BACK..])?;
        self.undecoded = LOOK_BACK..LOOK_BACK + length;
        self.is_at_end = length == 0;

        let sampled = length.min(SAMPLE_SIZE - self.sample.len());
        self.sample.extend(&self.buffer[LOOK_BACK..][..sampled]);
        Ok(())
    }

    /// Decodes up to `max_bytes` bytes of the buffer onto the end of `text`. If it meets a
    /// malformed character, it stops there and returns that character's first byte.
    fn decode(&mut self, max_bytes: usize, text: &mut String) -> Option<u8> {
        let bytes = &self.buffer[self.undecoded.clone()];
        let bytes = &bytes[..max_bytes.min(bytes.len())];
        text.reserve(bytes.len() + spare_room(bytes.len()));
        let (result, consumed) =
            self.decoder
                .decode_to_string_without_replacement(bytes, text, self.is_at_end);
        self.undecoded.start += consumed;

        // If `text` filled up first, the rest of the bytes are left for the next call.
        let DecoderResult::Malformed(malformed_length, consumed_after) = result else {
            return None;
        };
        let distance = usize::from(malformed_length + consumed_after);
        Some(self.buffer[self.undecoded.start.saturating_sub(distance)])
    }

    /// Replaces each CR or CRLF in `text[start..]` with an LF.
    ///
    /// A CR ends its line at once, without waiting to see whether an LF follows, so that a line
    /// from a slow pipe reaches the caller without delay. An LF that does follow is dropped.
    fn normalize_line_ends(&mut self, text: &mut String, start: usize) {
        let original = text.split_off(start);
        if original.is_empty() {
            return;
        }
        let repeats_line_end = self.is_after_carriage_return && original.starts_with('\n');
        text.push_str(&with_line_feeds(&original[usize::from(repeats_line_end)..]));
        self.is_after_carriage_return = original.ends_with('\r');
    }

    fn nul_error(&self) -> Error {
        self.error_with_advice("found a NUL, expected text".into(), "utf-16le")
    }

    fn malformed_error(&self, first_byte: u8) -> Error {
        let encoding = self.decoder.encoding();
        if encoding == UTF_8 {
            let message = format!("found the byte {first_byte:#04X}, expected UTF-8");
            self.error_with_advice(message, "windows-1252")
        } else {
            let name = encoding.name();
            let message = format!("found bytes that are not {name}, expected text");
            self.error_with_advice(message, "utf-8")
        }
    }

    /// Adds to `message` what the user can do about it, if anything. `likely_encoding` is the
    /// label of the encoding that most often causes such an error.
    fn error_with_advice(&self, message: String, likely_encoding: &str) -> Error {
        // A byte-order mark would override whatever encoding the user named.
        if Encoding::for_bom(&self.sample).is_some() {
            return anyhow!(message);
        }
        match self.encoding.advice(likely_encoding) {
            Some(advice) => anyhow!("{message}; {advice}"),
            None => anyhow!(message),
        }
    }
}

impl Decoder<BlockReader> {
    /// Takes the next lines without decoding them, if another thread has checked them already.
    pub fn take_lines(&mut self) -> Option<Lines> {
        if !self.undecoded.is_empty() || self.deferred_error.is_some() {
            return None;
        }
        self.reader.take_lines()
    }
}

/// The bytes to reserve beyond a text of this `length`. They let a caller add a little, such as the
/// start of the next chunk, without reallocating. They also hold any one character, so that
/// decoding always makes progress.
pub fn spare_room(length: usize) -> usize {
    length / 64 + 16
}

/// `text` with an LF in place of each CR or CRLF.
pub fn with_line_feeds(text: &str) -> String {
    let mut result = String::with_capacity(text.len() + spare_room(text.len()));
    let mut parts = split_at_ascii(text, b'\r');
    result.extend(parts.next());
    for part in parts {
        if !part.starts_with('\n') {
            result.push('\n');
        }
        result.push_str(part);
    }
    result
}

/// Calls [`Read::read`], and tries again if a signal interrupts it.
fn read_once(reader: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match reader.read(buffer) {
            Ok(length) => return Ok(length),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // The operating system never gives this kind. It comes from one of our own readers,
            // such as that for gzip, whose message is complete.
            Err(error) if error.kind() == ErrorKind::Other => bail!("{error}"),
            Err(error) => bail!("cannot read: {error}"),
        }
    }
}
