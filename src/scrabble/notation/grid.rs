//! A board as people type it: 15 rows of 15 squares.

use anyhow::{Error, Result, anyhow, ensure};

use super::rack::first_symbol;
use crate::input::{excerpt, is_space, unexpected};
use crate::scrabble::game::{Board, Row};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, MAX_BLANKS};

/// Fails with the row that has one blank too many.
pub fn check_blanks(board: &Board, alphabet: &Alphabet) -> Result<(), (usize, Error)> {
    let Some((square, third)) = board
        .tiles()
        .filter(|(_, tile)| tile.is_blank)
        .nth(MAX_BLANKS)
    else {
        return Ok(());
    };
    let expected = "expected at most two; write other tiles in capitals";
    Err((
        square.row,
        anyhow!(
            "found a third blank, \"{}\", {expected}",
            alphabet.format_played([third])
        ),
    ))
}

pub fn parse_row(line: &str, alphabet: &Alphabet) -> Result<Row> {
    let (mut row, mut squares, mut rest) = (Row::default(), 0, line.trim_start_matches(is_space));
    while !rest.is_empty() {
        let tile = alphabet.take_tile(&mut rest);
        if tile.is_none() {
            let fault = || unexpected(first_symbol(rest), "a letter, or . for an empty square");
            rest = rest.strip_prefix(['.', '-']).ok_or_else(fault)?;
        }
        rest = rest.trim_start_matches(is_space);
        if let Some(square) = row.get_mut(squares) {
            *square = tile;
        }
        squares += 1;
    }
    ensure!(
        squares == BOARD_SIZE,
        "found {squares} square(s) in {}, expected {BOARD_SIZE}",
        excerpt(line)
    );
    Ok(row)
}
