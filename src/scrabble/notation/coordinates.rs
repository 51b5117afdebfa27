//! Reads the coordinates of a play, such as `8G` or `G8`.

use crate::scrabble::game::{Direction, Square, Start};
use crate::scrabble::tiles::BOARD_SIZE;

/// Parses a square and a direction, in either case. A play whose row comes first (`8G`) runs
/// across, and one whose column comes first (`G8`) runs down.
pub fn parse_start(text: &str) -> Option<Start> {
    let (row, column, direction) = match *text.as_bytes() {
        [column, ..] if column.is_ascii_alphabetic() => (&text[1..], column, Direction::Down),
        [.., column] if column.is_ascii_alphabetic() => {
            (&text[..text.len() - 1], column, Direction::Across)
        }
        _ => return None,
    };
    // Rust would read `+8` as a number.
    if row.starts_with('+') {
        return None;
    }
    let row = row.parse::<usize>().ok()?.checked_sub(1)?;
    let column = usize::from(column.to_ascii_uppercase() - b'A');
    (row < BOARD_SIZE && column < BOARD_SIZE).then(|| Start::of(Square { row, column }, direction))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn every_start_reads_back() {
        for square in Square::all() {
            for direction in [Direction::Across, Direction::Down] {
                let start = Start::of(square, direction);
                assert_eq!(parse_start(&start.to_string()), Some(start));
            }
        }
    }

    #[test]
    fn a_text_is_a_start_only_if_it_names_a_square() {
        let start =
            regex::Regex::new("^(?i)([a-o]0*([1-9]|1[0-5])|0*([1-9]|1[0-5])[a-o])$").unwrap();
        for_all(1000, "[aOpé+0156]{0,4}", |text| {
            assert_eq!(parse_start(&text).is_some(), start.is_match(&text));
        });
    }
}
