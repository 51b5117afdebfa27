//! What is wrong with a position or with a recorded move, in words.

use crate::scrabble::game::{Doubt, Fault, PlacementError, Position, Square};
use crate::scrabble::tiles::Case;

/// What is wrong with a board that no game could reach, each with its row.
pub fn of_board(position: &Position) -> Vec<(usize, String)> {
    let board = &position.setup().board;
    let phonies = board
        .words()
        .into_iter()
        .filter(|&(_, word)| !position.lexicon.contains(word));
    let phonies = phonies.map(|(start, word)| {
        let word = position.rules.alphabet.spell(word).to_uppercase();
        (
            start.square().row,
            format!("found {word} at {start}, expected a word of the list"),
        )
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

/// What is wrong with a position that has more of a tile than the set does.
pub fn surplus(position: &Position) -> Option<String> {
    let kind = position.surplus_tile()?;
    let (tile, most) = (
        position.rules.alphabet.format_held([kind], Case::Upper),
        position.rules.distribution.count(kind),
    );
    Some(format!(
        "found more of the tile {tile} on the board and the racks, expected at most the set's {most}"
    ))
}

pub fn of_event(doubt: Doubt, rack_size: usize) -> String {
    match doubt {
        Doubt::Score { recorded, own } => format!("found a score of {recorded}, expected {own}"),
        Doubt::Total { recorded, own } => format!("found a total of {recorded}, expected {own}"),
        Doubt::NotOnRack => format!(
            "found a move that its rack cannot make, \
             expected up to {rack_size} tiles with the move's among them"
        ),
    }
}

pub fn of_fault(fault: Fault, rack_size: usize) -> String {
    let (found, expected): (&str, &str) = match fault {
        Fault::PlacementError(PlacementError::OffTheBoard) => {
            ("a word that runs off the board", "one that fits")
        }
        Fault::PlacementError(PlacementError::NoTileToPlayThrough(square)) => (
            &format!("{square} empty"),
            "the tile that the word plays through",
        ),
        Fault::PlacementError(PlacementError::Occupied(square)) => (
            &format!("another tile on {square}"),
            "the word's letter; 8G runs across, and G8 down",
        ),
        Fault::PlacementError(PlacementError::NoNewTile) => {
            ("a word that is there already", "a new tile")
        }
        Fault::PlacementError(PlacementError::LoneTile) => ("a lone tile", "a word of two or more"),
        Fault::PlacementError(PlacementError::Unconnected) => (
            "a word that stands apart",
            "it to join a tile, or at first to cover H8",
        ),
        Fault::TooManyTiles(count) => (
            &format!("a move of {count} tiles"),
            &format!("at most {rack_size}"),
        ),
        Fault::NothingToWithdraw => ("a withdrawal", "it to follow a play of the same player"),
        Fault::BeforeAnyTurn => ("points before any move", "a move first"),
    };
    format!("found {found}, expected {expected}")
}
