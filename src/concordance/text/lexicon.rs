//! Says what a word's lemma and tags are, and under which *headword* a list counts it.
//!
//! The scanner gives a spelling for each word, which for an annotated token is its packed
//! annotation. Only this module looks inside one, and only once for each that is distinct.

use std::slice;

use compact_str::CompactStringExt;

use super::language::Language;
use super::spelling::Word;
use crate::escape::printable;
use crate::input::annotation::Annotation;
use crate::input::is_space;

/// What is listed for a word that has no tag. CoNLL-U writes the same.
const NO_TAG: &str = "_";

/// What a list is a list of.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Layer {
    #[default]
    Word,
    Lemma,
    Tag,
}

/// What a text has, or a run needs, besides words.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layers {
    pub lemmas: bool,
    pub tags: bool,
}

impl Layers {
    pub const NONE: Self = Self {
        lemmas: false,
        tags: false,
    };

    pub fn of(layer: Layer) -> Self {
        Self {
            lemmas: layer == Layer::Lemma,
            tags: layer == Layer::Tag,
        }
    }

    pub fn in_annotation(annotation: Annotation) -> Self {
        Self {
            lemmas: !annotation.lemma.is_empty(),
            tags: !annotation.tag.is_empty() || !annotation.own_tag.is_empty(),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            lemmas: self.lemmas || other.lemmas,
            tags: self.tags || other.tags,
        }
    }

    pub fn without(self, other: Self) -> Self {
        Self {
            lemmas: self.lemmas && !other.lemmas,
            tags: self.tags && !other.tags,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Lexicon {
    pub language: Language,
    pub layer: Layer,
}

/// All that is known of a word, in normal form.
pub struct Analysis<'a> {
    pub word: Word,
    /// The lemma that its file gives it.
    own_lemma: Option<Word>,
    /// Its main tag and its language's own, either of which may be empty.
    pub tags: [&'a str; 2],
}

impl Analysis<'_> {
    /// There is at least one, since a word with no other lemma is its own.
    pub fn lemmas(&self) -> &[Word] {
        slice::from_ref(self.own_lemma.as_ref().unwrap_or(&self.word))
    }
}

impl Lexicon {
    /// A lexicon in which each word is its own headword.
    pub fn of_words(language: Language) -> Self {
        Self {
            language,
            ..Self::default()
        }
    }

    #[inline]
    pub fn headword(self, spelling: impl Into<Word>) -> Word {
        let spelling = spelling.into();
        if self.layer == Layer::Word && !Annotation::is_packed_in(&spelling) {
            return self.language.normalize(spelling);
        }
        let key = self.key(&spelling);
        let analysis = self.analyze(&key);
        match self.layer {
            Layer::Word => analysis.word,
            Layer::Lemma => analysis.lemmas()[0].clone(),
            Layer::Tag => {
                let tag = analysis.tags.into_iter().find(|tag| !tag.is_empty());
                printable(tag.unwrap_or(NO_TAG)).into()
            }
        }
    }

    /// A spelling that has all that a query may ask about. For a plain word, that is its normal
    /// form.
    pub fn key(self, spelling: &str) -> Word {
        if Annotation::is_packed_in(spelling) {
            spelling.into()
        } else {
            self.language.normalize(spelling)
        }
    }

    /// Analyzes the word that has this [`key`](Self::key).
    pub fn analyze(self, key: &str) -> Analysis<'_> {
        let Some(annotation) = Annotation::unpack(key) else {
            return Analysis {
                word: key.into(),
                own_lemma: None,
                tags: [""; 2],
            };
        };
        let lemma = normalize_token(annotation.lemma, self.language);
        Analysis {
            word: normalize_token(annotation.form, self.language),
            own_lemma: (!lemma.is_empty()).then_some(lemma),
            tags: [annotation.tag, annotation.own_tag],
        }
    }
}

/// Unlike a word of plain text, a token may hold spaces and control characters.
fn normalize_token(token: &str, language: Language) -> Word {
    let parts = token.split(is_space).filter(|part| !part.is_empty());
    parts
        .map(|part| language.normalize(printable(part)))
        .join_compact(" ")
}
