//! Sorts the lines of a record into pragmas, notes and moves.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::move_text::{MoveText, ends_in_scores};
use super::{ENCODING, GameFile, MoveLine, NOTES, PRAGMAS, is_pragma};
use crate::input::{FileEncoding, excerpt, is_space, unexpected};
use crate::name::Name;

/// Many times what a game can have.
const MOST_MOVES: usize = 2000;

/// Enough to show what is wrong with a record.
const MOST_WARNINGS: usize = 5;

pub struct Reader {
    file: GameFile,
    is_in_note: bool,
    /// Whether an event with a nickname has come.
    is_gcg: bool,
    /// In a bare list a note has one line, and what follows it are moves. These wait to see which
    /// kind of record it is.
    after_notes: Vec<MoveLine>,
}

impl Reader {
    pub fn new(name: Name) -> Self {
        let file = GameFile {
            name,
            players: Default::default(),
            warnings: Vec::new(),
            pragmas: Default::default(),
            moves: Vec::new(),
            has_namesakes: false,
        };
        Self {
            file,
            is_in_note: false,
            is_gcg: false,
            after_notes: Vec::new(),
        }
    }

    pub fn read_line(&mut self, number: u64, line: &str) -> Result<()> {
        let line = line
            .split(is_space)
            .filter(|field| !field.is_empty())
            .join(" ");
        if line.starts_with('#') {
            self.read_pragma(number, &line);
        } else if self.is_in_note && !self.is_event(&line) {
            self.continue_note(number, line);
        } else if let Some((nick, text)) = split_event(&line) {
            let seat = self
                .seat(nick)
                .ok_or_else(|| unexpected(nick, "the nickname of one of the two players"))?;
            self.file.players[seat] = nick.into();
            self.file.moves.push(MoveLine {
                number,
                seat: Some(seat),
                text: text.into(),
            });
            self.is_in_note = false;
            self.is_gcg = true;
            self.after_notes.clear();
        } else if self.is_gcg || line.starts_with('>') {
            return Err(unexpected(&line, "an event such as >ann: 8D WINDY +32 32"));
        } else {
            self.file.moves.push(MoveLine {
                number,
                seat: None,
                text: line,
            });
        }
        let moves = self.file.moves.len() + self.after_notes.len();
        ensure!(
            moves <= MOST_MOVES,
            "found over {MOST_MOVES} moves, expected one game"
        );
        Ok(())
    }

    /// Any other line that starts with `#` is a comment, or goes on with a note.
    fn read_pragma(&mut self, number: u64, line: &str) {
        let mut fields = line.split(' ');
        let name = fields.next().unwrap_or_default().to_ascii_lowercase();
        let value = fields.next().unwrap_or_default().to_owned();
        if !is_pragma(&name) {
            return;
        }
        self.is_in_note = NOTES.contains(&name.as_str());
        match (
            name.as_str(),
            PRAGMAS.iter().position(|&pragma| pragma == name),
        ) {
            ("#player1", _) => self.file.players[0] = value,
            ("#player2", _) => self.file.players[1] = value,
            (ENCODING, _) if FileEncoding::declared(value.as_bytes()).is_none() => {
                self.warn(
                    number,
                    format!("ignored {ENCODING} {}, which is not known", excerpt(&value)),
                );
            }
            (_, Some(at)) => self.file.pragmas[at] = Some(value),
            (_, None) => {}
        }
    }

    /// Whether a line that follows a note is a player's move, even a mistyped one.
    fn is_event(&self, line: &str) -> bool {
        let is_move = |text| ends_in_scores(text) || MoveText::parse(text, true).is_ok();
        let without_colon = line
            .strip_prefix('>')
            .and_then(|event| event.split_once(' '));
        split_event(line).is_some_and(|(nick, text)| self.seat(nick).is_some() && is_move(text))
            || without_colon.is_some_and(|(nick, text)| self.is_named(nick) && is_move(text))
    }

    fn continue_note(&mut self, number: u64, line: String) {
        let may_be_event = split_event(&line).is_some_and(|(nick, text)| {
            ends_in_scores(text) || self.is_named(nick) && text.contains(char::is_numeric)
        });
        if may_be_event {
            self.warn(
                number,
                format!(
                    "took {} for part of a note, and not for a move",
                    excerpt(&line)
                ),
            );
        }
        if !self.is_gcg {
            self.after_notes.push(MoveLine {
                number,
                seat: None,
                text: line,
            });
        }
    }

    fn is_named(&self, nick: &str) -> bool {
        !nick.is_empty() && self.file.players.iter().any(|player| player == nick)
    }

    /// A player whom no line has named takes the first free seat.
    fn seat(&self, nick: &str) -> Option<usize> {
        let players = &self.file.players;
        let known = players.iter().position(|known| known == nick);
        known.or_else(|| players.iter().position(String::is_empty))
    }

    fn warn(&mut self, number: u64, warning: String) {
        if self.file.warnings.len() < MOST_WARNINGS {
            self.file
                .warnings
                .push(format!("{}: warning: {warning}", self.file.name.at(number)));
        }
    }

    pub fn finish(self) -> GameFile {
        let mut file = self.file;
        file.moves.extend(self.after_notes);
        file.moves.sort_by_key(|line| line.number);
        file.has_namesakes = file.players[0] == file.players[1] && !file.players[0].is_empty();
        if file.has_namesakes {
            file.players[1].push_str("#2");
        }
        for (number, nick) in (1..)
            .zip(&mut file.players)
            .filter(|(_, nick)| nick.is_empty())
        {
            *nick = format!("player{number}");
        }
        file
    }
}

/// The nickname and the rest of a line such as `>ann: 8D WINDY +32 32`.
fn split_event(line: &str) -> Option<(&str, &str)> {
    let (nick, text) = line.strip_prefix('>')?.split_once(':')?;
    Some((nick.trim(), text))
}
