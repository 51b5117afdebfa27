//! Prints what a recorded game adds to a position: the scores, the unseen tiles, and what was
//! played there.

use std::io::{self, Write};

use itertools::Itertools;

use super::counted;
use super::moves::MoveNotation;
use crate::escape::printable;
use crate::output::{Screen, display_width};
use crate::scrabble::game::{Position, RecordedTurn};
use crate::scrabble::tiles::{Alphabet, Case, RackTile};

pub struct GameState<'a> {
    pub position: &'a Position<'a>,
    pub mover: &'a str,
    pub opponent: &'a str,
    pub bag_size: usize,
    /// `None` if the record ends at this position.
    pub past_turn: Option<PastTurn<'a>>,
}

/// The turn that was taken at the position.
pub struct PastTurn<'a> {
    pub number: usize,
    pub turn: &'a RecordedTurn,
    pub note: Option<String>,
}

impl GameState<'_> {
    fn alphabet(&self) -> &Alphabet {
        &self.position.rules.alphabet
    }

    pub fn write_text(&self, out: &mut impl Write, screen: Screen) -> io::Result<()> {
        let [score, opponent_score] = self.position.setup().scores;
        let mover = printable(self.mover);
        let opponent = printable(self.opponent);
        writeln!(
            out,
            "{mover} {score} (to move), {opponent} {opponent_score}"
        )?;
        if screen.is_terminal {
            self.write_unseen_by_letter(out, screen)?;
        } else {
            let count = self.position.unseen().len();
            writeln!(out, "{count} unseen: {}", self.unseen_tiles())?;
        }
        match &self.past_turn {
            Some(past) => self.write_past_turn(out, past),
            None => Ok(()),
        }
    }

    pub fn unseen_tiles(&self) -> String {
        let unseen = self.position.unseen().tiles();
        self.alphabet().format_held(unseen, Case::Upper).into()
    }

    /// Writes the counts that players track, and then the tiles as in `AAA B DD EEEE ?`.
    fn write_unseen_by_letter(&self, out: &mut impl Write, screen: Screen) -> io::Result<()> {
        let unseen = self.position.unseen();
        let all_vowels = self.alphabet().vowels();
        let vowels: usize = all_vowels.letters().map(|it| unseen.count(it.into())).sum();
        let blanks = unseen.count(RackTile::Blank);
        writeln!(
            out,
            "{} unseen, {} in the bag: {}, {}, {}",
            unseen.len(),
            self.bag_size,
            counted(vowels, "vowel"),
            counted(unseen.len() - vowels - blanks, "consonant"),
            counted(blanks, "blank"),
        )?;
        let groups = unseen.tiles().dedup_with_count().map(|(count, tile)| {
            let symbol = self.alphabet().format_held([tile], Case::Upper);
            symbol.as_str().repeat(count)
        });
        write_wrapped(out, groups, screen)
    }

    fn write_past_turn(&self, out: &mut impl Write, past: &PastTurn) -> io::Result<()> {
        let PastTurn { number, turn, note } = past;
        let mover = printable(self.mover);
        let played = MoveNotation::recorded(turn, self.alphabet());
        let score = turn.mv.score();
        write!(out, "Turn {number}: {mover} played {played} for {score}")?;
        if !turn.phonies.is_empty() {
            write!(out, " (* not in the list)")?;
        }
        if turn.is_withdrawn {
            write!(out, ", which was withdrawn")?;
        }
        writeln!(out, ".")?;
        match note {
            Some(note) => writeln!(out, "Note: {}", printable(&note.replace('\n', " "))),
            None => Ok(()),
        }
    }
}

/// Writes `words` with spaces between them, on as many lines as the screen needs.
fn write_wrapped(
    out: &mut impl Write,
    words: impl Iterator<Item = String>,
    screen: Screen,
) -> io::Result<()> {
    let width = screen.columns.unwrap_or(usize::MAX);
    let lines = words.coalesce(|line, word| {
        let longer = format!("{line} {word}");
        if display_width(&longer) <= width {
            Ok(longer)
        } else {
            Err((line, word))
        }
    });
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}
