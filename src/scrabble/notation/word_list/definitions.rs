//! Finds the definitions in a word list: whatever it says after each word, unless that is only
//! numbers or a comment.

use foldhash::HashMap;
use itertools::Itertools;

use super::body::Body;
use super::line::{WordLine, is_separator};
use crate::input::{is_space, split_at_spaces};
use crate::scrabble::tiles::{Alphabet, Word};

/// The definitions of some words.
#[derive(Default)]
pub struct Definitions {
    /// A word has several texts if it has several entries.
    texts: HashMap<Word, Vec<String>>,
    /// Whether the list defines any word at all, even one that was not asked for.
    pub is_any_in_list: bool,
}

impl Definitions {
    /// Finds what `body` says of the `wanted` words.
    pub(super) fn of(body: &Body, alphabet: &Alphabet, wanted: &[Word]) -> Self {
        let mut definitions = Self {
            texts: wanted.iter().map(|&word| (word, Vec::new())).collect(),
            is_any_in_list: false,
        };
        for text in body.lines() {
            let Some(line) = WordLine::parse(text).filter(|&line| body.census.allows(line)) else {
                continue;
            };
            let Some(remark) = remark_after(line.word, text) else {
                continue;
            };
            let Ok(word) = alphabet.word(&alphabet.normalize(line.word), Word::MAX_LENGTH) else {
                continue;
            };
            definitions.is_any_in_list = true;
            if let Some(texts) = definitions.texts.get_mut(&word) {
                texts.push(tidy(remark));
            }
        }
        definitions
    }

    pub fn get(&self, word: Word) -> Option<String> {
        let texts = self.texts.get(&word).filter(|texts| !texts.is_empty())?;
        Some(texts.iter().unique().join("; "))
    }
}

/// What follows `word` on its line, without the punctuation between them.
fn remark_after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (_, after) = line.split_once(word)?;
    // The word's own field may go on with a lexicon's mark, a quote or a colon.
    let after = after.trim_start_matches(|symbol| !is_separator(symbol));
    let mut remark = after.trim_matches(is_separator);
    if let Some(rest) = remark.strip_prefix(['-', '–', '—', '=', ':'])
        && rest.starts_with(is_space)
    {
        remark = rest;
    }
    (remark.contains(char::is_alphabetic) && !remark.starts_with('#')).then_some(remark)
}

/// Takes off the quotes that CSV puts round a field, and leaves single spaces between words.
fn tidy(remark: &str) -> String {
    let inside_quotes = remark.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let text = inside_quotes.map_or_else(|| remark.into(), |it| it.replace("\"\"", "\""));
    split_at_spaces(&text).join(" ")
}
