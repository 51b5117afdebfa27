//! Reads the rows of a board that a program has drawn.
//!
//! There are two styles. In ours, every square has a symbol, and the row's number stands at both
//! ends. In that of Quackle and Macondo, the row is framed by `|`, and a plain square is a space:
//!
//! ```text
//!  8  =  .  .  '  .  .  C  A  T  .  .  '  .  .  =  8
//!  8|=     '     C A T     '     =|
//! ```
//!
//! In both, other text may stand to the right of the board.

use anyhow::{Result, ensure};

use super::text::unexpected_symbol;
use crate::input::{excerpt, is_space};
use crate::scrabble::game::Row;
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, Tile};

/// The symbols of empty squares, with the curly quotes that a word processor turns some into.
const EMPTY_SQUARES: &str = ".'\"-=*’‘“”";

/// If `line` is a row of a drawing, splits it into the row's number and the rest.
pub fn split_row_number(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches(is_space);
    let (number, rest) = line.split_at(line.find(|symbol| !is_digit(symbol))?);
    let is_framed = rest.trim_start_matches(is_space).starts_with('|');

    // A listed play or a reviewed turn starts with a number too, but soon has another.
    let before_next_number = rest.split(is_digit).next().unwrap_or_default();
    let fields = before_next_number
        .split(|symbol| is_space(symbol) || symbol == '[')
        .filter(|field| !field.is_empty());
    let is_ours = rest.starts_with(is_space) && fields.count() > BOARD_SIZE / 2;

    if is_framed || is_ours {
        Some((number.parse().ok()?, rest))
    } else {
        None
    }
}

/// Parses the `text` that follows a row's number.
pub fn parse_row(text: &str, alphabet: &Alphabet) -> Result<Row> {
    let after_frame = text.trim_start_matches(is_space).strip_prefix('|');
    let is_framed = after_frame.is_some();
    let mut rest = match after_frame {
        Some(inside) => inside.split('|').next().unwrap_or_default(),
        None => text,
    };

    let mut row = Row::default();
    for (column, square) in row.iter_mut().enumerate() {
        if !is_framed {
            rest = rest.trim_start_matches(is_space);
        } else if column > 0 {
            // A space may be a square here, so only the one between two squares is skipped.
            rest = rest.strip_prefix(is_space).unwrap_or(rest);
        }
        ensure!(
            !rest.is_empty() && !rest.starts_with(is_digit),
            "found {column} square(s) in {}, expected {BOARD_SIZE}",
            excerpt(text.trim())
        );
        *square = take_square(&mut rest, alphabet)?;
    }

    let after = rest.trim_start_matches(is_space);
    let is_at_closing_number = !is_framed && after.starts_with(is_digit);
    ensure!(
        after.is_empty() || is_at_closing_number,
        "found over {BOARD_SIZE} squares in {}, expected {BOARD_SIZE}",
        excerpt(text.trim())
    );
    Ok(row)
}

/// Removes one square from the start of `rest`, and returns its tile if it has one.
fn take_square(rest: &mut &str, alphabet: &Alphabet) -> Result<Option<Tile>> {
    // A drawing sets its tiles apart, so letters side by side are one digraph.
    let after_letters = rest.trim_start_matches(char::is_alphabetic);
    let letters = &rest[..rest.len() - after_letters.len()];
    if letters.len() > 1
        && let Some(tile) = alphabet.take_tile(&mut format!("[{letters}]").as_str())
    {
        *rest = after_letters;
        return Ok(Some(tile));
    }
    if let Some(tile) = alphabet.take_tile(rest) {
        return Ok(Some(tile));
    }

    let is_empty_square = |symbol| is_space(symbol) || EMPTY_SQUARES.contains(symbol);
    let Some(after) = rest.strip_prefix(is_empty_square) else {
        return Err(unexpected_symbol(rest, "a tile or an empty square"));
    };
    *rest = after;
    Ok(None)
}

fn is_digit(symbol: char) -> bool {
    symbol.is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::input::Input;
    use crate::output::Terminal;
    use crate::scrabble::game::{Board, Position, Setup};
    use crate::scrabble::notation::board_file::BoardFile;
    use crate::scrabble::notation::rule_file;
    use crate::scrabble::report::drawing::draw;
    use crate::scrabble::testing::{english, word_list};
    use crate::scrabble::tiles::MAX_BLANKS;
    use crate::scrabble::words::Lexicon;
    use crate::testing::for_all;

    #[test]
    fn a_row_with_too_few_or_too_many_squares_says_so() {
        let alphabet = english().alphabet;
        let error = |text: String| parse_row(&text, &alphabet).unwrap_err().to_string();
        for end in ["", " 8"] {
            assert!(error(" .".repeat(14) + end).starts_with("found 14 square(s)"));
            assert!(error(" .".repeat(16) + end).starts_with("found over 15"));
        }
        assert!(error(format!("|{}8|", ". ".repeat(15))).starts_with("found over 15"));
    }

    #[test]
    fn our_drawing_reads_back() {
        let tiles = vec((0..BOARD_SIZE, 0..BOARD_SIZE, 0..32usize), 0..60);
        let lexicon = Lexicon::new(word_list(&["aa"]));
        for_all(200, ("spanish|polish|wwf", tiles), |(name, tiles)| {
            let rules = rule_file::built_in(&name).unwrap();
            let mut board = Board::default();
            for (number, (row, column, letter)) in tiles.into_iter().enumerate() {
                let is_blank = number < MAX_BLANKS;
                let letter = rules.alphabet.all().letters().nth(letter);
                board.0[row][column] = letter.map(|letter| Tile { letter, is_blank });
            }
            let setup = Setup {
                board: board.clone(),
                ..Setup::default()
            };
            let position = Position::new(setup, &rules, &lexicon);

            let move_beside_each_row = "  12 8H AA -\n";
            let text = draw(&position, None, Terminal::default()).join(move_beside_each_row);
            let file = BoardFile::read(Input::of(text)).unwrap();
            assert_eq!(file.board(&rules.alphabet).unwrap(), board);
        });
    }

    #[test]
    fn a_framed_row_has_fifteen_squares_or_is_refused() {
        let squares = vec(r"[ ='Añ]|\[CH\]", 13..17);
        let alphabet = rule_file::built_in("spanish").unwrap().alphabet;
        for_all(200, (squares, r"[é\[9]?"), |(squares, damage)| {
            let text = format!("|{damage}{}| beside", squares.join(" "));
            let row = parse_row(&text, &alphabet);
            // Spaces past the last square are padding.
            let is_padding = |extra: &[String]| extra.iter().all(|square| square == " ");
            if damage.is_empty() && squares.get(BOARD_SIZE..).is_some_and(is_padding) {
                let tiles = alphabet.format_played(row.unwrap().into_iter().flatten());
                assert_eq!(tiles, squares.concat().replace([' ', '=', '\''], ""));
            } else {
                assert!(row.is_err());
            }
        });
    }
}
