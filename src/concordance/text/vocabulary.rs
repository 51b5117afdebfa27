//! Gives each distinct word a number, so that a view can compare and count words quickly.

use std::ops::{Index, Range};

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::language::Language;
use super::scanner::Scanner;
use super::spelling::Word;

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
    pub language: Language,
    scanner: Scanner<WordId>,
    words: IndexSet<Word, RandomState>,
}

impl Vocabulary {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            scanner: Scanner::new(language),
            words: IndexSet::default(),
        }
    }

    #[inline]
    pub fn for_each_word(&mut self, text: &str, mut visit: impl FnMut(WordId, Range<usize>)) {
        let number = |spelling: &str| {
            WordId(
                self.words
                    .insert_full(self.language.standardize(spelling))
                    .0 as u32,
            )
        };
        self.scanner
            .scan(text, number, |span, &mut word| visit(word, span));
    }

    /// Sets `tokens` to the words in a `stretch` of `text`.
    pub fn tokenize(&mut self, text: &str, stretch: Range<usize>, tokens: &mut Vec<Token>) {
        let start = stretch.start;
        tokens.clear();
        self.for_each_word(&text[stretch], |word, span| {
            tokens.push(Token {
                word,
                span: start + span.start..start + span.end,
            });
        });
    }

    /// Adds the words of another vocabulary, and gives for each the number that it has here.
    pub fn take_in(&mut self, other: &Self) -> Vec<WordId> {
        other
            .words
            .iter()
            .map(|word| WordId(self.words.insert_full(word.clone()).0 as u32))
            .collect()
    }

    /// Brings a table with a fact for each word up to date, so that no word is examined twice.
    pub fn extend_table<T>(&self, table: &mut Vec<T>, fact: impl Fn(&str) -> T) {
        table.extend(
            self.words.as_slice()[table.len()..]
                .iter()
                .map(|word| fact(word)),
        );
    }
}

impl Index<WordId> for Vocabulary {
    type Output = str;

    fn index(&self, word: WordId) -> &str {
        &self.words[word.index()]
    }
}
