//! A path or standard input, streamed as checked and numbered text.

mod charset;
mod decoder;
pub mod documents;
mod not_text;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::mem;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Error, Result, anyhow, ensure};
use same_file::Handle;

pub use self::charset::{Charset, FileEncoding};
use self::decoder::Decoder;
pub use self::text::{count_line_ends, excerpt, is_space, split_lines, unexpected};
use crate::name::{Name, is_standard_stream, regular_file};
use crate::output::progress;

/// The most bytes that one line, or one word of a text, may have.
pub const LONGEST_UNIT: usize = 1 << 20;

/// Large enough that a read costs nothing beside the work, small enough to stay in the cache.
pub const CHUNK_SIZE: usize = 256 << 10;

/// Fails if `path` is the file that results go to.
pub fn refuse_output(path: &Path, output: Option<&Handle>) -> Result<()> {
    let is_output = regular_file(path).is_some_and(|input| Some(&input) == output);
    ensure!(
        !is_output,
        "{}: is both an input and the output; write to another file",
        Name::of(path)
    );
    Ok(())
}

fn open_file(path: &Path) -> Result<File> {
    refuse_output(path, Handle::stdout().ok().as_ref())?;
    File::open(path).with_context(|| format!("{}: cannot read", Name::of(path)))
}

/// A file, or standard input for `-`.
fn open_bytes(path: &Path) -> Result<Box<dyn Read + Send>> {
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    if !is_standard_stream(path) {
        return Ok(progress::counted(open_file(path)?));
    }
    refuse_output(path, Handle::stdout().ok().as_ref())?;
    let taken = STDIN_TAKEN.swap(true, Ordering::Relaxed);
    ensure!(
        !taken,
        "{}: standard input can be read only once",
        Name::of(path)
    );
    Ok(progress::counted(io::stdin()))
}

/// A reader whose start has been looked at, and is still to be read.
type Peeked<R> = io::Chain<io::Cursor<Vec<u8>>, io::Take<R>>;

/// Shows the first `length` bytes to `look`, and loses none of them.
fn peek<R: Read, T>(
    mut bytes: R,
    length: usize,
    look: impl FnOnce(&[u8]) -> T,
) -> io::Result<(T, Peeked<R>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(length as u64).read_to_end(&mut start)?;
    // A terminal ends its input once, and would wait if it were asked again.
    let rest = bytes.take(if start.len() < length { 0 } else { u64::MAX });
    Ok((look(&start), io::Cursor::new(start).chain(rest)))
}

/// What a chunk never cuts in two.
#[derive(Clone, Copy)]
pub struct Unit {
    pub name: &'static str,
    /// Whether a text ends in a line feed, or whatever else ends a unit.
    pub ends: fn(&str) -> bool,
}

impl Unit {
    pub const LINE: Self = Self {
        name: "line",
        ends: |text| text.ends_with('\n'),
    };

    pub fn too_long(self, start: &str) -> Error {
        let (name, start) = (self.name, excerpt(start));
        anyhow!("found a {name} of over 1 MiB ({start}), expected at most 1 MiB")
    }
}

/// A run of whole units, with `\n` for every kind of line end.
#[derive(Debug)]
pub struct Chunk {
    pub file: Name,
    pub first_line: u64,
    pub text: String,
}

impl Chunk {
    /// The lines that hold anything, with their numbers.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.first_line..)
            .zip(split_lines(&self.text))
            .filter(|(_, line)| !line.chars().all(is_space))
    }
}

/// An open file. Its chunks come as soon as they arrive, and end at the first error.
pub struct Input {
    name: Name,
    decoder: Option<Decoder<Box<dyn Read + Send>>>,
    unit: Unit,
    chunk_size: usize,
    line: u64,
    /// The start of a unit whose end has not arrived.
    pending: String,
}

impl Input {
    pub fn open(path: &Path, charset: Charset) -> Result<Self> {
        Ok(Self::new(Name::of(path), open_bytes(path)?, charset))
    }

