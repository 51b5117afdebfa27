//! Prints the review of a game: a line for each turn, the final board, and how each player did.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::drawing;
use super::moves::MoveJson;
use super::scoresheet::Scoresheet;
use crate::escape::printable;
use crate::output::{Cell, Format, Screen};
use crate::scrabble::game::{BySeat, Position, Seat};
use crate::scrabble::notation::cgp;
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::review::{Judgement, ReviewedTurn};
use crate::scrabble::tiles::Score;

pub struct ReviewReport<'a> {
    pub players: &'a BySeat<String>,
    pub turns: Vec<ReviewedTurn<'a>>,
    pub final_scores: BySeat<Score>,
    /// Only its board is shown.
    pub final_position: Position<'a>,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    score: Score,
    loss: Equity,
}

impl ReviewReport<'_> {
    /// In JSON there is an object for each turn, and then one for the players.
    pub fn write(&self, out: &mut impl Write, format: Format, screen: Screen) -> io::Result<()> {
        let sheet = Scoresheet::new(&self.turns, self.players, screen);
        for (index, reviewed) in self.turns.iter().enumerate() {
            let json = || self.turn_fields(index + 1, reviewed);
            let text = |out: &mut _| sheet.write_turn(out, index, &self.notes(reviewed));
            format.write(out, json, text)?;
        }
        let json = || self.players_fields();
        format.write(out, json, |out| self.write_conclusion(out, screen))
    }

    fn turn_fields(
        &self,
        number: usize,
        reviewed: &ReviewedTurn,
    ) -> [(&'static str, Cell<'_>); 10] {
        let turn = reviewed.turn;
        let position = &reviewed.position;
        let alphabet = &position.rules.alphabet;
        let judgement = reviewed.judgement.as_ref();

        let played_equity = judgement.map(|judgement| judgement.played);
        let mut played = MoveJson::new(turn.mv, played_equity, position.rack(), alphabet);
        if let Some(count) = turn.hidden_exchange {
            played.hide_tiles(count);
        }
        let best = judgement.map(|judgement| best_move_json(judgement, position));
        let exact = match judgement {
            Some(judged) if judged.endgame.is_some() => Cell::json(&!judged.is_unproved()),
            _ => Cell::Absent,
        };
        let rack = alphabet.format_rack(turn.recorded_rack).into_string();
        [
            ("turn", Cell::json(&number)),
            ("player", self.players[turn.seat].as_str().into()),
            ("rack", rack.into()),
            ("position", cgp::write(&turn.setup, alphabet).into()),
            ("played", Cell::json(&played)),
            ("best", Cell::json(&best)),
            ("loss", Cell::json(&judgement.map(Judgement::loss))),
            ("exact", exact),
            ("total", Cell::json(&turn.total)),
            ("phonies", Cell::json_list(phonies(reviewed))),
        ]
    }

    fn players_fields(&self) -> [(&'static str, Cell<'_>); 1] {
        let players = Seat::BOTH.into_iter().map(|seat| PlayerJson {
            name: &self.players[seat],
            score: self.final_scores[seat],
            loss: self.total_loss(seat),
        });
        [("players", Cell::json_list(players))]
    }

    /// The lines that go under a turn in the text.
    fn notes(&self, reviewed: &ReviewedTurn) -> Vec<String> {
        let turn = reviewed.turn;
        let mut notes = Vec::new();
        if !turn.phonies.is_empty() {
            let words = phonies(reviewed).join(", ");
            notes.push(format!("* not in the list: {words}"));
        }
        if let Some(judgement) = &reviewed.judgement
            && judgement.misses_bingo(turn)
        {
            notes.push("! missed a bingo".into());
        }
        for adjustment in &turn.adjustments {
            let player = printable(&self.players[adjustment.seat]);
            let reason = printable(&adjustment.reason);
            let points = adjustment.points;
            notes.push(format!("{player} {reason} {points:+} {}", adjustment.total));
        }
        notes
    }

    fn write_conclusion(&self, out: &mut impl Write, screen: Screen) -> io::Result<()> {
        let board = drawing::draw_without_legend(&self.final_position, None, screen);
        writeln!(out, "\n{}\n", board.join("\n"))?;
        for seat in Seat::BOTH {
            writeln!(out, "{}", self.summary(seat))?;
        }
        Ok(())
    }

    /// A line such as `ann: 412 points, 2 bingo(s), lost 31.5 in 12 of 12 turn(s)`.
    fn summary(&self, seat: Seat) -> String {
        let name = printable(&self.players[seat]);
        let score = self.final_scores[seat];
        let is_bingo = |reviewed: &&ReviewedTurn| reviewed.turn.is_standing_bingo();
        let bingos = self.turns_of(seat).filter(is_bingo).count();
        let losses = self.describe_losses(seat);
        format!("{name}: {score} points, {bingos} bingo(s), {losses}")
    }

    fn describe_losses(&self, seat: Seat) -> String {
        let judged = self.judgements_of(seat).count();
        if judged == 0 {
            return "no whole rack to judge".into();
        }
        let turns = self.turns_of(seat).count();
        let lost = self.total_loss(seat).points();
        let mut text = format!("lost {lost:.1} in {judged} of {turns} turn(s)");
        if self.judgements_of(seat).any(Judgement::is_unproved) {
            text += " (~ is not proved)";
        }
        text
    }

    fn turns_of(&self, seat: Seat) -> impl Iterator<Item = &ReviewedTurn<'_>> {
        let turns = self.turns.iter();
        turns.filter(move |reviewed| reviewed.turn.seat == seat)
    }

    fn judgements_of(&self, seat: Seat) -> impl Iterator<Item = &Judgement> {
        let turns = self.turns_of(seat);
        turns.filter_map(|reviewed| reviewed.judgement.as_ref())
    }

    fn total_loss(&self, seat: Seat) -> Equity {
        self.judgements_of(seat).map(Judgement::loss).sum()
    }
}

fn best_move_json(judgement: &Judgement, position: &Position) -> MoveJson {
    let best = judgement.best;
    let alphabet = &position.rules.alphabet;
    let mut json = MoveJson::new(best.mv, Some(best.equity()), position.rack(), alphabet);
    if let Some(endgame) = &judgement.endgame {
        json.add_line(&endgame.line, position);
    }
    json
}

/// The words of a turn that are not in the list, in capitals.
fn phonies(reviewed: &ReviewedTurn) -> impl Iterator<Item = String> {
    let alphabet = &reviewed.position.rules.alphabet;
    let words = reviewed.turn.phonies.iter();
    words.map(|&word| alphabet.spell(word).to_uppercase().into())
}
