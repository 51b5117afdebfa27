//! Which words or moves a mode lists, and in what format.

use regex::Regex;

use crate::output::Format;
use crate::scrabble::tiles::{Alphabet, Word};

pub struct Listing {
    /// Every listed word must match all of these.
    pub patterns: Vec<Regex>,
    /// How many results to list. Without it, each mode has its own default.
    pub top: Option<usize>,
    pub format: Format,
}

impl Listing {
    /// Whether a word passes `--match`.
    pub fn accepts(&self, word: Word, alphabet: &Alphabet) -> bool {
        let matches = |pattern: &Regex| pattern.is_match(&alphabet.spell(word));
        self.patterns.iter().all(matches)
    }
}
