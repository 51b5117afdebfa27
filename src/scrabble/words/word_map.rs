//! The word list, and the word map, which gives each legal word its value.

use crate::scrabble::tiles::{Rules, Score, Word};

/// Legal words in alphabetical order, each once.
#[derive(Clone, PartialEq)]
pub struct WordList(Vec<Word>);

impl WordList {
    pub fn words(&self) -> &[Word] {
        &self.0
    }

    pub fn retain(&mut self, keep: impl Fn(Word) -> bool) {
        self.0.retain(|&word| keep(word));
    }
}

impl FromIterator<Word> for WordList {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        let mut words: Vec<_> = words.into_iter().collect();
        words.sort_unstable();
        words.dedup();
        Self(words)
    }
}

pub struct WordMap {
    list: WordList,
    values: Vec<Score>,
}

impl WordMap {
    pub fn new(list: WordList, rules: &Rules) -> Self {
        let values = list
            .words()
            .iter()
            .map(|word| rules.total_value(word.letters()))
            .collect();
        Self { list, values }
    }

    /// None unless `word` is legal.
    pub fn value(&self, word: Word) -> Option<Score> {
        self.list
            .words()
            .binary_search(&word)
            .ok()
            .map(|at| self.values[at])
    }
}
