//! The text beside a keyword: as written, but with each run of white space as one space.

use itertools::Itertools;

use crate::input::is_space;

fn squeeze(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let spaced = characters.map(|character| if is_space(character) { ' ' } else { character });
    spaced.dedup_by(|&a, &b| a == ' ' && b == ' ')
}

/// The last `most` characters of `earlier` followed by `text`.
pub fn ending(earlier: &str, text: &str, most: usize) -> String {
    let backwards = squeeze(earlier.chars().chain(text.chars()).rev()).take(most).collect_vec();
    backwards.into_iter().rev().collect()
}

/// Adds up to `most` characters of `text` to `context`, and says how many that was.
pub fn extend(context: &mut String, mut text: &str, most: usize) -> usize {
    if context.ends_with(' ') {
        text = text.trim_start_matches(is_space);
    }
    let before = context.len();
    context.extend(squeeze(text.chars()).take(most));
    context[before..].chars().count()
}
