//! The quick search: a rack's combinations, looked up by their letters from the highest score down.

use std::cell::RefCell;
use std::iter;
use std::ops::Add;

use itertools::Itertools;

use super::anagrams::{Anagrams, Fingerprint};
use super::letters::{Letter, LetterCounts, LetterSet};
use super::rack::{MOST_BLANKS, Rack};
use super::rules::Rules;
use super::word_map::{Find, Wanted, WordMap};

/// A combination of a rack's real tiles is a number with a bit for each tile.
pub struct Search {
    index: Anagrams,
    rules: &'static Rules,
    /// The tiles in each combination.
    combinations: Vec<Vec<usize>>,
    /// For no blank, one and two.
    blanks: [Blanks; MOST_BLANKS + 1],
}

struct Blanks {
    /// The letters that this many blanks can stand for.
    stand_ins: Vec<(Fingerprint, LetterCounts)>,
    /// The bonus for playing them with each combination.
    bonuses: Vec<u8>,
}

impl Search {
    pub fn new(words: &WordMap, rack_size: usize) -> Self {
        let (index, rules) = (Anagrams::new(words), words.rules);
        let mut combinations = (0..rack_size).powerset().collect_vec();
        combinations.sort_by_cached_key(|tiles| tiles.iter().map(|tile| 1 << tile).sum::<usize>());

        let blanks = std::array::from_fn(|blanks| Blanks {
            stand_ins: (LetterSet::ALL.letters().combinations_with_replacement(blanks))
                .map(|letters| (index.fingerprint(letters.clone()), letters.into_iter().sum()))
                .collect(),
            bonuses: (combinations.iter())
                .map(|tiles| rules.bonus(tiles.len() + blanks) as u8)
                .collect(),
        });
        Self { index, rules, combinations, blanks }
    }

    /// The words of `rack`, by score: all that are `wanted`, and perhaps some more.
    pub fn search(&self, rack: Rack, wanted: Wanted) -> Vec<Find> {
        thread_local!(static TABLES: RefCell<Tables> = RefCell::default());
        TABLES.with_borrow_mut(|tables| self.search_in(tables, rack, wanted))
    }

    fn search_in(&self, tables: &mut Tables, rack: Rack, wanted: Wanted) -> Vec<Find> {
        self.tabulate(rack, tables);
        let Tables { tiles, fingerprints, scores, .. } = tables;
        let twins = twins(tiles);

        let mut finds = Vec::new();
        while !wanted.is_met_by(finds.len())
            && let best @ 1.. = scores.iter().fold(0, |best, &score| score.max(best))
        {
            // Every place that holds the best score not yet tried.
            for at in memchr::memchr_iter(best, scores) {
                let (blanks, combination) = (at >> tiles.len(), at % (1 << tiles.len()));
                if !skips_a_twin(combination, twins) {
                    let played = self.combinations[combination].iter().map(|&at| tiles[at]);
                    let fingerprint = fingerprints.get(combination);
                    self.spell(rack, played, fingerprint, blanks, &mut finds);
                }
            }
            scores.iter_mut().for_each(|score| strike_if(*score == best, score));
        }
        finds
    }

    fn tabulate(&self, rack: Rack, tables: &mut Tables) {
        let Tables { tiles, fingerprints, values, passes, scores } = tables;
        tiles.clear();
        tiles.extend(rack.letters.letters());
        let fingerprints =
            fingerprints.of(tiles.iter().map(|&tile| self.index.fingerprint([tile])));
        let values = values.of(tiles.iter().map(|&tile| self.rules.value(tile) as u16));
        scores.clear();
        for Blanks { bonuses, .. } in &self.blanks[..=rack.blanks] {
            scores.extend(iter::zip(values, bonuses).map(|(&value, bonus)| value as u8 + bonus));
        }
        // Filtering all at once, without a branch, is quicker than asking about the few needed.
        passes.clear();
        let may_spell = self.index.filter();
        passes.extend(fingerprints.iter().map(|&fingerprint| may_spell(fingerprint)));
        iter::zip(scores, passes).for_each(|(score, passes)| strike_if(!*passes, score));
    }

    /// Adds the words that the `played` tiles, whose fingerprint is `real`, make with `blanks`.
    fn spell(
        &self,
        rack: Rack,
        played: impl Iterator<Item = Letter> + Clone,
        real: Fingerprint,
        blanks: usize,
        finds: &mut Vec<Find>,
    ) {
        let (may_spell, mut counted) = (self.index.filter(), None);
        for &(more, stand_in) in &self.blanks[blanks].stand_ins {
            if !may_spell(real + more) {
                continue;
            }
            let played: LetterCounts = *counted.get_or_insert_with(|| played.clone().sum());
            // A blank never stands for a letter that is still on the rack.
            if stand_in.letters().all(|letter| played.count(letter) == rack.letters.count(letter)) {
                let words = self.index.spell(played + stand_in, real + more);
                finds.extend(
                    words.map(|(word, value)| Find::new(word, value, stand_in, self.rules)),
                );
            }
        }
    }
}

/// The tiles that equal the one before them, a bit each.
fn twins(tiles: &[Letter]) -> usize {
    (1..tiles.len()).map(|at| usize::from(tiles[at] == tiles[at - 1]) << at).sum()
}

/// Whether a tile is taken and its twin before it left. Another combination has those letters.
fn skips_a_twin(combination: usize, twins: usize) -> bool {
    combination & twins & !(combination << 1) != 0
}

/// Without a branch, so that a loop strikes out many scores in a step.
fn strike_if(is_out: bool, score: &mut u8) {
    *score *= u8::from(!is_out);
}

/// Room to work in, kept from rack to rack: allocating it would take a fifth of a search's time.
#[derive(Default)]
struct Tables {
    /// The rack's real tiles, in alphabetical order. The rest is for each combination of them.
    tiles: Vec<Letter>,
    fingerprints: Sums<Fingerprint>,
    values: Sums<u16>,
    passes: Vec<bool>,
    /// With no blank, then with one, then two. Bytes, so that many are compared in a step;
    /// 0 marks what spells nothing.
    scores: Vec<u8>,
}

/// In blocks of eight, which the processor adds to at once.
#[derive(Default)]
struct Sums<T>(Vec<[T; 8]>);

impl<T: Add<Output = T> + Copy + Default> Sums<T> {
    fn get(&self, combination: usize) -> T {
        self.0.as_flattened()[combination]
    }

    /// The sum of `parts` for each combination of them.
    fn of(&mut self, mut parts: impl ExactSizeIterator<Item = T>) -> &[T] {
        let combinations = 1 << parts.len();
        let [a, b, c] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        self.0.clear();
        self.0.push([T::default(), a, b, a + b, c, a + c, b + c, a + b + c]);
        for part in parts {
            for without in 0..self.0.len() {
                self.0.push(self.0[without].map(|sum| sum + part));
            }
        }
        &self.0.as_flattened()[..combinations]
    }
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
            let words = WordMap::new(word_list(&words), rules);
            let search = Search::new(&words, 7);
            let all = exhaustive::search(&words, rack(&tiles));
            for wanted in [Wanted::Best, Wanted::Top(3), Wanted::Top(usize::MAX)] {
                let found = wanted.choose(search.search(rack(&tiles), wanted));
                prop_assert_eq!(found, wanted.choose(all.clone()));
            }
        }
    }
}
