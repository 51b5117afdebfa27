//! The first step in reading a record: sorting its lines into pragmas, notes and moves.
//!
//! The hard part is a note. In GCG its text may run over several lines, which can look like
//! anything, until a known pragma or a player's move. In a bare list of moves it has one line.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::move_text::{MoveText, ends_in_scores};
use super::pragmas::{self, CONDITION_NAMES, ENCODING, ID, MOVE_NOTE, NOTES};
use crate::input::{FileEncoding, excerpt, split_at_spaces, unexpected};
use crate::name::Name;
use crate::scrabble::game::{BySeat, Seat};
use crate::scrabble::notation::conditions::Conditions;
use crate::scrabble::notation::stamp::Stamp;
use crate::warning::Warning;

/// A record with more moves is refused. This is many times what a game can have.
pub const MAX_MOVES: usize = 2000;

/// Later warnings are dropped. These are enough to show what is wrong with a record.
const MAX_WARNINGS: usize = 5;

/// What the players are called where nothing names them.
pub const DEFAULT_NICKNAMES: [&str; 2] = ["player1", "player2"];

/// What the lines of a record say.
#[derive(Default)]
pub struct Lines {
    /// The nicknames. While the record is being read, an empty one is not known yet.
    pub players: BySeat<String>,
    /// What follows each nickname in its `#player` line, if there is such a line.
    pub full_names: BySeat<Option<String>>,
    /// The text of an `#id` that is not a stamp.
    pub foreign_id: Option<String>,
    /// Whether both players have one nickname, so that only the order of turns tells them apart.
    pub has_namesakes: bool,
    pub conditions: Conditions,
    pub moves: Vec<MoveLine>,
    /// The text of each `#note`, line by line.
    pub notes: Vec<TextLine>,
    /// What a player holds after the last move, if the record says.
    pub last_racks: BySeat<Option<TextLine>>,
    /// The lines that are no moves, and that saving the record must keep.
    pub others: Vec<TextLine>,
    pub warnings: Vec<Warning>,
}

pub struct TextLine {
    pub number: u64,
    pub text: String,
}

impl TextLine {
    fn new(number: u64, text: &str) -> Self {
        let text = text.into();
        Self { number, text }
    }
}

/// A line that holds a move or another event.
pub struct MoveLine {
    pub number: u64,
    /// The player that its nickname names. A line of a bare list has none.
    pub seat: Option<Seat>,
    /// The rest of the line, with single spaces between its fields.
    pub text: String,
}

pub struct Reader {
    name: Name,
    lines: Lines,
    /// The pragma whose text may go on in the next line.
    open_note: Option<&'static str>,
    /// Whether a line with a nickname has been seen, which shows that this is not a bare list.
    is_gcg: bool,
    /// The lines that followed a note while the kind of record was not known. They are moves if it
    /// turns out to be a bare list, and more of the note if it is GCG.
    undecided: Vec<MoveLine>,
}

