//! One form for all the spellings that a reader takes for the same word.

use compact_str::CompactString;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;

use super::character::{Class, GERSHAYIM, class, is_gap, is_hyphen};
use crate::input::is_space;

/// A word in its one standard spelling. Most are short enough to need no allocation.
pub type Word = CompactString;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Case {
    #[default]
    Lower,
    Keep,
}

#[inline]
pub fn standardize(spelling: impl Into<Word>, case: Case) -> Word {
    let mut word = spelling.into();
    if !word.is_ascii() {
        return standardize_unicode(&word, case);
    }
    // A copy of bytes that were just written waits for them, so most words are not written to.
    if case == Case::Lower
        && word
            .bytes()
            .fold(false, |any, byte| any | byte.is_ascii_uppercase())
    {
        word.make_ascii_lowercase();
    }
    word
}

pub fn compose(text: &str) -> String {
    Normalizer::new_nfc().normalize(text).into_owned()
}

fn standardize_unicode(spelling: &str, case: Case) -> Word {
    let respell = |character| match character {
        '"' => Some(GERSHAYIM),
        '´' => Some('\''),
        _ if is_hyphen(character) => Some('-'),
        _ => Some(character).filter(|&character| !is_space(character)),
    };
    let spelling = &spelling.chars().filter_map(respell).collect::<String>();

    // Compatibility forms undo ligatures and wide letters, but they also spell a few signs out
    // as phrases, and take apart a vowel that Thai and Lao write as one.
    let plain = Normalizer::new_nfkc().normalize(spelling);
    let gaps = |text: &str| text.matches(is_gap).count();
    let spoilt = gaps(&plain) > gaps(spelling) || spelling.contains(['\u{e33}', '\u{eb3}']);
    let letters = if spoilt {
        compose(spelling)
    } else {
        plain.into_owned()
    };

    // In an alphabet with capitals, a joiner only makes or breaks a ligature.
    let has_capitals = letters.contains(|c: char| c.is_lowercase() || c.is_uppercase());
    let visible = letters
        .chars()
        .filter_map(|character| match class(character) {
            Class::Apostrophe => Some('\''),
            Class::Joiner if has_capitals => None,
            Class::Unseen => None,
            _ => Some(character),
        });
    let word: String = visible.collect();
    compose(&match case {
        // Lower-casing the Turkish İ leaves an i with a second dot.
        Case::Lower => word.to_lowercase().replace("i\u{307}", "i"),
        Case::Keep => word,
    })
    .into()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::super::word::tests::words;
    use super::super::word::{Extras, find_all};
    use super::*;
    use crate::testing::seeded;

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

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_word_is_never_empty_and_never_a_phrase(text in "\\PC{0,30}") {
            for word in find_all(&text, Extras::default()).map(|word| standardize(&text[word], Case::Lower)) {
                prop_assert!(!word.is_empty() && !word.contains(is_gap), "{word:?}");
            }
        }
    }
}
