//! Reads the words that a player types on one line: those of a challenge, or a reply in a quiz.

use anyhow::Result;

use super::text::unexpected_symbol;
use crate::input::is_space;
use crate::scrabble::tiles::{Alphabet, Letter, Word};

/// Splits a line at its spaces, commas and semicolons.
pub fn split(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |symbol| is_space(symbol) || matches!(symbol, ',' | ';');
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Parses a word in any case. Returns `None` for one that is too long for any board.
pub fn parse(typed: &str, alphabet: &Alphabet) -> Result<Option<Word>> {
    let normalized = alphabet.normalize(typed);
    let mut rest = &*normalized;
    let mut letters = Vec::new();
    while !rest.is_empty() {
        let Some(letter) = take_letter(&mut rest, alphabet) else {
            let expected = format!("a letter ({})", alphabet.describe());
            return Err(unexpected_symbol(rest, expected));
        };
        letters.push(letter);
    }
    let fits = letters.len() <= Word::MAX_LENGTH;
    Ok(fits.then(|| letters.into_iter().collect()))
}

/// Removes the first letter, whether it is spelt as in a dictionary or in a rack's brackets.
pub fn take_letter(rest: &mut &str, alphabet: &Alphabet) -> Option<Letter> {
    let letter = alphabet.take_letter(rest);
    letter.or_else(|| Some(alphabet.take_tile(rest)?.letter))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn a_text_is_a_word_only_if_it_has_nothing_but_tiles() {
        let alphabet = Alphabet::new(["a", "c", "ch", "ñ"], false);
        let tiles = regex::Regex::new(r"^(?i)(ch|[acñ]|\[(ch|[acñ])\])+$").unwrap();
        for_all(1000, r"([aChÑé?\[\]]|\[ch\]){1,5}", |text| {
            let word = parse(&text, &alphabet).ok().flatten();
            let spelling = word.map(|word| alphabet.spell(word).into_string());
            let expected = text.to_lowercase().replace(['[', ']'], "");
            assert_eq!(spelling, tiles.is_match(&text).then_some(expected));
        });
    }
}
