//! The review of a game: a line a turn, the final board, and how each player did.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::drawing;
use super::moves::Record;
use super::scoresheet::Scoresheet;
use crate::escape::printable;
use crate::output::{Cell, Format, Screen};
use crate::scrabble::game::{BySeat, Position, Seat};
use crate::scrabble::notation::cgp;
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::review::{Judgement, ReviewedTurn};
use crate::scrabble::tiles::{BOARD_SIZE, Score};

pub struct Review<'a> {
    pub players: &'a BySeat<String>,
    pub scores: BySeat<Score>,
    pub turns: Vec<ReviewedTurn<'a>>,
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
        let sheet = Scoresheet::new(&self.turns, self.players, screen);
        for (at, judged) in self.turns.iter().enumerate() {
            let text = |out: &mut _| sheet.write_turn(out, at, &self.notes(judged));
            format.write(out, || self.fields(at + 1, judged), text)?;
        }
        let totals = Seat::BOTH.into_iter().map(|player| Total {
            name: &self.players[player],
            score: self.scores[player],
            loss: self.loss(player).points(),
        });
        let fields = || [("players", Cell::json_list(totals))];
        format.write(out, fields, |out| {
            let board = drawing::draw(&self.end, None, screen)[..=BOARD_SIZE].join("\n");
            writeln!(
                out,
                "\n{board}\n\n{}\n{}",
                self.summary(Seat::First),
                self.summary(Seat::Second)
            )
        })
    }

    fn fields(&self, number: usize, judged: &ReviewedTurn) -> [(&'static str, Cell<'_>); 10] {
        let ReviewedTurn {
            turn,
            position,
            judgement,
        } = judged;
        let (alphabet, judgement) = (&position.rules.alphabet, judgement.as_ref());
        let mut played = Record::new(turn.mv, judgement.map(|it| it.played), position);
        if let Some(count) = turn.hidden_exchange {
            played.exchange = Some(count.to_string().into());
            played.leave.clear();
        }
        let best = judgement.map(
            |Judgement {
                 best,
                 endgame: verdict,
                 ..
             }| {
                let line = verdict.as_ref().map(|verdict| verdict.line.as_slice());
                Record::new(best.mv, Some(best.equity()), position).with_line(line, position)
            },
        );
        let is_proved = judgement
            .filter(|it| it.endgame.is_some())
            .map(|it| !it.is_unproved());
        [
            ("turn", Cell::json(&number)),
            ("player", self.players[turn.seat].as_str().into()),
            (
                "rack",
                alphabet
                    .format_rack(turn.recorded_rack)
                    .into_string()
                    .into(),
            ),
            ("position", cgp::write(&turn.setup, alphabet).into()),
            ("played", Cell::json(&played)),
            ("best", Cell::json(&best)),
            (
                "loss",
                Cell::json(&judgement.map(|judgement| judgement.loss().points())),
            ),
            (
                "exact",
                is_proved.map_or(Cell::Absent, |is_proved| Cell::json(&is_proved)),
            ),
            ("total", Cell::json(&turn.total)),
            ("phonies", Cell::json_list(phonies(judged))),
        ]
    }

    fn notes(&self, judged: &ReviewedTurn) -> Vec<String> {
        let (turn, mut notes) = (judged.turn, Vec::new());
        if !turn.phonies.is_empty() {
            notes.push(format!("* not in the list: {}", phonies(judged).join(", ")));
        }
        if judged
            .judgement
            .as_ref()
            .is_some_and(|judgement| judgement.misses_bingo(turn))
        {
            notes.push("! missed a bingo".into());
        }
        for it in &turn.adjustments {
            let note = format!(
                "{} {} {:+} {}",
                self.players[it.seat], it.reason, it.points, it.total
            );
            notes.push(printable(&note).into());
        }
        notes
    }

    fn turns_of(&self, player: Seat) -> impl Iterator<Item = &ReviewedTurn<'_>> {
        self.turns
            .iter()
            .filter(move |judged| judged.turn.seat == player)
    }

    fn judgements(&self, player: Seat) -> impl Iterator<Item = &Judgement> {
        self.turns_of(player)
            .filter_map(|judged| judged.judgement.as_ref())
    }

    fn loss(&self, player: Seat) -> Equity {
        self.judgements(player)
            .fold(Equity(0), |total, judgement| total + judgement.loss())
    }

    fn summary(&self, player: Seat) -> String {
        let (name, score) = (printable(&self.players[player]), self.scores[player]);
        let turns = self
            .turns_of(player)
            .map(|judged| judged.turn)
            .collect_vec();
        let bingos = turns
            .iter()
            .filter(|turn| turn.mv.is_bingo() && !turn.is_withdrawn)
            .count();
        let has_doubt = self.judgements(player).any(|it| it.is_unproved());
        let doubt = if has_doubt { " (~ is not proved)" } else { "" };
        let lost = self.loss(player).points();
        let loss = match self.judgements(player).count() {
            0 => "no whole rack to judge".into(),
            judged => format!(
                "lost {lost:.1} in {judged} of {} turn(s){doubt}",
                turns.len()
            ),
        };
        format!("{name}: {score} points, {bingos} bingo(s), {loss}")
    }
}

fn phonies(ReviewedTurn { turn, position, .. }: &ReviewedTurn) -> impl Iterator<Item = String> {
    turn.phonies
        .iter()
        .map(|&word| position.rules.alphabet.spell(word).to_uppercase().into())
}
