//! The words that fit a pattern, with what a player studies about them.

use foldhash::HashMap;
use itertools::Itertools;

use super::word_map::WordList;
use crate::scrabble::tiles::{Letter, LetterSet, MAX_BLANKS, RackTile, TileCounts, Word};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Letter(Letter),
    AnyLetter,
    AnyRun,
}

/// The letters that make another word when they are put before a word, and after it.
#[derive(Clone, Copy, Default)]
pub struct Hooks {
    pub front: LetterSet,
    pub back: LetterSet,
}

pub fn fits(pattern: &[Part], word: Word) -> bool {
    // A bit for each number of the word's letters that the parts so far can cover.
    let ends = pattern.iter().try_fold(1u32, |ends, &part| {
        let ends = match part {
            Part::AnyLetter => ends << 1,
            Part::AnyRun => u32::MAX << ends.trailing_zeros(),
            Part::Letter(letter) => {
                (ends
                    & word
                        .letters()
                        .positions(|own| own == letter)
                        .map(|at| 1 << at)
                        .sum::<u32>())
                    << 1
            }
        };
        Some(ends & ((2 << word.len()) - 1)).filter(|&ends| ends != 0)
    });
    ends.is_some_and(|ends| ends >> word.len() == 1)
}

/// The hooks of each of `words`, from one pass through the list.
pub fn hooks(words: &[Word], list: &WordList) -> Vec<Hooks> {
    let mut hooks: HashMap<Word, Hooks> =
        words.iter().map(|&word| (word, Hooks::default())).collect();
    let lengths = words
        .iter()
        .fold(0u32, |lengths, word| lengths | 2 << word.len());
    for longer in list
        .words()
        .iter()
        .filter(|word| lengths >> word.len() & 1 == 1)
    {
        let last = longer.len() - 1;
        if let Some(Hooks { front, .. }) =
            hooks.get_mut(&longer.letters().skip(1).collect::<Word>())
        {
            *front = *front | longer.get(0).into_iter().collect();
        }
        if let Some(Hooks { back, .. }) =
            hooks.get_mut(&longer.letters().take(last).collect::<Word>())
        {
            *back = *back | longer.get(last).into_iter().collect();
        }
    }
    words.iter().map(|word| hooks[word]).collect()
}

/// The ways to draw as many tiles as `word` has from `bag`, so that they spell it.
pub fn combinations(word: Word, bag: &TileCounts) -> u128 {
    let choose = |from: usize, count: usize| {
        (0..count).fold(1, |ways, at| {
            ways * from.saturating_sub(at) as u128 / (at as u128 + 1)
        })
    };
    // By the number of letters that are left to blanks.
    let mut ways = [0; MAX_BLANKS + 1];
    ways[0] = 1;
    for (needed, letter) in word.letters().sorted().dedup_with_count() {
        ways = std::array::from_fn(|blanks| {
            let own = |blanked| {
                ways[blanks - blanked] * choose(bag.count(letter.into()), needed - blanked)
            };
            (0..=blanks.min(needed)).map(own).sum()
        });
    }
    ways.iter()
        .enumerate()
        .map(|(blanks, ways)| ways * choose(bag.count(RackTile::Blank), blanks))
        .sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::notation::pattern;
    use crate::scrabble::testing::{english, word_list};
    use crate::testing::seeded;

    #[test]
    fn draws_are_counted_with_up_to_two_blanks() {
        let count = |word| combinations(word_list(&[word]).words()[0], &english().distribution);
        // QI, Q? or ?I, and ??; one Z and two blanks; too few tiles.
        assert_eq!(["qi", "zzz", "zzzz"].map(count), [9 + 2 + 9 * 2 + 1, 1, 0]);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_pattern_fits_what_a_regular_expression_does(typed in "[abB.*]{1,6}|[a.]{14,17}", word in "[ab]{1,5}|a{15}") {
            let regex = regex::Regex::new(&format!("(?i)^{}$", typed.replace('*', ".*"))).unwrap();
            let parts = pattern::parse(&typed, &english().alphabet).unwrap();
            prop_assert_eq!(fits(&parts, word_list(&[&word]).words()[0]), regex.is_match(&word));
        }
    }
}
