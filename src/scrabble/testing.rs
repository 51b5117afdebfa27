//! What the unit tests share: English tiles, from text.

use std::sync::LazyLock;

use super::notation::rack::TypedRack;
use super::notation::rule_file;
use super::tiles::{Rack, Rules};
use super::words::WordList;

pub fn english() -> Rules {
    static RULES: LazyLock<Rules> = LazyLock::new(|| rule_file::built_in("scrabble").unwrap());
    RULES.clone()
}

pub fn rack(tiles: &str) -> Rack {
    TypedRack::parse(tiles, 15, &english().alphabet).map_or(Rack::default(), |typed| typed.rack)
}

pub fn word_list(words: &[impl AsRef<str>]) -> WordList {
    let alphabet = english().alphabet;
    words
        .iter()
        .map(|word| alphabet.word(word.as_ref(), 15).unwrap())
        .collect()
}
