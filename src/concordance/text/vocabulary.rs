//! Interns words: each distinct word gets a number, which a view can compare and count quickly.

use std::ops::{Index, Range};

use compact_str::CompactStringExt;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::headwords::Headwords;
use super::scanner::Scanner;
use super::spelling::Word;
use super::stretch::Stretch;

/// A word's number in one [`Vocabulary`]. Words are numbered from 0 in the order they first appear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WordId(u32);

impl WordId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One occurrence of a word, with its byte range in the text.
pub struct Token {
    pub word: WordId,
    pub span: Range<usize>,
}

type WordSet = IndexSet<Word, RandomState>;

/// The distinct words seen so far. Indexing it by a [`WordId`] gives the normalized word.
pub struct Vocabulary {
    pub headwords: Headwords,
    /// Gives the word that a spelling counts as.
    normalize: fn(Headwords, &str) -> Word,
    /// Remembers the ID of each spelling, so that a known one need not be normalized again.
    scanner: Scanner<WordId>,
    /// A word's index in this set is its ID.
    words: WordSet,
}

impl Vocabulary {
    /// A vocabulary in which all words with one [`Headwords::headword`] are one.
    pub fn of_headwords(headwords: Headwords) -> Self {
        Self::new(headwords, |headwords, spelling| {
            headwords.headword(spelling)
        })
    }

    /// A vocabulary that keeps apart all words that a query can tell apart, by [`Headwords::key`].
    pub fn of_keys(headwords: Headwords) -> Self {
        Self::new(headwords, Headwords::key)
    }

    fn new(headwords: Headwords, normalize: fn(Headwords, &str) -> Word) -> Self {
        Self {
            headwords,
            normalize,
            scanner: Scanner::new(headwords.language),
            words: WordSet::default(),
        }
    }

    /// Calls `visit` with the ID and the byte range of each word of `stretch`, in order.
    #[inline]
    pub fn for_each_word(&mut self, stretch: Stretch, mut visit: impl FnMut(WordId, Range<usize>)) {
        self.scanner.scan(
            stretch,
            |spelling| intern(&mut self.words, (self.normalize)(self.headwords, spelling)),
            |span, &mut word| visit(word, span),
        );
    }

    /// Replaces `tokens` with the words of `stretch`.
    pub fn tokenize(&mut self, stretch: Stretch, tokens: &mut Vec<Token>) {
        tokens.clear();
        self.for_each_word(stretch, |word, span| tokens.push(Token { word, span }));
    }

    /// The words in the order of their IDs.
    pub fn into_words(self) -> impl Iterator<Item = Word> {
        self.words.into_iter()
    }

    /// The text of `words`, joined by spaces.
    pub fn phrase(&self, words: &[WordId]) -> Word {
        words.iter().map(|&word| &self[word]).join_compact(" ")
    }

    /// Adds the words of `other`. The result, indexed by a word's ID there, gives its ID here.
    pub fn merge(&mut self, other: &Self) -> Vec<WordId> {
        other
            .words
            .iter()
            .map(|word| intern(&mut self.words, word.clone()))
            .collect()
    }

    /// Brings a `table` that is indexed by word ID up to date, by calling `compute` for each word
    /// that has been added since the last call. So no word is examined twice.
    pub fn extend_table<T>(&self, table: &mut Vec<T>, compute: impl Fn(&str) -> T) {
        let new_words = &self.words.as_slice()[table.len()..];
        table.extend(new_words.iter().map(|word| compute(word)));
    }
}

/// The ID of `word`, which is added if it is new.
fn intern(words: &mut WordSet, word: Word) -> WordId {
    let (index, _) = words.insert_full(word);
    WordId(index as u32)
}

impl Index<WordId> for Vocabulary {
    type Output = str;

    fn index(&self, word: WordId) -> &str {
        &self.words[word.index()]
    }
}
