//! Reads and writes CGP, the one-line notation of Woogles and Macondo for a position.
//!
//! A line is `BOARD RACKS SCORES ZERO_TURNS [OPERATIONS]`, for example
//! `15/15/…/6CAT6/…/15 AEINRST/ 0/10 0 lex NWL23;`. In the board, `/` separates the rows and a
//! number is a run of empty squares. The racks and the scores are the mover's and then the
//! opponent's. Each operation is a name and a value, and ends in `;`.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::conditions::{ConditionNames, Conditions};
use super::grid::find_extra_blank;
use super::rack::TypedRack;
use super::rule_file;
use super::stamp::Stamp;
use super::text::unexpected_symbol;
use crate::input::{excerpt, is_space, split_at_spaces, unexpected};
use crate::scrabble::game::{Board, Row, Setup};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, Limits, Rack, Rules, Score};

/// The operations that name the conditions of play.
pub const CONDITION_NAMES: ConditionNames = ConditionNames {
    lexicon: "lex",
    variant: "var",
    board: "bdn",
    tiles: "ld",
};

/// The operation that holds our [`Stamp`].
const STAMP_OPERATION: &str = "id";

/// The board, the racks, the scores and the number of scoreless turns.
const FIELDS_BEFORE_OPERATIONS: usize = 4;

/// Whether a line is meant as CGP, even if it is not valid: its first field has many rows.
pub fn is_cgp(line: &str) -> bool {
    let board = line.split_whitespace().next().unwrap_or_default();
    board.matches('/').count() > BOARD_SIZE / 2
}

/// The text of the operations at the end of a line.
pub fn operations(line: &str) -> &str {
    let mut rest = line;
    for _ in 0..FIELDS_BEFORE_OPERATIONS {
        rest = rest
            .trim_start_matches(is_space)
            .trim_start_matches(|character| !is_space(character));
    }
    rest.trim_matches(is_space)
}

/// Parses the operations of a line. This comes before [`parse`], because they may choose the
/// alphabet. Those that have no bearing on play are skipped.
pub fn parse_conditions(line: &str) -> Result<Conditions> {
    let mut conditions = Conditions::default();
    for operation in operations(line).split(';') {
        let Some((name, value)) = operation.trim().split_once(is_space) else {
            continue;
        };
        let value = value.trim();
        match name {
            STAMP_OPERATION => conditions.stamp = Stamp::parse(value)?,
            "bb" => conditions.bonus = Some(parse_bonus(value)?),
            "etl" => {
                let limit = parse_limit(name, value, 0..=Limits::MAX_VALUE)?;
                conditions.tiles_for_exchange = Some(limit);
            }
            "mcnz" => {
                let limit = parse_limit(name, value, 1..=Limits::MAX_VALUE)?;
                conditions.scoreless_turns = Some(limit);
            }
            _ => conditions.set(&CONDITION_NAMES, name, value),
        }
    }
    Ok(conditions)
}

fn parse_bonus(value: &str) -> Result<Score> {
    match value.parse::<u16>() {
        Ok(bonus) => Ok(bonus.into()),
        Err(_) => Err(unexpected(value, "a bonus after bb")),
    }
}

fn parse_limit(operation: &str, value: &str, allowed: RangeInclusive<u16>) -> Result<u16> {
    match value.parse() {
        Ok(limit) if allowed.contains(&limit) => Ok(limit),
        _ => {
            let (min, max) = allowed.into_inner();
            let expected = format!("{min} to {max} after {operation}");
            Err(unexpected(value, expected))
        }
    }
}

/// Where the mover's rack comes from.
#[derive(Clone, Copy)]
pub enum MoversRack<'a> {
    /// The position must have one.
    Required,
    /// The position may leave it unknown.
    Optional,
    /// These tiles, which come from the command line, replace the position's own.
    Given(&'a str),
}

impl MoversRack<'_> {
    /// Parses the rack of a position whose own text for it is `written`, which may be empty.
    pub fn parse(self, written: &str, rack_size: usize, alphabet: &Alphabet) -> Result<TypedRack> {
        match self {
            Self::Given(tiles) => TypedRack::parse(tiles, rack_size, alphabet).context("--rack"),
            Self::Optional if written.is_empty() => Ok(TypedRack::of(Rack::default(), alphabet)),
            Self::Optional | Self::Required => TypedRack::parse(written, rack_size, alphabet),
        }
    }
}

