//! Says where the words of running text are, for code that must cut it without cutting any.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Either;

use super::language::Language;
use super::tagged;
use super::word::{self, WordOptions};
use crate::input::{ChunkUnit, is_space};

#[derive(Clone, Copy)]
pub enum Tokenizer {
    Plain(Language),
    /// The text still has its tags, and each is part of its word.
    Tagged(WordOptions),
}

impl Tokenizer {
    /// The byte ranges of the words of `text`.
    pub fn words(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        match self {
            Self::Plain(language) => Either::Left(language.words(text)),
            Self::Tagged(options) => Either::Right(tagged::words(text, options)),
        }
    }

    /// `text` as a view will see it, with every word at the same offset.
    pub fn as_shown(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Plain(_) => text.into(),
            Self::Tagged(_) => tagged::strip_tags(text).0.into(),
        }
    }

    /// Tells the reader of a file where it can end a chunk without changing the words.
    pub fn chunk_unit(self) -> ChunkUnit {
        ChunkUnit::new("word", move |text| self.can_cut_after(text))
    }

    /// Whether no word continues past the end of `text`, whatever follows it.
    #[inline]
    pub fn can_cut_after(self, text: &str) -> bool {
        match self {
            Self::Plain(language) => word::can_cut_after(text, language.word_options),
            Self::Tagged(_) => text.ends_with(is_space),
        }
    }

    /// Whether cutting `text` at `offset` leaves every character and every word whole.
    #[inline]
    pub fn can_cut_at(self, text: &str, offset: usize) -> bool {
        text.get(..offset)
            .is_some_and(|before| self.can_cut_after(before))
    }
}
