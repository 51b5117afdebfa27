//! Makes the keys by which keywords in context are sorted.
//!
//! Hits are ordered by the words on one side of the keyword, from the nearest outward, or by the
//! keyword itself. A hit's key is the collation keys of those words, joined, so that two hits
//! compare as their bytes do.

use std::mem;

use super::context::{Contexts, Spans};
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::language::Language;
use crate::concordance::text::vocabulary::{Token, Vocabulary};

/// Ends the key of a keyword. No word's key starts with it, so `sea` comes before `sea said`
/// whatever follows them.
const END_OF_KEYWORD: u8 = 0;

/// The words that order hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitOrder {
    Left,
    Right,
    /// The keyword, and then the right side.
    Keyword,
}

/// Makes the sort keys of hits, and remembers the collation key of each word that it meets.
pub struct SortKeys {
    /// Without an order, every key is empty and so all hits tie.
    order: Option<HitOrder>,
    /// The characters of context whose words are compared.
    width: usize,
    vocabulary: Vocabulary,
    /// Indexed by word ID.
    word_keys: Vec<Vec<u8>>,
    /// Buffers for the context, the words and the key of the current hit.
    contexts: Contexts,
    tokens: Vec<Token>,
    key: Vec<u8>,
}

impl SortKeys {
    pub fn new(order: Option<HitOrder>, width: usize, language: Language) -> Self {
        Self {
            order,
            width,
            vocabulary: Vocabulary::of_headwords(Headwords::of_words(language)),
            word_keys: Vec::new(),
            contexts: Contexts::default(),
            tokens: Vec::new(),
            key: Vec::new(),
        }
    }

    /// The sort key of the hit at `spans` in `text`.
    pub fn key_of(&mut self, text: &str, spans: &Spans) -> &[u8] {
        let Some(order) = self.order else {
            return &[];
        };
        let mut contexts = mem::take(&mut self.contexts);
        contexts.clear();
        let context = contexts.push(text, spans, self.width);
        self.key.clear();
        if order == HitOrder::Keyword {
            self.read_words(context.keyword());
            self.push_words();
            self.key.push(END_OF_KEYWORD);
        }
        if order == HitOrder::Left {
            self.read_words(context.left());
            self.tokens.reverse();
        } else {
            self.read_words(context.right());
        }
        self.push_words();
        self.contexts = contexts;
        &self.key
    }

    fn read_words(&mut self, text: &str) {
        self.vocabulary.tokenize(text.into(), &mut self.tokens);
    }

    /// Adds the words that were read last to the key.
    fn push_words(&mut self) {
        let collation = self.vocabulary.headwords.language.collation;
        self.vocabulary
            .extend_table(&mut self.word_keys, |word| collation.sort_key(word));
        for token in &self.tokens {
            self.key.extend(&self.word_keys[token.word.index()]);
        }
    }
}
