//! Gives each distinct word a number, for the views that follow a text in order.

use std::ops::{Index, Range};

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::scanner::Scanner;
use super::word::{self, Case, Word};

/// Words are numbered from 0 in the order they first appear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WordId(u32);

impl WordId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One occurrence of a word.
pub struct Token {
    pub word: WordId,
    pub span: Range<usize>,
}

pub struct Vocabulary {
    case: Case,
    scanner: Scanner<WordId>,
    words: IndexSet<Word, RandomState>,
}

impl Vocabulary {
    pub fn new(case: Case) -> Self {
        Self { case, scanner: Scanner::default(), words: IndexSet::default() }
    }

    pub fn tokenize(&mut self, text: &str) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(text.len() / 4);
        let number = |spelling: &str| {
            WordId(self.words.insert_full(word::standardize(spelling, self.case)).0 as u32)
        };
        self.scanner.scan(text, number, |span, &mut word| tokens.push(Token { word, span }));
        tokens
    }

    /// In the order of their numbers.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(Word::as_str)
    }

    /// Brings a table with a fact for each word up to date, so that no word is examined twice.
    pub fn extend_table<T>(&self, table: &mut Vec<T>, fact: impl Fn(&str) -> T) {
        table.extend(self.words.as_slice()[table.len()..].iter().map(|word| fact(word)));
    }
}

impl Index<WordId> for Vocabulary {
    type Output = str;

    fn index(&self, word: WordId) -> &str {
        &self.words[word.index()]
    }
}
