//! Tests of plain text, from its bytes to its numbered lines and errors.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use encoding_rs::Encoding;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::blocks::BlockReader;
use super::generators::damaged;
use super::{CHUNK_SIZE, Charset, Input, MAX_UNIT_SIZE};
use crate::name::Name;
use crate::testing::for_all;

/// Each line that is read, after its number, and then the error if there is one.
fn lines_of(input: Input) -> Vec<String> {
    let mut lines = Vec::new();
    let result = input.for_each_line(|number, line| {
        lines.push(format!("{number} {line}"));
        Ok(())
    });
    if let Err(error) = result {
        lines.push(format!("{error:#}"));
    }
    lines
}

fn read(bytes: &[u8]) -> Vec<String> {
    read_in_chunks(bytes, CHUNK_SIZE)
}

fn read_in_chunks(bytes: &[u8], chunk_size: usize) -> Vec<String> {
    lines_of(Input::of(bytes).chunk_size(chunk_size))
}

#[test]
fn every_kind_of_line_end_counts_once() {
    let lines = read(b"a\r\nb\rc\n\r\n \xc2\xa0\t\nd");
    assert_eq!(lines, ["1 a", "2 b", "3 c", "6 d"]);
}

#[test]
fn a_line_may_have_one_mebibyte_and_no_more() {
    let file = |length| format!("a\n{}\nc", "b".repeat(length)).into_bytes();
    assert_eq!(read(&file(MAX_UNIT_SIZE))[2], "3 c");

    let refused = read(&file(MAX_UNIT_SIZE + 1));
    assert_eq!(refused.len(), 2);
    assert!(refused[1].starts_with("in:2: found a line of over 1 MiB"));
}

#[test]
fn a_replacement_character_is_text() {
    assert_eq!(read(b"\xff\xfea\0\xfd\xff"), ["1 a\u{fffd}"]);
    assert_eq!(read("a\u{fffd}".as_bytes()), ["1 a\u{fffd}"]);
}

#[test]
fn a_lone_surrogate_is_refused() {
    // The first line is long, so that the file is not taken for a binary one.
    let first_line = b"a\0".repeat(200);
    let bytes = [&b"\xff\xfe"[..], &first_line, b"\n\0\x00\xd8b\0"].concat();
    assert!(read(&bytes)[1].starts_with("in:2: found bytes that are not UTF-16LE"));
}

#[test]
fn nothing_follows_an_error() {
    let mut input = Input::of(b"a\nb\xff\nc\n");
    assert!(input.next().unwrap().is_ok());
    assert!(input.next().unwrap().is_err());
    assert!(input.next().is_none());
}

#[test]
fn the_first_byte_of_a_bad_character_is_named() {
    let lines = read_in_chunks(b"a\xe2\x82 b", 1);
    assert!(lines[0].starts_with("in:1: found the byte 0xE2"));
}

#[test]
fn a_file_that_ends_inside_a_character_is_refused() {
    assert!(read(b"a\ncaf\xc3")[1].starts_with("in:2: found the byte 0xC3"));
    assert!(read(b"\xff\xfea\0b")[0].starts_with("in:1: found bytes that are not"));
}

/// Stands in for a terminal. Each read gives the next of its pieces, where an empty one is Ctrl-D.
struct Terminal(std::vec::IntoIter<&'static [u8]>);

impl Read for Terminal {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut piece = self.0.next().expect("a second Ctrl-D was needed");
        piece.read(buffer)
    }
}

#[test]
fn input_that_has_ended_is_not_read_again() {
    let read_typed = |pieces: Vec<&'static [u8]>| {
        let name = Name::of(Path::new("-"));
        let terminal = Terminal(pieces.into_iter());
        lines_of(Input::new(name, terminal, Charset::default()))
    };
    assert!(read_typed(vec![b""]).is_empty());
    assert_eq!(read_typed(vec![b"a\n", b""]), ["1 a"]);
    assert_eq!(read_typed(vec![b"\xef", b"\xbb\xbf", b"a", b""]), ["1 a"]);
}

