//! A board as people type it: 15 rows of 15 squares.

use anyhow::{Result, bail, ensure};

use super::grid::{Board, Row, SIZE, Tile};
use crate::input::{Input, excerpt, is_space, unexpected};

/// The board, and the line that each of its rows is on.
pub fn read(input: Input) -> Result<(Board, Vec<u64>)> {
    let (name, mut board, mut lines) = (input.name().clone(), Board::default(), Vec::new());
    input.for_each_line(|number, line| {
        let Some(row) = board.0.get_mut(lines.len()) else {
            return Err(unexpected(line, format!("the end of the file after {SIZE} rows")));
        };
        *row = parse_row(line)?;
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
    board.check_blanks().map_err(|(row, fault)| fault.context(name.at(lines[row])))?;
    Ok((board, lines))
}

fn parse_row(line: &str) -> Result<Row> {
    let (mut row, mut squares) = (Row::default(), 0);
    for symbol in line.chars().filter(|&symbol| !is_space(symbol)) {
        let tile = Tile::new(symbol);
        if tile.is_none() && !matches!(symbol, '.' | '-') {
            return Err(unexpected(&symbol.to_string(), "a letter, or . for an empty square"));
        }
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
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_text_is_a_board_or_a_message_with_its_line(
            text in r"([.A]{15}\n){13,15}([.aé \-]{14,17}\n){0,2}",
        ) {
            match read(Input::of(text.as_str())) {
                Ok((board, _)) => {
                    let tiles = board.0.as_flattened().iter().flatten().count();
                    prop_assert_eq!(tiles, text.matches(['a', 'A']).count());
                }
                Err(fault) => prop_assert!(fault.to_string().starts_with("in:1")),
            }
        }
    }
}
