//! The quick search: a rack's combinations, looked up by their letters from the highest score down.

use std::cmp::Reverse;

use foldhash::HashMap;
use itertools::{Itertools, iproduct};

use super::index::{Anagrams, Fingerprint};
use super::{Find, Wanted};
use crate::scrabble::tiles::{Letter, LetterCounts, Rack, Rules, STANDARD_RACK_SIZE, Score};

/// Some real tiles and some blanks, which fix the score whatever they spell.
#[derive(Clone, Copy)]
struct Combination {
    score: Score,
    /// A bit for each real tile.
    tiles: u16,
    blanks: u8,
}

/// What one thread keeps from rack to rack.
#[derive(Default)]
pub struct Search {
    /// The order of a rack's combinations depends only on what its tiles are worth, and racks
    /// share few such patterns.
    by_pattern: HashMap<u64, Vec<Combination>>,
    /// The real tiles by value, and equal ones side by side.
    tiles: Vec<(u8, Letter)>,
    /// For each choice of the tiles.
    fingerprints: Vec<Fingerprint>,
}

/// Several times what any published set of tiles has.
const MOST_PATTERNS: usize = 10_000;

impl Search {
    /// The words of `rack`, by score: all that are `wanted`, and perhaps some more.
    pub fn search(
        &mut self,
        index: &Anagrams,
        rules: &Rules,
        rack: Rack,
        wanted: Wanted,
    ) -> Vec<Find> {
        self.arrange(index, rules, rack);
        let Self {
            by_pattern,
            tiles,
            fingerprints,
        } = self;
        let twins: u16 = (1..tiles.len())
            .map(|at| u16::from(tiles[at] == tiles[at - 1]) << at)
            .sum();
        let list = || combinations(tiles, rack.blanks, rules);
        let combinations = if tiles.len() <= STANDARD_RACK_SIZE {
            let pattern = tiles.iter().fold(1 + rack.blanks as u64, |pattern, tile| {
                pattern << 8 | u64::from(tile.0)
            });
            &*by_pattern.entry(pattern).or_insert_with(list)
        } else {
            &list()
        };

        let may_spell = index.filter();
        let (mut finds, mut floor) = (Vec::new(), 0);
        for &Combination {
            score,
            tiles: choice,
            blanks,
        } in combinations
        {
            if score < floor {
                break;
            }
            let real = fingerprints[usize::from(choice)];
            // Nearly every combination ends here. One that skips a twin repeats another.
            if blanks == 0 && !may_spell(real) || choice & twins & !(choice << 1) != 0 {
                continue;
            }
            let played = chosen(tiles, choice);
            for &(more, stand_ins) in index.stand_ins(blanks.into()) {
                // A blank never stands for a letter that is still on the rack.
                let is_spent = |letter| played.count(letter) == rack.letters.count(letter);
                if may_spell(real + more) && stand_ins.letters().all(is_spent) {
                    let letters = played + stand_ins.letters().sum();
                    for word in index.candidates(real + more) {
                        if letters == word.letters().sum() {
                            finds.push(Find {
                                word,
                                score,
                                blanks: stand_ins,
                            });
                        }
                    }
                }
            }
            if wanted.is_met_by(finds.len()) {
                floor = score;
            }
        }
        finds
    }

    fn arrange(&mut self, index: &Anagrams, rules: &Rules, rack: Rack) {
        if self.by_pattern.len() > MOST_PATTERNS {
            self.by_pattern.clear();
        }
        self.tiles.clear();
        self.tiles.extend(
            rack.letters
                .letters()
                .map(|letter| (rules.values[letter.index()], letter)),
        );
        self.tiles
            .sort_unstable_by_key(|&(value, letter)| usize::from(value) << 8 | letter.index());

        self.fingerprints
            .resize(1 << self.tiles.len(), Fingerprint::default());
        for (at, &(_, letter)) in self.tiles.iter().enumerate() {
            let ((without, with), part) = (
                self.fingerprints.split_at_mut(1 << at),
                index.fingerprint([letter]),
            );
            with.iter_mut()
                .zip(without)
                .for_each(|(with, without)| *with = *without + part);
        }
    }
}

fn chosen(tiles: &[(u8, Letter)], mut choice: u16) -> LetterCounts {
    let mut chosen = LetterCounts::default();
    while choice != 0 {
        chosen = chosen + tiles[choice.trailing_zeros() as usize].1.into();
        choice &= choice - 1;
    }
    chosen
}

/// Every choice of one real tile or more, with any number of the blanks, the best first.
fn combinations(tiles: &[(u8, Letter)], blanks: usize, rules: &Rules) -> Vec<Combination> {
    let mut values = vec![0];
    for &(value, _) in tiles {
        values.extend(
            values
                .clone()
                .into_iter()
                .map(|without| without + Score::from(value)),
        );
    }
    let all = iproduct!(1..values.len(), 0..=blanks).map(|(choice, blanks)| Combination {
        score: values[choice] + rules.bonus(choice.count_ones() as usize + blanks),
        tiles: choice as u16,
        blanks: blanks as u8,
    });
    all.sorted_unstable_by_key(|combination| Reverse(combination.score))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::exhaustive;
    use super::*;
    use crate::scrabble::notation::rule_file::built_in;
    use crate::scrabble::testing::english;
    use crate::scrabble::testing::{rack, word_list};
    use crate::scrabble::tiles::Word;
    use crate::scrabble::words::WordMap;
    use crate::testing::seeded;

    /// For racks with too many permutations: tries each word of the list.
    fn by_counting(words: &[Word], rules: &Rules, rack: Rack) -> Vec<Find> {
        let find = |&word: &Word| {
            let needed = word.letters().counts().into_iter().sorted();
            let lacking = needed.flat_map(|(letter, count)| {
                vec![letter; count.saturating_sub(rack.letters.count(letter))]
            });
            let blanks: Word = lacking.collect();
            (blanks.len() <= rack.blanks && blanks.len() < word.len())
                .then(|| Find::new(word, rules.total_value(word.letters()), blanks, rules))
        };
        words.iter().filter_map(find).collect()
    }

    proptest! {
        #![proptest_config(seeded(90))]

        #[test]
        fn the_index_finds_what_a_plain_search_does(
            words in vec("[aeibz]{1,7}|[aeibz]{1,15}", 400),
            tiles in r"[aeibz]{1,7}|[aeibz]{5,6}\?|[aeibz]{0,3}\?\?|[aeibz]{8,15}|[aeibz]{6,13}\?\??",
            has_bonus: bool,
        ) {
            let rules = &if has_bonus { english() } else { built_in("basic").unwrap() };
            let (list, words) = (word_list(&words), WordMap::new(word_list(&words), rules));
            let all = by_counting(list.words(), rules, rack(&tiles));
            if tiles.len() <= STANDARD_RACK_SIZE {
                prop_assert_eq!(&exhaustive::search(&words, rules, rack(&tiles)), &all);
            }
            for index in [Anagrams::new(list.words(), rules), Anagrams::colliding(list.words(), rules)].iter().take(1 + usize::from(!tiles.contains('?'))) {
                // Another rack goes first, and may leave its order of combinations behind.
                let mut search = Search::default();
                search.search(index, rules, rack(&tiles.replace('e', "a").replace('b', "z")), Wanted::Best);
                for wanted in [Wanted::Best, Wanted::Top(3), Wanted::Top(usize::MAX)] {
                    let found = wanted.choose(search.search(index, rules, rack(&tiles), wanted));
                    prop_assert_eq!(found, wanted.choose(all.clone()));
                }
            }
        }
    }
}
