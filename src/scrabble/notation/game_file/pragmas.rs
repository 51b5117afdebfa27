//! The pragmas of GCG: the lines that start with `#` and describe a game.

use crate::input::{Charset, FileEncoding};
use crate::scrabble::notation::conditions::ConditionNames;

pub const ENCODING: &str = "#character-encoding";
pub const ID: &str = "#id";

/// The pragmas that name the conditions of play.
pub const CONDITION_NAMES: ConditionNames = ConditionNames {
    lexicon: "#lexicon",
    variant: "#game-type",
    board: "#board-layout",
    tiles: "#tile-distribution",
};

/// The pragma that comments on the move before it.
pub const MOVE_NOTE: &str = "#note";

/// The pragmas whose text may run over several lines.
pub const NOTES: [&str; 4] = [MOVE_NOTE, "#description", "#title", "#comment"];

/// The rest of the known pragmas. Most are of no use to us, except that any of them ends a note.
const OTHERS: [&str; 8] = [
    ENCODING,
    "#player1",
    "#player2",
    "#rack1",
    "#rack2",
    ID,
    "#incomplete",
    "#tile-declaration",
];

/// The pragmas that we write afresh when we save a record, or that only describe its last move.
const NOT_KEPT: [&str; 7] = [
    ENCODING,
    ID,
    "#player1",
    "#player2",
    "#rack1",
    "#rack2",
    "#incomplete",
];

/// Whether a line that is no move goes unchanged into a record that is saved again.
pub fn is_kept(line: &str) -> bool {
    let name = line.split(' ').next().unwrap_or_default();
    !NOT_KEPT.contains(&name.to_ascii_lowercase().as_str())
}

pub fn is_known(name: &str) -> bool {
    CONDITION_NAMES.contains(name) || NOTES.contains(&name) || OTHERS.contains(&name)
}

/// The encoding of a record that begins with `start`, unless the user's `charset` applies. Without
/// the pragma the format says ISO-8859-1, but most programs write UTF-8 all the same.
pub fn encoding(start: &[u8], charset: Charset) -> Option<FileEncoding> {
    if let Some(label) = declared_label(start) {
        return believed_encoding(label, start);
    }
    let is_latin = charset.is_utf8() && str::from_utf8(start).is_err();
    FileEncoding::declared(b"iso-8859-1").filter(|_| is_latin)
}

fn declared_label(start: &[u8]) -> Option<&[u8]> {
    let mut lines = start.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.find_map(encoding_label)
}

/// An editor that saves a record in another encoding leaves the pragma as it was. So its `label` is
/// not believed where the bytes plainly are UTF-8, or plainly are not.
fn believed_encoding(label: &[u8], start: &[u8]) -> Option<FileEncoding> {
    match str::from_utf8(start) {
        Ok(text) if !text.is_ascii() => FileEncoding::declared(b"utf-8"),
        Ok(_) => FileEncoding::declared(label),
        Err(_) => FileEncoding::declared(label).filter(|declared| !declared.is_utf8()),
    }
}

/// The value of a line, if it is the encoding's pragma.
fn encoding_label(line: &[u8]) -> Option<&[u8]> {
    let mut fields = line
        .split(u8::is_ascii_whitespace)
        .filter(|field| !field.is_empty());
    let name = fields.next()?;
    let label = fields.next()?;
    name.eq_ignore_ascii_case(ENCODING.as_bytes())
        .then_some(label)
}

#[cfg(test)]
mod tests {
    use proptest::sample::select;

    use super::*;
    use crate::input::generators::damaged;
    use crate::scrabble::testing::for_all_inputs;

    #[test]
    fn any_bytes_declare_an_encoding_only_with_the_pragma() {
        let records = select(vec![
            &b"#character-encoding UTF-8\n#player1 zo\xc3\xab\n>zo\xc3\xab: 8H AT"[..],
            &b"#player1 zo\xeb\r#Character-Encoding\tISO-8859-1\r>zo\xeb: 8H AT"[..],
        ]);
        for_all_inputs(300, damaged(records), |bytes| {
            let chosen = "koi8-r".parse().unwrap();
            let is_declared = encoding(&bytes, chosen).is_some();
            let text = String::from_utf8_lossy(&bytes).to_lowercase();
            assert!(text.contains(ENCODING) || !is_declared);
            is_declared
        });
    }
}
