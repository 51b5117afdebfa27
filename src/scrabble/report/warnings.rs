//! Puts into words what is wrong with a position, a word list, or an event of a recorded game.

use super::describe_list;
use crate::name::Name;
use crate::scrabble::game::{Discrepancy, PlacementError, Position, ReplayError, Square};
use crate::scrabble::tiles::Case;
use crate::warning::Warning;

/// Something on a board that no game with our word list could have put there.
pub struct BoardWarning {
    /// The row that it is in, counted from 0.
    pub row: usize,
    pub message: String,
}

/// Warns of each word that is not in the list, and of the first tile that is not connected.
pub fn about_board(position: &Position) -> Vec<BoardWarning> {
    let board = &position.setup().board;
    let mut warnings = Vec::new();
    for (start, word) in board.words() {
        if !position.lexicon.is_valid(word) {
            let word = position.rules.alphabet.spell_in_capitals(word);
            warnings.push(BoardWarning {
                row: start.square().row,
                message: format!("found {word} at {start}, expected a word of the list"),
            });
        }
    }
    if let Some(square) = board.stray_tile() {
        let message = match board[Square::CENTRE] {
            None => "found no tile on the centre, expected the first word to cover H8".into(),
            Some(_) => {
                format!("found a tile at {square} apart from the centre's, expected all to join")
            }
        };
        let row = square.row;
        warnings.push(BoardWarning { row, message });
    }
    warnings
}

/// The message for a position that has more of some tile than the set does, if it has.
pub fn about_surplus(position: &Position) -> Option<String> {
    let tile = position.surplus_tile()?;
    let name = position.rules.alphabet.format_held([tile], Case::Upper);
    let count = position.rules.distribution.count(tile);
    Some(format!(
        "found more of the tile {name} on the board and the racks, \
         expected at most the set's {count}"
    ))
}

/// The warning for a list that was asked for definitions, and has none.
pub fn about_no_definitions(list: Option<&Name>) -> Warning {
    let list = describe_list(list);
    Warning::new(format!(
        "{list} has no definitions; --words can name one with lines of WORD MEANING"
    ))
}

pub fn about_discrepancy(discrepancy: Discrepancy, rack_size: usize) -> String {
    match discrepancy {
        Discrepancy::Score { recorded, computed } => {
            format!("found a score of {recorded}, expected {computed}")
        }
        Discrepancy::Total { recorded, computed } => {
            format!("found a total of {recorded}, expected {computed}")
        }
        Discrepancy::NotOnRack => format!(
            "found a move that its rack cannot make, \
             expected up to {rack_size} tiles with the move's among them"
        ),
    }
}

pub fn about_replay_error(error: ReplayError, rack_size: usize) -> String {
    match error {
        ReplayError::Placement(error) => about_placement_error(error),
        ReplayError::TooManyTiles(count) => {
            format!("found a move of {count} tiles, expected at most {rack_size}")
        }
        ReplayError::NothingToWithdraw => {
            "found a withdrawal, expected it to follow a play of the same player".into()
        }
        ReplayError::AdjustmentBeforeAnyTurn => {
            "found points before any move, expected a move first".into()
        }
    }
}

pub fn about_placement_error(error: PlacementError) -> String {
    match error {
        PlacementError::OffTheBoard => {
            "found a word that runs off the board, expected one that fits".into()
        }
        PlacementError::NoTileToPlayThrough(square) => {
            format!("found {square} empty, expected the tile that the word plays through")
        }
        PlacementError::Occupied(square) => format!(
            "found another tile on {square}, \
             expected the word's letter; 8G runs across, and G8 down"
        ),
        PlacementError::NoNewTile => {
            "found a word that is there already, expected a new tile".into()
        }
        PlacementError::LoneTile => "found a lone tile, expected a word of two or more".into(),
        PlacementError::Unconnected => {
            "found a word that stands apart, expected it to join a tile, or at first to cover H8"
                .into()
        }
    }
}
