//! Prints the review of a game: a line for each turn, the final board, and how each player did.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::move_notation::MoveJson;
use super::scoresheet::Scoresheet;
use super::{drawing, graph, reason, word_list_sentence};
use crate::escape::printable;
use crate::name::Name;
use crate::output::{Cell, Format, Terminal};
use crate::scrabble::game::{BySeat, Position, Seat};
use crate::scrabble::notation::cgp;
use crate::scrabble::strategy::review::{Chances, Judgement, ReviewedTurn};
use crate::scrabble::strategy::{Equity, Ranking, chance};
use crate::scrabble::tiles::Score;
use crate::top::highest_first;

const EQUITY_CAVEAT: &str =
    "These losses ignore the score, which matters late on; --rank win counts it.";

/// On a terminal, this many of the worst turns have their reasons under them.
const EXPLAINED_TURN_COUNT: usize = 3;

pub struct ReviewReport<'a> {
    pub players: &'a BySeat<String>,
    pub turns: Vec<ReviewedTurn<'a>>,
    /// That of the program, if it played at an easy level.
    pub unjudged_seat: Option<Seat>,
    /// By equity or by the chance of winning.
    pub ranking: Ranking,
    pub final_scores: BySeat<Score>,
    pub is_finished: bool,
    /// Only its board is shown.
    pub final_position: Position<'a>,
    /// The file of the word list, unless that is the built-in one.
    pub list: Option<&'a Name>,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    score: Score,
    loss: f64,
}

