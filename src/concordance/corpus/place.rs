//! A place is a line of one of the files that are read.

/// A file's number and a line number, packed into one integer. Places sort in text order.
///
/// Files are numbered from 0 in the order they are read, and lines from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(u64);

impl Place {
    /// The low bits hold the line, and the remaining high bits the file.
    const LINE_BITS: u32 = 40;
    pub const MAX_FILES: usize = 1 << (u64::BITS - Self::LINE_BITS);

    pub fn new(file: usize, line: u64) -> Self {
        Self((file as u64) << Self::LINE_BITS | line)
    }

    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The packed integer. Consecutive lines of a file have consecutive integers.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    pub fn file(self) -> usize {
        (self.0 >> Self::LINE_BITS) as usize
    }

    pub fn line(self) -> u64 {
        self.0 & ((1 << Self::LINE_BITS) - 1)
    }

    /// The place that is `lines` further down in the same file.
    pub fn plus_lines(self, lines: u64) -> Self {
        Self(self.0 + lines)
    }
}
