//! Defines what a word is, for every view of a text.
//!
//! A word is a run of letters with their combining marks. An apostrophe between two letters is
//! part of it, as is the punctuation that a few scripts put inside words. A soft hyphen at the end
//! of a line joins the word to its second half on the next line.
//!
//! [`find_all`] is the definition. [`ascii_connectors`], [`may_resume_after`] and
//! [`can_cut_after`] restate parts of it for the scanner, for units and for the reader of
//! chunks, and must change when it does. So must the pattern in `report/html/word_rules.rs`.

use std::iter;
use std::ops::Range;

use itertools::Itertools;
use memchr::{memchr, memchr_iter, memchr2, memrchr_iter};

use super::character::{
    Class, SOFT_HYPHEN, classify, is_armenian, is_digit, is_hebrew, is_hyphen, is_of_alphabet,
};
use crate::input::is_space;

/// The most bytes of white space between the halves of a word that is divided over two lines.
const MAX_LINE_BREAK: usize = 100;

/// Bytes of UTF-8. Searching for one byte is much quicker than searching for a whole character.
const SOFT_HYPHEN_FIRST_BYTE: u8 = 0xc2;
const SOFT_HYPHEN_LAST_BYTE: u8 = 0xad;
const HEBREW_FIRST_BYTE: u8 = 0xd7;

/// What may be part of a word besides its letters.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordOptions {
    /// A hyphen between two letters is kept, as an apostrophe is.
    pub keep_hyphens: bool,
    /// Digits count as letters.
    pub keep_digits: bool,
    /// So do these characters, none of which is white space. An apostrophe stands for every kind.
    pub keep_chars: &'static str,
}

impl WordOptions {
    #[inline]
    pub fn classify(self, character: char) -> Class {
        match classify(character) {
            Class::Letter => Class::Letter,
            Class::Apostrophe if self.keeps('\'') => Class::Letter,
            _ if self.keeps(character) => Class::Letter,
            Class::Separator if self.keep_digits && is_digit(character) => Class::Letter,
            Class::Separator if self.keep_hyphens && is_hyphen(character) => Class::Apostrophe,
            class => class,
        }
    }

    #[inline]
    pub fn keeps(self, character: char) -> bool {
        self.keep_chars.chars().any(|kept| kept == character)
    }

    /// Whether a token of an annotated text, which is kept whole, counts as a word.
    #[inline]
    pub fn is_word(self, token: &str) -> bool {
        start_of_next(token, self).is_some()
    }
}

/// The byte ranges of the words of `text`.
pub fn find_all(text: &str, options: WordOptions) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    iter::from_fn(move || {
        let start = end + start_of_next(&text[end..], options)?;
        end = start + length_of_word(&text[start..], options);
        Some(start..end)
    })
}

/// The offset of the first word of `text`.
pub fn start_of_next(text: &str, options: WordOptions) -> Option<usize> {
    text.find(|character| options.classify(character) == Class::Letter)
}

/// The length in bytes of the word at the start of `text`, which must start with a letter.
pub fn length_of_word(text: &str, options: WordOptions) -> usize {
    // How far the text has been read.
    let mut offset = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    // How much of that is certainly part of the word. An apostrophe, for one, is not until a
    // letter follows it.
    let mut length = offset;
    let mut previous = Class::Letter;
    // Digits that are kept do not count here. Searching back over them at each middle dot would
    // take quadratic time.
    let mut last_letter = text[..offset].chars().next_back();

    while let Some(character) = text[offset..].chars().next() {
        let before = &text[..offset];
        offset += character.len_utf8();
        // Keyboards have no gershayim, so Hebrew is typed with a quotation mark in its place.
        let is_gershayim = character == '"'
            && before.ends_with(is_hebrew)
            && text[offset..].starts_with(is_hebrew);
        let class = if is_gershayim {
            Class::MidLetter
        } else {
            options.classify(character)
        };
        if class == Class::Letter && !(options.keep_digits && is_digit(character)) {
            last_letter = Some(character);
        }
        let is_in_alphabet = || last_letter.is_some_and(is_of_alphabet);

        match (previous, class) {
            (Class::MidLetter, Class::Letter) if !is_in_alphabet() => break,
            (_, Class::Letter) => length = offset,
            // After a virama, which is a mark, a joiner changes the letter even at a word's end.
            (Class::Mark, Class::Joiner) => length = offset,
            (_, Class::Joiner | Class::Ignorable) => {
                if character == SOFT_HYPHEN {
                    offset += length_of_line_break(&text[offset..]);
                }
                // An invisible character is skipped, and does not become `previous`.
                continue;
            }
            // Only a letter can follow punctuation inside a word.
            (Class::Apostrophe | Class::MidLetter, _) => break,
            (_, Class::Apostrophe) => {}
            (_, Class::MidLetter) if is_in_alphabet() => {}
            (_, Class::Sign) if ends_in_hebrew_or_armenian(before) => length = offset,
            (_, Class::Mark) => length = offset,
            (_, Class::Separator | Class::MidLetter | Class::Sign) => break,
        }
        previous = class;
    }
    length
}

