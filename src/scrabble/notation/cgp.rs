//! CGP, the one-line notation of Woogles and Macondo: `BOARD RACKS SCORES ZERO_TURNS [OPERATIONS]`.

use std::borrow::Cow;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::grid::check_blanks;
use super::rack::{TypedRack, first_symbol};
use super::rule_file;
use crate::input::{excerpt, is_space, unexpected};
use crate::scrabble::game::{Board, Row, Setup};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, Limits, Rules, Score};

pub const OPERATIONS: [&str; 4] = ["lex", "var", "bdn", "ld"];

/// What Macondo and MAGPIE call it.
const USUAL_BOARD: [&str; 2] = ["CrosswordGame", "standard15"];

/// How the names of the tournament word lists start, for each language but English.
const LEXICONS: [(&str, &str); 6] = [
    ("FRA", "french"),
    ("DSW", "dutch"),
    ("RD", "german"),
    ("OSPS", "polish"),
    ("FILE", "spanish"),
    ("FISE", "spanish"),
];

/// The operations that bear on which play is best.
#[derive(Default)]
pub struct Operations<'a> {
    pub bonus: Option<Score>,
    pub tiles_for_exchange: Option<u16>,
    pub scoreless_turns: Option<u16>,
    pub lexicon: Option<&'a str>,
    pub variant: Option<&'a str>,
    pub board: Option<&'a str>,
    pub tiles: Option<&'a str>,
}

impl<'a> Operations<'a> {
    /// Those that end a line of CGP.
    pub fn of(line: &'a str) -> Result<Self> {
        let past_field = |rest: &'a str, _| {
            rest.trim_start_matches(is_space)
                .trim_start_matches(|symbol| !is_space(symbol))
        };
        let (mut operations, text) = (Self::default(), (0..4).fold(line, past_field));
        for (name, value) in text
            .split(';')
            .filter_map(|each| each.trim().split_once(is_space))
        {
            let value = value.trim();
            match name {
                "bb" => {
                    let bonus = value
                        .parse::<u16>()
                        .map_err(|_| unexpected(value, "a bonus after bb"))?;
                    operations.bonus = Some(bonus.into());
                }
                "etl" => operations.tiles_for_exchange = Some(limit(name, value, 0)?),
                "mcnz" => operations.scoreless_turns = Some(limit(name, value, 1)?),
                "lex" => operations.lexicon = Some(value),
                "var" => operations.variant = Some(value),
                "bdn" => operations.board = Some(value),
                "ld" => operations.tiles = Some(value),
                _ => {}
            }
        }
        Ok(operations)
    }

    /// The language whose tiles are named, or else that of a lexicon such as `FRA24`.
    pub fn language(&self) -> Option<&'a str> {
        self.tiles.or_else(|| {
            let initials = self
                .lexicon?
                .split(|symbol: char| !symbol.is_alphabetic())
                .next()?;
            let known = LEXICONS
                .iter()
                .find(|(start, _)| start.eq_ignore_ascii_case(initials));
            known.map(|&(_, language)| language)
        })
    }

    /// `rules`, with the numbers that these operations change.
    pub fn amend<'r>(&self, rules: &'r Rules) -> Cow<'r, Rules> {
        let mut rules = Cow::Borrowed(rules);
        if let Some(bonus) = self.bonus {
            rules.to_mut().bonus = bonus;
        }
        if let Some(tiles) = self.tiles_for_exchange {
            rules.to_mut().limits.tiles_for_exchange = tiles.into();
        }
        if let Some(turns) = self.scoreless_turns {
            rules.to_mut().limits.scoreless_turns = turns.into();
        }
        rules
    }

    /// For each operation that a search under `rules` does not follow, its name and a warning.
    /// `names` are the notation's own for the lexicon, the variant, the board and the tiles.
    pub fn ignored(
        &self,
        names: [&'static str; 4],
        rules: &Rules,
        is_built_in: bool,
    ) -> Vec<(&'static str, String)> {
        static USUAL: LazyLock<Option<Rules>> = LazyLock::new(|| rule_file::built_in("scrabble"));
        let usual = || USUAL.as_ref().unwrap_or(rules);
        let is_board = |name: &str| {
            USUAL_BOARD
                .iter()
                .any(|usual| name.eq_ignore_ascii_case(usual))
                && rules.layout == usual().layout
        };
        let are_tiles = |name: &str| {
            name.eq_ignore_ascii_case(&rules.language)
                && (rules.language != "english" || rules.values == usual().values)
        };
        let is_classic = |name: &str| name.eq_ignore_ascii_case("classic");
        let ignored = [
            (
                self.lexicon.filter(|_| is_built_in),
                "using the built-in list; name yours with --words",
            ),
            (
                self.variant.filter(|name| !is_classic(name)),
                "playing the classic game",
            ),
            (
                self.board.filter(|name| !is_board(name)),
                "using the board of --rules",
            ),
            (
                self.tiles.filter(|name| !are_tiles(name)),
                "using the tiles of --rules",
            ),
        ];
        let warning = |(name, (value, instead)): (_, (Option<_>, _))| {
            Some((
                name,
                format!("ignored {name} {}, {instead}", excerpt(value?)),
            ))
        };
        names.into_iter().zip(ignored).filter_map(warning).collect()
    }
}

fn limit(operation: &str, value: &str, least: u16) -> Result<u16> {
    let number = value
        .parse()
        .ok()
        .filter(|number| (least..=Limits::MAX_VALUE).contains(number));
    number.ok_or_else(|| {
        unexpected(
            value,
            format!("{least} to {} after {operation}", Limits::MAX_VALUE),
        )
    })
}

