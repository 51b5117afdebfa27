//! Lays out the turns of a review as a table, with each loss drawn as a bar after its row.
//!
//! A turn's *loss* is how much less its move was worth than the best one. After a played word, `*`
//! marks one that is not in the list. `-3` is an exchange of three unnamed tiles, and `~` marks a
//! loss that is in doubt: by equity an endgame's estimate, and by chances one within the noise.

use std::io::{self, Write};

use itertools::Itertools;

use super::bars;
use super::move_notation::MoveNotation;
use crate::escape::printable;
use crate::output::{Aligner, Column, Terminal};
use crate::scrabble::game::BySeat;
use crate::scrabble::strategy::review::{Judgement, ReviewedTurn};

/// A longer name is shortened, so that the table usually fits 80 columns.
const MAX_NAME_LENGTH: usize = 8;

/// The spaces between two columns.
const GUTTER: usize = 1;

/// How much further than the turns' numbers a note is indented.
const NOTE_INDENT: usize = 3;

/// The heading and the layout of each column. The first holds the turn's number.
const COLUMNS: [(&str, Column); 10] = [
    ("", Column::RIGHT),
    ("Who", Column::LEFT),
    ("Rack", Column::LEFT),
    ("Played", Column::LEFT),
    ("Pts", Column::RIGHT),
    ("Sum", Column::RIGHT),
    ("Win%", Column::RIGHT),
    ("Best", Column::LEFT),
    ("Pts", Column::RIGHT),
    ("Loss", Column::RIGHT),
];

/// The table of a whole game, ready to be written turn by turn.
pub struct Scoresheet {
    headings: String,
    /// The finished line of each turn.
    lines: Vec<String>,
    note_indent: usize,
}

impl Scoresheet {
    pub fn new(turns: &[ReviewedTurn], players: &BySeat<String>, terminal: Terminal) -> Self {
        let names = BySeat(short_names(&players.0, MAX_NAME_LENGTH));
        let mut rows = Vec::new();
        for (number, reviewed) in (1..).zip(turns) {
            rows.push(cells(number, &names[reviewed.turn.seat], reviewed));
        }

        // A column that is empty in every row is left out, as the racks are if none is known.
        let shown = (0..COLUMNS.len())
            .filter(|&column| rows.iter().any(|row| !row[column].is_empty()))
            .collect_vec();
        rows.insert(0, COLUMNS.map(|(heading, _)| heading.into()));
        let rows = rows
            .iter()
            .map(|row| shown.iter().map(|&column| &row[column]).collect_vec())
            .collect_vec();

        let layouts = shown.iter().map(|&column| COLUMNS[column].1);
        let mut lines = Aligner::new(layouts, GUTTER).lines(&rows);
        let headings = lines.remove(0);
        for (line, reviewed) in lines.iter_mut().zip(turns) {
            let loss = reviewed.judgement.as_ref().map_or(0.0, clear_loss);
            *line += &bars::loss(loss, terminal);
        }
        Self {
            headings,
            lines,
            note_indent: turns.len().to_string().len() + NOTE_INDENT,
        }
    }

    /// Writes the turn at `index` with its notes under it. The headings come with the first turn.
    pub fn write_turn(
        &self,
        out: &mut impl Write,
        index: usize,
        notes: &[String],
    ) -> io::Result<()> {
        if index == 0 {
            writeln!(out, "{}", self.headings)?;
        }
        writeln!(out, "{}", self.lines[index])?;
        for note in notes {
            writeln!(out, "{}{note}", " ".repeat(self.note_indent))?;
        }
        Ok(())
    }
}

/// The text of a turn in each of the [`COLUMNS`].
fn cells(number: usize, player: &str, reviewed: &ReviewedTurn) -> [String; COLUMNS.len()] {
    let turn = reviewed.turn;
    let alphabet = &reviewed.position.rules.alphabet;

    let mut win = String::new();
    let mut best = String::new();
    let mut best_score = String::new();
    let mut loss = String::new();
    if let Some(judgement) = &reviewed.judgement {
        let best_move = judgement.best.mv;
        if judgement.is_best_played(turn, &reviewed.position) {
            best = "same".into();
        } else {
            best = MoveNotation::new(best_move, alphabet).padded();
            best_score = best_move.score().to_string();
        }
        loss = describe_loss(judgement);
        if let Some(chances) = judgement.chances {
            win = format!("{:.1}", 100.0 * chances.played.win);
        }
    }
    [
        number.to_string(),
        player.into(),
        alphabet.format_rack(turn.recorded_rack).into(),
        MoveNotation::recorded(turn, alphabet).padded(),
        turn.mv.score().to_string(),
        turn.total.to_string(),
        win,
        best,
        best_score,
        loss,
    ]
}

/// The points of equity or of chance that a turn lost, as far as they are more than noise.
fn clear_loss(judgement: &Judgement) -> f64 {
    match judgement.chances {
        Some(chances) if chances.is_loss_within_noise() => 0.0,
        Some(chances) => 100.0 * chances.loss(),
        None => judgement.loss().points(),
    }
}

pub fn describe_loss(judgement: &Judgement) -> String {
    let (is_doubtful, points) = match judgement.chances {
        Some(chances) => (chances.is_loss_within_noise(), 100.0 * chances.loss()),
        None => (judgement.is_unproved(), judgement.loss().points()),
    };
    format!("{}{points:.1}", if is_doubtful { "~" } else { "" })
}

/// Cuts each name to `max_length`. Two names that would then be equal keep a shorter start, and the
/// place where they differ: `Jonathan_A` and `Jonathan_B` become `Jon…an_A` and `Jon…an_B`.
pub fn short_names(players: &[String; 2], max_length: usize) -> [String; 2] {
    let head_length = (max_length - 1) / 2;
    let tail_length = max_length - head_length - 1;
    let characters = |name: &String| printable(name).chars().collect_vec();
    let names = players.each_ref().map(characters);
    let pairs = names[0].iter().zip(&names[1]);
    let first_difference = pairs.take_while(|(one, other)| one == other).count();

    names.map(|name| {
        if first_difference < max_length || name.len() <= max_length {
            return name.iter().take(max_length).collect();
        }
        let head = &name[..head_length];
        let tail_start = first_difference + 1 - tail_length;
        let tail = name[tail_start..].iter().take(tail_length);
        head.iter().chain(&['…']).chain(tail).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_stay_distinct() {
        for (players, short) in [
            (["Ann", "Christopher"], ["Ann", "Christop"]),
            (["Jonathan_A", "Jonathan_B"], ["Jon…an_A", "Jon…an_B"]),
            (["Jonathan", "Jonathan2"], ["Jonathan", "Jon…han2"]),
            (
                ["Équipe_numéro_1_nord", "Équipe_numéro_2_nord"],
                ["Équ…ro_1", "Équ…ro_2"],
            ),
        ] {
            assert_eq!(
                short_names(&players.map(String::from), MAX_NAME_LENGTH),
                short
            );
        }
    }
}