fn ends_in_hebrew_or_armenian(text: &str) -> bool {
    text.ends_with(|last| is_hebrew(last) || is_armenian(last))
}

/// The bytes of white space at the start of `text` that a divided word continues across. This is
/// 0 unless they hold a line end, are not too many, and are followed by more text.
fn length_of_line_break(text: &str) -> usize {
    let mut characters = text.char_indices().take(MAX_LINE_BREAK + 1);
    match characters.find(|&(_, character)| !is_space(character)) {
        Some((length, _)) if length <= MAX_LINE_BREAK && text[..length].contains('\n') => length,
        _ => 0,
    }
}

/// Whether a word at the end of `text` may go on after a line end that comes next.
pub fn may_resume_after(text: &str) -> bool {
    let mut backwards = text.chars().rev().take(MAX_LINE_BREAK);
    backwards.find(|&character| !is_space(character)) == Some(SOFT_HYPHEN)
}

/// The sorted offsets of the bytes that may be inside a word although they are ASCII and neither
/// a letter nor an apostrophe. Nearly every text has none.
///
/// These connectors are the line break after a soft hyphen, a quotation mark after Hebrew, and
/// whatever `options` keeps.
pub fn ascii_connectors(text: &str, options: WordOptions) -> Vec<usize> {
    let bytes = text.as_bytes();
    let mut offsets = Vec::new();
    if !options.keep_hyphens
        && !options.keep_digits
        && options.keep_chars.is_empty()
        && memchr2(SOFT_HYPHEN_FIRST_BYTE, HEBREW_FIRST_BYTE, bytes).is_none()
    {
        return offsets;
    }
    for offset in memchr_iter(SOFT_HYPHEN_FIRST_BYTE, bytes) {
        if let Some(rest) = text[offset..].strip_prefix(SOFT_HYPHEN) {
            let start = offset + SOFT_HYPHEN.len_utf8();
            offsets.extend(start..start + length_of_line_break(rest));
        }
    }
    if memchr(HEBREW_FIRST_BYTE, bytes).is_some() {
        let quotes = memchr_iter(b'"', bytes);
        offsets.extend(quotes.filter(|&offset| text[..offset].ends_with(is_hebrew)));
    }
    if options.keep_hyphens {
        offsets.extend(memchr_iter(b'-', bytes));
    }
    if options.keep_digits {
        offsets.extend(bytes.iter().positions(u8::is_ascii_digit));
    }
    for kept in options.keep_chars.bytes().filter(u8::is_ascii) {
        offsets.extend(memchr_iter(kept, bytes));
    }
    offsets.sort();
    offsets
}

/// Whether no word continues past the end of `text`, whatever follows it.
#[inline]
pub fn can_cut_after(text: &str, options: WordOptions) -> bool {
    // Two hyphens end a word even where single ones are kept.
    let ends_in_dash = text.ends_with("--") && !options.keeps('-');
    let ends_in_separator =
        text.ends_with(|last| options.classify(last) == Class::Separator) || ends_in_dash;
    ends_in_separator && !may_end_in_gershayim(text) && !may_end_in_divided_word(text)
}

