//! Measures, cuts and wraps text by the columns that it takes on a terminal.
//!
//! A Chinese character takes two columns, and a combining accent none. The text given to these
//! functions must have no control characters.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The spaces between two columns of a row.
pub const GUTTER: usize = 2;

/// However little an indent leaves of a line, text is wrapped no narrower than this.
const MIN_WRAPPED_WIDTH: usize = 20;

#[inline]
pub fn display_width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}

/// The start of `text`, cut to fit in `max_width` columns.
pub fn first_columns(mut text: &str, max_width: usize) -> &str {
    loop {
        let excess = display_width(text).saturating_sub(max_width);
        if excess == 0 {
            return text;
        }
        text = &text[..text.len() - bytes_covering(text.chars().rev(), excess)];
    }
}

/// The end of `text`, cut to fit in `max_width` columns.
pub fn last_columns(mut text: &str, max_width: usize) -> &str {
    loop {
        // An accent whose letter was cut off would land on whatever is printed before it.
        text = text.trim_start_matches(|character| character_width(character) == 0);
        let excess = display_width(text).saturating_sub(max_width);
        if excess == 0 {
            return text;
        }
        text = &text[bytes_covering(text.chars(), excess)..];
    }
}

/// The length in bytes of the fewest leading `characters` whose widths add up to `columns`. An
/// emoji sequence is not as wide as the sum of its parts, so the callers measure again.
fn bytes_covering(characters: impl Iterator<Item = char>, columns: usize) -> usize {
    let mut bytes = 0;
    let mut covered = 0;
    for character in characters {
        if covered >= columns {
            break;
        }
        bytes += character.len_utf8();
        covered += character_width(character);
    }
    bytes
}

fn character_width(character: char) -> usize {
    character.width().unwrap_or(0)
}

/// If `text` is wider than `max_width`, replaces its end by an ellipsis.
pub fn elide_end(text: &str, max_width: usize) -> Cow<'_, str> {
    if display_width(text) <= max_width {
        return text.into();
    }
    let kept = first_columns(text, max_width.saturating_sub(1));
    format!("{kept}…").into()
}

/// Writes `styled`, which may have colours, on as many lines as it needs. The first goes on from
/// column `indent`, and the others start there.
pub fn write_wrapped(
    out: &mut impl Write,
    styled: &[u8],
    indent: usize,
    line_width: usize,
) -> io::Result<()> {
    let styled = String::from_utf8_lossy(styled);
    let width = line_width.saturating_sub(indent).max(MIN_WRAPPED_WIDTH);
    for (index, part) in textwrap::wrap(&styled, width).iter().enumerate() {
        if index > 0 {
            out.write_all(b"\n")?;
            write_spaces(out, indent)?;
        }
        out.write_all(part.as_bytes())?;
    }
    Ok(())
}

#[inline]
pub fn write_spaces(out: &mut impl Write, mut count: usize) -> io::Result<()> {
    const SPACES: [u8; 16] = [b' '; 16];
    while count > 0 {
        let length = count.min(SPACES.len());
        out.write_all(&SPACES[..length])?;
        count -= length;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_character_is_kept_only_if_all_of_it_fits() {
        assert_eq!(last_columns("日本語a", 4), "語a");
        assert_eq!(first_columns("a日本語", 4), "a日");
    }

    #[test]
    fn an_accent_stays_with_its_letter() {
        assert_eq!(last_columns("e\u{301}ab", 2), "ab");
        assert_eq!(first_columns("ae\u{301}b", 2), "ae\u{301}");
    }
}
