//! The quick search: a rack's combinations, looked up by their letters from the highest score down.

use itertools::Itertools;

use super::anagrams::{Anagrams, Fingerprint};
use super::combinations::Combinations;
use super::letters::{Letter, LetterCounts, LetterSet};
use super::rack::{MOST_BLANKS, Rack};
use super::rules::Rules;
use super::word_map::{Find, Wanted, WordMap};

pub struct Search {
    index: Anagrams,
    rules: &'static Rules,
    combinations: Combinations,
    /// For each number of blanks, the letters that they can stand for.
    stand_ins: [Vec<(Fingerprint, LetterCounts)>; MOST_BLANKS + 1],
}

impl Search {
    pub fn new(words: &WordMap, rack_size: usize) -> Self {
        let (index, rules) = (Anagrams::new(words), words.rules);
        let stand_ins = std::array::from_fn(|blanks| {
            (LetterSet::ALL.letters().combinations_with_replacement(blanks))
                .map(|letters| (index.fingerprint(letters.clone()), letters.into_iter().sum()))
                .collect()
        });
        Self { index, rules, combinations: Combinations::new(rules, rack_size), stand_ins }
    }

    /// The words of `rack`, by score: all that are `wanted`, and perhaps some more.
    pub fn search(&self, rack: Rack, wanted: Wanted) -> Vec<Find> {
        let tiles = Tiles::new(self.combinations.arrange(rack.letters), &self.index);
        let may_spell = self.index.filter();
        let (mut finds, mut floor) = (Vec::new(), 0);
        for combination in self.combinations.of(&tiles.letters, rack.blanks).iter() {
            if combination.score < floor {
                break;
            }
            let real = tiles.fingerprint(combination.tiles);
            // Nearly every combination ends here.
            if combination.blanks == 0 && !may_spell(real) || tiles.skips_a_twin(combination.tiles)
            {
                continue;
            }
            let played = tiles.chosen(combination.tiles);
            for &(more, stand_in) in &self.stand_ins[usize::from(combination.blanks)] {
                // A blank never stands for a letter that is still on the rack.
                let is_spent = |letter| played.count(letter) == rack.letters.count(letter);
                if may_spell(real + more) && stand_in.letters().all(is_spent) {
                    for (word, value) in self.index.spell(played + stand_in, real + more) {
                        finds.push(Find::new(word, value, stand_in, self.rules));
                    }
                }
            }
            if wanted.is_met_by(finds.len()) {
                floor = combination.score;
            }
        }
        finds
    }
}

/// A rack's real tiles. A choice of them has a bit for each.
struct Tiles {
    /// By value, and equal tiles side by side.
    letters: Vec<Letter>,
    /// The tiles that equal the one before them.
    twins: u16,
    /// The fingerprints of each choice of the first three tiles, and of the rest. Two short
    /// tables are quicker to fill than one long one.
    first: [Fingerprint; 8],
    rest: Vec<Fingerprint>,
}

impl Tiles {
    fn new(letters: Vec<Letter>, index: &Anagrams) -> Self {
        let twins = (1..letters.len()).map(|at| u16::from(letters[at] == letters[at - 1]) << at);

        let mut parts = letters.iter().map(|&letter| index.fingerprint([letter]));
        let none = Fingerprint::default();
        let [a, b, c] = std::array::from_fn(|_| parts.next().unwrap_or(none));
        let first = [none, a, b, a + b, c, a + c, b + c, a + b + c];
        let mut rest = Vec::with_capacity(1 << parts.len());
        rest.push(none);
        for part in parts {
            (0..rest.len()).for_each(|without| rest.push(rest[without] + part));
        }
        Self { twins: twins.sum(), letters, first, rest }
    }

    fn fingerprint(&self, choice: u16) -> Fingerprint {
        self.first[usize::from(choice % 8)] + self.rest[usize::from(choice / 8)]
    }

    /// Whether a tile is taken and its twin before it left. Another choice has those letters.
    fn skips_a_twin(&self, choice: u16) -> bool {
        choice & self.twins & !(choice << 1) != 0
    }

    fn chosen(&self, mut choice: u16) -> LetterCounts {
        let mut chosen = LetterCounts::default();
        while choice != 0 {
            chosen = chosen + self.letters[choice.trailing_zeros() as usize].into();
            choice &= choice - 1;
        }
        chosen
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
    use crate::testing::seeded;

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
            // Another rack goes first, and may leave its order of combinations behind.
            search.search(rack(&tiles.replace('e', "a").replace('b', "z")), Wanted::Best);
            for wanted in [Wanted::Best, Wanted::Top(3), Wanted::Top(usize::MAX)] {
                let found = wanted.choose(search.search(rack(&tiles), wanted));
                prop_assert_eq!(found, wanted.choose(all.clone()));
            }
        }
    }
}
