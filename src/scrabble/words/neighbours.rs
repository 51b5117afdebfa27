//! Which letters can stand just before or just after some tiles, inside any word.
//!
//! Few words on a board can be made longer, and those only by a letter or two. Knowing which saves
//! the best-first generator from looking up every subrack together with such a word.

use crate::scrabble::tiles::{Letter, LetterSet, Word};

/// How many of the nearest tiles are looked at. Fewer would allow most letters.
const CONTEXT: usize = 4;

/// The table has 2 to the power of this many entries, which takes 2 MiB.
const TABLE_BITS: u32 = 18;

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

/// A hash table without keys. Contexts that collide share an entry, which only allows more letters.
pub struct Neighbours(Vec<LetterSet>);

impl Neighbours {
    pub fn new(words: &[Word]) -> Self {
        let mut table = vec![LetterSet::EMPTY; 1 << TABLE_BITS];
        let mut letters = Vec::new();
        for word in words {
            letters.clear();
            letters.extend(word.letters());
            for window in letters.windows(CONTEXT + 1) {
                let before = &mut table[entry(Side::Before, &window[1..])];
                *before = *before | window[0].into();
                let after = &mut table[entry(Side::After, &window[..CONTEXT])];
                *after = *after | window[CONTEXT].into();
            }
        }
        Self(table)
    }

    /// At least the letters that some word has on this `side` of the letters `run`.
    pub fn of(&self, run: &[Letter], side: Side) -> LetterSet {
        let context = match side {
            Side::Before => run.first_chunk::<CONTEXT>(),
            Side::After => run.last_chunk(),
        };
        context.map_or(LetterSet::ALL, |context| self.0[entry(side, context)])
    }
}

fn entry(side: Side, context: &[Letter]) -> usize {
    // Multiplying by 2^32 over the golden ratio mixes every bit into the top ones.
    const MULTIPLIER: u32 = 0x9e37_79b9;
    let pack = |key, letter: &Letter| key * Letter::MAX_KINDS as u32 + letter.index() as u32;
    let key = context.iter().fold(side as u32, pack);
    (key.wrapping_mul(MULTIPLIER) >> (u32::BITS - TABLE_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::scrabble::testing::word;

    #[test]
    fn a_long_run_allows_only_the_letters_that_words_have_beside_it() {
        let neighbours = Neighbours::new(&["prating", "crates", "rat"].map(word));
        let beside = |run, side| neighbours.of(&word(run).letters().collect_vec(), side);
        let letters = |text| word(text).letters().collect();
        assert_eq!(beside("rate", Side::Before), letters("c"));
        assert_eq!(beside("crate", Side::After), letters("s"));
        assert_eq!(beside("rating", Side::After), LetterSet::EMPTY);
        assert_eq!(beside("rat", Side::Before), LetterSet::ALL);
    }
}
