//! Joins the halves of a word that one hyphen splits at the end of a line.
//!
//! The second half moves up, with any punctuation after it, and a space on the next line takes the
//! place of the hyphen.

use std::iter;

use memchr::memchr_iter;

use crate::concordance::corpus::options::ReadingOptions;
use crate::concordance::text::character::{is_hyphen, is_letter, is_mark};
use crate::concordance::text::word::length_of_word;
use crate::input::is_space;

pub fn join(text: String, options: ReadingOptions) -> String {
    // In tagged text a line ends in a tag, and a hyphen there is part of that.
    if options.is_tagged {
        return text;
    }
    let mut joined = String::new();
    // The bytes of `text` that `joined` stands for.
    let mut done = 0;
    let mut line_start = 0;
    for line_end in memchr_iter(b'\n', text.as_bytes()) {
        if let Some(offset) = final_hyphen(&text[line_start..line_end], options.has_labels)
            && line_start + offset >= done
        {
            joined.push_str(&text[done..line_start + offset]);
            move_halves_up(&text[line_start + offset..], &mut joined, options);
            done = joined.len();
        }
        line_start = line_end + 1;
    }
    if done == 0 {
        return text;
    }
    joined + &text[done..]
}

/// Whether a split word might go on past the end of `text`. A label may stand between its halves.
pub fn may_be_inside_one(text: &str) -> bool {
    let mut last_two = text.split_whitespace().rev().take(2);
    last_two.any(|part| part.ends_with(is_hyphen))
}

/// The offset of a single hyphen that ends `line`, straight after a word.
fn final_hyphen(line: &str, has_label: bool) -> Option<usize> {
    let before = line.trim_end_matches(is_space).strip_suffix(is_hyphen)?;
    let is_in_label = has_label && !before.trim_start_matches(is_space).contains(is_space);
    let is_after_word = before.ends_with(|last| is_letter(last) || is_mark(last));
    (is_after_word && !is_in_label).then_some(before.len())
}

/// Appends to `joined` the start of `text`, which begins with a hyphen, with the rest of the word
/// first and the line breaks after it. That is as many bytes as it takes from `text`.
fn move_halves_up(mut text: &str, joined: &mut String, options: ReadingOptions) {
    let mut breaks = String::new();
    while let Some(after_hyphen) = text.strip_prefix(is_hyphen)
        && let Some(half) = next_line_of_word(after_hyphen, options.has_labels)
    {
        breaks.push_str(&after_hyphen[..after_hyphen.len() - half.len()]);
        breaks.extend(iter::repeat_n(' ', text.len() - after_hyphen.len()));
        let length = length_of_word(half, options.language().word_options);
        joined.push_str(&half[..length]);
        text = &half[length..];
    }
    if !breaks.is_empty() {
        let is_end = |next: char| is_space(next) || next.is_alphanumeric();
        joined.push_str(&text[..text.find(is_end).unwrap_or(text.len())]);
        joined.push_str(&breaks);
    }
}

/// If `text` is the end of a line and the next starts with a letter, the text from that letter on.
fn next_line_of_word(text: &str, has_label: bool) -> Option<&str> {
    let is_indent = |character| character != '\n' && is_space(character);
    let mut rest = text.trim_start_matches(is_indent).strip_prefix('\n')?;
    if has_label {
        rest = rest.trim_start_matches(is_indent);
        rest = rest.trim_start_matches(|character| !is_space(character));
    }
    rest = rest.trim_start_matches(is_indent);
    rest.starts_with(is_letter).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concordance::corpus::Corpus;

    fn joined(text: &str, has_labels: bool) -> String {
        let options = Corpus::of("", 1).options;
        join(
            text.into(),
            ReadingOptions {
                has_labels,
                ..options
            },
        )
    }

    #[test]
    fn the_second_half_moves_up() {
        assert_eq!(
            joined("an ex- \n  tra, fine-\nly", false),
            "an extra, \n    finely\n "
        );
        assert_eq!(
            joined("ex-\ntra‐\nordinary--no", false),
            "extraordinary--\n \n   no"
        );
        assert_eq!(
            joined("1 ex-\n2 tra b\n3-\n4 c", true),
            "1 extra\n2   b\n3-\n4 c"
        );
    }

    #[test]
    fn other_hyphens_stay() {
        for text in [
            "day--\nthen",
            "a -\nb",
            "a-\n\nb",
            "a-\n12",
            "12-\nb",
            "a-\n\"b",
            "a-b\nc-\n",
        ] {
            assert_eq!(joined(text, false), text);
        }
        assert_eq!(joined("a-\nb c", true), "a-\nb c");
    }
}
