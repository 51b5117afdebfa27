//! Plays, as users see them.

use std::io::{self, Write};

use serde::Serialize;

use super::grid::{Board, Square, column_name};
use super::play::Play;
use crate::output::{Cell, Format};
use crate::scrabble::letters::Word;
use crate::scrabble::rack::TypedRack;
use crate::scrabble::report::or_dash;
use crate::scrabble::rules::Score;

#[derive(Serialize)]
struct PlayRecord {
    square: String,
    word: String,
    score: Score,
    leave: String,
}

pub fn plays(
    out: &mut impl Write,
    format: Format,
    board: &Board,
    typed: &TypedRack,
    plays: &[Play],
) -> io::Result<()> {
    let rack = &typed.echo.replace([' ', '_', '*'], "?").to_uppercase();
    let records = plays.iter().map(|play| PlayRecord {
        square: play.start.to_string(),
        word: play.tiles(board).map(|(_, tile)| tile.symbol()).collect(),
        score: play.score,
        leave: play.leave(board, typed.rack).to_string().to_uppercase(),
    });
    let fields = || {
        [
            ("rack", rack.as_str().into()),
            ("plays", Cell::json(&records.clone().collect::<Vec<_>>())),
        ]
    };
    format.write(out, fields, |out| {
        let Some(width) = plays.iter().map(|play| play.word.len()).max() else {
            return writeln!(out, "  0 {rack}: No plays found.");
        };
        for PlayRecord { square, word, score, leave } in records.clone() {
            writeln!(out, "{score:3} {rack}: {square:3} {word:width$}  leave {}", or_dash(leave))?;
        }
        Ok(())
    })
}

/// What is wrong with a board that no game could reach, each with its row.
pub fn doubts(board: &Board, is_word: impl Fn(Word) -> bool) -> Vec<(usize, String)> {
    let phonies =
        board.words().into_iter().filter(|&(_, word)| !is_word(word)).map(|(start, word)| {
            let word = word.to_string().to_uppercase();
            (start.square().row, format!("found {word} at {start}, expected a word of the list"))
        });
    let stray = board.stray_tile().map(|Square { row, column }| {
        let doubt = match board[Square::CENTRE] {
            None => "found no tile on the centre, expected the first word to cover H8".into(),
            Some(_) => format!(
                "found a tile at {}{} apart from the centre's, expected all to join",
                column_name(column),
                row + 1
            ),
        };
        (row, doubt)
    });
    phonies.chain(stray).collect()
}
