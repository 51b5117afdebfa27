//! Shortens the paths of files so that they fit on a terminal and can still be told apart.

use std::path::is_separator;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::width::{elide_end, first_columns, last_columns};

/// Fits `names` in `max_width` columns each, where it can.
///
/// If any name is too wide, all lose the folders that they share. A name that is still too wide
/// loses a part, unless that would make it the same as another.
pub fn shorten(names: &[&str], max_width: usize) -> Vec<String> {
    if names.iter().all(|name| name.width() <= max_width) {
        return names.iter().map(|&name| name.to_owned()).collect();
    }
    let names = without_shared_folders(names);
    let uses_of_short_form = names
        .iter()
        .unique()
        .map(|name| elide(name, max_width))
        .counts();
    let shorten_if_distinct = |name: &str| {
        let short = elide(name, max_width);
        if uses_of_short_form[&short] == 1 {
            short
        } else {
            name.to_owned()
        }
    };
    names.into_iter().map(shorten_if_distinct).collect()
}

/// `names` without their longest common prefix that ends in a path separator.
fn without_shared_folders<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let first = names.first().copied().unwrap_or_default();
    let mut prefixes = first
        .rmatch_indices(is_separator)
        .map(|(offset, _)| &first[..=offset]);
    let shared = prefixes.find(|folders| names.iter().all(|name| name.starts_with(folders)));
    let length = shared.map_or(0, str::len);
    names.iter().map(|name| &name[length..]).collect()
}

/// A title, such as that of a chapter, is known by its start, and a path by its end.
fn elide(name: &str, max_width: usize) -> String {
    let is_title = name.contains(' ') && !name.contains(is_separator);
    if is_title {
        elide_end(name, max_width).into()
    } else {
        elide_middle(name, max_width)
    }
}

/// If `name` is too wide, replaces its middle by an ellipsis. The start gets a third of the width.
fn elide_middle(name: &str, max_width: usize) -> String {
    if name.width() <= max_width {
        return name.to_owned();
    }
    let head = first_columns(name, max_width / 3);
    let tail = last_columns(name, max_width.saturating_sub(head.width() + "…".width()));
    format!("{head}…{tail}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_keeps_its_start() {
        let titles = [
            "CHAPTER 134. The Chase, Second Day",
            "CHAPTER 135. The Chase, Third Day",
        ];
        assert_eq!(shorten(&titles, 13), ["CHAPTER 134.…", "CHAPTER 135.…"]);
    }

    #[test]
    fn names_shrink_only_as_far_as_they_must_and_stay_apart() {
        assert_eq!(shorten(&["books/a", "books/b"], 9), ["books/a", "books/b"]);
        assert_eq!(shorten(&["my/books/a", "my/books/b/c"], 9), ["a", "b/c"]);
        assert_eq!(
            shorten(&["a/persuasion.txt", "b/日本語の本です"], 9),
            ["a/p…n.txt", "b/…本です"]
        );
        assert_eq!(
            shorten(&["book_1_of_many", "book_2_of_many"], 9),
            ["book_1_of_many", "book_2_of_many"]
        );
    }
}
