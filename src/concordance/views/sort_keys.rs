//! Orders hits by their words, outward from the keyword.

use std::ops::Range;

use super::context::Context;
use crate::concordance::text::language::Language;
use crate::concordance::text::vocabulary::{Token, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

pub struct SortKeys {
    side: Option<Side>,
    /// The characters whose words are compared.
    width: usize,
    neighbours: Vocabulary,
    /// For each of the `neighbours`, bytes that sort as it does.
    of_words: Vec<Vec<u8>>,
    tokens: Vec<Token>,
    key: Vec<u8>,
}

impl SortKeys {
    pub fn new(side: Option<Side>, width: usize, language: Language) -> Self {
        let neighbours = Vocabulary::new(language);
        Self {
            side,
            width,
            neighbours,
            of_words: Vec::new(),
            tokens: Vec::new(),
            key: Vec::new(),
        }
    }

    /// Bytes that sort as the hit does. Without a side, all hits tie.
    pub fn of(&mut self, text: &str, keyword: Range<usize>) -> &[u8] {
        let Some(side) = self.side else { return &[] };
        let context = Context::new(text, keyword, self.width);
        let [left, _, right] = context.parts();
        let text = if side == Side::Left { left } else { right };
        let collation = self.neighbours.language.collation;
        self.neighbours
            .tokenize(text, 0..text.len(), &mut self.tokens);
        self.neighbours
            .extend_table(&mut self.of_words, |word| collation.sort_key(word));
        if side == Side::Left {
            self.tokens.reverse();
        }
        self.key.clear();
        self.tokens
            .iter()
            .for_each(|token| self.key.extend(&self.of_words[token.word.index()]));
        &self.key
    }
}
