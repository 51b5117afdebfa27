//! Reads a word list that the study program Zyzzyva has exported with hooks.
//!
//! A hook is a letter that makes another word when it is put before or after a word. Each line has
//! cells with tabs between them: the front hooks, the word in capitals and the back hooks, as in
//! `s⇥CAT⇥es`. In any other kind of list the word comes first, so this kind must be recognised.

use itertools::Itertools;

use super::line::{Case, Remarks};
use crate::input::split_lines;

/// How many lines at the start of a list are checked for this shape.
const SAMPLE_LINES: usize = 1000;

/// The words, one to a line, or `None` if `text` is not such a list.
pub fn entries(text: &str, remarks: Remarks) -> Option<String> {
    if !has_front_hooks(text) {
        return None;
    }
    let mut lines = content_lines(text).filter_map(|line| {
        let mut cells = line.split('\t');
        let word = cells.by_ref().take(2).find_map(word_in_capitals)?;
        Some(remarks.line(word, || after_back_hooks(cells)))
    });
    Some(lines.join("\n"))
}

/// Joins the `cells` that follow a word, without the first if it holds the back hooks.
fn after_back_hooks<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let mut cells = cells.peekable();
    cells.next_if(|cell| are_hooks(cell));
    cells.join(" ")
}

/// The lines that have a letter, and are not comments.
fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    split_lines(text).filter(|line| !line.starts_with('#') && line.contains(char::is_alphabetic))
}

/// Whether most lines have the shape of an export, and at least one starts with a hook.
fn has_front_hooks(text: &str) -> bool {
    let sample = content_lines(text).take(SAMPLE_LINES).collect_vec();
    // Only distinct words count, because tags after words, as in `ant⇥NOUN`, have the same shape
    // but repeat themselves.
    let words = sample.iter().filter_map(|line| exported_word(line));
    let do_most_lines_fit = 2 * words.unique().count() > sample.len();

    // Long words have few front hooks, so the first may come after the sample.
    do_most_lines_fit && split_lines(text).any(starts_with_hook)
}

fn starts_with_hook(line: &str) -> bool {
    line.trim_start().starts_with(char::is_lowercase) && exported_word(line).is_some()
}

/// The word of a line, if the line has the shape of an export.
fn exported_word(line: &str) -> Option<&str> {
    let mut cells = line.split('\t');
    let first = cells.next()?;
    // An editor may have trimmed the tab before a word that has no front hook.
    if let Some(word) = word_in_capitals(first) {
        return Some(word);
    }
    let word = word_in_capitals(cells.next()?)?;
    are_hooks(first).then_some(word)
}

/// Hooks are lower-case letters in alphabetical order, as the letters of a word seldom are.
fn are_hooks(cell: &str) -> bool {
    let letters = cell.chars().filter(char::is_ascii_lowercase);
    !cell.contains(char::is_uppercase) && letters.is_sorted_by(|a, b| a < b)
}

/// The word of a cell that holds one word of several capitals. The signs that Zyzzyva puts round
/// it, for inner hooks and for its lexicons, are dropped.
fn word_in_capitals(cell: &str) -> Option<&str> {
    let word = cell.trim_matches(|character: char| !character.is_alphanumeric());
    let is_one_word = word.chars().count() > 1 && word.chars().all(char::is_alphabetic);
    (is_one_word && Case::of(word) == Case::Capitals).then_some(word)
}
