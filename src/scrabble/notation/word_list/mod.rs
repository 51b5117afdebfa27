//! Reads word lists in the forms that they are published in.
//!
//! A list may have one word to a line, words with counts or definitions, several words to a line,
//! JSON, and more. Nothing in the file says which, so the form is guessed, and the user is warned
//! wherever a guess could change an answer. The steps are:
//!
//! 1. `body` brings the text to one entry a line, with the help of `json`, `hooks` and `layout`.
//! 2. `line` finds the word of each line and its shape, and `census` the shapes that are usual.
//! 3. `selection` takes the words of the lines that fit, and counts the lines that do not.
//!
//! `definitions` reads the same entries again for what follows their words, if that is asked for.

use crate::output::warn;
use crate::warning::Warning;

mod body;
mod census;
mod definitions;
mod hooks;
mod json;
mod layout;
mod line;
mod selection;
#[cfg(test)]
mod tests;

use anyhow::{Context, Error, Result, anyhow, ensure};
use rayon::prelude::*;

use self::body::Body;
use self::census::Nouns;
pub use self::definitions::Definitions;
use self::line::Remarks;
use self::selection::Selection;
use super::game_file;
use crate::input::{ChunkUnit, Input, excerpt, is_space, split_lines};
use crate::name::Name;
use crate::scrabble::tiles::{Alphabet, Rules, Word};
use crate::scrabble::words::WordList;

/// The most bytes in a list. This is several times the largest list of any language.
const MAX_FILE_SIZE: usize = 256 << 20;

/// The built-in list, with one lower-case word a line, in alphabetical order.
const BUILT_IN: &str = include_str!("../../../../data/words.txt");

/// The words of English that most people know, in the same form.
const COMMON: &str = include_str!("../../../../data/common.txt");

/// The words of the built-in list that `alphabet` can spell in at most `max_length` tiles.
pub fn built_in(alphabet: &Alphabet, max_length: usize) -> WordList {
    parse_trusted(BUILT_IN, alphabet, max_length)
}

/// The common words of English, whether or not the list in use has them.
pub fn common(alphabet: &Alphabet, max_length: usize) -> WordList {
    parse_trusted(COMMON, alphabet, max_length)
}

/// Reading the list is most of the time that a single rack takes, so this skips all the guessing
/// that [`parse`] does.
fn parse_trusted(text: &str, alphabet: &Alphabet, max_length: usize) -> WordList {
    // A word has a tile for each byte, unless some tile has two letters.
    let may_fit = |line: &&str| line.len() <= max_length || alphabet.has_digraphs();
    split_lines(text)
        .filter(may_fit)
        .filter_map(|line| alphabet.word(line, max_length).ok())
        .collect()
}

/// Reads the whole text of a list into memory.
pub fn read_text(input: Input) -> Result<String> {
    // All the words may be on one line, so the limit on length applies to words and not to lines.
    let word = ChunkUnit::new("word", |text| text.ends_with(line::is_separator));
    let name = input.name().clone();
    let mut text = String::new();
    for chunk in input.cut_between(word) {
        text.push_str(&chunk?.text);
        ensure!(
            text.len() <= MAX_FILE_SIZE,
            "{name}: found over 256 MiB, expected a word list"
        );
    }
    Ok(text)
}

/// Finds the legal words of at most `max_length` tiles in `text`, the content of the file `name`.
/// Warns of any guess that could change an answer, and fails if there are no such words.
pub fn parse(text: &str, name: &Name, rules: &Rules, max_length: usize) -> Result<WordList> {
    game_file::refuse_record(text).with_context(|| name.clone())?;
    let alphabet = &rules.alphabet;
    let body = Body::of(text, nouns_of(rules), Remarks::Drop).with_context(|| name.at(1))?;

    let selections = body
        .chunks()
        .into_par_iter()
        .map(|chunk| Selection::of(chunk, &body.census, alphabet, max_length));
    let selection = Selection::concat(selections.collect());
    if selection.words.is_empty() {
        return Err(no_legal_word(text, name, alphabet, max_length));
    }

    for problem in selection.warnings(body.layout) {
        warn(Warning::at(name, problem));
    }
    Ok(selection.words.into_iter().collect())
}

/// Finds what the list in `text` says of the `wanted` words.
pub fn definitions(text: &str, rules: &Rules, wanted: &[Word]) -> Result<Definitions> {
    let body = Body::of(text, nouns_of(rules), Remarks::Keep)?;
    Ok(Definitions::of(&body, &rules.alphabet, wanted))
}

fn nouns_of(rules: &Rules) -> Nouns {
    if rules.language == "german" {
        Nouns::Capitalised
    } else {
        Nouns::LowerCase
    }
}

/// The error for a list without a legal word, which quotes its first line that is not blank.
fn no_legal_word(text: &str, name: &Name, alphabet: &Alphabet, max_length: usize) -> Error {
    let mut lines = (1..).zip(split_lines(text));
    let (place, found) = match lines.find(|(_, line)| !line.chars().all(is_space)) {
        Some((number, line)) => (name.at(number), excerpt(line)),
        None => (name.at(1), "nothing".into()),
    };
    let letters = alphabet.describe();
    anyhow!(
        "{place}: found {found} and no legal word, \
         expected words of 1 to {max_length} letters {letters}"
    )
}
