//! The record of a game: GCG, as Woogles, Quackle and Macondo write it, or a bare list of moves.

mod move_text;
mod reader;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use self::move_text::MoveText;
use self::reader::Reader;
use super::cgp::Operations;
use crate::input::{Charset, FileEncoding, Input, is_space};
use crate::name::Name;
use crate::scrabble::game::{Action, Event};
use crate::scrabble::tiles::{Alphabet, Score};

pub const USE_GAME: &str = "found the record of a game, which only --game reads";

/// What GCG has for the operations of CGP.
pub const PRAGMAS: [&str; 4] = [
    "#lexicon",
    "#game-type",
    "#board-layout",
    "#tile-distribution",
];

/// The pragmas whose text may run over several lines.
const NOTES: [&str; 4] = ["#note", "#description", "#title", "#comment"];

const ENCODING: &str = "#character-encoding";

/// With those above, these are all that end a note.
const OTHER_PRAGMAS: [&str; 8] = [
    ENCODING,
    "#player1",
    "#player2",
    "#rack1",
    "#rack2",
    "#id",
    "#incomplete",
    "#tile-declaration",
];

pub struct GameFile {
    pub name: Name,
    /// Their nicknames.
    pub players: [String; 2],
    /// Each starts with its `file:line`.
    pub warnings: Vec<String>,
    /// The value of each of `PRAGMAS`.
    pragmas: [Option<String>; 4],
    moves: Vec<MoveLine>,
    /// Whether the record gives both players one nickname, so that they must be told by their turns.
    has_namesakes: bool,
}

struct MoveLine {
    number: u64,
    /// The player that its nickname names. None in a bare list.
    seat: Option<usize>,
    text: String,
}

/// Whether a line could only be from GCG.
pub fn is_gcg(line: &str) -> bool {
    let first = line
        .split(is_space)
        .find(|field| !field.is_empty())
        .unwrap_or_default();
    first.starts_with('>') && first.ends_with(':') || is_pragma(first)
}

fn is_pragma(name: &str) -> bool {
    [&PRAGMAS[..], &NOTES, &OTHER_PRAGMAS]
        .iter()
        .any(|known| known.contains(&name))
}

/// For a file whose `#` lines are comments, and that would be misread or refused unhelpfully.
pub fn rule_out(text: &str) -> Result<()> {
    let is_event = |line: &str| line.starts_with('>') && is_gcg(line);
    ensure!(!text.lines().take(20).any(is_event), USE_GAME);
    Ok(())
}

/// The encoding that the `start` of a record names.
fn declared_encoding(start: &[u8]) -> Option<FileEncoding> {
    let label = start
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .find_map(|line| {
            let mut fields = line
                .split(u8::is_ascii_whitespace)
                .filter(|field| !field.is_empty());
            fields
                .next()
                .filter(|name| name.eq_ignore_ascii_case(ENCODING.as_bytes()))?;
            fields.next()
        })?;
    // An editor that saves a record in another encoding leaves this line as it was.
    match str::from_utf8(start) {
        Ok(text) if !text.is_ascii() => FileEncoding::declared(b"utf-8"),
        Ok(_) => FileEncoding::declared(label),
        Err(_) => FileEncoding::declared(label).filter(|declared| !declared.is_utf8()),
    }
}

/// Tells whose move is whose where the record does not say.
#[derive(Default)]
struct TurnOrder {
    to_move: usize,
    /// Each player's last recorded total.
    totals: [Score; 2],
}

impl TurnOrder {
    fn seat(&mut self, text: &MoveText) -> usize {
        let last = 1 - self.to_move;
        let adds_up = |seat: usize| {
            text.score
                .zip(text.total)
                .is_some_and(|(score, total)| self.totals[seat] + score == total)
        };
        // Points for time, or for the tiles left, may be either player's.
        let seat = if text.is_turn() || adds_up(self.to_move) && !adds_up(last) {
            self.to_move
        } else {
            last
        };
        if text.is_turn() {
            self.to_move = last;
        }
        self.totals[seat] = text.total.unwrap_or(self.totals[seat]);
        seat
    }
}

impl GameFile {
    pub fn open(path: &Path, charset: Charset) -> Result<Self> {
        Self::read(Input::open_declaring(path, charset, declared_encoding)?)
    }

    fn read(input: Input) -> Result<Self> {
        let mut reader = Reader::new(input.name().clone());
        input.for_each_line(|number, line| reader.read_line(number, line))?;
        Ok(reader.finish())
    }

