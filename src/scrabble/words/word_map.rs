//! The sorted list of legal words, and the word map, which gives each of them its value.

use crate::scrabble::tiles::{Rules, Score, Word};

/// Legal words in alphabetical order, each once.
#[derive(Clone, PartialEq)]
pub struct WordList(Vec<Word>);

impl WordList {
    pub fn words(&self) -> &[Word] {
        &self.0
    }

    pub fn contains(&self, word: Word) -> bool {
        self.0.binary_search(&word).is_ok()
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

/// Maps each legal word to the sum of its letters' values. A look-up is a binary search.
pub struct WordMap {
    list: WordList,
    /// The value of each word, in the order of the list.
    values: Vec<Score>,
}

impl WordMap {
    pub fn new(list: WordList, rules: &Rules) -> Self {
        let value = |word: &Word| rules.total_value(word.letters());
        let values = list.words().iter().map(value).collect();
        Self { list, values }
    }

    /// The value of `word`, or `None` if it is not legal.
    pub fn value(&self, word: Word) -> Option<Score> {
        let index = self.list.words().binary_search(&word).ok()?;
        Some(self.values[index])
    }
}
