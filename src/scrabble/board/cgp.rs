//! CGP, the one-line notation of Woogles and Macondo: `BOARD RACKS SCORES ZERO_TURNS [OPERATIONS]`.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::grid::{Board, Row, SIZE, Tile};
use crate::input::{excerpt, is_space, unexpected};
use crate::scrabble::rack::TypedRack;
use crate::scrabble::rules::{Rules, SCRABBLE, Score};

/// The operations that bear on which play is best.
#[derive(Default)]
pub struct Operations {
    pub bonus: Option<Score>,
    pub lexicon: Option<String>,
    pub variant: Option<String>,
    pub board: Option<String>,
    pub tiles: Option<String>,
}

impl Operations {
    fn parse(text: &str) -> Result<Self> {
        let mut operations = Self::default();
        for (name, value) in text.split(';').filter_map(|each| each.trim().split_once(' ')) {
            match name {
                "bb" => {
                    let bonus =
                        value.parse::<u16>().map_err(|_| unexpected(value, "a bonus after bb"))?;
                    operations.bonus = Some(bonus.into());
                }
                "lex" => operations.lexicon = Some(value.into()),
                "var" => operations.variant = Some(value.into()),
                "bdn" => operations.board = Some(value.into()),
                "ld" => operations.tiles = Some(value.into()),
                _ => {}
            }
        }
        Ok(operations)
    }

    /// For each operation that a search under `rules` does not follow, its name and a warning.
    pub fn ignored(&self, rules: &Rules, is_built_in: bool) -> Vec<(&'static str, String)> {
        let classic = |name| Some(name).filter(|_| rules.layout == SCRABBLE.layout);
        let operations = [
            (
                "lex",
                self.lexicon.as_ref().filter(|_| is_built_in),
                None,
                "using the built-in list; name yours with --words",
            ),
            ("var", self.variant.as_ref(), Some("classic"), "playing the classic game"),
            ("bdn", self.board.as_ref(), classic("CrosswordGame"), "using the board of --rules"),
            ("ld", self.tiles.as_ref(), classic("english"), "using the tiles of --rules"),
        ];
        let ignored = operations.into_iter().filter_map(|(name, value, followed, instead)| {
            let value = value
                .filter(|value| followed.is_none_or(|name| !value.eq_ignore_ascii_case(name)))?;
            Some((name, format!("ignored {name} {}, {instead}", excerpt(value))))
        });
        ignored.collect()
    }
}

/// The board, and the rack of the player who is to move.
pub fn parse(line: &str, rack_size: usize) -> Result<(Board, TypedRack, Operations)> {
    let mut fields = line.split(is_space).filter(|field| !field.is_empty());
    let Some([rows, racks, scores, zero_turns]) = fields.next_array() else {
        return Err(unexpected(line, "CGP: a board, racks, scores and the number of zero turns"));
    };

    let mut board = Board::default();
    let count = rows.split('/').count();
    ensure!(count == SIZE, "found {count} row(s) in {}, expected {SIZE}", excerpt(rows));
    for (row, text) in board.0.iter_mut().zip(rows.split('/')) {
        *row = parse_row(text)?;
    }
    board.check_blanks().map_err(|(_, fault)| fault)?;

    let mover = racks.split_once('/').map_or(racks, |(mover, _)| mover);
    let rack = TypedRack::parse(mover, rack_size)?;
    if scores.split('/').any(|score| score.parse::<i32>().is_err()) {
        return Err(unexpected(scores, "scores, such as 0/0"));
    }
    zero_turns.parse::<u32>().map_err(|_| unexpected(zero_turns, "the number of zero turns"))?;
    Ok((board, rack, Operations::parse(&fields.join(" "))?))
}

fn parse_row(text: &str) -> Result<Row> {
    let (mut row, mut squares, mut gap) = (Row::default(), 0usize, 0usize);
    for symbol in text.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as usize);
            continue;
        }
        let Some(tile) = Tile::new(symbol) else {
            return Err(unexpected(&symbol.to_string(), "a letter or a number of empty squares"));
        };
        let at = squares.saturating_add(gap);
        if let Some(square) = row.get_mut(at) {
            *square = Some(tile);
        }
        (squares, gap) = (at.saturating_add(1), 0);
    }
    if squares.saturating_add(gap) != SIZE {
        return Err(unexpected(text, format!("a row of {SIZE} squares")));
    }
    Ok(row)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_row_is_refused_or_keeps_its_tiles(row in "([Abé]|[0-9]|9{25}){0,6}|7A7|12Ab1") {
            if let Ok((board, ..)) = parse(&format!("{}{row} A/ 0/-1 0", "15/".repeat(14)), 7) {
                let tiles: String = board.0[14].iter().flatten().map(|t| t.symbol()).collect();
                prop_assert_eq!(tiles, row.replace(char::is_numeric, ""));
            }
        }
    }
}
