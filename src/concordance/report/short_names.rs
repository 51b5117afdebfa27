//! Paths cut to fit a terminal.

use std::path::is_separator;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::lines::{first_columns, last_columns};

/// If any is wider than `most`, all lose the folders that they share, and the long ones their
/// middle. Names that would then be alike keep their middle.
pub fn within(names: &[&str], most: usize) -> Vec<String> {
    if names.iter().all(|name| name.width() <= most) {
        return names.iter().copied().map_into().collect();
    }
    let folders = names[0]
        .rmatch_indices(is_separator)
        .map(|(at, _)| &names[0][..=at]);
    let mut shared = folders.filter(|folder| names.iter().all(|name| name.starts_with(folder)));
    let start = shared.next().map_or(0, str::len);
    let own = names.iter().map(|name| &name[start..]);
    let cut = |name: &str| {
        if name.width() <= most {
            return name.to_owned();
        }
        let head = first_columns(name, most / 3);
        format!(
            "{head}…{}",
            last_columns(name, most.saturating_sub(head.width() + 1))
        )
    };
    let alike = own.clone().unique().map(cut).counts();
    own.map(|name| {
        Some(cut(name))
            .filter(|short| alike[short] == 1)
            .unwrap_or(name.into())
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_shrink_only_as_far_as_they_must_and_stay_apart() {
        assert_eq!(within(&["books/a", "books/b"], 9), ["books/a", "books/b"]);
        assert_eq!(within(&["my/books/a", "my/books/b/c"], 9), ["a", "b/c"]);
        assert_eq!(
            within(&["a/persuasion.txt", "b/日本語の本です"], 9),
            ["a/p…n.txt", "b/…本です"]
        );
        assert_eq!(
            within(&["book 1 of many", "book 2 of many"], 9),
            ["book 1 of many", "book 2 of many"]
        );
    }
}