impl Reader {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            lines: Lines::default(),
            open_note: None,
            is_gcg: false,
            undecided: Vec::new(),
        }
    }

    pub fn read_line(&mut self, number: u64, as_written: &str) -> Result<()> {
        let line = split_at_spaces(as_written).join(" ");
        // A line after a note may yet prove to be a move, so `finish` removes the moves from these.
        if pragmas::is_kept(&line) {
            self.lines
                .others
                .push(TextLine::new(number, as_written.trim_end()));
        }
        if let Some((name, id)) = line.split_once(' ')
            && name.eq_ignore_ascii_case(ID)
        {
            match Stamp::parse(id)? {
                Some(stamp) => self.lines.conditions.stamp = Some(stamp),
                None => self.lines.foreign_id = Some(id.into()),
            }
        }
        if line.starts_with('#') {
            self.read_pragma(number, &line);
        } else if self.open_note.is_some() && !self.is_players_move(&line) {
            self.continue_note(number, line);
        } else if let Some((nickname, text)) = split_event(&line) {
            self.read_event(number, nickname, text)?;
        } else if self.is_gcg || line.starts_with('>') {
            return Err(unexpected(&line, "an event such as >ann: 8D WINDY +32 32"));
        } else {
            self.lines.moves.push(bare_move(number, line));
        }
        let move_count = self.lines.moves.len() + self.undecided.len();
        ensure!(
            move_count <= MAX_MOVES,
            "found over {MAX_MOVES} moves, expected one game"
        );
        Ok(())
    }

    fn read_event(&mut self, number: u64, nickname: &str, text: &str) -> Result<()> {
        let Some(seat) = self.seat_for(nickname) else {
            let expected = "the nickname of one of the two players";
            return Err(unexpected(nickname, expected));
        };
        self.lines.players[seat] = nickname.into();
        self.lines.moves.push(MoveLine {
            number,
            seat: Some(seat),
            text: text.into(),
        });
        self.lines.last_racks[seat] = None;
        self.open_note = None;
        self.is_gcg = true;
        self.undecided.clear();
        Ok(())
    }

    /// Reads a line that starts with `#`. Unless it is a known pragma, it is a comment or more of a
    /// note.
    fn read_pragma(&mut self, number: u64, line: &str) {
        let mut fields = line.split(' ');
        let name = fields.next().unwrap_or_default().to_ascii_lowercase();
        let value = fields.next().unwrap_or_default();
        if !pragmas::is_known(&name) {
            return self.extend_move_note(number, line);
        }
        self.open_note = NOTES.into_iter().find(|&note| note == name);
        match name.as_str() {
            MOVE_NOTE => {
                let text = line[MOVE_NOTE.len()..].trim_start();
                self.lines.notes.push(TextLine::new(number, text));
            }
            "#player1" => self.name_player(Seat::First, value, fields.join(" ")),
            "#player2" => self.name_player(Seat::Second, value, fields.join(" ")),
            "#rack1" => self.lines.last_racks[Seat::First] = Some(TextLine::new(number, value)),
            "#rack2" => self.lines.last_racks[Seat::Second] = Some(TextLine::new(number, value)),
            ENCODING if FileEncoding::declared(value.as_bytes()).is_none() => {
                let label = excerpt(value);
                let warning = format!("ignored {ENCODING} {label}, which is not known");
                self.warn(number, warning);
            }
            _ => self.lines.conditions.set(&CONDITION_NAMES, &name, value),
        }
    }

    fn name_player(&mut self, seat: Seat, nickname: &str, full_name: String) {
        self.lines.players[seat] = nickname.into();
        self.lines.full_names[seat] = Some(full_name);
    }

    /// Whether a line that follows a note is a player's move, even one whose colon is missing.
    fn is_players_move(&self, line: &str) -> bool {
        let is_move = |text| ends_in_scores(text) || MoveText::parse(text, true).is_ok();
        if let Some((nickname, text)) = split_event(line)
            && self.seat_for(nickname).is_some()
            && is_move(text)
        {
            return true;
        }
        line.strip_prefix('>')
            .and_then(|event| event.split_once(' '))
            .is_some_and(|(nickname, text)| self.is_player(nickname) && is_move(text))
    }

    /// Takes a line as more of a note, with a warning if it might be a mistyped move.
    fn continue_note(&mut self, number: u64, line: String) {
        if let Some((nickname, text)) = split_event(&line) {
            let has_number = text.contains(char::is_numeric);
            if ends_in_scores(text) || (self.is_player(nickname) && has_number) {
                let line = excerpt(&line);
                let warning = format!("took {line} for part of a note, and not for a move");
                self.warn(number, warning);
            }
        }
        self.extend_move_note(number, &line);
        if !self.is_gcg {
            self.undecided.push(bare_move(number, line));
        }
    }

    /// Keeps a line if it goes on with a note about a move.
    fn extend_move_note(&mut self, number: u64, line: &str) {
        if self.is_gcg && self.open_note == Some(MOVE_NOTE) {
            self.lines.notes.push(TextLine::new(number, line));
        }
    }

    fn is_player(&self, nickname: &str) -> bool {
        !nickname.is_empty() && self.seat_named(nickname).is_some()
    }

    fn seat_named(&self, nickname: &str) -> Option<Seat> {
        let mut seats = Seat::BOTH.into_iter();
        seats.find(|&seat| self.lines.players[seat] == nickname)
    }

    /// The seat of a known nickname, or else the first seat that has no nickname yet.
    fn seat_for(&self, nickname: &str) -> Option<Seat> {
        self.seat_named(nickname).or_else(|| self.seat_named(""))
    }

    fn warn(&mut self, number: u64, problem: String) {
        if self.lines.warnings.len() < MAX_WARNINGS {
            let warning = Warning::at(self.name.at(number), problem);
            self.lines.warnings.push(warning);
        }
    }

    /// Ends the reading, and gives the two players different names.
    pub fn finish(self) -> Lines {
        let mut lines = self.lines;
        lines.moves.extend(self.undecided);
        lines.moves.sort_by_key(|line| line.number);
        let is_move = |number| {
            lines
                .moves
                .binary_search_by_key(&number, |it| it.number)
                .is_ok()
        };
        lines.others.retain(|line| !is_move(line.number));

        let [first, second] = &mut lines.players.0;
        lines.has_namesakes = first == second && !first.is_empty();
        if lines.has_namesakes {
            second.push_str("#2");
        }
        for (nickname, default) in lines.players.0.iter_mut().zip(DEFAULT_NICKNAMES) {
            if nickname.is_empty() {
                *nickname = default.into();
            }
        }
        lines
    }
}