fn may_end_in_gershayim(text: &str) -> bool {
    text.strip_suffix('"')
        .is_some_and(|before| before.ends_with(is_hebrew))
}

/// Whether `text` may end between the halves of a word that is divided over two lines.
fn may_end_in_divided_word(text: &str) -> bool {
    let search_start = text.len().saturating_sub(2 * MAX_LINE_BREAK);
    for offset in memrchr_iter(SOFT_HYPHEN_LAST_BYTE, &text.as_bytes()[search_start..]) {
        if let Some((before, after)) = text.split_at_checked(search_start + offset + 1)
            && before.ends_with(SOFT_HYPHEN)
        {
            // The first field of the new line may be a label, which the second half then follows.
            let max_fields = usize::from(after.contains('\n'));
            return after.starts_with(is_space) && after.split_whitespace().count() <= max_fields;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::super::testing::words;
    use super::*;

    #[test]
    fn an_apostrophe_stays_only_between_letters() {
        assert_eq!(
            words("'Tis cat's cats' a''b rock'n’roll ʼx"),
            "tis cat's cats a b rock'n'roll x"
        );
    }

    #[test]
    fn a_script_keeps_its_own_marks_inside_words() {
        assert_eq!(
            words("col·lecció coŀlecció a· ·b a··b 马克·吐温"),
            "col·lecció col·lecció a b a b 马克 吐温"
        );
        assert_eq!(
            words("צה״ל צה\"ל \"ג׳ירפה\" וכו׳ a\"b a׳b"),
            "צה״ל צה״ל ג׳ירפה וכו׳ a b a b"
        );
        assert_eq!(words("ה\"a"), "ה a");
        assert_eq!(words("ինչո՞ւ սա՞ ՞"), "ինչո՞ւ սա՞");
        assert_eq!(words("he said ‘no’ ´yes´"), "he said no yes");
    }

    #[test]
    fn middle_dots_among_digits_take_linear_time() {
        let options = WordOptions {
            keep_digits: true,
            ..WordOptions::default()
        };
        let word = format!("a{}", "1·1".repeat(200_000));
        assert_eq!(length_of_word(&word, options), word.len());
        assert_eq!(length_of_word("1·1", options), 1);
        assert_eq!(length_of_word("a马1·1", options), "a马1".len());
    }

    #[test]
    fn a_soft_hyphen_joins_across_the_end_of_a_line_only() {
        assert_eq!(
            words("har\u{ad}\nbour har\u{ad} \n\n\tbour har\u{ad} bour a\u{ad}\n."),
            "harbour harbour har bour a"
        );
        let divided = |gap: &str| words(&format!("a\u{ad}\n{gap}b"));
        let gaps = [" ".repeat(99), " ".repeat(100), "\u{a0}".repeat(50)];
        assert_eq!(gaps.map(|gap| divided(&gap)), ["ab", "a b", "a b"]);
    }

    #[test]
    fn a_text_may_be_cut_where_no_word_can_go_on() {
        let options = WordOptions {
            keep_hyphens: true,
            ..WordOptions::default()
        };
        for (text, expected) in [
            ("a--", true),
            ("a-", false),
            ("a\u{ad}\n1 ", false),
            ("a\u{ad}\n1 b ", true),
            ("a\u{ad}.\n", true),
        ] {
            assert_eq!(can_cut_after(text, options), expected, "{text:?}");
        }
    }

    #[test]
    fn whatever_is_not_a_letter_separates_words() {
        assert_eq!(
            words("well-known mp3s a_b a—b a\u{a0}b"),
            "well known mp s a b a b a b"
        );
        assert_eq!(words("one\u{feff}two a'\u{301}b"), "one two a b");
        assert_eq!(words("a\u{200b}b x²y Ⅷ 🐈\u{fe0f} \u{301}"), "a b x y");
    }

    #[test]
    fn a_word_ends_at_its_last_visible_character() {
        assert_eq!(
            find_all("e\u{301}\u{ad} ab\u{200d}", WordOptions::default()).collect_vec(),
            [0..3, 6..8]
        );
    }
}
