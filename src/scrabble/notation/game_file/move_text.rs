//! Parses one event of a record, such as `DINNVWY 8D WINDY +32 32`: a rack, an action, its score
//! and the player's total. Only the action is required.
//!
//! The fields are told apart before their tiles are read, because the reader must know a move from
//! a note before it knows the record's alphabet.

use anyhow::{Error, Result, ensure};

use crate::input::unexpected;
use crate::scrabble::game::{Action, Event, RecordedTile, Seat, Start};
use crate::scrabble::notation::coordinates::parse_start;
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::notation::text::unexpected_symbol;
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, Rack, Score, Word};

/// A score or a total must be below this, so that adding two of them cannot overflow.
const POINTS_LIMIT: Score = 1 << 24;

/// The fields of an event, with its tiles still as text.
pub struct MoveText<'a> {
    rack: Option<&'a str>,
    action: ActionText<'a>,
    pub score: Option<Score>,
    pub total: Option<Score>,
}

enum ActionText<'a> {
    Place(Start, &'a str),
    Exchange(&'a str),
    /// An action that names no tiles, and so needs no alphabet.
    Complete(Action),
}

impl<'a> MoveText<'a> {
    /// Parses fields that are separated by spaces. Only in GCG may a rack come first.
    pub fn parse(text: &'a str, is_gcg: bool) -> Result<Self> {
        let mut fields = text.split(' ').filter(|field| !field.is_empty()).peekable();
        fields.next_if(|field| is_turn_number(field));
        let rack = fields
            .next_if(|field| is_gcg && may_be_rack(field))
            .filter(|rack| !rack.eq_ignore_ascii_case("unknown"));
        let action = parse_action(&mut fields, text)?;

        let is_points = |field: &&str| parse_points(field).is_some();
        let score = fields.next_if(is_points).and_then(parse_points);
        let total = fields.next_if(is_points).and_then(parse_points);

        // In GCG the other words that a play forms may follow its total.
        let may_go_on = is_gcg && total.is_some();
        let has_extra_fields = fields.next().is_some() && !may_go_on;
        let is_adjustment = matches!(action, ActionText::Complete(Action::Adjustment(_)));
        if has_extra_fields || (is_adjustment && score.is_none()) {
            return Err(not_a_move(text));
        }
        Ok(Self {
            rack,
            action,
            score,
            total,
        })
    }

    pub fn is_turn(&self) -> bool {
        match &self.action {
            ActionText::Place(..) | ActionText::Exchange(_) => true,
            ActionText::Complete(action) => action.is_turn(),
        }
    }

    pub fn into_event(self, seat: Seat, alphabet: &Alphabet) -> Result<Event> {
        let rack = match self.rack {
            Some(tiles) => parse_rack(tiles, alphabet)?,
            None => Rack::default(),
        };
        let action = match self.action {
            ActionText::Place(start, word) => Action::Place(start, parse_word(word, alphabet)?),
            ActionText::Exchange(tiles) => Action::Exchange(parse_rack(tiles, alphabet)?),
            ActionText::Complete(action) => action,
        };
        Ok(Event {
            seat,
            rack,
            action,
            score: self.score,
            total: self.total,
        })
    }
}

/// Whether `text` ends as an event of GCG does, with a signed score and a total.
pub fn ends_in_scores(text: &str) -> bool {
    let mut fields = text.rsplit(' ');
    let (Some(total), Some(score)) = (fields.next(), fields.next()) else {
        return false;
    };
    score.starts_with(['+', '-']) && parse_points(score).is_some() && parse_points(total).is_some()
}

/// Whether a field numbers a turn, as `12.` does.
fn is_turn_number(field: &str) -> bool {
    let number = field.strip_suffix('.');
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Every action of GCG starts with `-` or `(`, or has a digit in its square.
fn may_be_rack(field: &str) -> bool {
    !field.starts_with(['-', '(']) && !field.contains(char::is_numeric)
}

/// Takes the one or two fields of an action. `text` is the whole event, for the error message.
fn parse_action<'a>(
    fields: &mut impl Iterator<Item = &'a str>,
    text: &str,
) -> Result<ActionText<'a>> {
    let first = fields.next().ok_or_else(|| not_a_move(text))?;
    if first == "--" {
        return Ok(ActionText::Complete(Action::Withdrawal));
    }
    if first == "-" || first == "-0" || first.eq_ignore_ascii_case("pass") {
        return Ok(ActionText::Complete(Action::Pass));
    }
    if let Some(tiles) = first.strip_prefix('-') {
        return Ok(match tiles.parse() {
            Ok(count) => ActionText::Complete(Action::HiddenExchange(count)),
            Err(_) => ActionText::Exchange(tiles),
        });
    }
    if first.starts_with('(') && first.ends_with(')') {
        return Ok(ActionText::Complete(Action::Adjustment(first.into())));
    }

    let Some(start) = parse_start(first) else {
        let expected = "a square from A1 to O15, or another move";
        return Err(unexpected(first, expected));
    };
    match fields.next() {
        Some(word) if parse_points(word).is_none() => Ok(ActionText::Place(start, word)),
        _ => Err(not_a_move(text)),
    }
}

pub fn not_a_move(text: &str) -> Error {
    unexpected(text.trim(), "a move such as 8D WINDY, -UV or pass")
}

/// Parses a score or a total. Some programs write a loss as `+-10`, and some as `--10`.
fn parse_points(field: &str) -> Option<Score> {
    let digits = field.trim_start_matches(['+', '-']);
    let points: Score = digits.parse().ok()?;
    let sign = if field.contains('-') { -1 } else { 1 };
    (points < POINTS_LIMIT).then_some(sign * points)
}

pub fn parse_rack(tiles: &str, alphabet: &Alphabet) -> Result<Rack> {
    Ok(TypedRack::parse(tiles, Word::MAX_LENGTH, alphabet)?.rack)
}

/// Parses the word of a play. A `.`, or a letter in parentheses, is a tile that is there already.
fn parse_word(word: &str, alphabet: &Alphabet) -> Result<Vec<RecordedTile>> {
    let mut rest = word;
    let mut tiles = Vec::new();
    let mut is_in_parentheses = false;
    while let Some(symbol) = rest.chars().next() {
        if let Some(tile) = alphabet.take_tile(&mut rest) {
            tiles.push(match is_in_parentheses {
                true => RecordedTile::OnBoard(Some(tile)),
                false => RecordedTile::Named(tile),
            });
            continue;
        }
        match symbol {
            '.' => tiles.push(RecordedTile::OnBoard(None)),
            '(' if !is_in_parentheses => is_in_parentheses = true,
            ')' if is_in_parentheses => is_in_parentheses = false,
            _ => {
                let expected = "a letter, or . for a tile on the board";
                return Err(unexpected_symbol(rest, expected));
            }
        }
        rest = &rest[1..];
    }
    ensure!(
        !is_in_parentheses && (1..=BOARD_SIZE).contains(&tiles.len()),
        unexpected(word, format!("a word of up to {BOARD_SIZE} tiles"))
    );
    Ok(tiles)
}
