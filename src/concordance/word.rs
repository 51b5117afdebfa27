//! What a word is. Every view of a text shares this one definition.

use std::ops::Range;

use compact_str::CompactString;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::input::Unit;

/// A word in its one standard spelling. Most are short enough to need no allocation.
pub type Word = CompactString;

pub const UNIT: Unit = Unit { name: "word", ends_at: |character| class(character) == Class::Gap };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Lower,
    Keep,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Mark,
    Apostrophe,
    /// Shapes the letters beside it in Persian and the Indic scripts.
    Joiner,
    /// A soft hyphen or the like: it neither splits a word nor is part of it.
    Unseen,
    Gap,
}

fn class(character: char) -> Class {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    const ARABIC_TATWEEL: char = '\u{640}';
    match character {
        'a'..='z' | 'A'..='Z' => Class::Letter,
        '\'' | '’' | 'ʼ' | '＇' => Class::Apostrophe,
        '\0'..='\x7f' | ZERO_WIDTH_SPACE | BYTE_ORDER_MARK => Class::Gap,
        '\u{200c}' | '\u{200d}' => Class::Joiner,
        ARABIC_TATWEEL => Class::Unseen,
        _ => match CodePointMapData::<GeneralCategory>::new().get(character) {
            GeneralCategory::LowercaseLetter | GeneralCategory::UppercaseLetter => Class::Letter,
            _ if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character) => {
                Class::Unseen
            }
            category if GeneralCategoryGroup::Letter.contains(category) => Class::Letter,
            category if GeneralCategoryGroup::Mark.contains(category) => Class::Mark,
            _ => Class::Gap,
        },
    }
}

/// Where the words of `text` are.
pub fn find_all(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut characters = text.char_indices().map(|(at, c)| (at, at + c.len_utf8(), class(c)));
    std::iter::from_fn(move || {
        let (start, mut end, mut last) = characters.find(|&(.., class)| class == Class::Letter)?;
        for (_, after, class) in characters.by_ref() {
            match (last, class) {
                (_, Class::Letter) => (end, last) = (after, class),
                (_, Class::Gap) | (Class::Apostrophe, Class::Apostrophe | Class::Mark) => break,
                (_, Class::Apostrophe) => last = class,
                // After a virama, a joiner spells a letter even at the end of a word.
                (_, Class::Mark) | (Class::Mark, Class::Joiner) => (end, last) = (after, class),
                (_, Class::Joiner | Class::Unseen) => {}
            }
        }
        Some(start..end)
    })
}

/// One form for all the spellings that a reader takes for the same word.
#[inline]
pub fn standardize(spelling: impl Into<Word>, case: Case) -> Word {
    let mut word = spelling.into();
    if !word.is_ascii() {
        return standardize_unicode(&word, case);
    }
    if case == Case::Lower {
        word.make_ascii_lowercase();
    }
    word
}

fn standardize_unicode(spelling: &str, case: Case) -> Word {
    let compose = |text: &str| Normalizer::new_nfc().normalize(text).into_owned();

    // Compatibility forms undo ligatures and wide letters, but they also spell a few signs out
    // as phrases, and take apart a vowel that Thai and Lao write as one.
    let plain = Normalizer::new_nfkc().normalize(spelling);
    let spoilt = plain.contains(UNIT.ends_at) || spelling.contains(['\u{e33}', '\u{eb3}']);
    let letters = if spoilt { compose(spelling) } else { plain.into_owned() };

    // In an alphabet with capitals, a joiner only makes or breaks a ligature.
    let has_capitals = letters.contains(|c: char| c.is_lowercase() || c.is_uppercase());
    let visible = letters.chars().filter_map(|character| match class(character) {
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
pub mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    /// A little of every class of character.
    pub const AWKWARD_TEXT: &str = "([abA]{1,12}|[ \n.'’é\u{301}\u{ad}\u{200d}—я]){0,60}";

    fn words(text: &str) -> String {
        find_all(text).map(|word| standardize(&text[word], Case::Lower)).join(" ")
    }

    #[test]
    fn an_apostrophe_stays_only_between_letters() {
        assert_eq!(
            words("'Tis cat's cats' a''b rock'n’roll ʼx"),
            "tis cat's cats a b rock'n'roll x"
        );
    }

    #[test]
    fn whatever_is_not_a_letter_separates_words() {
        assert_eq!(words("well-known mp3s a_b a—b a\u{a0}b"), "well known mp s a b a b a b");
        assert_eq!(words("one\u{feff}two a'\u{301}b"), "one two a b");
        assert_eq!(words("a\u{200b}b x²y Ⅷ 🐈\u{fe0f} \u{301}"), "a b x y");
    }

    #[test]
    fn spellings_of_one_word_become_one() {
        for (spellings, word) in [
            ("café cafe\u{301} CAFÉ cafe\u{ad}\u{301}", "café"),
            ("ﬁsh ＦＩＳＨ 𝐅ish fi\u{ad}sh f\u{200c}ish \u{feff}fish\u{2060}", "fish"),
            ("ΦΩΣ φως", "φως"),
            ("İzmir izmir", "izmir"),
            ("donʼt don’t don＇t", "don't"),
            ("كتــاب كتاب", "كتاب"),
        ] {
            assert_eq!(words(spellings).split(' ').dedup().collect_vec(), [word]);
        }
    }

    #[test]
    fn a_word_ends_at_its_last_visible_character() {
        assert_eq!(find_all("e\u{301}\u{ad} ab\u{200d}").collect_vec(), [0..3, 6..8]);
    }

    #[test]
    fn other_spellings_are_kept_as_written() {
        for word in ["maße", "می\u{200c}خواهم", "क्\u{200d}ष", "അവന്\u{200d}", "น้ำ", "ﷺ"]
        {
            assert_eq!(words(word), word);
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_word_is_never_empty_and_never_a_phrase(text in "\\PC{0,30}") {
            for word in find_all(&text).map(|word| standardize(&text[word], Case::Lower)) {
                prop_assert!(!word.is_empty() && !word.contains(UNIT.ends_at), "{word:?}");
            }
        }
    }
}
