//! Reads a board as people type it: 15 rows of 15 squares, with `.` or `-` for an empty one.

use anyhow::{Error, Result, anyhow, ensure};

use super::text::unexpected_symbol;
use crate::input::{excerpt, is_space};
use crate::scrabble::game::{Board, Row};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, MAX_BLANKS, Tile};

/// Parses one row. Spaces between its squares are allowed.
pub fn parse_row(line: &str, alphabet: &Alphabet) -> Result<Row> {
    let mut row = Row::default();
    let mut count = 0;
    let mut rest = line.trim_start_matches(is_space);
    while !rest.is_empty() {
        let tile = take_square(&mut rest, alphabet)?;
        // Squares past the end of the row are still counted, for the message.
        if let Some(square) = row.get_mut(count) {
            *square = tile;
        }
        count += 1;
        rest = rest.trim_start_matches(is_space);
    }
    ensure!(
        count == BOARD_SIZE,
        "found {count} square(s) in {}, expected {BOARD_SIZE}",
        excerpt(line)
    );
    Ok(row)
}

/// Removes one square from the start of `rest`, and returns its tile if it has one.
fn take_square(rest: &mut &str, alphabet: &Alphabet) -> Result<Option<Tile>> {
    if let Some(tile) = alphabet.take_tile(rest) {
        return Ok(Some(tile));
    }
    let Some(after) = rest.strip_prefix(['.', '-']) else {
        let expected = "a letter, or . for an empty square";
        return Err(unexpected_symbol(rest, expected));
    };
    *rest = after;
    Ok(None)
}

/// A blank on a board that already has as many as a set does.
pub struct ExtraBlank {
    pub row: usize,
    pub error: Error,
}

/// Looks for a third blank. It usually means that someone typed ordinary tiles in lower case.
pub fn find_extra_blank(board: &Board, alphabet: &Alphabet) -> Option<ExtraBlank> {
    let mut blanks = board.tiles().filter(|(_, tile)| tile.is_blank);
    let (square, tile) = blanks.nth(MAX_BLANKS)?;
    let found = alphabet.format_played([tile]);
    let expected = "at most two; write other tiles in capitals";
    Some(ExtraBlank {
        row: square.row,
        error: anyhow!("found a third blank, \"{found}\", expected {expected}"),
    })
}
