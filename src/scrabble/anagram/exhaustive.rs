//! The plain search for a rack's words: every permutation of every length, looked up in the word
//! map. It is slow, and simple enough to check the quick search against.

use itertools::Itertools;

use super::RackWord;
use crate::scrabble::tiles::{Rack, Rules, Tile};
use crate::scrabble::words::WordMap;

/// Returns every word of `rack`, in alphabetical order.
pub fn search(words: &WordMap, rules: &Rules, rack: Rack) -> Vec<RackWord> {
    let mut found = Vec::new();
    let alphabet = rules.alphabet.all().letters();
    for blank_letters in alphabet.combinations_with_replacement(rack.blanks) {
        let mut tiles = Vec::new();
        for letter in rack.letters.letters() {
            tiles.push(Tile {
                letter,
                is_blank: false,
            });
        }
        for letter in blank_letters {
            tiles.push(Tile {
                letter,
                is_blank: true,
            });
        }
        for length in 1..=tiles.len() {
            for permutation in tiles.iter().permutations(length) {
                found.extend(look_up(&permutation, words, rules));
            }
        }
    }
    // Of the ways to make a word, the one with the fewest blanks scores most.
    found.sort_by_key(|found| (found.word, found.blanks.len()));
    found.dedup_by_key(|found| found.word);
    found
}

/// The word that `tiles` spell, if it is legal and not made of blanks alone.
fn look_up(tiles: &[&Tile], words: &WordMap, rules: &Rules) -> Option<RackWord> {
    let word = tiles.iter().map(|tile| tile.letter).collect();
    let value = words.value(word)?;
    if tiles.iter().all(|tile| tile.is_blank) {
        return None;
    }
    let blanks = tiles.iter().filter(|tile| tile.is_blank);
    let blank_letters = blanks.map(|tile| tile.letter).sorted().collect();
    Some(RackWord::new(word, value, blank_letters, rules))
}
