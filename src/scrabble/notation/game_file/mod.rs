//! Reads the record of a game: GCG, as Woogles, Quackle and Macondo write it, or a bare list of
//! moves. `writer` writes GCG.
//!
//! In GCG a line that starts with `#` is a *pragma*, such as `#player1 ann Ann Lee`, and one that
//! starts with `>` is an event, such as `>ann: DINNVWY 8D WINDY +32 32`. A bare list has only a
//! move on each line, such as `8D WINDY`.
//!
//! A record may name its own language, and the language decides how its tiles are spelt. So it is
//! read in two steps: [`GameFile::open`] sorts its lines, and [`GameFile::events`] parses the moves
//! once the alphabet is known.

mod move_text;
mod pragmas;
mod reader;
mod stand_ins;
mod writer;

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use self::move_text::MoveText;
pub use self::move_text::not_a_move;
pub use self::pragmas::CONDITION_NAMES;
pub use self::reader::{DEFAULT_NICKNAMES, MAX_MOVES};
use self::reader::{Lines, Reader, TextLine};
pub use self::writer::{Header, write};
use super::conditions::Conditions;
use super::stamp::{Stamp, TilesAtEvent};
use super::text::capitalise_if_all_blank;
use crate::input::{Charset, Input, is_space, split_at_spaces};
use crate::name::Name;
use crate::output::warn;
use crate::scrabble::game::{
    Action, AnnotatedEvent, BySeat, Event, Replay, Seat, Setup, Transcript,
};
use crate::scrabble::tiles::{Alphabet, Rack, Score};
use crate::warning::Warning;

/// The message for a record that was given where another kind of file belongs.
pub const MISPLACED_RECORD: &str = "found the record of a game, which only --game reads";

/// A record whose lines have been sorted, but whose moves have not been parsed.
pub struct GameFile {
    pub name: Name,
    lines: Lines,
}

/// Whether a line could only be from GCG.
pub fn is_gcg(line: &str) -> bool {
    let first = split_at_spaces(line).next().unwrap_or_default();
    let is_event = first.starts_with('>') && first.ends_with(':');
    is_event || pragmas::is_known(first)
}

/// Fails if `text` starts as a record does. Other readers call this, because they would take its
/// pragmas for comments, and then misread the rest or refuse it with a message that does not help.
pub fn refuse_record(text: &str) -> Result<()> {
    let is_event = |line: &str| line.starts_with('>') && is_gcg(line);
    ensure!(!text.lines().take(20).any(is_event), MISPLACED_RECORD);
    Ok(())
}

impl GameFile {
    pub fn open(path: &Path, charset: Charset) -> Result<Self> {
        let input =
            Input::open_declaring(path, charset, |start| pragmas::encoding(start, charset))?;
        Self::read(input)
    }

    pub fn read(input: Input) -> Result<Self> {
        let name = input.name().clone();
        let mut reader = Reader::new(name.clone());
        input.for_each_line(|number, line| reader.read_line(number, line))?;
        let lines = reader.finish();
        Ok(Self { name, lines })
    }

    /// Whether the first line that should be a move looks like one. Any short text can be opened.
    pub fn starts_with_move(&self) -> bool {
        let first = self.lines.moves.first();
        first.is_some_and(|line| MoveText::parse(&line.text, line.seat.is_some()).is_ok())
    }

    /// Whether it starts with a move, or has none yet but names a player.
    pub fn looks_like_game(&self) -> bool {
        let names_player = self.lines.full_names.0.iter().any(Option::is_some);
        self.starts_with_move() || (self.lines.moves.is_empty() && names_player)
    }

    /// What the record says of itself, if we saved it.
    pub fn stamp(&self) -> Option<&Stamp> {
        self.lines.conditions.stamp.as_ref()
    }

    /// What comes before the first move, for saving the record again with a new `stamp`.
    pub fn header(&self, mut stamp: Stamp) -> Header {
        let former_id = self.stamp().and_then(|old| old.former_id.clone());
        stamp.former_id = self.lines.foreign_id.clone().or(former_id);
        let first_move = self.lines.moves.first().map(|line| line.number);
        Header {
            nicknames: self.lines.players.clone(),
            full_names: BySeat(
                self.lines
                    .full_names
                    .0
                    .clone()
                    .map(Option::unwrap_or_default),
            ),
            stamp,
            other_lines: self.other_lines_within(0..first_move.unwrap_or(u64::MAX)),
        }
    }

    fn other_lines_within(&self, lines: Range<u64>) -> Vec<String> {
        let others = within(&self.lines.others, lines);
        others.iter().map(|line| line.text.clone()).collect()
    }

    /// The players' nicknames.
    pub fn players(&self) -> &BySeat<String> {
        &self.lines.players
    }

    /// What was doubtful in the lines. They are not given at once, since the file may be no game.
    pub fn warnings(&self) -> &[Warning] {
        &self.lines.warnings
    }

    pub fn conditions(&self) -> &Conditions {
        &self.lines.conditions
    }

    /// The text of the notes on some `lines`, if they have any.
    pub fn note_within(&self, lines: Range<u64>) -> Option<String> {
        let texts = within(&self.lines.notes, lines)
            .iter()
            .map(|note| &note.text);
        let text = texts.filter(|text| !text.is_empty()).join("\n");
        (!text.is_empty()).then_some(text)
    }

    /// The tiles that `seat` holds after the last move, if the record says.
    fn last_rack(&self, seat: Seat, to_move: Seat, alphabet: &Alphabet) -> Result<Option<Rack>> {
        let line = self.lines.last_racks[seat].as_ref();
        if let Some(line) = line.filter(|line| !line.text.is_empty()) {
            let rack = move_text::parse_rack(&line.text, alphabet);
            return rack.map(Some).with_context(|| self.name.at(line.number));
        }
        let waiting = self.stamp().and_then(|stamp| stamp.waiting_rack.as_ref());
        // Moves that were added or removed by hand have put it out of date.
        let waiting = waiting.filter(|it| seat != to_move && it.event == self.lines.moves.len());
        waiting.map(|it| self.parse_tiles(it, alphabet)).transpose()
    }