    pub fn operations(&self) -> Operations<'_> {
        let [lexicon, variant, board, tiles] = self.pragmas.each_ref().map(Option::as_deref);
        Operations {
            lexicon,
            variant,
            board,
            tiles,
            ..Operations::default()
        }
    }

    /// Each with its line.
    pub fn events(&self, alphabet: &Alphabet) -> Result<Vec<(u64, Event)>> {
        let mut events = Vec::new();
        let mut order = TurnOrder::default();
        for line in &self.moves {
            let place = || self.name.at(line.number);
            let plain = alphabet.normalize(&line.text);
            let text = MoveText::parse(&plain, line.seat.is_some()).with_context(place)?;
            let by_turn = order.seat(&text);
            let seat = line.seat.filter(|_| !self.has_namesakes).unwrap_or(by_turn);
            events.push((
                line.number,
                text.into_event(seat, alphabet).with_context(place)?,
            ));
        }
        // Without a capital to tell them from, lower-case letters are ordinary tiles.
        let words = events.iter_mut().filter_map(|(_, event)| {
            if let Action::Place(_, tiles) = &mut event.action {
                Some(tiles)
            } else {
                None
            }
        });
        let tiles = words
            .flatten()
            .filter_map(|(tile, _)| tile.as_mut())
            .collect_vec();
        if tiles.iter().all(|tile| tile.is_blank) {
            tiles.into_iter().for_each(|tile| tile.is_blank = false);
        }
        Ok(events)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::game::{Move, Replay};
    use crate::scrabble::report::moves::notation;
    use crate::scrabble::testing::{english, rack, word_list};
    use crate::scrabble::words::Dawg;
    use crate::testing::seeded;

    fn events(text: &str) -> Result<Vec<Event>> {
        let events = GameFile::read(Input::of(text))?.events(&english().alphabet)?;
        Ok(events.into_iter().map(|(_, event)| event).collect())
    }

    #[test]
    fn a_note_may_run_on_and_a_rack_may_be_missing() {
        let gcg = "#player1 a A\n#player2 b B\n#note 8D is\nbetter\n>c: said so\n>b: UNKNOWN -4 +0 0\n>a: -- +-24 -9\n>b: Q (Q) -10 5 x";
        let event = |player, tiles, action, score, total| Event {
            player,
            rack: rack(tiles),
            action,
            score: Some(score),
            total: Some(total),
        };
        let expected = [
            event(1, "", Action::HiddenExchange(4), 0, 0),
            event(0, "", Action::Withdrawal, -24, -9),
            event(1, "Q", Action::Adjustment("(Q)".into()), -10, 5),
        ];
        assert_eq!(events(gcg).unwrap(), expected);
    }

    fn players(text: &str) -> Vec<usize> {
        events(text)
            .unwrap()
            .iter()
            .map(|event| event.player)
            .collect()
    }

    #[test]
    fn a_note_goes_on_until_a_known_pragma_or_a_real_event() {
        let record = |note| format!("#player1 a\n#player2 b\n>a: -\n#note x\n{note}\nmore\n>b: -");
        let warnings = |note| {
            GameFile::read(Input::of(record(note)))
                .unwrap()
                .warnings
                .len()
        };
        for (note, said) in [
            ("#1 was WINDY", 0),
            (">50% win: 8D WINDY", 0),
            (">a: I should have seen it", 0),
            (">a: 9Z WINDY", 1),
            (">c: 8D WINDY +32 32", 1),
        ] {
            assert_eq!(
                (players(&record(note)), warnings(note)),
                (vec![0, 1], said),
                "{note}"
            );
        }
        for ends_it in ["#rack1 ABC", ">a: 9Z WINDY +32 32", ">a 8D WINDY"] {
            assert!(events(&record(ends_it)).is_err(), "{ends_it}");
        }
    }

    #[test]
    fn two_players_with_one_nickname_take_turns() {
        let moves = [
            "8G CAT +10 10",
            "8G ...S +6 6",
            "-- -6 0",
            "- +0 10",
            "(challenge) +5 15",
            "(time) -10 -10",
        ];
        let record = "#player1 N\n#player2 N\n>N: ".to_owned() + &moves.join("\n>N: ");
        assert_eq!(players(&record), [0, 1, 1, 0, 0, 1]);
        assert_eq!(
            GameFile::read(Input::of(record)).unwrap().players,
            ["N", "N#2"]
        );
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_record_is_refused_or_replays_as_moves_that_read_back(
            text in r"((>[ab]: ([AB?]{1,9} )?)?((8[GHI]|[HI][78]|15O) [ABa.(é]{1,9}|8H AB|H8 .B|-[AB9]{0,2}|--|\(x\))( \+?[0-9]{1,9}){0,2}\n){1,4}",
        ) {
            let (rules, lexicon) = (english(), Dawg::new(word_list(&["ab"])));
            let replay = |text: &str| {
                let mut replay = Replay::new(&rules, &lexicon, 7);
                events(text).ok()?.iter().try_for_each(|event| replay.add(event).ok().map(drop))?;
                Some(replay.turns.iter().map(|turn| (turn.made, turn.is_withdrawn)).collect_vec())
            };
            if let Some(moves) = replay(&text) {
                let mut printed = moves.iter().map(|&(made, is_withdrawn)| notation(made, &rules.alphabet).join(" ") + if is_withdrawn { "\n--" } else { "" });
                let (printed, has_capital) = (printed.join("\n"), |(made, _): &(Move, _)| made.play().is_some_and(|play| play.tiles().any(|(_, tile)| !tile.is_blank)));
                prop_assume!(moves.iter().any(has_capital) || moves.iter().all(|(made, _)| made.play().is_none()));
                prop_assert_eq!(replay(&printed), Some(moves));
            }
        }
    }
}
