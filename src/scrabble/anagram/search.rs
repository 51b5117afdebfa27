//! The quick search for a rack's words.
//!
//! Without a board, a word's score depends only on which tiles it uses. So the search lists the
//! rack's combinations of tiles from the highest score down, looks each up in the anagram index,
//! and stops as soon as it has enough words.

use std::cmp::Reverse;

use foldhash::HashMap;
use itertools::{Itertools, iproduct};

use super::{RackWord, Selection};
use crate::scrabble::tiles::{Letter, LetterCounts, Rack, Rules, STANDARD_RACK_SIZE, Score};
use crate::scrabble::words::{AnagramIndex, Fingerprint};

/// The cache is emptied at this size, which is several times what any published set of tiles needs.
const MAX_CACHED_PATTERNS: usize = 10_000;

/// A choice of some of a rack's tiles, and the score of any word that they spell.
#[derive(Clone, Copy)]
struct Combination {
    score: Score,
    /// A bit for each of the real tiles, in the order of [`SortedTiles`].
    real_tiles: u16,
    blanks: u8,
}

/// A tile that is not a blank.
#[derive(Clone, Copy, PartialEq)]
struct RealTile {
    value: u8,
    letter: Letter,
}

/// The search of one thread, with the buffers and the cache that it keeps from rack to rack.
#[derive(Default)]
pub struct RackSearch {
    tiles: SortedTiles,
    /// The sorted combinations, by [`SortedTiles::value_pattern`]. Their order depends only on what
    /// the tiles are worth, and racks share few such patterns.
    combinations_by_pattern: HashMap<u64, Vec<Combination>>,
}

impl RackSearch {
    /// Returns the words of `rack` from the highest score down: all that `selection` wants, and
    /// perhaps some more.
    pub fn search(
        &mut self,
        index: &AnagramIndex,
        rules: &Rules,
        rack: Rack,
        selection: Selection,
    ) -> Vec<RackWord> {
        self.tiles.load(rack, index, rules);
        let tiles = &self.tiles;
        let list = || tiles.combinations(rules);
        let Some(pattern) = tiles.value_pattern() else {
            return tiles.find_words(&list(), index, selection);
        };
        if self.combinations_by_pattern.len() > MAX_CACHED_PATTERNS {
            self.combinations_by_pattern.clear();
        }
        let combinations = self
            .combinations_by_pattern
            .entry(pattern)
            .or_insert_with(list);
        tiles.find_words(combinations, index, selection)
    }
}

/// The rack that is being searched.
#[derive(Default)]
struct SortedTiles {
    rack: Rack,
    /// Sorted by value and then by letter, so that equal tiles are side by side.
    real: Vec<RealTile>,
    /// The fingerprint of each subset of `real`, indexed by its bit mask.
    fingerprints: Vec<Fingerprint>,
}

impl SortedTiles {
    fn load(&mut self, rack: Rack, index: &AnagramIndex, rules: &Rules) {
        self.rack = rack;
        self.real.clear();
        self.real
            .extend(rack.letters.letters().map(|letter| RealTile {
                value: rules.values[letter.index()],
                letter,
            }));
        // One integer is compared more quickly than a pair.
        let order = |tile: &RealTile| usize::from(tile.value) << 8 | tile.letter.index();
        self.real.sort_unstable_by_key(order);

        // The subsets whose highest bit is this tile's are the earlier ones, with this tile added.
        let subset_count = 1 << self.real.len();
        self.fingerprints
            .resize(subset_count, Fingerprint::default());
        for (bit, tile) in self.real.iter().enumerate() {
            let of_tile = index.fingerprint([tile.letter]);
            let (earlier, later) = self.fingerprints.split_at_mut(1 << bit);
            for (with_tile, without_tile) in later.iter_mut().zip(earlier) {
                *with_tile = *without_tile + of_tile;
            }
        }
    }

    /// The number of blanks and the values of the other tiles, a byte each. Returns `None` for a
    /// rack that is too long to be packed so.
    fn value_pattern(&self) -> Option<u64> {
        if self.real.len() > STANDARD_RACK_SIZE {
            return None;
        }
        // The first byte is never 0, so that patterns of different lengths differ.
        let mut pattern = 1 + self.rack.blanks as u64;
        for tile in &self.real {
            pattern = pattern << 8 | u64::from(tile.value);
        }
        Some(pattern)
    }

    /// Lists every choice of one real tile or more, with any number of the blanks, the best first.
    fn combinations(&self, rules: &Rules) -> Vec<Combination> {
        let mut subset_values = vec![0];
        for tile in &self.real {
            for earlier in 0..subset_values.len() {
                subset_values.push(subset_values[earlier] + Score::from(tile.value));
            }
        }
        let choices = iproduct!(1..subset_values.len(), 0..=self.rack.blanks);
        let combinations = choices.map(|(subset, blanks)| Combination {
            score: subset_values[subset] + rules.bonus(subset.count_ones() as usize + blanks),
            real_tiles: subset as u16,
            blanks: blanks as u8,
        });
        combinations
            .sorted_unstable_by_key(|combination| Reverse(combination.score))
            .collect()
    }

