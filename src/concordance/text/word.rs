//! What a word is. Every view of a text shares this one definition.

use std::ops::Range;

use itertools::Itertools;

use super::character::{
    Class, SOFT_HYPHEN, class, ends_in_alphabet, is_digit, is_hebrew, is_hyphen,
};
use crate::input::{Unit, is_space};

/// The most bytes of white space between the halves of a word that a line's end divides.
const LONGEST_BREAK: usize = 100;

/// What may be part of a word besides its letters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Between two letters.
    pub hyphens: bool,
    /// Wherever a letter may be.
    pub digits: bool,
}

impl Extras {
    #[inline]
    fn class(self, character: char) -> Class {
        match class(character) {
            Class::Gap if self.digits && is_digit(character) => Class::Letter,
            Class::Gap if self.hyphens && is_hyphen(character) => Class::Apostrophe,
            class => class,
        }
    }

    /// Where a text may be cut without changing its words.
    pub fn unit(self) -> Unit {
        let ends = match (self.hyphens, self.digits) {
            (false, false) => may_cut_after::<false, false>,
            (false, true) => may_cut_after::<false, true>,
            (true, false) => may_cut_after::<true, false>,
            (true, true) => may_cut_after::<true, true>,
        };
        Unit { name: "word", ends }
    }
}

/// The bytes of white space that start `text`, if they hold a line's end and a word may cross them.
fn line_break(text: &str) -> Option<usize> {
    let blank = text
        .char_indices()
        .take(LONGEST_BREAK + 1)
        .find(|&(_, c)| !is_space(c))?
        .0;
    (blank <= LONGEST_BREAK && text[..blank].contains('\n')).then_some(blank)
}

/// Where the words of `text` are.
pub fn find_all(text: &str, extras: Extras) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + start_of_next(&text[end..], extras)?;
        end = start + length_of_word(&text[start..], extras);
        Some(start..end)
    })
}

pub fn start_of_next(text: &str, extras: Extras) -> Option<usize> {
    text.find(|character| extras.class(character) == Class::Letter)
}

/// `text` starts with a letter.
pub fn length_of_word(text: &str, extras: Extras) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (mut at, mut end, mut last) = (plain, plain, Class::Letter);
    while let Some(character) = text[at..].chars().next() {
        let before = &text[..at];
        at += character.len_utf8();
        // Keyboards have no gershayim, so Hebrew is typed with a quotation mark for it.
        let is_typed =
            character == '"' && before.ends_with(is_hebrew) && text[at..].starts_with(is_hebrew);
        let class = if is_typed {
            Class::Medial
        } else {
            extras.class(character)
        };
        let follows_own_script =
            || before.ends_with(|c| is_hebrew(c) || matches!(c, 'Ա'..='Ֆ' | 'ՠ'..='ֈ'));
        match (last, class) {
            (Class::Medial, Class::Letter) if !ends_in_alphabet(&text[..at]) => break,
            (_, Class::Letter) => (end, last) = (at, class),
            (_, Class::Unseen) if character == SOFT_HYPHEN => {
                at += line_break(&text[at..]).unwrap_or(0)
            }
            // After a virama, a joiner spells a letter even at the end of a word.
            (Class::Mark, Class::Joiner) => (end, last) = (at, class),
            (_, Class::Joiner | Class::Unseen) => {}
            (Class::Apostrophe | Class::Medial, _) => break,
            (_, Class::Apostrophe) => last = class,
            (_, Class::Medial) if ends_in_alphabet(before) => last = class,
            (_, Class::Sign) if follows_own_script() => (end, last) = (at, class),
            (_, Class::Mark) => (end, last) = (at, class),
            (_, Class::Gap | Class::Medial | Class::Sign) => break,
        }
    }
    end
}

/// The bytes of `text` that could be inside a word although they are ASCII and no letter or
/// apostrophe, in order. Nearly every text has none.
pub fn bridges(text: &str, extras: Extras) -> Vec<usize> {
    let (bytes, mut bridges) = (text.as_bytes(), Vec::new());
    // A search for the first byte alone is much quicker than one for both.
    const LATIN_SIGN: u8 = 0xc2;
    const HEBREW: u8 = 0xd7;
    if !extras.hyphens && !extras.digits && memchr::memchr2(LATIN_SIGN, HEBREW, bytes).is_none() {
        return bridges;
    }
    for hyphen in
        memchr::memchr_iter(LATIN_SIGN, bytes).filter(|&at| text[at..].starts_with(SOFT_HYPHEN))
    {
        let after = hyphen + SOFT_HYPHEN.len_utf8();
        bridges.extend(after..after + line_break(&text[after..]).unwrap_or(0));
    }
    if memchr::memchr(HEBREW, bytes).is_some() {
        bridges
            .extend(memchr::memchr_iter(b'"', bytes).filter(|&at| text[..at].ends_with(is_hebrew)));
    }
    if extras.hyphens {
        bridges.extend(memchr::memchr_iter(b'-', bytes));
    }
    if extras.digits {
        bridges.extend(bytes.iter().positions(u8::is_ascii_digit));
    }
    bridges.sort();
    bridges
}

/// Whether no word goes on from the end of `text`, whatever follows.
fn may_cut_after<const HYPHENS: bool, const DIGITS: bool>(text: &str) -> bool {
    let extras = Extras {
        hyphens: HYPHENS,
        digits: DIGITS,
    };
    let is_divided = || {
        let recent = text.len().saturating_sub(2 * LONGEST_BREAK);
        let mut ends = memchr::memrchr_iter(SOFT_HYPHEN as u8, &text.as_bytes()[recent..])
            .filter_map(|at| text.split_at_checked(recent + at + 1));
        // A label may stand between the halves.
        ends.find(|(before, _)| before.ends_with(SOFT_HYPHEN))
            .is_some_and(|(_, after)| {
                after.starts_with(is_space)
                    && after.split_whitespace().count() <= usize::from(after.contains('\n'))
            })
    };
    (text.ends_with(|last| extras.class(last) == Class::Gap) || text.ends_with("--"))
        && !text
            .strip_suffix('"')
            .is_some_and(|text| text.ends_with(is_hebrew))
        && !is_divided()
}

#[cfg(test)]
pub mod tests {
    use super::super::spelling::{Case, standardize};
    use super::*;

    /// A little of every class of character.
    pub const AWKWARD_TEXT: &str =
        "([abA]{1,12}|[ \n.'’é\u{301}\u{ad}\u{200d}—я·ה׳\"1-]|政府|l'|\u{ad} ?\n|ה\"ה){0,60}";

    pub fn words(text: &str) -> String {
        find_all(text, Extras::default())
            .map(|word| standardize(&text[word], Case::Lower))
            .join(" ")
    }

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
        for (text, may) in [
            ("a--", true),
            ("a-", false),
            ("a\u{ad}\n1 ", false),
            ("a\u{ad}\n1 b ", true),
            ("a\u{ad}.\n", true),
        ] {
            assert_eq!(may_cut_after::<true, false>(text), may, "{text:?}");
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
            find_all("e\u{301}\u{ad} ab\u{200d}", Extras::default()).collect_vec(),
            [0..3, 6..8]
        );
    }
}
