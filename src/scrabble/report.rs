//! A rack's words, as users see them.

use std::io::{self, Write};

use serde::Serialize;

use super::letters::Word;
use super::rack::TypedRack;
use super::rules::Score;
use super::word_map::{Find, Wanted};
use crate::output::{Cell, Format};

pub fn answer(
    out: &mut impl Write,
    format: Format,
    wanted: Wanted,
    typed: &TypedRack,
    finds: &[Find],
) -> io::Result<()> {
    format.write(
        out,
        || fields(typed, finds),
        |out| match (wanted, finds) {
            (_, []) => writeln!(out, " 0 {}: No words found.", typed.echo),
            (Wanted::Best, [first, ..]) => best(out, typed, first.score, finds),
            (Wanted::Top(_), [first, ..]) => ranked(out, typed, first.score, finds),
        },
    )
}

/// In pieces, because `write!` would take a tenth of the time of a file of racks.
fn best(out: &mut impl Write, typed: &TypedRack, score: Score, finds: &[Find]) -> io::Result<()> {
    let pad = if score < 10 { " " } else { "" };
    for piece in [pad, itoa::Buffer::new().format(score), " ", &typed.echo, ":"] {
        out.write_all(piece.as_bytes())?;
    }
    for find in finds {
        out.write_all(b" ")?;
        find.word.write_to(out)?;
    }
    out.write_all(b"\n")
}

fn ranked(out: &mut impl Write, typed: &TypedRack, best: Score, finds: &[Find]) -> io::Result<()> {
    let (echo, digits) = (&typed.echo, best.to_string().len().max(2));
    let width = echo.len();
    for &Find { word, score, blanks } in finds {
        let leave = or_dash(typed.rack.leave(word.letters().sum(), blanks).to_string());
        write!(out, "{score:digits$} {echo}: {word:width$}  ")?;
        if typed.rack.blanks > 0 {
            write!(out, "blanks {:1$}  ", or_dash(blanks.to_string()), typed.rack.blanks)?;
        }
        writeln!(out, "leave {leave}")?;
    }
    Ok(())
}

/// Keeps an empty column visible.
pub fn or_dash(tiles: String) -> String {
    if tiles.is_empty() { "-".into() } else { tiles }
}

#[derive(Serialize)]
struct WordRecord {
    word: Word,
    score: Score,
    blanks: Word,
}

fn fields<'a>(typed: &'a TypedRack, finds: &[Find]) -> [(&'static str, Cell<'a>); 2] {
    let words = finds.iter().map(|&Find { word, score, blanks }| WordRecord {
        word,
        score,
        blanks: blanks.letters().collect(),
    });
    [("rack", typed.echo.as_str().into()), ("words", Cell::json(&words.collect::<Vec<_>>()))]
}
