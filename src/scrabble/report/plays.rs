//! The best plays of a position.

use std::io::{self, Write};

use compact_str::{CompactString, ToCompactString};
use serde::Serialize;

use super::or_dash;
use crate::output::{Cell, Format};
use crate::scrabble::game::{Move, Play, Position, Square};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::tiles::{Alphabet, Score};

#[derive(Serialize)]
struct Record {
    square: CompactString,
    word: CompactString,
    score: Score,
    leave: CompactString,
}

pub fn answer(
    out: &mut impl Write,
    format: Format,
    alphabet: &Alphabet,
    typed: &TypedRack,
    plays: &[Play],
) -> io::Result<()> {
    let rack = typed.in_capitals();
    let word = |play: &Play| alphabet.played(play.tiles().map(|(_, tile)| tile));
    let records = || {
        plays.iter().map(|play| Record {
            square: play.start.to_compact_string(),
            word: word(play),
            score: play.score,
            leave: alphabet.rack(typed.rack - Move::Place(*play).spent()),
        })
    };
    let fields = || [("rack", rack.as_str().into()), ("plays", Cell::json_list(records()))];
    format.write(out, fields, |out| {
        let Some(width) = plays.iter().map(|play| word(play).chars().count()).max() else {
            return writeln!(out, "  0 {rack}: No plays found.");
        };
        records().try_for_each(|Record { square, word, score, leave }| {
            writeln!(out, "{score:3} {rack}: {square:3} {word:width$}  leave {}", or_dash(&leave))
        })
    })
}

/// What is wrong with a board that no game could reach, each with its row.
pub fn doubts(position: &Position) -> Vec<(usize, String)> {
    let board = &position.setup().board;
    let phonies = board.words().into_iter().filter(|&(_, word)| !position.lexicon.contains(word));
    let phonies = phonies.map(|(start, word)| {
        let word = position.rules.alphabet.spell(word).to_uppercase();
        (start.square().row, format!("found {word} at {start}, expected a word of the list"))
    });
    let stray = board.stray_tile().map(|square| {
        let doubt = match board[Square::CENTRE] {
            None => "found no tile on the centre, expected the first word to cover H8".into(),
            Some(_) => {
                format!("found a tile at {square} apart from the centre's, expected all to join")
            }
        };
        (square.row, doubt)
    });
    phonies.chain(stray).collect()
}