/// Whether a line is meant as CGP.
pub fn is_one(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_some_and(|rows| rows.matches('/').count() > BOARD_SIZE / 2)
}

/// A position, and its mover's rack as it was typed: `tiles`, or else the line's own.
pub fn parse(
    line: &str,
    tiles: Option<&str>,
    rack_size: usize,
    alphabet: &Alphabet,
) -> Result<(Setup, TypedRack)> {
    let line = &alphabet.normalize(line);
    let mut fields = line.split(is_space).filter(|field| !field.is_empty());
    let Some([rows, racks, scores, scoreless_turns]) = fields.next_array() else {
        return Err(unexpected(
            line,
            "CGP: a board, racks, scores and the number of zero turns",
        ));
    };

    let mut board = Board::default();
    let count = rows.split('/').count();
    ensure!(
        count == BOARD_SIZE,
        "found {count} row(s) in {}, expected {BOARD_SIZE}",
        excerpt(rows)
    );
    for (row, text) in board.0.iter_mut().zip(rows.split('/')) {
        *row = parse_row(text, alphabet)?;
    }
    check_blanks(&board, alphabet).map_err(|(_, fault)| fault)?;

    let read = |rack| TypedRack::parse(rack, rack_size, alphabet);
    let mut racks = racks.split('/');
    let own = racks.next().unwrap_or_default();
    let typed = tiles.map_or_else(|| read(own), |tiles| read(tiles).context("--rack"))?;
    // The other rack is often unknown, and written in all sorts of ways. Most often it is left
    // empty, which is not worth the making of an error.
    let other = racks
        .next()
        .filter(|rack| !rack.is_empty())
        .and_then(|rack| read(rack).ok());
    let racks = [
        typed.rack,
        other.map(|other| other.rack).unwrap_or_default(),
    ];
    let numbers: Result<Vec<Score>, _> = scores.split('/').map(str::parse).collect();
    let numbers = numbers.map_err(|_| unexpected(scores, "scores, such as 0/0"))?;
    let scores = [0, 1].map(|player| numbers.get(player).copied().unwrap_or(0));
    let scoreless_turns = scoreless_turns
        .parse()
        .map_err(|_| unexpected(scoreless_turns, "the number of zero turns"))?;
    Ok((
        Setup {
            board,
            racks,
            scores,
            scoreless_turns,
        },
        typed,
    ))
}

pub fn write(setup: &Setup, alphabet: &Alphabet) -> String {
    let row = |row: &Row| {
        let runs = row
            .chunk_by(|a, b| a.is_some() == b.is_some())
            .map(|run| match run[0] {
                Some(_) => alphabet.format_played(run.iter().flatten().copied()).into(),
                None => run.len().to_string(),
            });
        runs.collect::<String>()
    };
    let Setup {
        board,
        racks,
        scores: [own, other],
        scoreless_turns,
    } = setup;
    let (rows, racks) = (
        board.0.iter().map(row).join("/"),
        racks.map(|rack| alphabet.format_rack(rack)).join("/"),
    );
    format!("{rows} {racks} {own}/{other} {scoreless_turns}")
}

fn parse_row(text: &str, alphabet: &Alphabet) -> Result<Row> {
    let (mut row, mut squares, mut gap, mut rest) = (Row::default(), 0usize, 0usize, text);
    while let Some(symbol) = rest.chars().next() {
        if let Some(digit) = symbol.to_digit(10) {
            (gap, rest) = (
                gap.saturating_mul(10).saturating_add(digit as usize),
                &rest[1..],
            );
            continue;
        }
        let Some(tile) = alphabet.take_tile(&mut rest) else {
            return Err(unexpected(
                first_symbol(rest),
                "a letter or a number of empty squares",
            ));
        };
        let at = squares.saturating_add(gap);
        if let Some(square) = row.get_mut(at) {
            *square = Some(tile);
        }
        (squares, gap) = (at.saturating_add(1), 0);
    }
    if squares.saturating_add(gap) != BOARD_SIZE {
        return Err(unexpected(text, format!("a row of {BOARD_SIZE} squares")));
    }
    Ok(row)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_position_reads_back(
            row in r"15|7[Aañ]7|\[CH\]CH11\[ch\]|[ACÑ]{15}|12Ac1",
            rest in r"A{1,3}(\[CH\])?\??/(CÑ\?)? (0|-?[1-9]{1,3})/[0-9] [0-6]",
        ) {
            let (line, alphabet) = (format!("{}{row} {rest}", "15/".repeat(14)), alphabet());
            prop_assert_eq!(write(&parse(&line, None, 7, &alphabet).unwrap().0, &alphabet), line);
        }

        #[test]
        fn a_row_is_read_if_it_has_fifteen_squares(parts in vec("[AC]|[1-9]A|9{25}A|é|\\[", 0..7)) {
            let squares = |part: &String| if part.contains(['é', '[']) { 99 } else { part.trim_end_matches(['A', 'C']).parse().unwrap_or(99 * (part.len() - 1)) + 1 };
            let is_whole = parts.iter().map(squares).sum::<usize>() == BOARD_SIZE;
            prop_assert_eq!(parse_row(&parts.concat(), &alphabet()).is_ok(), is_whole);
        }
    }

    fn alphabet() -> Alphabet {
        Alphabet::new(["a", "c", "ch", "h", "ñ"], false)
    }
}
