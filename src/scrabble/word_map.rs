//! The word map, which gives each legal word its value, and the words that a rack finds in it.

use std::cmp::Reverse;

use super::letters::{LetterCounts, Word};
use super::rules::{Rules, Score};
use super::word_list::WordList;

pub struct WordMap {
    pub rules: &'static Rules,
    list: WordList,
    values: Vec<Score>,
}

/// A word that a rack can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Find {
    pub word: Word,
    pub score: Score,
    /// The letters that blanks stand for: as few as the rack allows.
    pub blanks: LetterCounts,
}

impl WordMap {
    pub fn new(list: WordList, rules: &'static Rules) -> Self {
        let values = list.words().iter().map(|word| rules.total(word.letters())).collect();
        Self { rules, list, values }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Word, Score)> {
        self.list.words().iter().copied().zip(self.values.iter().copied())
    }

    /// None unless `word` is legal.
    pub fn value(&self, word: Word) -> Option<Score> {
        self.list.words().binary_search(&word).ok().map(|at| self.values[at])
    }
}

impl Find {
    pub fn new(word: Word, value: Score, blanks: LetterCounts, rules: &Rules) -> Self {
        let score = value - rules.total(blanks.letters()) + rules.bonus(word.len());
        Self { word, score, blanks }
    }
}

/// Which of a rack's words are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    /// Every word that reaches the highest score.
    Best,
    Top(usize),
}

impl Wanted {
    /// Whether the `found` best words, with all that tie with them, are enough.
    pub fn is_met_by(self, found: usize) -> bool {
        match self {
            Self::Best => found > 0,
            Self::Top(count) => found >= count,
        }
    }

    /// By score, and then alphabetically.
    pub fn choose(self, mut finds: Vec<Find>) -> Vec<Find> {
        finds.sort_unstable_by_key(|find| (Reverse(find.score), find.word));
        finds.truncate(match self {
            Self::Best => finds.partition_point(|find| find.score == finds[0].score),
            Self::Top(count) => count,
        });
        finds
    }
}