/// Generates UTF-8 with a few random bytes in it, after any byte-order mark or none.
fn nearly_utf8() -> impl Strategy<Value = Vec<u8>> {
    let mark = select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]);
    let piece = prop_oneof![
        20 => "[a\r\n é€𝔸]".prop_map(String::into_bytes),
        1 => vec(any::<u8>(), 1),
    ];
    (mark, vec(piece, 0..30)).prop_map(|(mark, pieces)| [mark, &pieces.concat()].concat())
}

#[test]
fn any_bytes_read_the_same_in_chunks_of_any_size() {
    let is_refused_as_binary = |lines: &[String]| {
        let last = lines.last();
        last.is_some_and(|error| error.contains("found a binary file"))
    };
    for_all(500, (nearly_utf8(), 1..9usize), |(bytes, chunk_size)| {
        let whole = read(&bytes);
        let chunked = read_in_chunks(&bytes, chunk_size);
        if is_refused_as_binary(&whole) {
            // This error drops the text of its own chunk, so the lines before it may differ.
            assert!(is_refused_as_binary(&chunked));
        } else {
            assert_eq!(chunked, whole);
        }
    });
}

fn read_in_blocks(bytes: &[u8], block_size: u64) -> Vec<String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file.rewind().unwrap();
    let name = Name::of(Path::new("in"));
    let encoding = Charset::default().for_file(&name);
    let blocks = BlockReader::with_block_size(file, block_size);
    lines_of(Input::of_blocks(name, blocks, encoding))
}

#[test]
fn a_file_reads_the_same_in_blocks_as_in_order() {
    // The first line is long, so that no file is taken for a binary one. A later one may be too
    // long for a block to end after it.
    let start = format!("\u{feff}{}\n", "a".repeat(5000));
    let piece = prop_oneof![
        200 => "[a\r\n\n é€𝔸\u{feff}]".prop_map(String::into_bytes),
        1 => "é{3000}".prop_map(String::into_bytes),
        2 => select(vec![vec![0], vec![0xe2], vec![0xff, 0xfe]]),
    ];
    for_all(
        300,
        (vec(piece, 0..60), 1..20u64),
        |(pieces, block_size)| {
            let bytes = [start.as_bytes(), &pieces.concat()].concat();
            assert_eq!(read_in_blocks(&bytes, block_size), read(&bytes));
        },
    );
}

#[test]
fn no_block_of_utf16_is_taken_for_utf8() {
    // These bytes are valid in both, and have line feeds in UTF-8.
    let bytes = [&b"\xff\xfe"[..], &b"\x15\n".repeat(9)].concat();
    assert_eq!(read_in_blocks(&bytes, 1), [format!("1 {}", "ਕ".repeat(9))]);
}

#[test]
fn utf16_reads_as_utf8_does() {
    let texts = "[a\r\n é€𝔸]{0,30}";
    for_all(500, (texts, 1..9usize), |(text, chunk_size)| {
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(read_in_chunks(&utf16, chunk_size), read(text.as_bytes()));
    });
}

#[test]
fn no_damaged_text_makes_the_decoder_panic_in_any_encoding() {
    let labels = [
        "utf-8",
        "windows-1252",
        "shift_jis",
        "iso-2022-jp",
        "gb18030",
        "big5",
    ];
    let file = (select(labels.to_vec()), "[a\r\n é€日本𝔸]{0,30}").prop_flat_map(|(label, text)| {
        let encoding = Encoding::for_label(label.as_bytes()).unwrap();
        let (bytes, _, _) = encoding.encode(&text);
        (Just(label), damaged(Just(bytes.into_owned())))
    });
    for_all(1000, (file, 1..40usize), |((label, bytes), chunk_size)| {
        let name = Name::of(Path::new("in"));
        let input = Input::new(name, io::Cursor::new(bytes), label.parse().unwrap());
        for line in lines_of(input.chunk_size(chunk_size)) {
            assert!(!line.contains(['\0', '\r']), "{line:?}");
        }
    });
}
