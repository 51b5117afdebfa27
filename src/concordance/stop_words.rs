//! Words to leave out.

use anyhow::Result;
use foldhash::HashSet;

use super::word::{self, Case, Word};
use crate::input::Input;

#[derive(Default)]
pub struct StopWords(HashSet<Word>);

impl StopWords {
    /// Every word of `input`, however they are laid out, except after a `#`.
    pub fn read(input: Input) -> Result<Self> {
        let mut words = HashSet::default();
        input.for_each_line(|_, line| {
            let line = line.split_once('#').map_or(line, |(words, _comment)| words);
            let spellings = word::find_all(line).map(|span| &line[span]);
            words.extend(spellings.map(|spelling| word::standardize(spelling, Case::Lower)));
            Ok(())
        })?;
        Ok(Self(words))
    }

    /// In any case: whoever leaves out `the` means `The` too.
    pub fn contains(&self, word: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&word::standardize(word, Case::Lower))
    }
}
