//! The quick search: a rack's combinations, looked up in an index of the word map by letters.

use std::cmp::Reverse;
use std::iter;
use std::ops::Add;

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::letters::{LetterCounts, LetterSet};
use super::rack::{MOST_BLANKS, Rack};
use super::rules::Score;
use super::word_map::{Find, Wanted, WordMap};

/// Some of a rack's real tiles, a bit each.
type Combination = u16;

pub struct AnagramIndex {
    words: WordMap,
    /// The last word with these letters. Each word points on to the one before it.
    last: HashMap<LetterCounts, u32>,
    previous: Vec<Option<u32>>,
    /// For each number of tiles, their combinations, the largest first.
    combinations: Vec<Vec<Combination>>,
    /// For each number of blanks, the letters that they can stand for.
    stand_ins: [Vec<LetterCounts>; MOST_BLANKS + 1],
}

impl AnagramIndex {
    pub fn new(words: WordMap, rack_size: usize) -> Self {
        let mut last = HashMap::with_capacity(words.words().len());
        let numbered = words.words().iter().zip(0..);
        let previous = numbered.map(|(word, at)| last.insert(word.letters().sum(), at)).collect();

        let combinations = (0..=rack_size).map(|tiles| {
            let largest_first = (1..=tiles).rev().flat_map(|size| (0..tiles).combinations(size));
            largest_first.map(|chosen| chosen.iter().map(|tile| 1 << tile).sum()).collect()
        });
        let stand_ins = std::array::from_fn(|blanks| {
            let letters = LetterSet::ALL.letters().combinations_with_replacement(blanks);
            letters.map(|letters| letters.into_iter().sum()).collect()
        });
        Self { words, last, previous, combinations: combinations.collect(), stand_ins }
    }

    /// The words of `rack` in no order: all that are `wanted`, and perhaps some others.
    pub fn search(&self, rack: Rack, wanted: Wanted) -> Vec<Find> {
        let rules = self.words.rules;
        // Valuable tiles first: a good word found early rules out most combinations.
        let mut tiles = rack.letters.letters().collect_vec();
        tiles.sort_by_key(|&tile| Reverse(rules.value(tile)));
        let values = sums(tiles.iter().map(|&tile| rules.value(tile)));
        let letters = sums(tiles.iter().map(|&tile| LetterCounts::from(tile)));
        let twins: Combination =
            (1..tiles.len()).filter(|&at| tiles[at] == tiles[at - 1]).map(|at| 1 << at).sum();

        let (mut finds, mut floor): (_, Score) = (Vec::new(), 0);
        for &combination in &self.combinations[tiles.len()] {
            // Of equal tiles, take the earlier ones, so that no combination comes twice.
            let is_repeat = combination & twins & !(combination << 1) != 0;
            let value = values[usize::from(combination)];
            let score = |blanks| value + rules.bonus(combination.count_ones() as usize + blanks);
            if is_repeat || score(rack.blanks) < floor {
                continue;
            }
            let played = letters[usize::from(combination)];
            let unplayed = rack.letters - played;
            for blanks in (0..=rack.blanks).rev() {
                for &stand_in in &self.stand_ins[blanks] {
                    if let Some(&last) = self.last.get(&(played + stand_in))
                        // A blank never stands for a letter that is still on the rack.
                        && stand_in.letters().all(|letter| unplayed.count(letter) == 0)
                    {
                        let words = iter::successors(Some(last), |&at| self.previous[at as usize]);
                        finds.extend(words.map(|at| self.words.play(at as usize, stand_in)));
                        if wanted == Wanted::Best {
                            floor = floor.max(score(blanks));
                        }
                    }
                }
            }
        }
        finds
    }
}

/// The sum of `parts` for each combination of them.
fn sums<T: Add<Output = T> + Copy + Default>(parts: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut sums = vec![T::default(); 1 << parts.len()];
    for (at, part) in parts.enumerate() {
        let (without, with) = sums.split_at_mut(1 << at);
        iter::zip(with, without).for_each(|(with, without)| *with = *without + part);
    }
    sums
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::exhaustive;
    use super::super::rack::tests::rack;
    use super::super::rules::{BASIC, SCRABBLE};
    use super::super::word_list::tests::word_list;
    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_index_finds_what_the_exhaustive_search_does(
            words in vec("[aeibz]{1,7}", 300),
            tiles in r"[aeibz]{1,7}|[aeibz]{5,6}\?|[aeibz]{0,3}\?\?",
            has_bonus: bool,
        ) {
            let rules = if has_bonus { &SCRABBLE } else { &BASIC };
            let index = AnagramIndex::new(WordMap::new(word_list(&words), rules), 7);
            let all = exhaustive::search(&index.words, rack(&tiles));
            for wanted in [Wanted::Best, Wanted::Top(usize::MAX)] {
                let found = wanted.choose(index.search(rack(&tiles), wanted));
                prop_assert_eq!(found, wanted.choose(all.clone()));
            }
        }
    }
}
