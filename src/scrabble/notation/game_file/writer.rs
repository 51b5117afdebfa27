//! Writes a game as GCG, in the form that Quackle and Macondo write.

use itertools::chain;

use super::pragmas::{CONDITION_NAMES, ENCODING};
use crate::input::is_space;
use crate::scrabble::game::{Action, BySeat, Event, RecordedTile, Seat, Transcript};
use crate::scrabble::notation::stamp::Stamp;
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
    let rules = game.rules();
    // A space or a colon would end a nickname.
    let ends_nickname = |character| is_space(character) || character == ':';
    let nicknames = BySeat(
        header
            .nicknames
            .0
            .each_ref()
            .map(|it| it.replace(ends_nickname, "_")),
    );

    let mut lines = vec![format!("{ENCODING} UTF-8")];
    for (number, seat) in (1..).zip(Seat::BOTH) {
        let full_name = Some(&header.full_names[seat]).filter(|name| !name.is_empty());
        let full_name = full_name.unwrap_or(&header.nicknames[seat]);
        lines.push(format!("#player{number} {} {full_name}", nicknames[seat]));
    }
    lines.push(header.stamp.to_string());
    let names_tiles = header
        .other_lines
        .iter()
        .any(|line| line.starts_with(CONDITION_NAMES.tiles));
    if header.stamp.rules.is_some() && rules.language != "english" && !names_tiles {
        lines.push(format!("{} {}", CONDITION_NAMES.tiles, rules.language));
    }
    lines.extend_from_slice(&header.other_lines);

    for entry in game.entries() {
        let event = write_event(&entry.event, &rules.alphabet);
        let line = format!(">{}: {event}", nicknames[entry.event.seat]);
        lines.extend(chain([line], entry.other_lines.clone()));
    }
    for (number, seat) in (1..).zip(Seat::BOTH) {
        let rack = game.rack(game.turns().len(), seat);
        if !rack.is_empty() && !game.is_over() {
            lines.push(format!(
                "#rack{number} {}",
                write_rack(rack, &rules.alphabet)
            ));
        }
    }
    lines.join("\n") + "\n"
}

fn write_event(event: &Event, alphabet: &Alphabet) -> String {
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
    let [score, total] = [event.score, event.total].map(Option::unwrap_or_default);
    format!("{rack} {action} {score:+} {total}")
}

/// GCG has the blanks first.
fn write_rack(rack: Rack, alphabet: &Alphabet) -> String {
    let letters = alphabet.format_rack(Rack { blanks: 0, ..rack });
    format!("{}{letters}", "?".repeat(rack.blanks))
}
