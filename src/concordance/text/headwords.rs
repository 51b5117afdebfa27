//! Says what a word's lemma and tags are, and under which *headword* a list counts it.
//!
//! The scanner gives a spelling for each word, which for an annotated token is its packed
//! annotation. This module is asked about each distinct spelling, and not about each word.

use std::slice;

use super::language::Language;
use super::lemma_list::LemmaList;
use super::spelling::Word;
use crate::escape::printable;
use crate::input::annotation::{Annotation, SET_MARK};

/// What is listed for a word that has no tag. CoNLL-U writes the same.
const NO_TAG: &str = "_";

/// What a list is a list of.
#[derive(Clone, Copy, Default, PartialEq)]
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

/// The rule that gives each word its headword.
#[derive(Clone, Copy, Default)]
pub struct Headwords {
    pub language: Language,
    pub layer: Layer,
    /// For the words that have no lemma of their own. A run has one list, to its end.
    pub lemma_list: Option<&'static LemmaList>,
}

/// All that is known of a word, in normal form.
pub struct Analysis<'a> {
    pub word: Word,
    lemmas: Lemmas,
    /// Its main tag and its language's own, either of which may be empty or a set.
    pub tags: [&'a str; 2],
}

/// Where a word's lemmas come from.
enum Lemmas {
    /// Its file gives it these.
    Annotated(Vec<Word>),
    Listed(&'static [Word]),
    /// It is its own lemma.
    Unknown,
}

impl Analysis<'_> {
    /// There is at least one, and a list counts the word under the first.
    pub fn lemmas(&self) -> &[Word] {
        match &self.lemmas {
            Lemmas::Annotated(lemmas) => lemmas,
            Lemmas::Listed(lemmas) => lemmas,
            Lemmas::Unknown => slice::from_ref(&self.word),
        }
    }

    /// Whatever a query may ask for as its tag: each of the two, and each member of a set.
    pub fn all_tags(&self) -> impl Iterator<Item = &str> {
        let members = self.tags.iter().flat_map(|tag| tag.split(SET_MARK));
        members.chain(self.tags)
    }
}

impl Headwords {
    /// The rule by which each word is its own headword.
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

    /// A string that is equal for two words only if no query can tell them apart. For a plain word
    /// that is its normal form, and for a token its whole annotation.
    pub fn key(self, spelling: &str) -> Word {
        if Annotation::is_packed_in(spelling) {
            spelling.into()
        } else {
            self.language.normalize(spelling)
        }
    }

    /// Analyzes the word that has this [`key`](Self::key).
    pub fn analyze(self, key: &str) -> Analysis<'_> {
        let language = self.language;
        let annotation = Annotation::unpack(key);
        let word = annotation.map_or(key.into(), |it| language.normalize_token(it.form));
        let annotation = annotation.unwrap_or_default();
        let own = annotation.lemmas().map(|it| language.normalize_token(it));
        let own: Vec<_> = own.filter(|lemma| !lemma.is_empty()).collect();
        let lemmas = if own.is_empty() {
            let listed = self.lemma_list.and_then(|it| it.lemmas_of(&word, language));
            listed.map_or(Lemmas::Unknown, Lemmas::Listed)
        } else {
            Lemmas::Annotated(own)
        };
        let tags = [annotation.tag, annotation.own_tag].map(|tag| tag.trim_matches(SET_MARK));
        Analysis { word, lemmas, tags }
    }
}
