//! Makes the keys by which keywords in context are sorted.
//!
//! Hits are ordered by the words on one side of the keyword, from the nearest outward. A hit's key
//! is the collation keys of those words, joined, so that two hits compare as their bytes do.

use std::ops::Range;

use super::context::Context;
use crate::concordance::text::language::Language;
use crate::concordance::text::lexicon::Lexicon;
use crate::concordance::text::vocabulary::{Token, Vocabulary};

/// A side of the keyword.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

/// Makes the sort keys of hits, and remembers the collation key of each word that it meets.
pub struct SortKeys {
    /// Without a side, every key is empty and so all hits tie.
    side: Option<Side>,
    /// The characters of context whose words are compared.
    width: usize,
    vocabulary: Vocabulary,
    /// Indexed by word ID.
    word_keys: Vec<Vec<u8>>,
    /// Buffers for the words and the key of the current hit.
    tokens: Vec<Token>,
    key: Vec<u8>,
}

impl SortKeys {
    pub fn new(side: Option<Side>, width: usize, language: Language) -> Self {
        Self {
            side,
            width,
            vocabulary: Vocabulary::of_headwords(Lexicon::of_words(language)),
            word_keys: Vec::new(),
            tokens: Vec::new(),
            key: Vec::new(),
        }
    }

    /// The sort key of the hit `text[keyword]`.
    pub fn key_of(&mut self, text: &str, keyword: Range<usize>) -> &[u8] {
        let Some(side) = self.side else {
            return &[];
        };
        let context = Context::new(text, keyword, self.width);
        let compared = match side {
            Side::Left => context.left(),
            Side::Right => context.right(),
        };
        self.vocabulary.tokenize(compared.into(), &mut self.tokens);
        if side == Side::Left {
            self.tokens.reverse();
        }

        let collation = self.vocabulary.lexicon.language.collation;
        self.vocabulary
            .extend_table(&mut self.word_keys, |word| collation.sort_key(word));
        self.key.clear();
        for token in &self.tokens {
            self.key.extend(&self.word_keys[token.word.index()]);
        }
        &self.key
    }
}
