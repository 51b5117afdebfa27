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

    pub fn words(&self) -> &[Word] {
        self.list.words()
    }

    /// The number of `word` among [`Self::words`], if it is legal.
    pub fn look_up(&self, word: Word) -> Option<usize> {
        self.words().binary_search(&word).ok()
    }

    pub fn play(&self, number: usize, blanks: LetterCounts) -> Find {
        let word = self.words()[number];
        let value = self.values[number] - self.rules.total(blanks.letters());
        Find { word, score: value + self.rules.bonus(word.len()), blanks }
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
