//! The review of a game: a line a turn, the final board, and how each player did.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::drawing;
use super::moves::{Record, notation};
use crate::escape::printable;
use crate::output::{Cell, Format, Screen};
use crate::scrabble::game::{Move, Position, Turn};
use crate::scrabble::notation::cgp;
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::review::{Judgement, is_bingo};
use crate::scrabble::tiles::{SIZE, Score};

const LOSS: Style = AnsiColor::Red.on_default();

pub struct Review<'a> {
    pub players: &'a [String; 2],
    /// Each with the position before it.
    pub turns: Vec<(&'a Turn, Position<'a>, Option<Judgement>)>,
    /// With the first player to move.
    pub end: Position<'a>,
}

#[derive(Serialize)]
struct Total<'a> {
    name: &'a str,
    score: Score,
    loss: f64,
}

impl Review<'_> {
    pub fn write(&self, out: &mut impl Write, format: Format, screen: Screen) -> io::Result<()> {
        let lines = self.lines();
        let widths = std::array::from_fn(|column| {
            lines.iter().map(|line| line[column].width()).max().unwrap_or(0)
        });
        for (at, (turn, position, judgement)) in self.turns.iter().enumerate() {
            format.write(
                out,
                || self.fields(at),
                |out| {
                    if at == 0 {
                        writeln!(out, "{}", aligned(&lines[0], widths).trim_end())?;
                    }
                    let (bar, paint) = (
                        judgement
                            .as_ref()
                            .map(|judgement| bar(judgement.loss()))
                            .unwrap_or_default(),
                        screen.paint(LOSS),
                    );
                    let line = format!("{} {paint}{bar}{paint:#}", aligned(&lines[at + 1], widths));
                    writeln!(
                        out,
                        "{}",
                        if bar.is_empty() { aligned(&lines[at + 1], widths) } else { line }
                            .trim_end()
                    )?;
                    self.notes(turn, position, judgement.as_ref())
                        .iter()
                        .try_for_each(|note| writeln!(out, "{:1$}{note}", "", widths[0] + 3))
                },
            )?;
        }
        let totals = || {
            (0..2).map(|player| Total {
                name: &self.players[player],
                score: self.end.setup().scores[player],
                loss: self.loss(player).points(),
            })
        };
        format.write(
            out,
            || [("players", Cell::json_list(totals()))],
            |out| {
                writeln!(
                    out,
                    "\n{}\n",
                    drawing::draw(&self.end, None, screen)[..=SIZE].join("\n")
                )?;
                (0..2).try_for_each(|player| writeln!(out, "{}", self.summary(player)))
            },
        )
    }

    fn fields(&self, at: usize) -> [(&'static str, Cell<'_>); 10] {
        let (turn, position, judgement) = &self.turns[at];
        let (alphabet, judgement) = (&position.rules.alphabet, judgement.as_ref());
        let mut played =
            Record::new(turn.made, judgement.map(|judgement| judgement.played), position);
        if let Some(count) = turn.hidden {
            (played.exchange, played.leave) = (Some(count.to_string().into()), "".into());
        }
        let best = judgement.map(|Judgement { best, verdict, .. }| {
            Record::new(best.made, Some(best.equity()), position)
                .with_line(verdict.as_ref().map(|verdict| &*verdict.line), position)
        });
        [
            ("turn", Cell::json(&(at + 1))),
            ("player", self.players[turn.player].as_str().into()),
            ("rack", alphabet.rack(turn.recorded_rack).into_string().into()),
            ("position", cgp::write(&turn.setup, alphabet).into()),
            ("played", Cell::json(&played)),
            ("best", Cell::json(&best)),
            ("loss", Cell::json(&judgement.map(|judgement| judgement.loss().points()))),
            (
                "exact",
                judgement
                    .and_then(Judgement::is_proved)
                    .map_or(Cell::Absent, |is_proved| Cell::json(&is_proved)),
            ),
            ("total", Cell::json(&turn.total)),
            (
                "phonies",
                Cell::json_list(
                    turn.phonies.iter().map(|&word| alphabet.spell(word).to_uppercase()),
                ),
            ),
        ]
    }

    /// The headings, and then the cells of each turn.
    fn lines(&self) -> Vec<[String; 9]> {
        let alphabet = &self.end.rules.alphabet;
        let shown = |made: Move| {
            format!("{:3} {}", notation(made, alphabet)[0], notation(made, alphabet)[1])
        };
        let turns = (1..).zip(&self.turns).map(|(number, (turn, _, judgement)): (usize, _)| {
            let played = turn.hidden.map_or(shown(turn.made), |count| format!("    -{count}"))
                + if turn.phonies.is_empty() { "" } else { "*" };
            let [best, points, loss] = judgement.as_ref().map_or(Default::default(), |judgement| {
                let (best, doubt) = (
                    judgement.best.made,
                    if judgement.is_proved() == Some(false) { "~" } else { "" },
                );
                let [best, points] = if best == turn.made {
                    ["same".into(), String::new()]
                } else {
                    [shown(best), best.score().to_string()]
                };
                [best, points, format!("{doubt}{:.1}", judgement.loss().points())]
            });
            let (name, rack) = (
                printable(&self.players[turn.player]).chars().take(8).collect(),
                alphabet.rack(turn.recorded_rack).into(),
            );
            [
                number.to_string(),
                name,
                rack,
                played,
                turn.made.score().to_string(),
                turn.total.to_string(),
                best,
                points,
                loss,
            ]
        });
        let mut lines =
            [["", "Who", "Rack", "Played", "Pts", "Sum", "Best", "Pts", "Loss"].map(String::from)]
                .into_iter()
                .chain(turns)
                .collect_vec();
        for column in [2, 6, 7, 8] {
            if lines[1..].iter().all(|line| line[column].is_empty()) {
                lines[0][column].clear();
            }
        }
        lines
    }

    fn notes(
        &self,
        turn: &Turn,
        position: &Position,
        judgement: Option<&Judgement>,
    ) -> Vec<String> {
        let phonies = turn
            .phonies
            .iter()
            .map(|&word| position.rules.alphabet.spell(word).to_uppercase())
            .join(", ");
        let adjustments = turn.adjustments.iter().map(|(player, reason, points, total)| {
            printable(&format!("{} {reason} {points:+} {total}", self.players[*player]))
                .into_owned()
        });
        let phonies = (!phonies.is_empty()).then(|| format!("* not in the list: {phonies}"));
        let missed = judgement
            .filter(|judgement| judgement.misses_bingo(turn))
            .map(|_| "! missed a bingo".into());
        phonies.into_iter().chain(missed).chain(adjustments).collect()
    }

    fn judgements(&self, player: usize) -> impl Iterator<Item = &Judgement> {
        self.turns
            .iter()
            .filter(move |(turn, ..)| turn.player == player)
            .filter_map(|(.., judgement)| judgement.as_ref())
    }

    fn loss(&self, player: usize) -> Equity {
        self.judgements(player).fold(Equity(0), |total, judgement| total + judgement.loss())
    }

    fn summary(&self, player: usize) -> String {
        let own = || self.turns.iter().map(|(turn, ..)| turn).filter(|turn| turn.player == player);
        let bingos = own().filter(|turn| is_bingo(turn.made) && !turn.is_withdrawn).count();
        let (name, score) = (printable(&self.players[player]), self.end.setup().scores[player]);
        let doubt = if self.judgements(player).any(|judgement| judgement.is_proved() == Some(false))
        {
            " (~ is not proved)"
        } else {
            ""
        };
        let loss = match self.judgements(player).count() {
            0 => "no whole rack to judge".into(),
            judged => format!(
                "lost {:.1} in {judged} of {} turn(s){doubt}",
                self.loss(player).points(),
                own().count()
            ),
        };
        format!("{name}: {score} points, {bingos} bingo(s), {loss}")
    }
}

/// Figures stand to the right.
fn aligned(cells: &[String; 9], widths: [usize; 9]) -> String {
    let mut padded = cells.iter().zip(widths).enumerate().filter(|(_, (_, width))| *width > 0).map(
        |(column, (cell, width))| {
            let pad = " ".repeat(width - cell.width());
            if [0, 4, 5, 7, 8].contains(&column) { pad + cell } else { format!("{cell}{pad}") }
        },
    );
    padded.join(" ")
}

/// An eighth of a block for each point, up to eight blocks.
fn bar(loss: Equity) -> String {
    let eighths = (loss.points().round() as usize).min(64);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