    /// Looks up `combinations` in order, until the rest score too little to be wanted.
    fn find_words(
        &self,
        combinations: &[Combination],
        index: &AnagramIndex,
        selection: Selection,
    ) -> Vec<RackWord> {
        let may_be_word = index.bloom_filter();
        let equals_previous: u16 = (1..self.real.len())
            .map(|bit| u16::from(self.real[bit] == self.real[bit - 1]) << bit)
            .sum();

        let mut found = Vec::new();
        let mut min_score = 0;
        for &combination in combinations {
            if combination.score < min_score {
                break;
            }
            // Nearly every combination without a blank ends here.
            let chosen = combination.real_tiles;
            if combination.blanks == 0 && !may_be_word(self.fingerprints[usize::from(chosen)]) {
                continue;
            }
            // One that takes a tile but not the equal one before it repeats another.
            if chosen & equals_previous & !(chosen << 1) != 0 {
                continue;
            }
            self.add_words(combination, index, &may_be_word, &mut found);
            if selection.is_satisfied_by(found.len()) {
                min_score = combination.score;
            }
        }
        found
    }

    /// Adds the words of one combination to `found`, trying every letter for its blanks.
    #[inline]
    fn add_words(
        &self,
        combination: Combination,
        index: &AnagramIndex,
        may_be_word: impl Fn(Fingerprint) -> bool,
        found: &mut Vec<RackWord>,
    ) {
        let real_letters = self.letters_of(combination.real_tiles);
        let real_fingerprint = self.fingerprints[usize::from(combination.real_tiles)];
        // A blank never stands for a letter that is still on the rack, as that would score less.
        let is_used_up = |letter| real_letters.count(letter) == self.rack.letters.count(letter);

        for blanks in index.blank_choices(combination.blanks.into()) {
            let fingerprint = real_fingerprint + blanks.fingerprint;
            if !may_be_word(fingerprint) || !blanks.letters.letters().all(is_used_up) {
                continue;
            }
            let letters = real_letters + blanks.letters.letters().sum();
            for word in index.words_with(fingerprint) {
                if letters == word.letters().sum() {
                    found.push(RackWord {
                        word,
                        score: combination.score,
                        blanks: blanks.letters,
                    });
                }
            }
        }
    }

    fn letters_of(&self, mut subset: u16) -> LetterCounts {
        let mut letters = LetterCounts::default();
        while subset != 0 {
            letters = letters + self.real[subset.trailing_zeros() as usize].letter.into();
            subset &= subset - 1;
        }
        letters
    }
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_n;

    use proptest::collection::vec;

    use super::*;
    use crate::scrabble::anagram::exhaustive;
    use crate::scrabble::notation::rule_file;
    use crate::scrabble::testing::{rack, word_list};
    use crate::scrabble::tiles::Word;
    use crate::scrabble::words::{WordList, WordMap};
    use crate::testing::for_all;

    /// A plain search for racks that have too many permutations. It tries each word of the list.
    fn by_counting(list: &WordList, rules: &Rules, rack: Rack) -> Vec<RackWord> {
        let mut found = Vec::new();
        for &word in list.words() {
            let mut missing = Vec::new();
            for (needed, letter) in word.letters().sorted().dedup_with_count() {
                let held = rack.letters.count(letter);
                missing.extend(repeat_n(letter, needed.saturating_sub(held)));
            }
            if missing.len() <= rack.blanks && missing.len() < word.len() {
                let value = rules.total_value(word.letters());
                found.push(RackWord::new(word, value, Word::from_iter(missing), rules));
            }
        }
        found
    }

    fn check_index(index: &AnagramIndex, rules: &Rules, tiles: &str, expected: &[RackWord]) {
        // Another rack goes first, and may leave its order of combinations in the cache.
        let mut search = RackSearch::default();
        let other = rack(&tiles.replace('e', "a").replace('b', "z"));
        search.search(index, rules, other, Selection::Best);

        for selection in [
            Selection::Best,
            Selection::Top(3),
            Selection::Top(usize::MAX),
        ] {
            let found = search.search(index, rules, rack(tiles), selection);
            assert_eq!(selection.apply(found), selection.apply(expected.to_vec()));
        }
    }

    #[test]
    fn the_index_finds_what_a_plain_search_does() {
        let words = vec("[aeibz]{1,7}|[aeibz]{1,15}", 400);
        let short_racks = r"[aeibz]{1,7}|[aeibz]{5,6}\?|[aeibz]{0,3}\?\?";
        let long_racks = r"[aeibz]{8,15}|[aeibz]{6,13}\?\??";
        let racks = format!("{short_racks}|{long_racks}");
        let cases = (words, racks.as_str(), "basic|scrabble");
        for_all(90, cases, |(words, tiles, name)| {
            let rules = &rule_file::built_in(&name).unwrap();
            let list = word_list(&words);
            let expected = by_counting(&list, rules, rack(&tiles));
            if tiles.len() <= STANDARD_RACK_SIZE {
                let map = WordMap::new(list.clone(), rules);
                assert_eq!(exhaustive::search(&map, rules, rack(&tiles)), expected);
            }

            let index = AnagramIndex::new(list.words(), rules.alphabet.all());
            check_index(&index, rules, &tiles, &expected);
            // With blanks, an index that filters nothing would take too long.
            if !tiles.contains('?') {
                let index = AnagramIndex::with_collisions(list.words(), rules.alphabet.all());
                check_index(&index, rules, &tiles, &expected);
            }
        });
    }
}
