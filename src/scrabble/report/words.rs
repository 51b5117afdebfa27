//! A rack's words.

use std::io::{self, Write};

use compact_str::CompactString;
use serde::Serialize;

use super::or_dash;
use crate::output::{Cell, Format};
use crate::scrabble::anagram::{Find, Wanted};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::tiles::{Alphabet, Case, LetterCounts, Rack, Score};

#[derive(Serialize)]
struct Record {
    word: CompactString,
    score: Score,
    blanks: CompactString,
}

impl Record {
    fn new(
        &Find {
            word,
            score,
            blanks,
        }: &Find,
        alphabet: &Alphabet,
    ) -> Self {
        Self {
            word: alphabet.spell(word),
            score,
            blanks: alphabet.format_held(blanks.letters(), Case::Lower),
        }
    }
}

pub fn answer(
    out: &mut impl Write,
    format: Format,
    alphabet: &Alphabet,
    wanted: Wanted,
    typed: &TypedRack,
    finds: &[Find],
) -> io::Result<()> {
    let records = finds.iter().map(|find| Record::new(find, alphabet));
    let fields = || {
        [
            ("rack", typed.echo.as_str().into()),
            ("words", Cell::json_list(records)),
        ]
    };
    format.write(out, fields, |out| match (wanted, finds) {
        (_, []) => writeln!(out, " 0 {}: No words found.", typed.echo),
        (Wanted::Best, _) => best(out, alphabet, typed, finds),
        (Wanted::Top(_), _) => ranked(out, alphabet, typed, finds),
    })
}

/// In pieces, because `write!` would take a tenth of the time of a file of racks.
fn best(
    out: &mut impl Write,
    alphabet: &Alphabet,
    typed: &TypedRack,
    finds: &[Find],
) -> io::Result<()> {
    let score = finds[0].score;
    let pad = if score < 10 { " " } else { "" };
    for piece in [
        pad,
        itoa::Buffer::new().format(score),
        " ",
        &typed.echo,
        ":",
    ] {
        out.write_all(piece.as_bytes())?;
    }
    for find in finds {
        out.write_all(b" ")?;
        alphabet.with_bytes(find.word, |word| out.write_all(word))?;
    }
    out.write_all(b"\n")
}

fn ranked(
    out: &mut impl Write,
    alphabet: &Alphabet,
    typed: &TypedRack,
    finds: &[Find],
) -> io::Result<()> {
    let (echo, digits) = (&typed.echo, finds[0].score.to_string().len().max(2));
    let width = echo.chars().count();
    for find in finds {
        let Record {
            word,
            score,
            blanks,
        } = Record::new(find, alphabet);
        let letters = find
            .word
            .letters()
            .sum::<LetterCounts>()
            .without(find.blanks.letters().sum());
        let leave = typed.rack.without(Rack {
            letters,
            blanks: find.blanks.len(),
        });
        write!(out, "{score:digits$} {echo}: {word:width$}  ")?;
        if typed.rack.blanks > 0 {
            write!(out, "blanks {:1$}  ", or_dash(&blanks), typed.rack.blanks)?;
        }
        writeln!(
            out,
            "leave {}",
            or_dash(&alphabet.format_held(leave.tiles(), Case::Lower))
        )?;
    }
    Ok(())
}
