//! Names what a file that failed to decode is, where no `--encoding` would help.

use std::fmt;

use anyhow::{Result, bail, ensure};

/// The bytes at the start of a file that it is judged by.
pub const SAMPLE: usize = 4096;

/// A picture, a program or the like, as opposed to text in another encoding.
#[derive(Debug)]
pub struct Binary;

impl fmt::Display for Binary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("found a binary file, expected text")
    }
}

/// Fails if `start` is that of UTF-32 or of a binary file.
pub fn rule_out(start: &[u8]) -> Result<()> {
    let (pairs, fours) = (start.as_chunks().0, start.as_chunks().0);
    let is_utf32 = [u32::from_le_bytes, u32::from_be_bytes].iter().any(|read| {
        let is_character = |&four| char::from_u32(read(four)).is_some_and(is_written);
        !fours.is_empty() && fours.iter().all(is_character)
    });
    ensure!(
        !is_utf32,
        "found UTF-32, expected UTF-8 or UTF-16; save the file as one of those"
    );

    let is_utf16 = [u16::from_le_bytes, u16::from_be_bytes].iter().any(|read| {
        let characters = char::decode_utf16(pairs.iter().copied().map(read));
        is_mostly_written(characters.map(|character| character.is_ok_and(is_written)))
    });
    let is_wide =
        is_utf16 && (start.contains(&0) || encoding_rs::Encoding::for_bom(start).is_some());
    if !is_wide && !is_mostly_written(start.iter().map(|&byte| is_written(byte.into()))) {
        bail!(Binary);
    }
    Ok(())
}

/// Text has few control characters beyond white space, colour codes and the end mark of DOS.
fn is_written(character: char) -> bool {
    character >= ' ' || character.is_whitespace() || matches!(character, '\x1a' | '\x1b')
}

/// Random bytes fail one time in ten, and random UTF-16 one time in thirty.
fn is_mostly_written(verdicts: impl Iterator<Item = bool>) -> bool {
    verdicts
        .map(|is_written| if is_written { 1 } else { -99 })
        .sum::<i32>()
        >= 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(start: &[u8]) -> String {
        rule_out(start).map_or_else(|fault| fault.to_string()[6..12].into(), |()| "text".into())
    }

    #[test]
    fn binary_files_are_told_from_text_in_another_encoding() {
        let noise: Vec<u8> = (0..4096u32)
            .map(|n| (n.pow(2).wrapping_mul(2654435761) >> 24) as u8)
            .collect();
        for binary in [
            &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..],
            b"\xff\xd8\xff\xe0\0\x10JFIF\0",
            &noise,
            &[0; 64],
            &[1, 2, 3, 4],
        ] {
            assert_eq!(verdict(binary), "a bina");
        }
        let stray_nul = [&b"text ".repeat(99)[..], b"\0\0"].concat();
        for text in [
            &b"caf\xe9\r\n\x1a"[..],
            b"c\0a\0t\0",
            b"\0c\0a\0t",
            b"\xff\xfe\x3c\x04",
            &stray_nul,
        ] {
            assert_eq!(verdict(text), "text");
        }
        for wide in [
            &b"\xff\xfe\0\0a\0\0\0"[..],
            b"\0\0\xfe\xff\0\0\0a",
            b"a\0\0\0",
        ] {
            assert_eq!(verdict(wide), "UTF-32");
        }
    }
}
