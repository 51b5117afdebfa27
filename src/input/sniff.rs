//! Judges from its first bytes whether a file that failed to decode is text at all.
//!
//! The usual advice for such a file is to name its encoding. That cannot help with a binary file,
//! or with UTF-32, which the decoder does not support, so those get errors of their own.

use std::fmt;

use anyhow::{Result, bail};
use encoding_rs::Encoding;

/// How many bytes at the start of a file are enough to judge it by.
pub const SAMPLE_SIZE: usize = 4096;

/// The error for a picture, a program or the like, as opposed to text in another encoding.
#[derive(Debug)]
pub struct BinaryFile;

impl fmt::Display for BinaryFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("found a binary file, expected text")
    }
}

/// Fails if `sample` looks like the start of a binary file, or of a file in UTF-32.
pub fn refuse_binary_or_utf32(sample: &[u8]) -> Result<()> {
    if looks_like_utf32(sample) {
        bail!("found UTF-32, expected UTF-8 or UTF-16; save the file as one of those");
    }
    if !looks_like_utf16(sample) && !looks_like_8_bit_text(sample) {
        bail!(BinaryFile);
    }
    Ok(())
}

fn looks_like_utf32(sample: &[u8]) -> bool {
    let (units, _) = sample.as_chunks::<4>();
    let is_text_with = |from_bytes: fn([u8; 4]) -> u32| {
        let mut characters = units.iter().map(|&unit| char::from_u32(from_bytes(unit)));
        characters.all(|character| character.is_some_and(is_usual_in_text))
    };
    !units.is_empty() && (is_text_with(u32::from_le_bytes) || is_text_with(u32::from_be_bytes))
}

fn looks_like_utf16(sample: &[u8]) -> bool {
    // Most pairs of bytes are valid UTF-16, so more evidence is needed: a byte-order mark, or the
    // zero that is half of every ASCII character.
    if !sample.contains(&0) && Encoding::for_bom(sample).is_none() {
        return false;
    }
    let (units, _) = sample.as_chunks::<2>();
    let is_text_with = |from_bytes: fn([u8; 2]) -> u16| {
        let characters = char::decode_utf16(units.iter().copied().map(from_bytes));
        is_mostly_text(characters.map(Result::ok))
    };
    is_text_with(u16::from_le_bytes) || is_text_with(u16::from_be_bytes)
}

fn looks_like_8_bit_text(sample: &[u8]) -> bool {
    is_mostly_text(sample.iter().map(|&byte| Some(char::from(byte))))
}

/// Whether at most one character in a hundred is unusual in text, or is invalid (`None`).
///
/// Random data is well over that limit: about one in ten read as bytes, and one in thirty read as
/// UTF-16.
fn is_mostly_text(characters: impl Iterator<Item = Option<char>>) -> bool {
    let mut total = 0;
    let mut unusual = 0;
    for character in characters {
        total += 1;
        if !character.is_some_and(is_usual_in_text) {
            unusual += 1;
        }
    }
    unusual * 100 <= total
}

/// Of the control characters, text commonly has only white space and the two named here.
fn is_usual_in_text(character: char) -> bool {
    const DOS_END_OF_FILE: char = '\x1a';
    const COLOUR_CODE_START: char = '\x1b';

    character >= ' '
        || character.is_whitespace()
        || matches!(character, DOS_END_OF_FILE | COLOUR_CODE_START)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binary_files_are_refused() {
        let noise: Vec<u8> = (0..4096u32)
            .map(|n| (n.pow(2).wrapping_mul(2654435761) >> 24) as u8)
            .collect();
        let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
        let jpeg = b"\xff\xd8\xff\xe0\0\x10JFIF\0";
        for sample in [&noise[..], png, jpeg, &[0; 64], &[1, 2, 3, 4]] {
            let error = refuse_binary_or_utf32(sample).unwrap_err();
            assert!(error.is::<BinaryFile>(), "{sample:?}");
        }
    }

    #[test]
    fn text_in_another_encoding_is_not_refused() {
        let dos = b"caf\xe9\r\n\x1a";
        let utf16le = b"c\0a\0t\0";
        let utf16be = b"\0c\0a\0t";
        let marked_utf16 = b"\xff\xfe\x3c\x04";
        let stray_nuls = [&b"text ".repeat(99)[..], b"\0\0"].concat();
        for sample in [&dos[..], utf16le, utf16be, marked_utf16, &stray_nuls] {
            assert!(refuse_binary_or_utf32(sample).is_ok(), "{sample:?}");
        }
    }

    #[test]
    fn utf32_is_named() {
        let little_endian = b"\xff\xfe\0\0a\0\0\0";
        let big_endian = b"\0\0\xfe\xff\0\0\0a";
        let unmarked = b"a\0\0\0";
        for sample in [&little_endian[..], big_endian, unmarked] {
            let error = refuse_binary_or_utf32(sample).unwrap_err();
            assert!(error.to_string().starts_with("found UTF-32"), "{sample:?}");
        }
    }
}
