//! Prints what a recorded game adds to a position: the scores, the unseen tiles, and what was
//! played there.

use std::io::{self, Write};

use super::move_notation::MoveNotation;
use super::unseen;
use crate::escape::printable;
use crate::output::Terminal;
use crate::scrabble::game::{Position, RecordedTurn};
use crate::scrabble::tiles::{Alphabet, Case};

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

    pub fn write_text(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        let [score, opponent_score] = self.position.setup().scores;
        let mover = printable(self.mover);
        let opponent = printable(self.opponent);
        writeln!(
            out,
            "{mover} {score} (to move), {opponent} {opponent_score}"
        )?;
        if terminal.is_attached {
            self.write_unseen_by_letter(out, terminal)?;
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

    fn write_unseen_by_letter(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        let count = self.position.unseen().len();
        let kinds = unseen::by_kind(self.position);
        writeln!(out, "{count} unseen, {} in the bag: {kinds}", self.bag_size)?;
        if count == 0 {
            return Ok(());
        }
        let width = terminal.columns.unwrap_or(usize::MAX);
        let groups = unseen::by_letter(self.position);
        writeln!(out, "{}", textwrap::fill(&groups, width))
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
            write!(out, ", which came off after a challenge")?;
        }
        writeln!(out, ".")?;
        match note {
            Some(note) => writeln!(out, "Note: {}", printable(&note.replace('\n', " "))),
            None => Ok(()),
        }
    }
}