fn bare_move(number: u64, text: String) -> MoveLine {
    MoveLine {
        number,
        seat: None,
        text,
    }
}

/// Splits a line such as `>ann: 8D WINDY +32 32` into its nickname and the rest.
fn split_event(line: &str) -> Option<(&str, &str)> {
    let (nickname, text) = line.strip_prefix('>')?.split_once(':')?;
    Some((nickname.trim(), text))
}

#[cfg(test)]
mod tests {
    use anyhow::Context;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::input::Input;
    use crate::scrabble::game::Replay;
    use crate::scrabble::notation::game_file::GameFile;
    use crate::scrabble::testing::{damaged_text, english_rules, for_all_inputs, word_list};
    use crate::scrabble::words::Lexicon;

    /// Reads all that a record says, and returns its number of events.
    fn read_whole(text: &str) -> Result<usize> {
        let rules = english_rules();
        let lexicon = Lexicon::new(word_list(&["at"]));
        let file = GameFile::read(Input::of(text))?;
        let ignored = file.conditions().ignored(&CONDITION_NAMES, rules, true);
        assert!(
            ignored
                .iter()
                .all(|it| text.to_lowercase().contains(it.name))
        );
        let game = file.transcript(Replay::new(rules, &lexicon, 7));
        Ok(game.context("in")?.entries().len())
    }

    #[test]
    fn any_pragmas_and_notes_among_the_moves_are_read_or_refused() {
        let line = prop_oneof![
            "#(player[12]|rack[12]|note|NOTE|title)([ \u{a0}][abé?]{0,2}){0,2}",
            "#(character-encoding|lexicon|tile-distribution|é) (UTF-8|FRA24|é|)",
            r"(>[abé]:? (AT\? )?)?(8H AT|-|-A|--|\(time\) -10)( \+2 2)?",
        ];
        for_all_inputs(500, vec(line, 0..7), |lines| {
            let events = read_whole(&lines.join("\n"));
            events.is_ok_and(|count| count > 0)
        });
    }

    #[test]
    fn a_damaged_saved_game_is_read_or_refused() {
        let saved = include_str!("../../../../tests/data/game-version-2.gcg");
        assert_eq!(read_whole(saved).unwrap(), 6);
        let texts = damaged_text(saved, "[ \n#>:,=9.Aé-]{0,3}");
        for_all_inputs(200, texts, |text| read_whole(&text).is_ok());
    }
}
