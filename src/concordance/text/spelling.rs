//! Normalizes words, so that all the spellings that a reader takes for one word become equal.
//!
//! A *spelling* is a word as the text has it, such as `Don’t` or `ﬁsh`. Its normal form has one
//! kind of apostrophe and of hyphen, composed accents, no ligatures or invisible characters, and
//! usually no capitals: `don't`, `fish`.

use compact_str::CompactString;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;

use super::character::{Class, GERSHAYIM, classify, is_hebrew, is_hyphen, is_separator};
use crate::input::is_space;

/// A word in its normal form. Most are short enough to need no allocation.
pub type Word = CompactString;

/// What normalizing does to capital letters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Case {
    #[default]
    Lower,
    Keep,
}

#[inline]
pub fn normalize(spelling: impl Into<Word>, case: Case) -> Word {
    let mut word = spelling.into();
    if !word.is_ascii() {
        return normalize_unicode(&word, case);
    }
    // Writing only when needed avoids a store-forwarding stall when the word is then moved.
    if case == Case::Lower && has_ascii_capital(&word) {
        word.make_ascii_lowercase();
    }
    word
}

/// Unlike `any`, this has no branch for each byte.
#[inline]
fn has_ascii_capital(word: &str) -> bool {
    word.bytes()
        .fold(false, |found, byte| found | byte.is_ascii_uppercase())
}

/// Joins accents to their letters: Unicode's Normalization Form C.
pub fn to_nfc(text: &str) -> String {
    Normalizer::new_nfc().normalize(text).into_owned()
}

fn normalize_unicode(spelling: &str, case: Case) -> Word {
    let word = unify_punctuation(spelling);
    let word = replace_compatibility_forms(&word);
    let word = unify_apostrophes_and_drop_invisibles(&word);
    let word = match case {
        // Lower-casing the Turkish İ leaves an i with a second, combining dot.
        Case::Lower => word.to_lowercase().replace("i\u{307}", "i"),
        Case::Keep => word,
    };
    // Dropping a character may have brought a letter and its accent together.
    to_nfc(&word).into()
}

/// Gives each kind of punctuation one form, and drops the line break inside a divided word.
fn unify_punctuation(spelling: &str) -> String {
    let unify = |character| match character {
        '"' if spelling.contains(is_hebrew) => Some(GERSHAYIM),
        // This cannot wait, since NFKC would turn the acute accent into a space and a mark.
        '´' => Some('\''),
        _ if is_hyphen(character) => Some('-'),
        _ if is_space(character) => None,
        _ => Some(character),
    };
    spelling.chars().filter_map(unify).collect()
}

/// Applies NFKC, which undoes ligatures and wide letters, or only NFC where NFKC would do harm.
///
/// NFKC spells a few signs out as whole phrases, and takes apart a vowel that Thai and Lao write
/// as one character.
fn replace_compatibility_forms(word: &str) -> String {
    const THAI_SARA_AM: char = '\u{e33}';
    const LAO_VOWEL_AM: char = '\u{eb3}';
    let nfkc = Normalizer::new_nfkc().normalize(word);
    let becomes_phrase = nfkc.matches(is_separator).count() > word.matches(is_separator).count();
    if becomes_phrase || word.contains([THAI_SARA_AM, LAO_VOWEL_AM]) {
        to_nfc(word)
    } else {
        nfkc.into_owned()
    }
}

fn unify_apostrophes_and_drop_invisibles(word: &str) -> String {
    // In an alphabet with capitals, a joiner only makes or breaks a ligature. In other scripts it
    // is part of the spelling.
    let has_case = word.contains(|letter: char| letter.is_lowercase() || letter.is_uppercase());
    let unify = |character| match classify(character) {
        Class::Apostrophe => Some('\''),
        Class::Joiner if has_case => None,
        Class::Ignorable => None,
        _ => Some(character),
    };
    word.chars().filter_map(unify).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::testing::words;
    use super::super::word::{WordOptions, find_all};
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn spellings_of_one_word_become_one() {
        for (spellings, word) in [
            ("café cafe\u{301} CAFÉ cafe\u{ad}\u{301}", "café"),
            (
                "ﬁsh ＦＩＳＨ 𝐅ish fi\u{ad}sh f\u{200c}ish \u{feff}fish\u{2060}",
                "fish",
            ),
            ("F\u{200c}IG fig", "fig"),
            ("ΦΩΣ φως", "φως"),
            ("İzmir izmir", "izmir"),
            ("donʼt don’t don＇t don‘t don´t", "don't"),
            ("كتــاب كتاب", "كتاب"),
        ] {
            assert_eq!(words(spellings).split(' ').dedup().collect_vec(), [word]);
        }
    }

    #[test]
    fn other_spellings_are_kept_as_written() {
        for word in [
            "maße",
            "می\u{200c}خواهم",
            "क्\u{200d}ष",
            "അവന്\u{200d}",
            "น้ำ",
            "ﷺ",
        ] {
            assert_eq!(words(word), word);
        }
    }

    #[test]
    fn a_word_is_never_empty_and_never_a_phrase() {
        for_all(500, "\\PC{0,30}", |text| {
            for span in find_all(&text, WordOptions::default()) {
                let word = normalize(&text[span], Case::Lower);
                assert!(!word.is_empty() && !word.contains(is_separator), "{word:?}");
            }
        });
    }
}
