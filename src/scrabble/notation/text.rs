//! The small rules of typed text that several of the readers share.

use std::fmt::Display;

use anyhow::Error;
use itertools::Itertools;

use crate::input::unexpected;
use crate::scrabble::tiles::Tile;

/// The error for what `text` starts with. It quotes a tile in brackets whole, or else a character.
pub fn unexpected_symbol(text: &str, expected: impl Display) -> Error {
    let closing_bracket = text.find(']').filter(|_| text.starts_with('['));
    let length = match closing_bracket {
        Some(index) => index + 1,
        None => text.chars().next().map_or(0, char::len_utf8),
    };
    unexpected(&text[..length], expected)
}

/// Lower case means a blank. But where there is no capital at all, it means an ordinary tile.
pub fn capitalise_if_all_blank<'a>(tiles: impl Iterator<Item = &'a mut Tile>) {
    let tiles = tiles.collect_vec();
    if tiles.iter().all(|tile| tile.is_blank) {
        for tile in tiles {
            tile.is_blank = false;
        }
    }
}
