//! A board as people type it: 15 rows of 15 squares.

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::rack::first_symbol;
use crate::input::{Input, excerpt, is_space, unexpected};
use crate::scrabble::game::{Board, Row};
use crate::scrabble::tiles::{Alphabet, MOST_BLANKS, SIZE};

/// The board, and the line that each of its rows is on.
pub fn read(input: Input, alphabet: &Alphabet) -> Result<(Board, Vec<u64>)> {
    let (name, mut board, mut lines) = (input.name().clone(), Board::default(), Vec::new());
    input.for_each_line(|number, line| {
        let Some(row) = board.0.get_mut(lines.len()) else {
            return Err(unexpected(line, format!("the end of the file after {SIZE} rows")));
        };
        *row = parse_row(line, alphabet)?;
        lines.push(number);
        Ok(())
    })?;
    if lines.len() < SIZE {
        let (place, rows) = (name.at(lines.last().unwrap_or(&0) + 1), lines.len());
        bail!("{place}: found the end of the file after {rows} row(s), expected {SIZE}");
    }

    // Without a capital to tell them from, lower-case letters are ordinary tiles.
    let squares = board.0.as_flattened_mut();
    if squares.iter().flatten().all(|tile| tile.is_blank) {
        squares.iter_mut().flatten().for_each(|tile| tile.is_blank = false);
    }
    check_blanks(&board, alphabet).map_err(|(row, fault)| fault.context(name.at(lines[row])))?;
    Ok((board, lines))
}

/// Fails with the row that has one blank too many.
pub fn check_blanks(board: &Board, alphabet: &Alphabet) -> Result<(), (usize, Error)> {
    let Some((square, third)) = board.tiles().filter(|(_, tile)| tile.is_blank).nth(MOST_BLANKS)
    else {
        return Ok(());
    };
    let expected = "expected at most two; write other tiles in capitals";
    Err((square.row, anyhow!("found a third blank, \"{}\", {expected}", alphabet.played([third]))))
}

fn parse_row(line: &str, alphabet: &Alphabet) -> Result<Row> {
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
    ensure!(squares == SIZE, "found {squares} square(s) in {}, expected {SIZE}", excerpt(line));
    Ok(row)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::tiles::Rules;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_text_is_a_board_or_a_message_with_its_line(
            text in r"([.A]{15}\n){13,15}([.aé \-]{14,17}\n|[.\-]{12}[.a]{3}\n){0,2}",
        ) {
            let rows: Vec<_> = text.lines().map(|line| line.replace(' ', "")).collect();
            let is_bad = |row: &String| row.len() != SIZE || row.contains('é');
            let blanks_by = |at: usize| rows[..=at].concat().matches('a').count();
            let bad_line = (0..=SIZE).find(|&at| rows.get(at).map_or(at < SIZE, |row| at == SIZE || is_bad(row)))
                .or_else(|| (0..SIZE).find(|&at| blanks_by(at) > 2));
            let alphabet = Rules::scrabble().alphabet;
            match read(Input::of(text.as_str()), &alphabet) {
                Ok((board, _)) => {
                    let tiles = alphabet.played(board.tiles().map(|(_, tile)| tile));
                    prop_assert_eq!((tiles.as_str(), bad_line), (&*text.replace(['.', '-', ' ', '\n'], ""), None));
                }
                Err(fault) => {
                    let place = format!("in:{}: ", bad_line.unwrap() + 1);
                    prop_assert!(format!("{fault:#}").starts_with(&place), "{fault:#}");
                }
            }
        }
    }
}