impl ReviewReport<'_> {
    /// In JSON there is an object for each turn, and then one for the players.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<()> {
        // On a terminal the pictures come first, so that they do not push the table off the screen.
        if format.is_text() && terminal.is_attached {
            self.write_pictures(out, terminal)?;
        }
        let sheet = Scoresheet::new(&self.turns, self.players, terminal);
        let explained = self.worst_turns().take(EXPLAINED_TURN_COUNT).collect_vec();
        for (index, reviewed) in self.turns.iter().enumerate() {
            let json = || self.turn_fields(index + 1, reviewed, None);
            let is_explained = terminal.is_attached && explained.contains(&(index + 1));
            let text =
                |out: &mut _| sheet.write_turn(out, index, &self.notes(reviewed, is_explained));
            format.write(out, json, text)?;
        }
        let json = || self.players_fields();
        format.write(out, json, |out| self.write_conclusion(out, terminal))
    }

    /// Writes only the objects of the turns, each with the `file` that it is from. Text has none.
    pub fn write_turns_of_file(
        &self,
        out: &mut impl Write,
        format: Format,
        file: &Name,
    ) -> io::Result<()> {
        for (number, reviewed) in (1..).zip(&self.turns) {
            format.write(
                out,
                || self.turn_fields(number, reviewed, Some(file)),
                |_| Ok(()),
            )?;
        }
        Ok(())
    }

    fn turn_fields<'s>(
        &'s self,
        number: usize,
        reviewed: &ReviewedTurn,
        file: Option<&'s Name>,
    ) -> [(&'static str, Cell<'s>); 14] {
        let turn = reviewed.turn;
        let position = &reviewed.position;
        let alphabet = &position.rules.alphabet;
        let judgement = reviewed.judgement.as_ref();
        let chances = judgement.and_then(|judgement| judgement.chances);

        let played_equity = judgement.map(|judgement| judgement.played);
        let played = MoveJson::recorded(turn, played_equity, alphabet)
            .with_chance(chances.map(|chances| chances.played));
        let best = judgement.map(|judgement| best_move_json(judgement, position));
        let loss = judgement.map(Judgement::ranked_loss);
        let mut exact = Cell::Absent;
        let mut within_noise = Cell::Absent;
        if let Some(chances) = chances {
            exact = Cell::json(&(chances.best.is_exact() && chances.played.is_exact()));
            within_noise = Cell::json(&chances.is_loss_within_noise());
        } else if let Some(judged) = judgement.filter(|judged| judged.endgame.is_some()) {
            exact = Cell::json(&!judged.is_unproved());
        }
        let withdrawn = match turn.is_withdrawn {
            true => Cell::json(&true),
            false => Cell::Absent,
        };
        let rack = alphabet.format_rack(turn.recorded_rack).into_string();
        [
            (
                "file",
                file.map_or(Cell::Absent, |file| file.as_str().into()),
            ),
            ("turn", Cell::json(&number)),
            ("player", self.players[turn.seat].as_str().into()),
            ("rack", rack.into()),
            ("position", cgp::write(&turn.setup, alphabet).into()),
            ("played", Cell::json(&played)),
            ("withdrawn", withdrawn),
            ("best", Cell::json(&best)),
            ("loss", Cell::json(&loss)),
            ("reason", Cell::json(&reason_for(reviewed))),
            ("within_noise", within_noise),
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
    fn notes(&self, reviewed: &ReviewedTurn, is_explained: bool) -> Vec<String> {
        let turn = reviewed.turn;
        let mut notes = Vec::new();
        if !turn.phonies.is_empty() {
            let words = phonies(reviewed).join(", ");
            notes.push(format!("* not in the list: {words}"));
        }
        let judgement = reviewed.judgement.as_ref();
        if is_explained {
            notes.extend(reason_for(reviewed));
        } else {
            if turn.is_withdrawn {
                notes.push("! came off after a challenge, which cost the turn".into());
            }
            if judgement.is_some_and(|judgement| judgement.misses_bingo(turn)) {
                notes.push("! missed a bingo".into());
            }
        }
        for adjustment in &turn.adjustments {
            let player = printable(&self.players[adjustment.seat]);
            let reason = printable(&adjustment.reason);
            let points = adjustment.points;
            notes.push(format!("{player} {reason} {points:+} {}", adjustment.total));
        }
        notes
    }

    /// Whether the best moves were chosen among those of common words.
    pub fn keeps_to_common(&self) -> bool {
        self.final_position.lexicon.is_narrowed()
    }

    fn is_any_judged(&self) -> bool {
        self.turns.iter().any(|it| it.judgement.is_some())
    }

    /// Writes the final board and any graph of the chances, each with an empty line after it.
    fn write_pictures(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        let board = drawing::draw(&self.final_position, None, terminal);
        writeln!(out, "{}\n", board.join("\n"))?;
        if self.is_any_judged() && self.ranking == Ranking::Win {
            let name = printable(&self.players[Seat::First]);
            writeln!(out, "The chance that {name} wins")?;
            writeln!(out, "{}\n", graph::draw(&self.turns).join("\n"))?;
        }
        Ok(())
    }

    fn write_conclusion(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        if !terminal.is_attached {
            writeln!(out)?;
            self.write_pictures(out, terminal)?;
        }
        for seat in Seat::BOTH {
            writeln!(out, "{}", self.summary(seat))?;
        }
        if terminal.is_attached {
            if self.is_any_judged() && self.ranking == Ranking::Equity {
                writeln!(out, "{EQUITY_CAVEAT}")?;
            }
            write!(
                out,
                "{}",
                word_list_sentence(self.list, self.keeps_to_common())
            )?;
            if let Some(number) = self.worst_turns().next() {
                write!(out, " Worst turn: --turn {number}")?;
                if self.ranking == Ranking::Win {
                    write!(out, " --rank win")?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// The numbers of the turns that lost anything, with the worst first.
    fn worst_turns(&self) -> impl Iterator<Item = usize> {
        let turns = self.losing_turns();
        let sorted = turns.sorted_by_key(|(.., judgement)| highest_first(judgement.ranked_loss()));
        sorted.map(|(number, ..)| number)
    }

    /// Each turn that lost anything, with its number and its judgement.
    pub fn losing_turns(&self) -> impl Iterator<Item = (usize, &ReviewedTurn<'_>, &Judgement)> {
        (1..).zip(&self.turns).filter_map(|(number, reviewed)| {
            let judgement = reviewed.judgement.as_ref()?;
            (judgement.ranked_loss() > 0.0).then_some((number, reviewed, judgement))
        })
    }

    /// A line such as `ann: 412 points, 2 bingo(s), lost 31.5 in 12 of 12 turn(s)`.
    fn summary(&self, seat: Seat) -> String {
        let name = printable(&self.players[seat]);
        let score = self.final_scores[seat];
        let bingos = self.bingo_count(seat);
        let losses = self.describe_losses(seat);
        format!("{name}: {score} points, {bingos} bingo(s), {losses}")
    }

    pub fn bingo_count(&self, seat: Seat) -> usize {
        let turns = self.turns_of(seat);
        turns.filter(|it| it.turn.is_standing_bingo()).count()
    }

    fn describe_losses(&self, seat: Seat) -> String {
        if self.unjudged_seat == Some(seat) {
            return "not judged at this level".into();
        }
        let judged = self.judgements_of(seat).count();
        if judged == 0 {
            return "no whole rack to judge".into();
        }
        let turns = self.turns_of(seat).count();
        let total = self.total_loss(seat);
        let mut judgements = self.judgements_of(seat);
        let (lost, key) = if self.ranking == Ranking::Win {
            let is_noise = |it: &Judgement| it.chances.is_some_and(Chances::is_loss_within_noise);
            let key = judgements.any(is_noise).then_some(" (~ may be noise)");
            (format!("{:.1}%", 100.0 * total), key)
        } else {
            let key = judgements
                .any(Judgement::is_unproved)
                .then_some(" (~ is not proved)");
            (format!("{total:.1}"), key)
        };
        format!(
            "lost {lost} in {judged} of {turns} turn(s){}",
            key.unwrap_or_default()
        )
    }

    pub fn turns_of(&self, seat: Seat) -> impl Iterator<Item = &ReviewedTurn<'_>> {
        let turns = self.turns.iter();
        turns.filter(move |reviewed| reviewed.turn.seat == seat)
    }

    pub fn judgements_of(&self, seat: Seat) -> impl Iterator<Item = &Judgement> {
        let turns = self.turns_of(seat);
        turns.filter_map(|reviewed| reviewed.judgement.as_ref())
    }

    /// In points of equity, or as a sum of chances.
    pub fn total_loss(&self, seat: Seat) -> f64 {
        let judgements = self.judgements_of(seat);
        if self.ranking == Ranking::Win {
            let losses = judgements.filter_map(|it| it.chances).map(Chances::loss);
            chance::round_finely(losses.sum())
        } else {
            judgements.map(Judgement::loss).sum::<Equity>().points()
        }
    }
}

/// The sentence that says why a turn was judged as it was.
fn reason_for(reviewed: &ReviewedTurn) -> Option<String> {
    let alphabet = &reviewed.position.rules.alphabet;
    Some(reason::sentence(
        reviewed.judgement.as_ref()?.reason,
        alphabet,
    ))
}

fn best_move_json(judgement: &Judgement, position: &Position) -> MoveJson {
    let best = judgement.best;
    let alphabet = &position.rules.alphabet;
    let mut json = MoveJson::new(best.mv, Some(best.equity()), position.rack(), alphabet)
        .with_chance(judgement.chances.map(|chances| chances.best));
    if let Some(endgame) = &judgement.endgame {
        json.add_line(&endgame.line, position);
    }
    json
}

/// The words of a turn that are not in the list, in capitals.
fn phonies(reviewed: &ReviewedTurn) -> impl Iterator<Item = String> {
    let alphabet = &reviewed.position.rules.alphabet;
    let words = reviewed.turn.phonies.iter();
    words.map(|&word| alphabet.spell_in_capitals(word).into())
}
