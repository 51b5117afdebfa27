//! The best moves of a position.

use std::io::{self, Write};

use anstream::adapter::strip_str;
use itertools::Itertools;

use super::moves::{Record, notation};
use super::{drawing, or_dash};
use crate::output::{Cell, Format, Screen};
use crate::scrabble::game::Position;
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::strategy::{Advice, EndgameResult, Proof};
use crate::scrabble::tiles::{BOARD_SIZE, Case};

pub struct Answer<'a> {
    pub position: &'a Position<'a>,
    pub typed: &'a TypedRack,
    pub advice: Advice,
    pub with_equity: bool,
    /// In a game in progress, the mover and the other player.
    pub players: Option<[&'a str; 2]>,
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
            let verdict = self.advice.endgame.as_ref();
            let in_game = |cell: Cell<'static>| {
                if self.players.is_some() {
                    cell
                } else {
                    Cell::Absent
                }
            };
            [
                ("rack", self.typed.in_capitals().into()),
                ("plays", Cell::json_list(self.records())),
                (
                    "exact",
                    verdict.map_or(Cell::Absent, |verdict| {
                        Cell::json(&(verdict.proof == Proof::AllMoves))
                    }),
                ),
                ("scores", in_game(Cell::json(&self.position.setup().scores))),
                (
                    "unseen",
                    self.players.map_or(Cell::Absent, |_| self.unseen().into()),
                ),
            ]
        };
        format.write(out, fields, |out| {
            match screen {
                Some(screen) => self.with_board(out, screen),
                None => self.list(out),
            }?;
            self.notes(out)
        })
    }

    fn records(&self) -> impl Iterator<Item = Record> {
        let mut line = self
            .advice
            .endgame
            .as_ref()
            .map(|verdict| verdict.line.as_slice());
        self.advice.moves.iter().map(move |ranked| {
            Record::new(
                ranked.mv,
                self.with_equity.then_some(ranked.equity()),
                self.position,
            )
            .with_line(line.take(), self.position)
        })
    }

    fn unseen(&self) -> String {
        self.position
            .rules
            .alphabet
            .format_held(self.position.unseen().tiles(), Case::Upper)
            .into()
    }

    fn word_width(&self) -> usize {
        let alphabet = &self.position.rules.alphabet;
        self.advice
            .moves
            .iter()
            .map(|ranked| notation(ranked.mv, alphabet)[1].chars().count())
            .max()
            .unwrap_or(0)
    }

    fn list(&self, out: &mut impl Write) -> io::Result<()> {
        let (rack, width) = (self.typed.in_capitals(), self.word_width());
        if self.advice.moves.is_empty() {
            return writeln!(out, "  0 {rack}: No plays found.");
        }
        self.advice.moves.iter().zip(self.records()).try_for_each(
            |(
                ranked,
                Record {
                    score,
                    leave,
                    equity,
                    ..
                },
            )| {
                let ([square, word], leave) = (
                    notation(ranked.mv, &self.position.rules.alphabet),
                    or_dash(&leave),
                );
                write!(out, "{score:3} {rack}: {square:3} {word:width$}  leave ")?;
                match equity {
                    Some(equity) => {
                        writeln!(out, "{leave:0$}  equity {equity:5.1}", rack.chars().count())
                    }
                    None => writeln!(out, "{leave}"),
                }
            },
        )
    }

    /// A terminal may have only 24 rows, so there a short list goes beside the board, or above it.
    fn with_board(&self, out: &mut impl Write, screen: Screen) -> io::Result<()> {
        let moves = &self.advice.moves;
        let board = drawing::draw(
            self.position,
            moves.first().and_then(|best| best.mv.play()),
            screen,
        );
        let Some(columns) = screen
            .columns
            .filter(|_| (1..=BOARD_SIZE).contains(&moves.len()))
        else {
            writeln!(out, "{}\n", board.join("\n"))?;
            return self.list(out);
        };
        let (left, rack) = (
            drawing::width(self.position.rules) + 1,
            self.typed.in_capitals(),
        );
        let width = self
            .word_width()
            .max(rack.chars().count().saturating_sub(4));
        let column = |text: String| {
            if self.with_equity {
                format!("{text:>5} ")
            } else {
                String::new()
            }
        };
        let lines =
            moves
                .iter()
                .zip(self.records())
                .map(|(ranked, Record { score, leave, .. })| {
                    let [square, word] = notation(ranked.mv, &self.position.rules.alphabet);
                    let equity = column(format!("{:.1}", ranked.equity().points()));
                    format!(
                        "{equity}{score:3} {square:3} {word:width$} {}",
                        or_dash(&leave)
                    )
                });
        let heading = format!("{}pts {rack:1$} leave", column("worth".into()), width + 4);
        let beside = [heading].into_iter().chain(lines).collect_vec();
        if beside
            .iter()
            .any(|line| left + line.chars().count() > columns)
        {
            self.list(out)?;
            return writeln!(out, "\n{}", board.join("\n"));
        }
        board
            .iter()
            .zip_longest(&beside)
            .try_for_each(|pair| match pair.left_and_right() {
                (Some(line), Some(play)) => {
                    let pad = left.saturating_sub(strip_str(line).to_string().chars().count());
                    writeln!(out, "{line}{:pad$}{play}", "")
                }
                (line, _) => writeln!(out, "{}", line.map_or("", String::as_str)),
            })
    }

    fn notes(&self, out: &mut impl Write) -> io::Result<()> {
        if let Some(EndgameResult { proof, line }) = self
            .advice
            .endgame
            .as_ref()
            .filter(|verdict| !verdict.line.is_empty())
        {
            let status = match proof {
                Proof::AllMoves => "Proved",
                Proof::BestMove => "Proved for the first move only",
                Proof::Nothing => "Not proved",
            };
            let mut line = line.iter().map(|&made| {
                let [square, word] = notation(made, &self.position.rules.alphabet);
                format!("{square} {word} {}", made.score())
                    .trim_start()
                    .to_owned()
            });
            writeln!(out, "{status}. Best line: {}", line.join(", "))?;
        }
        if let Some([mover, other]) = self.players {
            let ([own_score, other_score], unseen) =
                (self.position.setup().scores, self.position.unseen());
            let [mover, other] = [mover, other].map(crate::escape::printable);
            writeln!(out, "{mover} {own_score} (to move), {other} {other_score}")?;
            writeln!(out, "{} unseen: {}", unseen.len(), self.unseen())?;
        }
        Ok(())
    }
}
