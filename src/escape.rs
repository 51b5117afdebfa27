//! Keeps text from users' files and arguments from acting as a command in a terminal, a
//! spreadsheet, a browser or a shell.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Whether a terminal would obey `character` and not show it. These are the control characters, and
/// the bidirectional embeddings, overrides and isolates, which can reverse the rest of a line.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A quick test that most texts pass, which spares them a search for control characters. It has no
/// early exit, so that the compiler can check many bytes at a step.
fn is_printable_ascii(text: &str) -> bool {
    let mut is_printable = true;
    for byte in text.bytes() {
        is_printable &= (b' '..=b'~').contains(&byte);
    }
    is_printable
}

/// Returns `text` with U+FFFD, the replacement character, in place of whatever a terminal would
/// obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !is_printable_ascii(text) && text.contains(is_control) {
        text.replace(is_control, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// Whether a spreadsheet would take `text` for a formula, once that is [`printable`].
pub fn looks_like_formula(text: &str) -> bool {
    let start = text.trim_start_matches(|it: char| it.is_whitespace() && !is_control(it));
    start.starts_with(['=', '+', '-', '@'])
}

/// Returns `text` as it must be written in HTML, between tags or in a quoted attribute.
pub fn html_text(text: &str) -> Cow<'_, str> {
    quick_xml::escape::escape(printable(text))
}

/// Quotes `text`, if it needs that, as one argument of a command that the user may paste into a
/// POSIX shell or, on Windows, into PowerShell.
pub fn shell_word(text: &str) -> String {
    let text = printable(text);
    let (safe_signs, quoted_quote) = match cfg!(windows) {
        true => (r"-_./\:", "''"),
        false => ("-_./", r"'\''"),
    };
    let is_safe = |character: char| character.is_alphanumeric() || safe_signs.contains(character);
    if text.chars().all(is_safe) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', quoted_quote))
    }
}

/// Writes `value` as compact JSON, with a `\u` escape for whatever a terminal would obey.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut serializer = Serializer::with_formatter(out, EscapeControls);
    Ok(value.serialize(&mut serializer)?)
}

/// A JSON formatter that escapes every control character. JSON itself demands escapes only below
/// U+0020, and serde_json has already made those.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W>(&mut self, out: &mut W, text: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        if is_printable_ascii(text) {
            return out.write_all(text.as_bytes());
        }
        let mut bytes_written = 0;
        for (offset, character) in text.char_indices() {
            if is_control(character) {
                let before = &text[bytes_written..offset];
                write!(out, "{before}\\u{:04x}", u32::from(character))?;
                bytes_written = offset + character.len_utf8();
            }
        }
        out.write_all(&text.as_bytes()[bytes_written..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WITH_CONTROLS: &str = "a\x1b[2J\u{9b}é\u{202e}\x7f";

    #[test]
    fn control_characters_are_shown_and_not_sent() {
        assert_eq!(
            printable(WITH_CONTROLS),
            "a\u{fffd}[2J\u{fffd}é\u{fffd}\u{fffd}"
        );
    }

    #[test]
    fn json_escapes_control_characters_and_loses_nothing() {
        let mut line = Vec::new();
        write_json(&mut line, &WITH_CONTROLS).unwrap();
        assert_eq!(line, "\"a\\u001b[2J\\u009bé\\u202e\\u007f\"".as_bytes());
        assert_eq!(
            serde_json::from_slice::<String>(&line).unwrap(),
            WITH_CONTROLS
        );
    }

    #[test]
    fn a_shell_takes_a_name_as_one_word() {
        let words = ["books/é-1.txt", "a b", "$(x)"].map(shell_word);
        assert_eq!(words, ["books/é-1.txt", "'a b'", "'$(x)'"]);

        let words = ["it's", r"C:\a"].map(shell_word);
        match cfg!(windows) {
            true => assert_eq!(words, ["'it''s'", r"C:\a"]),
            false => assert_eq!(words, [r"'it'\''s'", r"'C:\a'"]),
        }
    }

    #[test]
    fn formulas_are_known_by_their_start() {
        assert_eq!(["=1", " +1", "-1", "@a"].map(looks_like_formula), [true; 4]);
        assert!(!looks_like_formula("a=1"));
    }
}
