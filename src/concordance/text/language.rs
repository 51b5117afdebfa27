//! How a run finds, spells and orders words.

use std::ops::Range;

use super::collation::Collation;
use super::word::{self, Case, Word};
use crate::input::Unit;

#[derive(Clone, Copy, Default)]
pub struct Language {
    pub case: Case,
    pub collation: Collation,
}

impl Language {
    /// Where the words of `text` are.
    pub fn words(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        word::find_all(text)
    }

    /// One form for all the spellings that a reader takes for the same word.
    #[inline]
    pub fn standardize(self, spelling: impl Into<Word>) -> Word {
        word::standardize(spelling, self.case)
    }

    /// Respells a regular expression as words are respelt, as far as that leaves its syntax alone.
    pub fn standardize_pattern(self, pattern: &str) -> String {
        let pattern = word::compose(pattern).replace(word::is_apostrophe, "'");
        if self.keeps_case() { pattern } else { pattern.replace('İ', "i") }
    }

    pub fn keeps_case(self) -> bool {
        self.case == Case::Keep
    }

    pub fn in_lower_case(self) -> Self {
        Self { case: Case::Lower, ..self }
    }

    /// Where a text may be cut without changing its words.
    pub fn unit(self) -> Unit {
        word::UNIT
    }
}
