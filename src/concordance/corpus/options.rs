//! Says how the files of a corpus are to be read.

use crate::concordance::text::headwords::{Headwords, Layers};
use crate::concordance::text::language::Language;
use crate::concordance::text::sentences::SentenceRules;
use crate::concordance::text::tokenizer::Tokenizer;
use crate::concordance::text::units::Divider;

/// The kind of unit that nothing may match across.
#[derive(Clone, Copy)]
pub enum Within {
    /// A line of text. A document's paragraph, a PDF's page and a table's row each count as one.
    Line,
    Sentence(&'static SentenceRules),
}

/// How much of a segment its passages own between them.
#[derive(Clone, Copy, PartialEq)]
pub enum Completeness {
    /// A long stretch without a word, such as a table of numbers, may be missing.
    AllWords,
    AllText,
}

#[derive(Clone, Copy)]
pub struct ReadingOptions {
    pub headwords: Headwords,
    /// What the run asks of words. A file that lacks it gets a warning, unless all do: that is an
    /// error.
    pub needs: Layers,
    /// Whether each line starts with a label, up to white space, which is not part of the text.
    pub has_labels: bool,
    /// Whether the words of text that is not annotated are written as `word_TAG`.
    pub is_tagged: bool,
    /// Whether boilerplate is dropped, and words that a line's end splits are joined.
    pub cleans: bool,
    pub within: Option<Within>,
    pub completeness: Completeness,
}

impl ReadingOptions {
    pub fn language(&self) -> Language {
        self.headwords.language
    }

    pub(super) fn divider_of_running_text(&self, lines_are_paragraphs: bool) -> Divider {
        match self.within {
            None => Divider::Whole,
            Some(Within::Line) => Divider::Lines,
            Some(Within::Sentence(rules)) => Divider::Sentences {
                rules,
                lines_are_paragraphs,
            },
        }
    }

    /// A record is one line however many it has, and an annotated one is one sentence.
    pub(super) fn divider_of_record(&self, is_annotated: bool) -> Divider {
        match self.within {
            Some(Within::Sentence(_)) if !is_annotated => self.divider_of_running_text(false),
            _ => Divider::Whole,
        }
    }

    pub(super) fn tokenizer(&self) -> Tokenizer {
        if self.is_tagged {
            Tokenizer::Tagged(self.language().word_options)
        } else {
            Tokenizer::Plain(self.language())
        }
    }
}
