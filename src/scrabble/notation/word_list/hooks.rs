//! Zyzzyva's export with hooks, whose word is in the second column: `s⇥CAT⇥es`.
//!
//! A front hook is a letter that makes another word when it is put before this one.

use itertools::Itertools;

use super::line::Case;
use crate::input::split_lines;

/// The lines that the shape is judged by.
const SAMPLE: usize = 1000;

/// The words of such a list, one a line.
pub fn lines(text: &str) -> Option<String> {
    let is_entry = |line: &&str| !line.starts_with('#') && line.contains(char::is_alphabetic);
    let sample = split_lines(text)
        .filter(is_entry)
        .take(SAMPLE)
        .collect_vec();
    // Tags after words, as in `ant⇥NOUN`, would repeat themselves.
    let distinct_words = sample
        .iter()
        .filter_map(|line| word_of(line))
        .unique()
        .count();
    let starts_with_hook =
        |line: &str| line.trim_start().starts_with(char::is_lowercase) && word_of(line).is_some();
    // Long words have few front hooks, so the first may come late.
    let has_hooks_first =
        2 * distinct_words > sample.len() && split_lines(text).any(starts_with_hook);
    let word_in_any_line = |line| str::split(line, '\t').take(2).find_map(word_in_capitals);
    has_hooks_first.then(|| {
        split_lines(text)
            .filter(is_entry)
            .filter_map(word_in_any_line)
            .join("\n")
    })
}

/// The word of a line that fits the shape.
fn word_of(line: &str) -> Option<&str> {
    let mut cells = line.split('\t');
    let first = cells.next()?;
    // An editor may have trimmed the tab before a word that has no front hook.
    word_in_capitals(first).or_else(|| word_in_capitals(cells.next()?).filter(|_| are_hooks(first)))
}

/// Hooks are small letters in alphabetical order, as the letters of a word seldom are.
fn are_hooks(cell: &str) -> bool {
    let letters = cell.chars().filter(char::is_ascii_lowercase);
    !cell.contains(char::is_uppercase) && letters.is_sorted_by(|a, b| a < b)
}

/// Without the signs that Zyzzyva puts round it, for inner hooks and for its lexicons.
fn word_in_capitals(cell: &str) -> Option<&str> {
    let word = cell.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    let is_one_word = word.chars().count() > 1 && word.chars().all(char::is_alphabetic);
    (is_one_word && Case::of(word) == Case::Capitals).then_some(word)
}
