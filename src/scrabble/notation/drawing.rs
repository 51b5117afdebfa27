//! A board as a program has drawn it: ours, or in a frame as Quackle and Macondo draw it.

use anyhow::{Result, ensure};

use super::rack::first_symbol;
use crate::input::{excerpt, is_space, unexpected};
use crate::scrabble::game::Row;
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, Tile};

/// The number that a row of a drawing starts with, and the rest of its line.
pub fn numbered(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches(is_space);
    let (number, rest) = line.split_at(line.find(|symbol: char| !symbol.is_ascii_digit())?);
    // A listed play or a reviewed turn starts with a number too, but soon has another.
    let inside = rest
        .split(|symbol: char| symbol.is_ascii_digit())
        .next()
        .unwrap_or_default();
    let squares = inside
        .split(|symbol| is_space(symbol) || symbol == '[')
        .filter(|it| !it.is_empty());
    let is_row = rest.trim_start_matches(is_space).starts_with('|')
        || rest.starts_with(is_space) && squares.count() > BOARD_SIZE / 2;
    Some((number.parse().ok()?, rest)).filter(|_| is_row)
}

/// `text` follows the row's number. Whatever stands beside the board is passed over.
pub fn parse_row(text: &str, alphabet: &Alphabet) -> Result<Row> {
    let (mut rest, is_framed) = match text.trim_start_matches(is_space).strip_prefix('|') {
        Some(inside) => (inside.split('|').next().unwrap_or_default(), true),
        None => (text, false),
    };
    let mut row = Row::default();
    for (count, square) in row.iter_mut().enumerate() {
        // In a frame a plain square is a space, so only the place of a symbol tells its square.
        let has_gap = is_framed && count > 0;
        rest = if is_framed {
            rest.strip_prefix(|symbol| has_gap && is_space(symbol))
                .unwrap_or(rest)
        } else {
            rest.trim_start_matches(is_space)
        };
        let is_at_end = rest.is_empty() || rest.starts_with(|symbol: char| symbol.is_ascii_digit());
        ensure!(
            !is_at_end,
            "found {count} square(s) in {}, expected {BOARD_SIZE}",
            excerpt(text.trim())
        );
        *square = take_square(&mut rest, alphabet)?;
    }
    let beside = rest.trim_start_matches(is_space);
    let is_over = beside.is_empty()
        || !is_framed && beside.starts_with(|symbol: char| symbol.is_ascii_digit());
    ensure!(
        is_over,
        "found over {BOARD_SIZE} squares in {}, expected {BOARD_SIZE}",
        excerpt(text.trim())
    );
    Ok(row)
}

fn take_square(rest: &mut &str, alphabet: &Alphabet) -> Result<Option<Tile>> {
    // A drawing sets its tiles apart, so letters side by side are one tile.
    let (letters, after) = rest.split_at(
        rest.find(|symbol: char| !symbol.is_alphabetic())
            .unwrap_or(rest.len()),
    );
    if letters.len() > 1
        && let Some(tile) = alphabet.take_tile(&mut format!("[{letters}]").as_str())
    {
        *rest = after;
        return Ok(Some(tile));
    }
    let tile = alphabet.take_tile(rest);
    if tile.is_none() {
        let is_empty = |symbol| is_space(symbol) || ".'\"-=*’‘“”".contains(symbol);
        *rest = rest
            .strip_prefix(is_empty)
            .ok_or_else(|| unexpected(first_symbol(rest), "a tile or an empty square"))?;
    }
    Ok(tile)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::board_file::BoardFile;
    use super::super::rule_file;
    use super::*;
    use crate::input::Input;
    use crate::output::Screen;
    use crate::scrabble::game::{Board, Position, Setup};
    use crate::scrabble::report::drawing::draw;
    use crate::scrabble::testing::word_list;
    use crate::scrabble::words::Dawg;
    use crate::testing::seeded;

    #[test]
    fn a_row_with_too_few_or_too_many_squares_says_so() {
        let alphabet = rule_file::built_in("scrabble").unwrap().alphabet;
        let fault = |text: String| parse_row(&text, &alphabet).unwrap_err().to_string();
        for end in ["", " 8"] {
            assert!(fault(" .".repeat(14) + end).starts_with("found 14 square(s)"));
            assert!(fault(" .".repeat(16) + end).starts_with("found over 15"));
        }
        assert!(fault(format!("|{}8|", ". ".repeat(15))).starts_with("found over 15"));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn our_drawing_reads_back(rules in "spanish|polish|wwf", tiles in vec((0..BOARD_SIZE, 0..BOARD_SIZE, 0..32usize), 0..60)) {
            let (rules, mut board) = (rule_file::built_in(&rules).unwrap(), Board::default());
            for (number, (row, column, letter)) in tiles.into_iter().enumerate() {
                board.0[row][column] = rules.alphabet.all().letters().nth(letter).map(|letter| Tile { letter, is_blank: number < 2 });
            }
            let lexicon = Dawg::new(word_list(&["aa"]));
            let position = Position::new(Setup { board: board.clone(), ..Setup::default() }, &rules, &lexicon);
            let text = draw(&position, None, Screen::default()).join("  12 8H AA -\n");
            prop_assert_eq!(BoardFile::read(Input::of(text)).unwrap().board(&rules.alphabet).unwrap(), board);
        }

        #[test]
        fn a_framed_row_has_fifteen_squares_or_is_refused(squares in vec(r"[ ='Añ]|\[CH\]", 13..17), damage in r"[é\[9]?") {
            let alphabet = rule_file::built_in("spanish").unwrap().alphabet;
            let row = parse_row(&format!("|{damage}{}| beside", squares.join(" ")), &alphabet);
            // Spaces past the last square are padding.
            let is_whole = damage.is_empty() && squares.get(BOARD_SIZE..).is_some_and(|more| more.iter().all(|square| square == " "));
            let tiles = row.map(|row| alphabet.format_played(row.into_iter().flatten()).to_string()).ok();
            prop_assert_eq!(tiles, is_whole.then(|| squares.concat().replace([' ', '=', '\''], "")));
        }
    }
}
