//! Reads a file or standard input as a stream of decoded text with line numbers.
//!
//! [`Input`] is an iterator of [`Chunk`]s. A chunk ends where a line ends, or a word if the caller
//! prefers, so chunks can be handled on different threads, and memory does not grow with the file.
//! Errors start with `file:line`. The [`documents`] module opens web pages, office files and the
//! like as an `Input` too, and [`records`] reads tables. [`content`] chooses among them.

pub mod annotation;
mod attributes;
mod blocks;
mod charset;
pub mod content;
mod decoder;
pub mod documents;
pub mod fields;
pub mod folder;
#[cfg(test)]
pub mod generators;
pub mod kind;
pub mod records;
pub mod shared_text;
mod sniff;
mod source;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;
use std::mem;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};

use self::blocks::BlockReader;
pub use self::charset::{Charset, FileEncoding};
pub use self::decoder::CHUNK_SIZE;
use self::decoder::Decoder;
use self::source::{open_bytes, peek};
pub use self::source::{open_file, refuse_output};
pub use self::text::{
    PARAGRAPH_MARK, WRAP_MARK, append, count_line_ends, excerpt, is_space, next_char_boundary,
    split_at_ascii, split_at_spaces, split_inclusive_at_ascii, split_lines, split_lines_inclusive,
    unexpected,
};
use crate::name::{Name, is_standard_stream};

/// The most bytes that one [`ChunkUnit`] may have, or anything else that must be held whole.
pub const MAX_UNIT_SIZE: usize = 1 << 20;

/// The kind of piece, such as a line or a word, that is never split between two chunks.
pub struct ChunkUnit {
    /// What the unit is called in messages.
    name: &'static str,
    ends: Box<dyn Fn(&str) -> bool + Send>,
}

/// Where the complete units of a text end, as offsets in bytes.
struct UnitEnds {
    /// The end of the first unit, without the character that ends it.
    first: usize,
    /// The end of the last complete unit, with the character that ends it.
    last: usize,
}

impl ChunkUnit {
    /// `ends` says whether the last character of a text ends a unit, as a line feed ends a line.
    pub fn new(name: &'static str, ends: impl Fn(&str) -> bool + Send + 'static) -> Self {
        let ends = Box::new(ends);
        Self { name, ends }
    }

    /// Finds where units end in `text[start..]`, if any does. It searches inwards from both sides,
    /// so most of the text is never looked at.
    fn find_ends(&self, text: &str, start: usize) -> Option<UnitEnds> {
        let mut characters = text[start..]
            .char_indices()
            .map(|(offset, character)| start + offset..start + offset + character.len_utf8());
        let ends_unit = |character: &Range<usize>| (self.ends)(&text[..character.end]);
        let first = characters.find(ends_unit)?;
        let last = characters.rfind(ends_unit).unwrap_or(first.clone());
        Some(UnitEnds {
            first: first.start,
            last: last.end,
        })
    }
}

/// The error for a line, a word or the like that is longer than [`MAX_UNIT_SIZE`]. `name` says what
/// it is, and `start` is how it begins.
pub fn too_long(name: &str, start: &str) -> Error {
    let start = excerpt(start);
    anyhow!("found a {name} of over 1 MiB ({start}), expected at most 1 MiB")
}

/// A piece of a file that holds only whole [`ChunkUnit`]s.
#[derive(Debug)]
pub struct Chunk {
    pub file: Name,
    /// The number of the line that `text` starts in, counting from 1.
    pub first_line: u64,
    /// The text, with `\n` for every kind of line end.
    pub text: String,
}

impl Chunk {
    /// The lines that are not blank, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.first_line..)
            .zip(split_lines(&self.text))
            .filter(|(_, line)| !line.chars().all(is_space))
    }
}

/// An open file, as an iterator of its chunks.
///
/// It yields a chunk as soon as a whole unit has arrived, so that input from a terminal or a slow
/// pipe is answered at once. It yields nothing after an error.
pub struct Input {
    name: Name,
    /// This is `None` after the end of the file, or an error.
    decoder: Option<Decoder<BlockReader>>,
    unit: ChunkUnit,
    /// The most bytes that are decoded at once.
    chunk_size: usize,
    /// The number of the line that the next chunk starts in.
    line_number: u64,
    /// The line ends in all that has been decoded.
    line_ends: u64,
    /// The start of a unit whose end has not arrived.
    pending: String,
}

impl Input {
    /// Opens a file of plain text, or standard input for `-`.
    pub fn open(path: &Path, charset: Charset) -> Result<Self> {
        Ok(Self::new(Name::of(path), open_bytes(path)?, charset))
    }

