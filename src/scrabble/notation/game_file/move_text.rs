//! One move of a record, as it is written: `DINNVWY 8D WINDY +32 32`.
//!
//! Its fields are told apart before its tiles are read, because a record must know a move from a
//! note before it knows its alphabet.

use anyhow::{Result, ensure};

use crate::input::unexpected;
use crate::scrabble::game::{Action, Event, Start};
use crate::scrabble::notation::pattern;
use crate::scrabble::notation::rack::{TypedRack, first_symbol};
use crate::scrabble::tiles::{Alphabet, BOARD_SIZE, Rack, Score, Tile, Word};

pub struct MoveText<'a> {
    rack: Option<&'a str>,
    action: ActionText<'a>,
    pub score: Option<Score>,
    pub total: Option<Score>,
}

enum ActionText<'a> {
    Place(Start, &'a str),
    Exchange(&'a str),
    /// One that names no tiles, and so needs no alphabet.
    Other(Action),
}

impl<'a> MoveText<'a> {
    /// Only in GCG may a rack come first.
    pub fn parse(text: &'a str, is_gcg: bool) -> Result<Self> {
        let fault = || unexpected(text.trim(), "a move such as 8D WINDY, -UV or pass");
        let mut fields = text.split(' ').filter(|field| !field.is_empty()).peekable();
        fields.next_if(|first| {
            first
                .strip_suffix('.')
                .is_some_and(|number| number.parse::<u32>().is_ok())
        });
        let is_rack = |field: &&str| {
            is_gcg && !field.starts_with(['-', '(']) && !field.contains(char::is_numeric)
        };
        let rack = fields
            .next_if(is_rack)
            .filter(|rack| !rack.eq_ignore_ascii_case("unknown"));

        let first = fields.next().ok_or_else(fault)?;
        let action = match (first, first.strip_prefix('-')) {
            ("--", _) => ActionText::Other(Action::Withdrawal),
            ("-" | "-0", _) => ActionText::Other(Action::Pass),
            _ if first.eq_ignore_ascii_case("pass") => ActionText::Other(Action::Pass),
            (_, Some(tiles)) => match tiles.parse() {
                Ok(count) => ActionText::Other(Action::HiddenExchange(count)),
                Err(_) => ActionText::Exchange(tiles),
            },
            _ if first.starts_with('(') && first.ends_with(')') => {
                ActionText::Other(Action::Adjustment(first.into()))
            }
            _ => {
                let start = pattern::start(first)
                    .ok_or_else(|| unexpected(first, "a square from A1 to O15, or another move"))?;
                let word = fields
                    .next()
                    .filter(|word| points(word).is_none())
                    .ok_or_else(fault)?;
                ActionText::Place(start, word)
            }
        };
        let mut figure = || {
            fields
                .next_if(|field| points(field).is_some())
                .and_then(points)
        };
        let score = figure();
        let total = figure();
        // In GCG the other words that a play makes may follow its total.
        let is_whole = fields.next().is_none() || is_gcg && total.is_some();
        let needs_score = matches!(action, ActionText::Other(Action::Adjustment(_)));
        ensure!(is_whole && (score.is_some() || !needs_score), fault());
        Ok(Self {
            rack,
            action,
            score,
            total,
        })
    }

    /// A withdrawal or an adjustment belongs to the turn before it.
    pub fn is_turn(&self) -> bool {
        !matches!(
            self.action,
            ActionText::Other(Action::Withdrawal | Action::Adjustment(_))
        )
    }

    pub fn into_event(self, player: usize, alphabet: &Alphabet) -> Result<Event> {
        let read_rack =
            |tiles| TypedRack::parse(tiles, Word::MAX_LENGTH, alphabet).map(|it| it.rack);
        let rack = self.rack.map_or(Ok(Rack::default()), read_rack)?;
        let action = match self.action {
            ActionText::Place(start, word) => Action::Place(start, tiles(word, alphabet)?),
            ActionText::Exchange(tiles) => Action::Exchange(read_rack(tiles)?),
            ActionText::Other(action) => action,
        };
        Ok(Event {
            player,
            rack,
            action,
            score: self.score,
            total: self.total,
        })
    }
}

/// Whether `text` ends as a move of GCG does, with a signed score and a total.
pub fn ends_in_scores(text: &str) -> bool {
    let mut fields = text.rsplit(' ');
    let (total, score) = (fields.next(), fields.next());
    let score = score.filter(|score| score.starts_with(['+', '-']));
    total.and_then(points).is_some() && score.and_then(points).is_some()
}

/// Some programs write a loss as `+-10`, and some as `--10`.
fn points(field: &str) -> Option<Score> {
    let digits = field.trim_start_matches(['+', '-']);
    let points: Score = digits.parse().ok().filter(|points| *points < 1 << 24)?;
    Some(if field.contains('-') { -points } else { points })
}

/// A `.`, or a letter in parentheses, is a tile that is there already.
fn tiles(word: &str, alphabet: &Alphabet) -> Result<Vec<(Option<Tile>, bool)>> {
    let (mut rest, mut tiles, mut is_old) = (word, Vec::new(), false);
    while let Some(symbol) = rest.chars().next() {
        match alphabet.take_tile(&mut rest) {
            Some(tile) => tiles.push((Some(tile), is_old)),
            None if symbol == '.' || symbol == if is_old { ')' } else { '(' } => {
                tiles.extend((symbol == '.').then_some((None, true)));
                (is_old, rest) = (is_old ^ (symbol != '.'), &rest[1..]);
            }
            None => {
                return Err(unexpected(
                    first_symbol(rest),
                    "a letter, or . for a tile on the board",
                ));
            }
        }
    }
    ensure!(
        !is_old && (1..=BOARD_SIZE).contains(&tiles.len()),
        unexpected(word, format!("a word of up to {BOARD_SIZE} tiles"))
    );
    Ok(tiles)
}
