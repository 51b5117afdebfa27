//! Plays, as users see them.

use std::io::{self, Write};

use serde::Serialize;

use super::grid::{Board, Start};
use super::play::Play;
use crate::escape::write_json_line;
use crate::output::Format;
use crate::scrabble::letters::Word;
use crate::scrabble::rack::TypedRack;
use crate::scrabble::report::or_dash;
use crate::scrabble::rules::Score;

#[derive(Serialize)]
struct Record<'a> {
    rack: &'a str,
    plays: Vec<PlayRecord>,
}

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
    if format == Format::Json {
        return write_json_line(out, &Record { rack, plays: records.collect() });
    }
    let Some(width) = plays.iter().map(|play| play.word.len()).max() else {
        return writeln!(out, "  0 {rack}: No plays found.");
    };
    for PlayRecord { square, word, score, leave } in records {
        writeln!(out, "{score:3} {rack}: {square:3} {word:width$}  leave {}", or_dash(leave))?;
    }
    Ok(())
}

pub fn phony(place: &str, start: Start, word: Word) -> String {
    let word = word.to_string().to_uppercase();
    format!("{place}: warning: found {word} at {start}, expected a word of the list")
}