    /// As [`Self::open`], for a file that may be large and is wanted in chunks of the full size.
    fn open_in_blocks(path: &Path, charset: Charset) -> Result<Self> {
        if is_standard_stream(path) || !charset.is_utf8() {
            return Self::open(path, charset);
        }
        let name = Name::of(path);
        let encoding = charset.for_file(&name);
        let blocks = BlockReader::of_file(open_file(path)?);
        Ok(Self::of_blocks(name, blocks, encoding))
    }

    /// Opens a short file that may declare its own encoding, which then overrides `charset`.
    /// `find_declaration` looks for that in the file's first MiB.
    pub fn open_declaring(
        path: &Path,
        charset: Charset,
        find_declaration: impl FnOnce(&[u8]) -> Option<FileEncoding>,
    ) -> Result<Self> {
        let name = Name::of(path);
        let (declared, bytes) = peek(open_bytes(path)?, MAX_UNIT_SIZE, find_declaration)
            .with_context(|| format!("{name}: cannot read"))?;
        let encoding = declared.unwrap_or_else(|| charset.for_file(&name));
        Ok(Self::with_encoding(name, bytes, encoding))
    }

    /// Reads from any stream of bytes, which messages call `name`.
    pub fn new(name: Name, bytes: impl Read + Send + 'static, charset: Charset) -> Self {
        let encoding = charset.for_file(&name);
        Self::with_encoding(name, bytes, encoding)
    }

    /// Reads from bytes in memory, as a file called `in`.
    #[cfg(test)]
    pub fn of(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = std::io::Cursor::new(bytes.into());
        Self::new(Name::of(Path::new("in")), bytes, Charset::default())
    }

    fn with_encoding(
        name: Name,
        bytes: impl Read + Send + 'static,
        encoding: FileEncoding,
    ) -> Self {
        Self::of_blocks(name, BlockReader::of_stream(Box::new(bytes)), encoding)
    }

    fn of_blocks(name: Name, blocks: BlockReader, encoding: FileEncoding) -> Self {
        Self {
            name,
            decoder: Some(Decoder::new(blocks, encoding)),
            unit: ChunkUnit::new("line", |text| text.ends_with('\n')),
            chunk_size: CHUNK_SIZE,
            line_number: 1,
            line_ends: 0,
            pending: String::new(),
        }
    }

    /// Makes chunks end where a `unit` does, and not where a line does.
    pub fn cut_between(self, unit: ChunkUnit) -> Self {
        Self { unit, ..self }
    }

    /// Makes chunks of about `bytes` bytes, up to [`CHUNK_SIZE`]. Where each line takes long to
    /// answer, small chunks spread the work more evenly over the threads.
    pub fn chunk_size(self, bytes: usize) -> Self {
        let chunk_size = bytes.clamp(1, CHUNK_SIZE);
        Self { chunk_size, ..self }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Calls `visit` with the number and the text of each line that is not blank. An error from
    /// `visit` ends the reading, and gets `file:line` in front of it.
    pub fn for_each_line(self, mut visit: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
        for chunk in self {
            let chunk = chunk?;
            for (number, line) in chunk.lines() {
                visit(number, line).with_context(|| chunk.file.at(number))?;
            }
        }
        Ok(())
    }

    /// Reads until a unit is complete, and returns all the complete units that have arrived.
    fn read_whole_units(&mut self) -> Result<Option<String>> {
        while let Some(decoder) = &mut self.decoder {
            let old_length = self.pending.len();
            if let Some(lines) = decoder.take_lines() {
                self.line_ends += lines.line_ends;
                append(&mut self.pending, lines.text);
            } else if decoder.read(self.chunk_size, &mut self.pending)? {
                self.line_ends += count_line_ends(&self.pending[old_length..]);
            } else {
                self.decoder = None;
                break;
            }
            let ends = self.unit.find_ends(&self.pending, old_length);

            // One read is shorter than the limit, so only the first unit can exceed it.
            let first_length = ends.as_ref().map_or(self.pending.len(), |ends| ends.first);
            if first_length > MAX_UNIT_SIZE {
                return Err(too_long(self.unit.name, &self.pending));
            }
            if let Some(ends) = ends {
                let incomplete = self.pending.split_off(ends.last);
                return Ok(Some(mem::replace(&mut self.pending, incomplete)));
            }
        }
        // The end of the file ends the last unit.
        if self.pending.is_empty() {
            return Ok(None);
        }
        Ok(Some(mem::take(&mut self.pending)))
    }
}

impl Iterator for Input {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Result<Chunk>> {
        let first_line = self.line_number;
        match self.read_whole_units() {
            Ok(None) => None,
            Ok(Some(text)) => {
                self.line_number = 1 + self.line_ends - count_line_ends(&self.pending);
                Some(Ok(Chunk {
                    file: self.name.clone(),
                    first_line,
                    text,
                }))
            }
            Err(error) => {
                self.decoder = None;
                self.pending.clear();
                Some(Err(error.context(self.name.at(first_line))))
            }
        }
    }
}
