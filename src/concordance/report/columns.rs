//! Measures and cuts text by the columns that it takes on a terminal.
//!
//! A Chinese character takes two columns, and a combining accent none. The text given to these
//! functions must have no control characters.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The spaces between two columns of a row.
pub const GUTTER: usize = 2;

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
