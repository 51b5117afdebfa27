//! The turns of a review as a table, with each loss drawn as a bar.

use std::array;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::{Itertools, izip};
use unicode_width::UnicodeWidthStr;

use super::moves::notation;
use crate::escape::printable;
use crate::output::Screen;
use crate::scrabble::game::BySeat;
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::review::ReviewedTurn;

const LOSS: Style = AnsiColor::Red.on_default();
const LONGEST_NAME: usize = 8;

/// Each heading, and whether its column stands to the right.
const COLUMNS: [(&str, bool); 9] = [
    ("", true),
    ("Who", false),
    ("Rack", false),
    ("Played", false),
    ("Pts", true),
    ("Sum", true),
    ("Best", false),
    ("Pts", true),
    ("Loss", true),
];

type Cells = [String; COLUMNS.len()];

pub struct Scoresheet {
    /// For each turn, its cells and its bar.
    rows: Vec<(Cells, String)>,
    /// A column with nothing in it has none, and is left out.
    widths: [usize; COLUMNS.len()],
    paint: Style,
}

impl Scoresheet {
    pub fn new(turns: &[ReviewedTurn], players: &BySeat<String>, screen: Screen) -> Self {
        let names = BySeat(short_names(&players.0));
        let row = |(number, judged): (usize, &ReviewedTurn)| {
            let loss = judged
                .judgement
                .as_ref()
                .map_or(Equity(0), |judgement| judgement.loss());
            (cells(number, &names[judged.turn.seat], judged), bar(loss))
        };
        let rows = (1..).zip(turns).map(row).collect_vec();
        let widths = array::from_fn(|column| {
            let widest = rows.iter().map(|(cells, _)| cells[column].width()).max();
            widest
                .filter(|&width| width > 0)
                .map_or(0, |width| width.max(COLUMNS[column].0.len()))
        });
        Self {
            rows,
            widths,
            paint: screen.paint(LOSS),
        }
    }

    /// The headings come with the first turn.
    pub fn write_turn(&self, out: &mut impl Write, at: usize, notes: &[String]) -> io::Result<()> {
        if at == 0 {
            writeln!(
                out,
                "{}",
                self.aligned(&COLUMNS.map(|(heading, _)| heading.into()))
            )?;
        }
        let ((cells, bar), paint) = (&self.rows[at], self.paint);
        write!(out, "{}", self.aligned(cells))?;
        if !bar.is_empty() {
            write!(out, " {paint}{bar}{paint:#}")?;
        }
        writeln!(out)?;
        let indent = self.widths[0] + 3;
        notes
            .iter()
            .try_for_each(|note| writeln!(out, "{:indent$}{note}", ""))
    }

    fn aligned(&self, cells: &Cells) -> String {
        let shown = izip!(cells, self.widths, COLUMNS).filter(|&(_, width, _)| width > 0);
        let mut padded = shown.map(|(cell, width, (_, is_on_right))| {
            let pad = " ".repeat(width - cell.width());
            if is_on_right {
                pad + cell
            } else {
                format!("{cell}{pad}")
            }
        });
        padded.join(" ").trim_end().into()
    }
}

/// A long name keeps its start. Two that would then be alike keep the place where they differ.
fn short_names(players: &[String; 2]) -> [String; 2] {
    const HEAD: usize = 3;
    const TAIL: usize = LONGEST_NAME - HEAD - 1;
    let names = players
        .each_ref()
        .map(|name| printable(name).chars().collect_vec());
    let shared = names[0]
        .iter()
        .zip(&names[1])
        .take_while(|(one, other)| one == other)
        .count();
    names.map(|name| {
        if shared < LONGEST_NAME || name.len() == LONGEST_NAME {
            return name.iter().take(LONGEST_NAME).collect();
        }
        let tail = name[shared + 1 - TAIL..].iter().take(TAIL);
        name[..HEAD].iter().chain(&['…']).chain(tail).collect()
    })
}

fn cells(number: usize, player: &str, judged: &ReviewedTurn) -> Cells {
    let ReviewedTurn {
        turn,
        position,
        judgement,
    } = judged;
    let alphabet = &position.rules.alphabet;
    let shown = |made| {
        let [square, word] = notation(made, alphabet);
        format!("{square:3} {word}")
    };
    let mut played = turn
        .hidden_exchange
        .map_or(shown(turn.mv), |count| format!("    -{count}"));
    played.extend((!turn.phonies.is_empty()).then_some('*'));
    let [best, best_score] = match judgement.as_ref().map(|judgement| judgement.best.mv) {
        None => Default::default(),
        Some(best) if best == turn.mv && !turn.is_withdrawn => ["same".into(), String::new()],
        Some(best) => [shown(best), best.score().to_string()],
    };
    let loss = judgement.as_ref().map_or(String::new(), |judgement| {
        let doubt = if judgement.is_unproved() { "~" } else { "" };
        format!("{doubt}{:.1}", judgement.loss().points())
    });
    let rack = alphabet.format_rack(turn.recorded_rack).into();
    let [score, total] = [turn.mv.score(), turn.total].map(|points| points.to_string());
    [
        number.to_string(),
        player.into(),
        rack,
        played,
        score,
        total,
        best,
        best_score,
        loss,
    ]
}

/// An eighth of a block for each point, up to eight blocks.
fn bar(loss: Equity) -> String {
    let eighths = (loss.points().round() as usize).min(64);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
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
            assert_eq!(short_names(&players.map(String::from)), short);
        }
    }
}