/// Parses a position, and returns it with the mover's rack as it was typed.
pub fn parse(
    line: &str,
    movers_rack: MoversRack,
    rack_size: usize,
    alphabet: &Alphabet,
) -> Result<(Setup, TypedRack)> {
    let line = &alphabet.normalize(line);
    let Some([board, racks, scores, scoreless_turns]) = split_at_spaces(line).next_array() else {
        let expected = "CGP: a board, racks, scores and the number of zero turns";
        return Err(unexpected(line, expected));
    };
    let board = parse_board(board, alphabet)?;

    let mut racks = racks.split('/');
    let own_rack = racks.next().unwrap_or_default();
    let typed = movers_rack.parse(own_rack, rack_size, alphabet)?;
    let opponent_rack = parse_opponent_rack(racks.next().unwrap_or_default(), rack_size, alphabet);

    let setup = Setup {
        board,
        racks: [typed.rack, opponent_rack],
        shown: Rack::default(),
        scores: parse_scores(scores)?,
        scoreless_turns: scoreless_turns
            .parse()
            .map_err(|_| unexpected(scoreless_turns, "the number of zero turns"))?,
    };
    Ok((setup, typed))
}

/// Programs write an unknown rack in all sorts of ways, so whatever is not a rack is unknown.
fn parse_opponent_rack(text: &str, rack_size: usize, alphabet: &Alphabet) -> Rack {
    // This is the usual case, and making an error only to drop it would be slow.
    if text.is_empty() {
        return Rack::default();
    }
    TypedRack::parse(text, rack_size, alphabet).map_or(Rack::default(), |typed| typed.rack)
}

/// A missing second score is 0.
fn parse_scores(text: &str) -> Result<[Score; 2]> {
    let scores: Result<Vec<Score>, _> = text.split('/').map(str::parse).collect();
    let scores = scores.map_err(|_| unexpected(text, "scores, such as 0/0"))?;
    let score = |index| scores.get(index).copied().unwrap_or(0);
    Ok([score(0), score(1)])
}

fn parse_board(text: &str, alphabet: &Alphabet) -> Result<Board> {
    let row_count = text.split('/').count();
    ensure!(
        row_count == BOARD_SIZE,
        "found {row_count} row(s) in {}, expected {BOARD_SIZE}",
        excerpt(text)
    );
    let mut board = Board::default();
    for (row, row_text) in board.0.iter_mut().zip(text.split('/')) {
        *row = parse_row(row_text, alphabet)?;
    }
    match find_extra_blank(&board, alphabet) {
        Some(extra) => Err(extra.error),
        None => Ok(board),
    }
}

fn parse_row(text: &str, alphabet: &Alphabet) -> Result<Row> {
    let mut row = Row::default();
    let mut rest = text;
    // A number may be of any size, so the sums saturate.
    let mut column = 0usize;
    let mut empty_run = 0usize;
    while let Some(symbol) = rest.chars().next() {
        if let Some(digit) = symbol.to_digit(10) {
            empty_run = empty_run.saturating_mul(10).saturating_add(digit as usize);
            rest = &rest[1..];
            continue;
        }
        let Some(tile) = alphabet.take_tile(&mut rest) else {
            let expected = "a letter or a number of empty squares";
            return Err(unexpected_symbol(rest, expected));
        };
        column = column.saturating_add(empty_run);
        if let Some(square) = row.get_mut(column) {
            *square = Some(tile);
        }
        column = column.saturating_add(1);
        empty_run = 0;
    }
    if column.saturating_add(empty_run) != BOARD_SIZE {
        return Err(unexpected(text, format!("a row of {BOARD_SIZE} squares")));
    }
    Ok(row)
}

/// Writes a position, without operations.
pub fn write(setup: &Setup, alphabet: &Alphabet) -> String {
    let mut rows = setup.board.0.iter().map(|row| write_row(row, alphabet));
    let board = rows.join("/");
    let racks = setup.racks.map(|rack| alphabet.format_rack(rack)).join("/");
    let scores = setup.scores.iter().join("/");
    format!("{board} {racks} {scores} {}", setup.scoreless_turns)
}

