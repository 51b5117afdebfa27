//! Keeps users' text from acting as a command in a terminal or a spreadsheet.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Control characters, and those that turn the direction of the rest of a line.
fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Without an early exit, this checks many bytes at a step, and it settles most texts.
fn is_plain(text: &str) -> bool {
    text.bytes()
        .fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte))
}

/// `text` with U+FFFD in place of whatever a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !is_plain(text) && text.contains(is_command) {
        text.replace(is_command, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// A cell that no spreadsheet takes for a formula.
pub fn spreadsheet_text(mut text: String) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        text.insert(0, '\'');
    }
    text
}

/// `text` as one argument of a command that the user may paste into a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let text = printable(text);
    let is_safe = |character: char| character.is_alphanumeric() || "-_./".contains(character);
    if text.chars().all(is_safe) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, EscapeCommands))?)
}

/// JSON itself demands escapes only below U+0020.
struct EscapeCommands;

impl Formatter for EscapeCommands {
    fn write_string_fragment<W>(&mut self, out: &mut W, text: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        if is_plain(text) {
            return out.write_all(text.as_bytes());
        }
        let mut written = 0;
        for (at, command) in text.char_indices().filter(|&(_, c)| is_command(c)) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(command))?;
            written = at + command.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\x1b[2J\u{9b}é\u{202e}\x7f";

    #[test]
    fn commands_are_shown_and_not_sent() {
        assert_eq!(printable(HOSTILE), "a\u{fffd}[2J\u{fffd}é\u{fffd}\u{fffd}");
    }

    #[test]
    fn json_escapes_commands_and_loses_nothing() {
        let mut line = Vec::new();
        write_json(&mut line, &HOSTILE).unwrap();
        assert_eq!(line, "\"a\\u001b[2J\\u009bé\\u202e\\u007f\"".as_bytes());
        assert_eq!(serde_json::from_slice::<String>(&line).unwrap(), HOSTILE);
    }

    #[test]
    fn a_shell_takes_a_name_as_one_word() {
        let words = ["books/é-1.txt", "a b", "$(x)", "it's"].map(shell_word);
        assert_eq!(words, ["books/é-1.txt", "'a b'", "'$(x)'", r"'it'\''s'"]);
    }

    #[test]
    fn formulas_become_text() {
        let cells = ["=1", " +1", "-1", "@a", "a=1"].map(|cell| spreadsheet_text(cell.into()));
        assert_eq!(cells, ["'=1", "' +1", "'-1", "'@a", "a=1"]);
    }
}
