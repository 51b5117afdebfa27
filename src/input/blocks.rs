//! Reads a large file of UTF-8 on all threads.
//!
//! The file is cut after line feeds into blocks of about [`CHUNK_SIZE`] bytes. Any thread can then
//! read a block, check it and count its lines, without knowing what came before. A block for which
//! that fails is passed on as bytes, and the `decoder` reads it as it would any stream.

use std::fs::File;
use std::io::{self, Cursor, Read, Take};
use std::iter::{self, Peekable};
use std::ops::Range;
use std::string::FromUtf8Error;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::decoder::{CHUNK_SIZE, spare_room, with_line_feeds};
use super::sniff::SAMPLE_SIZE;
use super::text::count_line_ends;
use crate::output::progress;
use crate::parallel;

/// A line feed at which to end a block is looked for in this many bytes.
const CUT_SEARCH_SIZE: u64 = 4096;

/// Whole lines that need no decoding. Each ends in a line feed, except at the end of the file.
pub struct Lines {
    pub text: String,
    pub line_ends: u64,
}

enum Block {
    Lines(Lines),
    Bytes(Vec<u8>),
}

/// Where a block is in its file.
struct Extent {
    bytes: Range<u64>,
    /// Whether it follows a line feed of UTF-8, and ends with one or with the file.
    has_whole_lines: bool,
}

type Blocks = Box<dyn Iterator<Item = io::Result<Block>> + Send>;

/// A stream of bytes, parts of which may also be taken as [`Lines`].
pub struct BlockReader {
    /// All of a stream, or the rest of one block of a file.
    current: Take<Box<dyn Read + Send>>,
    later: Peekable<Blocks>,
}

impl BlockReader {
    /// For bytes that can only be read in order.
    pub fn of_stream(bytes: Box<dyn Read + Send>) -> Self {
        Self::new(bytes.take(u64::MAX), Box::new(iter::empty()))
    }

    /// For a file that is in UTF-8, unless it starts with the byte-order mark of UTF-16.
    pub fn of_file(file: File) -> Self {
        Self::with_block_size(file, CHUNK_SIZE as u64)
    }

    pub(super) fn with_block_size(file: File, block_size: u64) -> Self {
        // A pipe or a device has a length of 0, and so is read as a stream.
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        if length <= block_size {
            return Self::of_stream(progress::counted(file));
        }
        let file = Arc::new(file);
        let extents = cut(file.clone(), length, block_size);
        let blocks = parallel::ahead(extents, move |extent| read_block(&file, extent));
        Self::new(as_current(Vec::new()), Box::new(blocks))
    }

    fn new(current: Take<Box<dyn Read + Send>>, later: Blocks) -> Self {
        let later = later.peekable();
        Self { current, later }
    }

    /// Takes the next block, if that is whole lines and all the bytes before it have been read.
    pub fn take_lines(&mut self) -> Option<Lines> {
        if self.current.limit() > 0 {
            return None;
        }
        match self.later.next_if(|it| matches!(it, Ok(Block::Lines(_))))? {
            Ok(Block::Lines(lines)) => Some(lines),
            _ => None,
        }
    }
}

impl Read for BlockReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.limit() == 0
            && let Some(block) = self.later.next()
        {
            self.current = as_current(match block? {
                Block::Lines(lines) => lines.text.into_bytes(),
                Block::Bytes(bytes) => bytes,
            });
        }
        self.current.read(buffer)
    }
}

fn as_current(bytes: Vec<u8>) -> Take<Box<dyn Read + Send>> {
    let length = bytes.len() as u64;
    let reader: Box<dyn Read + Send> = Box::new(Cursor::new(bytes));
    reader.take(length)
}

fn is_utf16(file: &File) -> bool {
    let start = read_at(file, 0..2, 0).unwrap_or_default();
    Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// Divides a file of this `length`. The first block is a short one for the decoder, which must see
/// any byte-order mark.
fn cut(file: Arc<File>, length: u64, block_size: u64) -> impl Iterator<Item = Extent> {
    let has_lines = !is_utf16(&file);
    let mut start = 0;
    let mut starts_line = false;
    iter::from_fn(move || {
        let size = if start == 0 {
            SAMPLE_SIZE as u64
        } else {
            block_size
        };
        let earliest_end = length.min(start + size.min(block_size));
        let searched = earliest_end..length.min(earliest_end + CUT_SEARCH_SIZE);
        // If this fails, so will the reading of the next block, which reports it.
        let following = read_at(&file, searched, 0).unwrap_or_default();
        let line_feed = memchr::memchr(b'\n', &following);
        let end = earliest_end + line_feed.map_or(0, |offset| offset as u64 + 1);
        let ends_line = line_feed.is_some() || end == length;
        let extent = Extent {
            bytes: start..end,
            has_whole_lines: has_lines && starts_line && ends_line,
        };
        let is_in_file = start < length;
        (start, starts_line) = (end, ends_line);
        is_in_file.then_some(extent)
    })
}

fn read_block(file: &File, extent: Extent) -> io::Result<Block> {
    let length = (extent.bytes.end - extent.bytes.start) as usize;
    let bytes = read_at(file, extent.bytes, spare_room(length))?;
    progress::advance(length as u64);

    if !extent.has_whole_lines {
        return Ok(Block::Bytes(bytes));
    }
    Ok(match into_text(bytes) {
        Ok(text) => {
            let line_ends = count_line_ends(&text);
            Block::Lines(Lines { text, line_ends })
        }
        Err(bytes) => Block::Bytes(bytes),
    })
}

/// Gives `bytes` back unless they are UTF-8 without a NUL.
fn into_text(bytes: Vec<u8>) -> Result<String, Vec<u8>> {
    // The standard library needs no copy, but is several times slower on letters outside ASCII.
    let seems_ascii = bytes[..bytes.len().min(SAMPLE_SIZE)].is_ascii();
    if seems_ascii && memchr::memchr2(0, b'\r', &bytes).is_none() {
        return String::from_utf8(bytes).map_err(FromUtf8Error::into_bytes);
    }
    match UTF_8.decode_without_bom_handling_and_without_replacement(&bytes) {
        Some(text) if memchr::memchr(0, &bytes).is_none() => Ok(with_line_feeds(&text)),
        _ => Err(bytes),
    }
}

/// Reads a `range` of `file`, as any thread may, and leaves `spare` room after them.
fn read_at(file: &File, range: Range<u64>, spare: usize) -> io::Result<Vec<u8>> {
    let length = (range.end - range.start) as usize;
    let mut bytes = Vec::with_capacity(length + spare);
    while bytes.len() < length {
        let offset = range.start + bytes.len() as u64;
        if fill_spare_capacity(file, offset, &mut bytes)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    bytes.truncate(length);
    Ok(bytes)
}

/// The standard library would need the room to be filled with zeros first.
#[cfg(unix)]
fn fill_spare_capacity(file: &File, offset: u64, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let read = || rustix::io::pread(file, rustix::buffer::spare_capacity(bytes), offset);
    Ok(rustix::io::retry_on_intr(read)?)
}

#[cfg(windows)]
fn fill_spare_capacity(file: &File, offset: u64, bytes: &mut Vec<u8>) -> io::Result<usize> {
    use std::os::windows::fs::FileExt;
    let mut room = vec![0; bytes.capacity() - bytes.len()];
    let length = file.seek_read(&mut room, offset)?;
    bytes.extend(&room[..length]);
    Ok(length)
}
