//! Reads a move that a user has typed, for `--move` or on the full screen.
//!
//! This is more lenient than a record's notation. A word may be in any case, a tile of several
//! letters needs no brackets in it, and a blank need not be pointed out.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;

use super::game_file;
use super::phrase::Phrase;
use crate::scrabble::game::{Action, Move, Play, Position, RecordedTile, Square, Start};
use crate::scrabble::tiles::{BOARD_SIZE, MAX_BLANKS, Rack, Tile};

/// Parses a play, an exchange or a pass. A play has only the blanks that were asked for.
pub fn parse(text: &str, position: &Position) -> Result<Action> {
    let alphabet = &position.rules.alphabet;
    let text = match Phrase::of(text) {
        Phrase::Placed(start, word) if !word.is_empty() => {
            format!("{start} {}", alphabet.mark_digraphs(&word))
        }
        Phrase::Exchange(tiles) if !tiles.is_empty() => format!("-{tiles}"),
        _ => text.into(),
    };
    let mut action = game_file::parse_move(&text, alphabet)?;
    if let Action::Place(start, word) = &action
        && !small_letters_are_blanks(*start, word, position)
    {
        action.tiles_mut().for_each(|tile| tile.is_blank = false);
    }
    Ok(action)
}

/// Small letters are blanks in `WOrD`, and plain tiles in `word`. `Word` is just how people type,
/// unless the rack has a blank for each small letter that would be put down.
fn small_letters_are_blanks(start: Start, word: &[RecordedTile], position: &Position) -> bool {
    let is_small = word.iter().filter_map(|it| Some(it.tile()?.is_blank));
    match is_small.collect_vec().as_slice() {
        [_, rest @ ..] if rest.contains(&false) => true,
        [false, ..] => {
            let board = &position.setup().board;
            let is_new_blank =
                |&(square, tile): &(Square, Tile)| tile.is_blank && board[square].is_none();
            named_tiles(start, word).filter(is_new_blank).count() <= position.rack().blanks
        }
        _ => false,
    }
}

/// The tiles that `word` names, with their squares, as far as it stays on the board.
pub fn named_tiles(start: Start, word: &[RecordedTile]) -> impl Iterator<Item = (Square, Tile)> {
    let squares = (start.offset()..BOARD_SIZE).map(move |offset| start.lane.square(offset));
    let named = |(square, tile): (Square, &RecordedTile)| Some((square, tile.tile()?));
    squares.zip(word).filter_map(named)
}

/// `play`, with as few more blanks as it takes for the mover to have its tiles, and those where
/// they cost the fewest points. `may_hold` says whether the mover may have some tiles.
pub fn with_needed_blanks(
    play: Play,
    position: &Position,
    may_hold: impl Fn(Rack) -> bool,
) -> Option<Play> {
    let with_blanks = |to_blank: Vec<(Square, Tile)>| {
        let tiles = play.tiles().map(|(square, tile)| {
            let is_blank = tile.is_blank || to_blank.contains(&(square, tile));
            Some(Tile { is_blank, ..tile })
        });
        position.place(play.start, &tiles.collect_vec()).ok()
    };
    let tiles_used = |play| Move::Place(play).tiles_used();
    (0..=MAX_BLANKS)
        .flat_map(|count| play.new_tiles().combinations(count))
        .filter_map(with_blanks)
        .filter(|&play| may_hold(tiles_used(play)))
        .min_by_key(|&play| (tiles_used(play).blanks, Reverse(play.score)))
}
