//! Writes a game as GCG, in a form that Quackle, Macondo and MAGPIE all read.

use itertools::{Itertools, chain};

use super::move_text::parse_rack;
use super::pragmas::{CONDITION_NAMES, ENCODING, ID};
use super::stand_ins;
use crate::input::is_space;
use crate::scrabble::game::{Action, BySeat, Event, RecordedTile, Seat, Transcript};
use crate::scrabble::notation::stamp::{Stamp, TilesAtEvent};
use crate::scrabble::tiles::{Alphabet, Rack};

/// What a record says before its first move.
#[derive(Clone)]
pub struct Header {
    pub nicknames: BySeat<String>,
    /// Where one is empty, the nickname is written.
    pub full_names: BySeat<String>,
    pub stamp: Stamp,
    /// The lines that we do not write ourselves, such as a title, as they were read.
    pub other_lines: Vec<String>,
}

impl Header {
    pub fn new(nicknames: [&str; 2], stamp: Stamp) -> Self {
        Self {
            nicknames: BySeat(nicknames.map(String::from)),
            full_names: BySeat::default(),
            stamp,
            other_lines: Vec::new(),
        }
    }
}

/// The game must start from an empty board, since GCG knows no other start.
pub fn write(header: &Header, game: &Transcript) -> String {
    let alphabet = &game.rules().alphabet;
    let at_event = |event, tiles| TilesAtEvent {
        event,
        tiles: write_rack(tiles, alphabet),
    };
    let mut stamp = header.stamp.clone();
    let mut lines = Vec::new();
    let mut turn = 0;
    for (number, entry) in (1..).zip(game.entries()) {
        let mut event = entry.event.clone();
        let stand_ins = stand_ins::add(&mut event, game, turn);
        stamp
            .stand_ins
            .extend(stand_ins.map(|tiles| at_event(number, tiles)));
        let nickname = write_nickname(&header.nicknames[event.seat]);
        lines.push(format!(">{nickname}: {}", write_event(&event, alphabet)));
        lines.extend_from_slice(&entry.other_lines);
        turn += usize::from(event.action.is_turn());
    }

    // Other programs take a `#rack` line only for the player who is to move.
    let mover = game.mover(turn);
    let last_rack =
        |seat| Some(game.rack(turn, seat)).filter(|it| !it.is_empty() && !game.is_over());
    if let Some(rack) = last_rack(mover) {
        let rack = write_rack(rack, alphabet);
        lines.push(format!("#rack{} {rack}", mover.number()));
    }
    stamp.waiting_rack = last_rack(mover.other()).map(|rack| at_event(game.entries().len(), rack));

    let start = write_header(header, &stamp, &game.rules().language);
    chain(start, lines).join("\n") + "\n"
}

fn write_header(header: &Header, stamp: &Stamp, language: &str) -> Vec<String> {
    let mut lines = vec![format!("{ENCODING} UTF-8")];
    for seat in Seat::BOTH {
        let full_name = Some(&header.full_names[seat]).filter(|name| !name.is_empty());
        let full_name = full_name.unwrap_or(&header.nicknames[seat]);
        let nickname = write_nickname(&header.nicknames[seat]);
        lines.push(format!("#player{} {nickname} {full_name}", seat.number()));
    }
    lines.push(format!("{ID} {stamp}"));

    // Rules from a file may have other tiles than the usual ones of their language.
    let tiles = (stamp.rules.is_some() && language != "english").then_some(language);
    for (name, value) in [
        (CONDITION_NAMES.lexicon, stamp.lexicon(language)),
        (CONDITION_NAMES.tiles, tiles),
    ] {
        let is_stated = header.other_lines.iter().any(|it| it.starts_with(name));
        if let Some(value) = value.filter(|_| !is_stated) {
            lines.push(format!("{name} {value}"));
        }
    }
    lines.extend_from_slice(&header.other_lines);
    lines
}

/// A space or a colon would end a nickname.
fn write_nickname(nickname: &str) -> String {
    nickname.replace(|character| is_space(character) || character == ':', "_")
}

fn write_event(event: &Event, alphabet: &Alphabet) -> String {
    let [score, total] = [event.score, event.total].map(Option::unwrap_or_default);
    if let Some(tiles) = penalised_tiles(event, alphabet) {
        // Macondo needs one spelling in both places, and the minus even for a lone blank.
        let rack = write_rack(tiles, alphabet);
        return format!("{rack} ({rack}) -{} {total}", score.unsigned_abs());
    }
    let action = match &event.action {
        Action::Place(start, tiles) => {
            let write_tile = |tile: &RecordedTile| match *tile {
                RecordedTile::Named(tile) => alphabet.format_played([tile]),
                RecordedTile::OnBoard(_) => ".".into(),
            };
            format!(
                "{start} {}",
                tiles.iter().map(write_tile).collect::<String>()
            )
        }
        Action::Exchange(tiles) => format!("-{}", write_rack(*tiles, alphabet)),
        Action::HiddenExchange(count) => format!("-{count}"),
        Action::Pass => "-".into(),
        Action::Withdrawal => "--".into(),
        Action::Adjustment(reason) => reason.clone(),
    };
    let rack = write_rack(event.rack, alphabet);
    format!("{rack} {action} {score:+} {total}")
}

/// The tiles for which `event` takes points from the player who is left with them, if it does.
fn penalised_tiles(event: &Event, alphabet: &Alphabet) -> Option<Rack> {
    let tiles = parse_rack(event.action.tiles_left()?, alphabet).ok()?;
    let score = event.score?;
    (score < 0 || (score == 0 && tiles == event.rack)).then_some(tiles)
}

/// GCG has the blanks first.
fn write_rack(rack: Rack, alphabet: &Alphabet) -> String {
    let letters = alphabet.format_rack(Rack { blanks: 0, ..rack });
    format!("{}{letters}", "?".repeat(rack.blanks))
}
