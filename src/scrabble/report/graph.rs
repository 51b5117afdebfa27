//! Draws how a game swung: a column for each turn, as high as the first player's chance after it.

use itertools::Itertools;

use crate::scrabble::game::Seat;
use crate::scrabble::strategy::review::{Judgement, ReviewedTurn};

/// The label of each row, which is the chance at its top.
const LABELS: [&str; 4] = ["100%", "", "50%", ""];

const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// With its labels the graph fits 80 columns. A longer game has some of its turns left out.
const MAX_WIDTH: usize = 72;

/// The axis numbers every fifth column.
const COLUMNS_PER_NUMBER: usize = 5;

/// The lines of the graph, and last those of its axis. A turn that was not judged has a dot.
pub fn draw(turns: &[ReviewedTurn]) -> Vec<String> {
    let stride = turns.len().div_ceil(MAX_WIDTH).max(1);
    let chances = turns
        .iter()
        .step_by(stride)
        .map(|it| first_players_chance(it.turn.seat, it.judgement.as_ref()?))
        .collect_vec();
    let column_width = if 2 * chances.len() <= MAX_WIDTH { 2 } else { 1 };

    let mut lines = Vec::new();
    for (row, label) in (0..LABELS.len()).rev().zip(LABELS) {
        let cell = |&chance: &Option<f64>| {
            symbol(chance, row, LABELS.len())
                .to_string()
                .repeat(column_width)
        };
        let cells: String = chances.iter().map(cell).collect();
        lines.push(format!("{label:>4} │{}", cells.trim_end()));
    }

    let width = COLUMNS_PER_NUMBER * column_width;
    let numbers = (1..=turns.len()).step_by(COLUMNS_PER_NUMBER * stride);
    let axis = numbers.map(|number| format!("{number:<width$}")).join("");
    lines.push(format!("turn  {}", axis.trim_end()));
    lines
}

/// The first player's chance after a turn of `mover`, if its `judgement` has chances.
pub fn first_players_chance(mover: Seat, judgement: &Judgement) -> Option<f64> {
    let win = judgement.chances?.played.win;
    Some(match mover {
        Seat::First => win,
        Seat::Second => 1.0 - win,
    })
}

/// What a column of this `height` shows in a `row`, counted from 0 at the bottom.
pub fn symbol(chance: Option<f64>, row: usize, height: usize) -> char {
    let Some(chance) = chance else {
        return if row == 0 { '·' } else { ' ' };
    };
    // The lowest column keeps an eighth of a block, so that it does not look left out.
    let eighths = (chance * (8 * height) as f64).round().max(1.0) as usize;
    BLOCKS[eighths.saturating_sub(8 * row).min(8)]
}
