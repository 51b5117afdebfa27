//! The facts behind `--lookup`: which words fit a pattern, their hooks, and how likely each is to
//! be drawn.

use foldhash::HashMap;
use itertools::Itertools;

use super::word_map::WordList;
use crate::scrabble::tiles::{Letter, LetterSet, MAX_BLANKS, RackTile, TileCounts, Word};

/// One element of a pattern such as `c?t*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PatternPart {
    Letter(Letter),
    AnyLetter,
    /// Any number of letters, even none.
    AnyRun,
}

/// A word's hooks: the letters that make another word when one is put before it, or after it.
#[derive(Clone, Copy, Default)]
pub struct Hooks {
    pub front: LetterSet,
    pub back: LetterSet,
}

/// Whether `pattern` matches the whole of `word`.
///
/// This is the shift-and method. Bit `n` of `matched` is set while the parts so far can match the
/// first `n` letters of the word, so every way to match is tried at once.
pub fn matches(pattern: &[PatternPart], word: Word) -> bool {
    let within_word = (2 << word.len()) - 1;
    let mut matched = 1u32;
    for &part in pattern {
        matched = match part {
            PatternPart::Letter(letter) => (matched & occurrences(letter, word)) << 1,
            PatternPart::AnyLetter => matched << 1,
            PatternPart::AnyRun => u32::MAX << matched.trailing_zeros(),
        };
        matched &= within_word;
        if matched == 0 {
            return false;
        }
    }
    matched >> word.len() == 1
}

/// A bit for each index at which `word` has `letter`.
fn occurrences(letter: Letter, word: Word) -> u32 {
    let indices = word.letters().positions(|own| own == letter);
    indices.map(|index| 1 << index).sum()
}

/// Finds the hooks of each of `words`, in one pass through the list.
pub fn hooks(words: &[Word], list: &WordList) -> Vec<Hooks> {
    let mut hooks: HashMap<Word, Hooks> = HashMap::default();
    // Only a word that is one letter longer than one of `words` can give it a hook.
    let mut is_useful_length = [false; Word::MAX_LENGTH + 2];
    for &word in words {
        hooks.insert(word, Hooks::default());
        is_useful_length[word.len() + 1] = true;
    }

    for longer in list.words() {
        if !is_useful_length[longer.len()] {
            continue;
        }
        let last = longer.len() - 1;
        if let Some(found) = hooks.get_mut(&longer.without_first(1)) {
            found.front = found.front | longer.letters().take(1).collect();
        }
        let without_last: Word = longer.letters().take(last).collect();
        if let Some(found) = hooks.get_mut(&without_last) {
            found.back = found.back | longer.letters().skip(last).collect();
        }
    }
    words.iter().map(|word| hooks[word]).collect()
}

/// Counts the ways to draw as many tiles as `word` has from a full set, so that they spell it.
/// Blanks may stand for any of its letters. Players order words by this to study them.
pub fn combinations(word: Word, distribution: &TileCounts) -> u128 {
    // `ways[n]` counts the draws of real tiles that leave `n` of the letters so far to blanks.
    let mut ways = [0; MAX_BLANKS + 1];
    ways[0] = 1;
    for (needed, letter) in word.letters().sorted().dedup_with_count() {
        let available = distribution.count(letter.into());
        let mut next_ways = [0; MAX_BLANKS + 1];
        for blanks in 0..=MAX_BLANKS {
            for blanks_here in 0..=blanks.min(needed) {
                let real_draws = binomial(available, needed - blanks_here);
                next_ways[blanks] += ways[blanks - blanks_here] * real_draws;
            }
        }
        ways = next_ways;
    }

    let available_blanks = distribution.count(RackTile::Blank);
    (0..=MAX_BLANKS)
        .map(|blanks| ways[blanks] * binomial(available_blanks, blanks))
        .sum()
}

/// The number of ways to choose `k` things out of `n`.
fn binomial(n: usize, k: usize) -> u128 {
    (0..k).fold(1, |ways, chosen| {
        ways * n.saturating_sub(chosen) as u128 / (chosen as u128 + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::notation::pattern;
    use crate::scrabble::testing::{english, word};
    use crate::testing::for_all;

    #[test]
    fn draws_are_counted_with_up_to_two_blanks() {
        let count = |text| combinations(word(text), &english().distribution);
        // The set has one Q, nine Is and two blanks. The draws are QI, Q?, ?I and ??.
        assert_eq!(count("qi"), 9 + 2 + 9 * 2 + 1);
        // It has one Z, so ZZZ needs both blanks and ZZZZ cannot be drawn.
        assert_eq!(count("zzz"), 1);
        assert_eq!(count("zzzz"), 0);
    }

    #[test]
    fn a_pattern_matches_what_a_regular_expression_does() {
        let patterns = "[abB.*]{1,6}|[a.]{14,17}";
        let words = "[ab]{1,5}|a{15}";
        for_all(2000, (patterns, words), |(typed, text)| {
            let regex = regex::Regex::new(&format!("(?i)^{}$", typed.replace('*', ".*"))).unwrap();
            let parts = pattern::parse(&typed, &english().alphabet).unwrap();
            assert_eq!(matches(&parts, word(&text)), regex.is_match(&text));
        });
    }
}