    fn parse_tiles(&self, stamped: &TilesAtEvent, alphabet: &Alphabet) -> Result<Rack> {
        if stamped.tiles.is_empty() {
            return Ok(Rack::default());
        }
        let tiles = move_text::parse_rack(&stamped.tiles, alphabet);
        tiles.with_context(|| format!("{}: {}", self.name, pragmas::ID))
    }

    /// Parses the moves, and returns each with the number of its line.
    pub fn events(&self, alphabet: &Alphabet) -> Result<Vec<(u64, Event)>> {
        let mut events = Vec::new();
        let mut order = TurnOrder::default();
        for line in &self.lines.moves {
            let place = || self.name.at(line.number);
            let normalized = alphabet.normalize(&line.text);
            let is_gcg = line.seat.is_some();
            let text = MoveText::parse(&normalized, is_gcg).with_context(place)?;

            let seat_by_order = order.next_seat(&text);
            let seat = match line.seat {
                Some(named) if !self.lines.has_namesakes => named,
                _ => seat_by_order,
            };
            let event = text.into_event(seat, alphabet).with_context(place)?;
            events.push((line.number, event));
        }
        for stamped in self.stamp().iter().flat_map(|stamp| &stamp.stand_ins) {
            if let Some((_, event)) = events.get_mut(stamped.event.wrapping_sub(1)) {
                stand_ins::remove(event, self.parse_tiles(stamped, alphabet)?);
            }
        }
        if !events.iter_mut().any(|(_, event)| plays_own_blanks(event)) {
            let actions = events.iter_mut().map(|(_, event)| &mut event.action);
            capitalise_if_all_blank(actions.flat_map(Action::tiles_mut));
        }
        Ok(events)
    }

    /// Applies the events to `start`, in a form that can be changed. A replay should have checked
    /// them first, since it can say more of what is wrong.
    pub fn transcript<'a>(&self, start: Replay<'a>) -> Result<Transcript<'a>> {
        let alphabet = &start.rules.alphabet;
        let mut game = Transcript::new(start);
        // Before any move, only the `#rack` line says whose turn it is.
        if let ([], [None, Some(_)]) = (&*self.lines.moves, &self.lines.last_racks.0) {
            game = game.restarted(&Setup::default(), Seat::Second);
        }
        for entry in self.entries(alphabet)? {
            ensure!(
                game.append(entry).is_ok(),
                "{}: found an impossible event",
                self.name
            );
        }
        let end = game.turns().len();
        for seat in Seat::BOTH {
            let Some(rack) = self.last_rack(seat, game.mover(end), alphabet)? else {
                continue;
            };
            if game.can_hold(seat, rack) {
                game.set_last_rack(seat, rack);
            } else {
                let tiles = alphabet.format_rack(rack);
                let problem =
                    format!("ignored the last rack {tiles}, which its player cannot hold");
                warn(Warning::at(&self.name, problem));
            }
        }
        Ok(game)
    }

    /// Parses the moves, and returns each with what the record says between it and the next.
    fn entries(&self, alphabet: &Alphabet) -> Result<Vec<AnnotatedEvent>> {
        let next_lines = self.lines.moves.iter().skip(1).map(|line| line.number);
        let ends = next_lines.chain([u64::MAX]);
        let events = self.events(alphabet)?.into_iter();
        let entry = |((line, event), end)| AnnotatedEvent {
            event,
            note: self.note_within(line..end),
            other_lines: self.other_lines_within(line..end),
        };
        Ok(events.zip(ends).map(entry).collect())
    }
}

/// Those of `lines`, which are in order, that have one of these `numbers`.
fn within(lines: &[TextLine], numbers: Range<u64>) -> &[TextLine] {
    let place_of = |number| lines.partition_point(|line| line.number < number);
    &lines[place_of(numbers.start)..place_of(numbers.end)]
}

/// Parses one move as it would stand in a bare list.
pub fn parse_move(text: &str, alphabet: &Alphabet) -> Result<Action> {
    let text = alphabet.normalize(text).replace(is_space, " ");
    let event = MoveText::parse(&text, false)?.into_event(Seat::First, alphabet)?;
    Ok(event.action)
}

/// Whether the event is a play whose rack has a blank for each of its tiles.
fn plays_own_blanks(event: &mut Event) -> bool {
    (1..=event.rack.blanks).contains(&event.action.tiles_mut().count())
}

/// Works out whose event is whose, for a record whose nicknames do not say.
#[derive(Default)]
struct TurnOrder {
    to_move: Seat,
    /// Each player's last recorded total.
    totals: BySeat<Score>,
}

impl TurnOrder {
    /// Returns the seat that the next event belongs to.
    fn next_seat(&mut self, text: &MoveText) -> Seat {
        let mover = self.to_move;
        let last_mover = mover.other();
        let seat = if text.is_turn() {
            self.to_move = last_mover;
            mover
        } else if self.adds_up(text, mover) && !self.adds_up(text, last_mover) {
            // Points for time, or for the tiles left, may be either player's.
            mover
        } else {
            last_mover
        };
        if let Some(total) = text.total {
            self.totals[seat] = total;
        }
        seat
    }

    /// Whether the event's score and total follow from the last total of `seat`.
    fn adds_up(&self, text: &MoveText, seat: Seat) -> bool {
        match (text.score, text.total) {
            (Some(score), Some(total)) => self.totals[seat] + score == total,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests;
