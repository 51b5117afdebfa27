//! Prints the words of a rack: the best ones on one line, as the plain command does, or a ranking.

use std::io::{self, Write};

use compact_str::CompactString;
use serde::Serialize;

use super::or_dash;
use crate::output::{Cell, Format};
use crate::scrabble::anagram::{RackWord, Selection};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::tiles::{Alphabet, Case, Score};

/// The words that were found for one rack.
pub struct WordsReport<'a> {
    pub alphabet: &'a Alphabet,
    pub typed: &'a TypedRack,
    /// The highest score first.
    pub words: &'a [RackWord],
    /// How the words were chosen, which decides the layout of the text.
    pub selection: Selection,
}

#[derive(Serialize)]
struct WordJson {
    word: CompactString,
    score: Score,
    /// The letters that blanks stand for.
    blanks: CompactString,
}

impl WordsReport<'_> {
    #[inline]
    pub fn write(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        format.write(out, || self.json_fields(), |out| self.write_text(out))
    }

    fn json_fields(&self) -> [(&'static str, Cell<'_>); 2] {
        let words = self.words.iter().map(|found| WordJson {
            word: self.alphabet.spell(found.word),
            score: found.score,
            blanks: self.blank_letters(found),
        });
        [
            ("rack", self.typed.echo.as_str().into()),
            ("words", Cell::json_list(words)),
        ]
    }

    fn blank_letters(&self, found: &RackWord) -> CompactString {
        self.alphabet
            .format_held(found.blanks.letters(), Case::Lower)
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(best) = self.words.first() else {
            return writeln!(out, " 0 {}: No words found.", self.typed.echo);
        };
        match self.selection {
            Selection::Best => self.write_best(out, best.score),
            Selection::Top(_) => self.write_ranking(out, best.score),
        }
    }

    /// Writes the line of the plain command, such as ` 9 cafe: cafe face`.
    fn write_best(&self, out: &mut impl Write, score: Score) -> io::Result<()> {
        // Writing the pieces one by one, and not through `write!`, saves a tenth of the time of a
        // file of racks.
        let padding = if score < 10 { " " } else { "" };
        let mut digits = itoa::Buffer::new();
        for piece in [padding, digits.format(score), " ", &self.typed.echo, ":"] {
            out.write_all(piece.as_bytes())?;
        }
        for found in self.words {
            out.write_all(b" ")?;
            self.alphabet
                .with_bytes(found.word, |word| out.write_all(word))?;
        }
        out.write_all(b"\n")
    }

    /// Writes a line for each word, such as `13 abcdef?: backed   blanks k  leave f`. The rack
    /// fixes the width of each field, so nothing needs to be measured.
    fn write_ranking(&self, out: &mut impl Write, best_score: Score) -> io::Result<()> {
        let TypedRack { rack, echo } = self.typed;
        let score_width = best_score.to_string().len().max(2);
        let word_width = echo.chars().count();
        let blanks_width = rack.blanks;
        for found in self.words {
            let score = found.score;
            let word = self.alphabet.spell(found.word);
            write!(out, "{score:score_width$} {echo}: {word:word_width$}  ")?;
            if rack.blanks > 0 {
                let blanks = self.blank_letters(found);
                write!(out, "blanks {:blanks_width$}  ", or_dash(&blanks))?;
            }
            let kept = rack.without(found.tiles_used());
            let leave = self.alphabet.format_held(kept.tiles(), Case::Lower);
            writeln!(out, "leave {}", or_dash(&leave))?;
        }
        Ok(())
    }
}
