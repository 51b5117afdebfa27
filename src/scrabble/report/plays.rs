//! The best plays of a position.

use std::io::{self, Write};

use anstream::adapter::strip_str;
use compact_str::{CompactString, ToCompactString};
use itertools::Itertools;
use serde::Serialize;

use super::{drawing, or_dash};
use crate::output::{Cell, Format, Screen};
use crate::scrabble::game::{Move, Play, Position, Square};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::tiles::{SIZE, Score};

#[derive(Serialize)]
struct Record {
    square: CompactString,
    word: CompactString,
    score: Score,
    leave: CompactString,
}

pub struct Answer<'a> {
    pub position: &'a Position<'a>,
    pub typed: &'a TypedRack,
    /// The best first.
    pub plays: Vec<Play>,
}

impl Answer<'_> {
    /// With a `screen`, text has a drawing of the best play too.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        screen: Option<Screen>,
    ) -> io::Result<()> {
        let fields = || {
            [("rack", self.typed.in_capitals().into()), ("plays", Cell::json_list(self.records()))]
        };
        format.write(out, fields, |out| match screen {
            Some(screen) => self.with_board(out, screen),
            None => self.list(out),
        })
    }

    fn records(&self) -> impl Iterator<Item = Record> {
        let alphabet = &self.position.rules.alphabet;
        self.plays.iter().map(|&play| Record {
            square: play.start.to_compact_string(),
            word: alphabet.played(play.tiles().map(|(_, tile)| tile)),
            score: play.score,
            leave: alphabet.rack(self.typed.rack - Move::Place(play).spent()),
        })
    }

    fn word_width(&self) -> usize {
        let alphabet = &self.position.rules.alphabet;
        let width = |play: &Play| {
            if alphabet.has_digraphs() {
                alphabet.played(play.tiles().map(|(_, tile)| tile)).chars().count()
            } else {
                play.word.len()
            }
        };
        self.plays.iter().map(width).max().unwrap_or(0)
    }

    fn list(&self, out: &mut impl Write) -> io::Result<()> {
        let (rack, width) = (self.typed.in_capitals(), self.word_width());
        if self.plays.is_empty() {
            return writeln!(out, "  0 {rack}: No plays found.");
        }
        self.records().try_for_each(|Record { square, word, score, leave }| {
            writeln!(out, "{score:3} {rack}: {square:3} {word:width$}  leave {}", or_dash(&leave))
        })
    }

    /// A terminal may have only 24 rows, so there a short list goes beside the board, or above it.
    fn with_board(&self, out: &mut impl Write, screen: Screen) -> io::Result<()> {
        let board = drawing::draw(self.position, self.plays.first().copied(), screen);
        let Some(columns) = screen.columns.filter(|_| (1..=SIZE).contains(&self.plays.len()))
        else {
            writeln!(out, "{}\n", board.join("\n"))?;
            return self.list(out);
        };
        let (left, width) = (drawing::width(self.position.rules) + 2, self.word_width().max(4));
        let lines = self.records().map(|Record { square, word, score, leave }| {
            format!("{score:3} {square:3} {word:width$} {}", or_dash(&leave))
        });
        let beside = [format!("{:1$} leave", self.typed.in_capitals(), width + 8)]
            .into_iter()
            .chain(lines)
            .collect_vec();
        if beside.iter().any(|line| left + line.chars().count() > columns) {
            self.list(out)?;
            return writeln!(out, "\n{}", board.join("\n"));
        }
        board.iter().zip_longest(&beside).try_for_each(|pair| match pair.left_and_right() {
            (Some(line), Some(play)) => {
                let pad = left.saturating_sub(strip_str(line).to_string().chars().count());
                writeln!(out, "{line}{:pad$}{play}", "")
            }
            (line, _) => writeln!(out, "{}", line.map_or("", String::as_str)),
        })
    }
}

/// What is wrong with a board that no game could reach, each with its row.
pub fn doubts(position: &Position) -> Vec<(usize, String)> {
    let board = &position.setup().board;
    let phonies = board.words().into_iter().filter(|&(_, word)| !position.lexicon.contains(word));
    let phonies = phonies.map(|(start, word)| {
        let word = position.rules.alphabet.spell(word).to_uppercase();
        (start.square().row, format!("found {word} at {start}, expected a word of the list"))
    });
    let stray = board.stray_tile().map(|square| {
        let doubt = match board[Square::CENTRE] {
            None => "found no tile on the centre, expected the first word to cover H8".into(),
            Some(_) => {
                format!("found a tile at {square} apart from the centre's, expected all to join")
            }
        };
        (square.row, doubt)
    });
    phonies.chain(stray).collect()
}
