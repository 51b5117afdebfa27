//! Reads a pattern of letters to look up, such as `c?t` or `q*`.

use anyhow::{Result, ensure};

use super::text::unexpected_symbol;
use super::typed_words::take_letter;
use crate::input::is_space;
use crate::scrabble::tiles::Alphabet;
use crate::scrabble::words::lookup::PatternPart;

/// Parses a pattern in any case. `?`, `_` and `.` each stand for one letter, and `*` for any run.
pub fn parse(typed: &str, alphabet: &Alphabet) -> Result<Vec<PatternPart>> {
    let normalized = alphabet.normalize(typed.trim_matches(is_space));
    let mut rest = &*normalized;
    ensure!(
        !rest.is_empty(),
        "found nothing, expected a word or a pattern"
    );
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let part = take_part(&mut rest, alphabet)?;
        // A second `*` in a row would only make matching slower.
        if part != PatternPart::AnyRun || parts.last() != Some(&part) {
            parts.push(part);
        }
    }
    Ok(parts)
}

fn take_part(rest: &mut &str, alphabet: &Alphabet) -> Result<PatternPart> {
    if let Some(after) = rest.strip_prefix('*') {
        *rest = after;
        Ok(PatternPart::AnyRun)
    } else if let Some(after) = rest.strip_prefix(['?', '_', '.']) {
        *rest = after;
        Ok(PatternPart::AnyLetter)
    } else if let Some(letter) = take_letter(rest, alphabet) {
        Ok(PatternPart::Letter(letter))
    } else {
        let letters = alphabet.describe();
        let expected = format!("a letter ({letters}), ? for any one, or * for any run");
        Err(unexpected_symbol(rest, expected))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn a_text_is_a_pattern_only_if_it_has_nothing_but_tiles_and_wildcards() {
        let alphabet = Alphabet::new(["a", "c", "ch", "ñ"], false);
        let pattern = regex::Regex::new(r"^(?i)(ch|[acñ?*]|\[(ch|[acñ])\])+$").unwrap();
        for_all(1000, r"([aChÑé?*\[\]]|\[ch\]){0,5}", |text| {
            assert_eq!(parse(&text, &alphabet).is_ok(), pattern.is_match(&text));
        });
    }
}
