//! What the unit tests share: English tiles, from text.

use super::notation::rack::TypedRack;
use super::tiles::{Rack, Rules};
use super::words::WordList;

pub fn rack(tiles: &str) -> Rack {
    TypedRack::parse(tiles, 15, &Rules::scrabble().alphabet)
        .map_or(Rack::default(), |typed| typed.rack)
}

pub fn word_list(words: &[impl AsRef<str>]) -> WordList {
    let alphabet = Rules::scrabble().alphabet;
    words.iter().map(|word| alphabet.word(word.as_ref(), 15).unwrap()).collect()
}