/// Writes the line of a file in which a position is saved. It has the `operations`, with `stamp` in
/// place of any that they have.
pub fn write_saved(setup: &Setup, alphabet: &Alphabet, operations: &str, stamp: &Stamp) -> String {
    let is_kept = |it: &&str| {
        split_at_spaces(it)
            .next()
            .is_some_and(|name| name != STAMP_OPERATION)
    };
    let mut line = write(setup, alphabet);
    for operation in operations.split(';').filter(is_kept) {
        line += &format!(" {};", operation.trim());
    }
    format!("{line} {STAMP_OPERATION} {stamp};\n")
}

/// The operations by which a reader will know the language of `rules`.
pub fn operations_for(rules: &Rules) -> String {
    match rule_file::built_in_name(rules) {
        Some(_) if !rules.is_english() => {
            format!("{} {};", CONDITION_NAMES.tiles, rules.language)
        }
        _ => String::new(),
    }
}

fn write_row(row: &Row, alphabet: &Alphabet) -> String {
    let mut text = String::new();
    for run in row.chunk_by(|a, b| a.is_some() == b.is_some()) {
        match run[0] {
            Some(_) => text += &alphabet.format_played(run.iter().flatten().copied()),
            None => text += &run.len().to_string(),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::sample::select;

    use super::*;
    use crate::scrabble::testing::{damaged_text, english_rules, for_all_inputs};
    use crate::testing::for_all;

    fn alphabet() -> Alphabet {
        Alphabet::new(["a", "c", "ch", "h", "ñ"], false)
    }

    #[test]
    fn a_position_reads_back() {
        let last_row = r"15|7[Aañ]7|\[CH\]CH11\[ch\]|[ACÑ]{15}|12Ac1";
        let other_fields = r"A{1,3}(\[CH\])?\??/(CÑ\?)? (0|-?[1-9]{1,3})/[0-9] [0-6]";
        for_all(500, (last_row, other_fields), |(row, rest)| {
            let line = format!("{}{row} {rest}", "15/".repeat(14));
            let (setup, _) = parse(&line, MoversRack::Required, 7, &alphabet()).unwrap();
            assert_eq!(write(&setup, &alphabet()), line);
        });
    }

    #[test]
    fn a_row_is_read_only_if_it_has_fifteen_squares() {
        // Each piece has the number of squares that it covers. A bad piece has too many.
        let pieces = vec![
            ("A", 1),
            ("[CH]", 1),
            ("1A", 2),
            ("4A", 5),
            ("9A", 10),
            ("9999999999999999999999999A", 99),
            ("é", 99),
            ("[", 99),
        ];
        for_all(1000, vec(select(pieces), 0..7), |pieces| {
            let text: String = pieces.iter().map(|&(text, _)| text).collect();
            let squares: usize = pieces.iter().map(|&(_, squares)| squares).sum();
            assert_eq!(parse_row(&text, &alphabet()).is_ok(), squares == BOARD_SIZE);
        });
    }

    #[test]
    fn a_damaged_line_is_read_or_refused_with_what_was_expected() {
        let good = format!("{}6CAÑ6 A[CH]?/C 5/-3 1 bb 35; etl 1;", "15/".repeat(14));
        for_all(
            500,
            damaged_text(&good, r"[ /;9aé\[\]-]{0,3}"),
            |line| match parse_conditions(&line)
                .and_then(|_| parse(&line, MoversRack::Required, 7, &alphabet()))
            {
                Ok((setup, typed)) => assert_eq!(setup.racks[0], typed.rack),
                Err(error) => assert!(error.to_string().contains(", expected "), "{error}"),
            },
        );
    }

    #[test]
    fn any_operations_are_applied_or_refused() {
        let number = "(bb|etl|mcnz) (0|7|9999|65536|-1)";
        let name = "(lex|var|bdn|ld|é)[ \u{a0}](FRA24|English|standard15|é1|\x1b|)";
        let line = format!("15 A/ 0/0 0( ({number}|{name});?){{0,3}}");
        for_all_inputs(300, line.as_str(), |line| {
            let Ok(conditions) = parse_conditions(&line) else {
                return false;
            };
            let names_english = line.contains("English");
            assert!(conditions.language() != Some("english") || names_english);
            let rules = conditions.apply_to(english_rules());
            assert!(rules.limits.scoreless_turns > 0);
            let ignored = conditions.ignored(&CONDITION_NAMES, &rules, true);
            assert!(!ignored.iter().any(|it| it.warning.contains('\x1b')));
            true
        });
    }
}