    /// Opens a short file that may name its own encoding. `declared` finds that in its first MiB.
    pub fn open_declaring(
        path: &Path,
        charset: Charset,
        declared: fn(&[u8]) -> Option<FileEncoding>,
    ) -> Result<Self> {
        let name = Name::of(path);
        let (declared, bytes) = peek(open_bytes(path)?, LONGEST_UNIT, declared)
            .with_context(|| format!("{name}: cannot read"))?;
        let encoding = declared.unwrap_or_else(|| charset.for_file(&name));
        Ok(Self::decoding(name, bytes, encoding))
    }

    pub fn new(name: Name, bytes: impl Read + Send + 'static, charset: Charset) -> Self {
        let encoding = charset.for_file(&name);
        Self::decoding(name, bytes, encoding)
    }

    fn decoding(name: Name, bytes: impl Read + Send + 'static, encoding: FileEncoding) -> Self {
        Self {
            decoder: Some(Decoder::new(Box::new(bytes), encoding)),
            name,
            unit: Unit::LINE,
            chunk_size: CHUNK_SIZE,
            line: 1,
            pending: String::new(),
        }
    }

    /// Cuts chunks between `unit`s, in place of lines.
    pub fn cut_between(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// Smaller chunks spread slow lines over the threads.
    pub fn chunk_size(self, bytes: usize) -> Self {
        let chunk_size = bytes.clamp(1, CHUNK_SIZE);
        Self { chunk_size, ..self }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Hands over each line that holds anything, and says where an error of `read` arose.
    pub fn for_each_line(self, mut read: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
        for chunk in self {
            let chunk = chunk?;
            for (number, line) in chunk.lines() {
                read(number, line).with_context(|| chunk.file.at(number))?;
            }
        }
        Ok(())
    }

    fn whole_units(&mut self) -> Result<Option<String>> {
        let ends = self.unit.ends;
        while let Some(decoder) = &mut self.decoder {
            let old = self.pending.len();
            if !decoder.read(self.chunk_size, &mut self.pending)? {
                self.decoder = None;
                break;
            }
            // A read is shorter than the limit, so only the first unit can exceed it.
            let characters = self.pending[old..].char_indices();
            let spans = characters.map(|(at, new)| (old + at, old + at + new.len_utf8()));
            let mut cuts = spans.filter(|&(_, after)| ends(&self.pending[..after]));
            let first = cuts.next();
            if first.map_or(self.pending.len(), |(before, _)| before) > LONGEST_UNIT {
                return Err(self.unit.too_long(&self.pending));
            }
            if let Some((_, after)) = cuts.next_back().or(first) {
                let rest = self.pending.split_off(after);
                return Ok(Some(mem::replace(&mut self.pending, rest)));
            }
        }
        Ok(Some(mem::take(&mut self.pending)).filter(|last| !last.is_empty()))
    }
}

impl Iterator for Input {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Result<Chunk>> {
        let (file, first_line) = (self.name.clone(), self.line);
        match self.whole_units().transpose()? {
            Ok(text) => {
                self.line += count_line_ends(&text);
                Some(Ok(Chunk {
                    file,
                    first_line,
                    text,
                }))
            }
            Err(error) => {
                self.decoder = None;
                self.pending.clear();
                Some(Err(error.context(file.at(first_line))))
            }
        }
    }
}

#[cfg(test)]
impl Input {
    pub fn of(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = io::Cursor::new(bytes.into());
        Self::new(Name::of(Path::new("in")), bytes, Charset::default())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::seeded;

    /// Every line read, and then the error if there is one.
    fn read(bytes: &[u8], chunk_size: usize) -> Vec<String> {
        let mut seen = Vec::new();
        let result = Input::of(bytes)
            .chunk_size(chunk_size)
            .for_each_line(|number, line| {
                seen.push(format!("{number} {line}"));
                Ok(())
            });
        seen.extend(result.err().map(|error| format!("{error:#}")));
        seen
    }

    #[test]
    fn every_kind_of_line_end_counts_once() {
        assert_eq!(
            read(b"a\r\nb\rc\n\r\n \xc2\xa0\t\nd", 99),
            ["1 a", "2 b", "3 c", "6 d"]
        );
    }

    #[test]
    fn a_line_may_have_one_mebibyte_and_no_more() {
        let file = |length| format!("a\n{}\nc", "b".repeat(length)).into_bytes();
        assert_eq!(read(&file(LONGEST_UNIT), CHUNK_SIZE)[2], "3 c");
        let refused = read(&file(LONGEST_UNIT + 1), CHUNK_SIZE);
        assert_eq!(refused.len(), 2);
        assert!(refused[1].starts_with("in:2: found a line of over 1 MiB"));
    }

    #[test]
    fn a_replacement_character_is_text_and_a_lone_surrogate_is_not() {
        assert_eq!(read(b"\xff\xfea\0\xfd\xff", 99), ["1 a\u{fffd}"]);
        assert_eq!(read("a\u{fffd}".as_bytes(), 99), ["1 a\u{fffd}"]);
        let lone_surrogate = read(
            &[&b"\xff\xfe"[..], &b"a\0".repeat(200), b"\n\0\x00\xd8b\0"].concat(),
            99,
        );
        assert!(lone_surrogate[1].starts_with("in:2: found bytes that are not UTF-16LE"));
    }

    #[test]
    fn the_first_byte_of_a_bad_character_is_named() {
        assert_eq!(
            Input::of(b"a\nb\xff\nc\n").count(),
            2,
            "nothing follows a fault"
        );
        assert!(read(b"a\xe2\x82 b", 1)[0].starts_with("in:1: found the byte 0xE2"));
    }

    #[test]
    fn a_file_that_ends_inside_a_character_is_refused() {
        assert!(read(b"a\ncaf\xc3", 99)[1].starts_with("in:2: found the byte 0xC3"));
        assert!(read(b"\xff\xfea\0b", 99)[0].starts_with("in:1: found bytes that are not"));
    }

    #[test]
    fn input_that_has_ended_is_not_asked_again() {
        struct Typist(std::vec::IntoIter<&'static [u8]>);
        impl Read for Typist {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                self.0
                    .next()
                    .expect("a second Ctrl-D was needed")
                    .read(buffer)
            }
        }
        for typed in [
            vec![&b""[..]],
            vec![b"a\n", b""],
            vec![b"\xef", b"\xbb\xbf", b"a", b""],
        ] {
            let chunks = usize::from(typed.len() > 1);
            let input = Input::new(
                Name::of(Path::new("-")),
                Typist(typed.into_iter()),
                Charset::default(),
            );
            assert_eq!(input.map(Result::unwrap).count(), chunks);
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_bytes_read_the_same_wherever_they_are_cut(
            start in select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]),
            pieces in vec(prop_oneof![
                20 => "[a\r\n é€𝔸]".prop_map(String::into_bytes),
                1 => vec(any::<u8>(), 1),
            ], 0..30),
            chunk_size in 1..9usize,
        ) {
            let bytes = [start, &pieces.concat()].concat();
            let (cut, whole) = (read(&bytes, chunk_size), read(&bytes, CHUNK_SIZE));
            if whole.last().is_some_and(|last| last.contains("a binary file, expected")) {
                prop_assert!(cut.last().unwrap().contains("a binary file, expected"));
            } else {
                prop_assert_eq!(cut, whole);
            }
        }

        #[test]
        fn utf16_reads_as_utf8_does(text in "[a\r\n é€𝔸]{0,30}", chunk_size in 1..9usize) {
            let wide = format!("\u{feff}{text}");
            let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_be_bytes).collect();
            prop_assert_eq!(read(&wide, chunk_size), read(text.as_bytes(), CHUNK_SIZE));
        }
    }
}
