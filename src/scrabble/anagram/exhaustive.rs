//! The plain search: every permutation of every length, looked up in the word map.

use itertools::Itertools;

use super::Find;
use crate::scrabble::tiles::{Rack, Rules};
use crate::scrabble::words::WordMap;

/// Every word of `rack`, in alphabetical order.
pub fn search(words: &WordMap, rules: &Rules, rack: Rack) -> Vec<Find> {
    let mut finds = Vec::new();
    for stand_ins in rules
        .alphabet
        .all()
        .letters()
        .combinations_with_replacement(rack.blanks)
    {
        let real = rack.letters.letters().map(|letter| (letter, false));
        let tiles = real
            .chain(stand_ins.into_iter().map(|letter| (letter, true)))
            .collect_vec();

        for played in (1..=tiles.len()).flat_map(|length| tiles.iter().permutations(length)) {
            let word = played.iter().map(|(letter, _)| *letter).collect();
            if let Some(value) = words.value(word)
                && played.iter().any(|(_, is_blank)| !is_blank)
            {
                let blanks = played
                    .iter()
                    .filter(|(_, is_blank)| *is_blank)
                    .map(|tile| tile.0);
                finds.push(Find::new(word, value, blanks.sorted().collect(), rules));
            }
        }
    }
    // Of the ways to make a word, the one with the fewest blanks scores most.
    finds.sort_by_key(|find| (find.word, find.blanks.len()));
    finds.dedup_by_key(|find| find.word);
    finds
}
