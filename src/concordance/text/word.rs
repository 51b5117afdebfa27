//! What a word is. Every view of a text shares this one definition.

use std::ops::Range;

use compact_str::CompactString;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use icu_properties::props::{
    DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, WordBreak,
};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::input::{Unit, is_space};

/// A word in its one standard spelling. Most are short enough to need no allocation.
pub type Word = CompactString;

pub const UNIT: Unit = Unit { name: "word", ends: may_cut_after };

const SOFT_HYPHEN: char = '\u{ad}';
const GERSHAYIM: char = '״';

/// The most bytes of white space between the halves of a word that a line's end divides.
const LONGEST_BREAK: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Case {
    #[default]
    Lower,
    Keep,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Mark,
    Apostrophe,
    /// Stays between two letters of an alphabet, as Catalan's middle dot does (UAX #29).
    Medial,
    /// Stays after a Hebrew or Armenian letter, as the geresh and the question mark do.
    Sign,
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
        '\'' | '’' | '‘' | '´' | 'ʼ' | '＇' => Class::Apostrophe,
        '·' | '\u{387}' | '‧' | GERSHAYIM | '՟' | '֊' => Class::Medial,
        '׳' | '՚' | '՛' | '՜' | '՞' => Class::Sign,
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

fn is_gap(character: char) -> bool {
    class(character) == Class::Gap
}

/// Whether a character outside ASCII might change which ASCII letters a word has in a row.
pub fn may_hide_letters(character: char) -> bool {
    !matches!(class(character), Class::Gap | Class::Apostrophe)
}

pub fn is_apostrophe(character: char) -> bool {
    class(character) == Class::Apostrophe
}

pub fn is_mark(character: char) -> bool {
    class(character) == Class::Mark
}

fn is_hebrew(character: char) -> bool {
    matches!(character, '\u{591}'..='\u{5f2}' | '\u{fb1d}'..='\u{fb4f}')
}

/// Whether the last letter of `text` is one of an alphabet, and not Chinese or the like.
fn ends_in_alphabet(text: &str) -> bool {
    text.chars().rfind(|&character| class(character) == Class::Letter).is_some_and(|letter| {
        let kind = CodePointMapData::<WordBreak>::new().get(letter);
        kind == WordBreak::ALetter || kind == WordBreak::HebrewLetter
    })
}

/// The bytes of white space that start `text`, if they hold a line's end and a word may cross them.
fn line_break(text: &str) -> Option<usize> {
    let blank = text.char_indices().take(LONGEST_BREAK + 1).find(|&(_, c)| !is_space(c))?.0;
    (blank <= LONGEST_BREAK && text[..blank].contains('\n')).then_some(blank)
}

/// Where the words of `text` are.
pub fn find_all(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|character| class(character) == Class::Letter)?;
        end = start + length_of_word(&text[start..]);
        Some(start..end)
    })
}

/// `text` starts with a letter.
fn length_of_word(text: &str) -> usize {
    let (mut at, mut end, mut last) = (0, 0, Class::Letter);
    while let Some(character) = text[at..].chars().next() {
        let before = &text[..at];
        at += character.len_utf8();
        // Keyboards have no gershayim, so Hebrew is typed with a quotation mark for it.
        let is_typed =
            character == '"' && before.ends_with(is_hebrew) && text[at..].starts_with(is_hebrew);
        let class = if is_typed { Class::Medial } else { class(character) };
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
pub fn bridges(text: &str) -> Vec<usize> {
    let (bytes, mut bridges) = (text.as_bytes(), Vec::new());
    for hyphen in memchr::memmem::find_iter(bytes, "\u{ad}") {
        let after = hyphen + SOFT_HYPHEN.len_utf8();
        bridges.extend(after..after + line_break(&text[after..]).unwrap_or(0));
    }
    const HEBREW: u8 = 0xd7;
    if memchr::memchr(HEBREW, bytes).is_some() {
        bridges
            .extend(memchr::memchr_iter(b'"', bytes).filter(|&at| text[..at].ends_with(is_hebrew)));
        bridges.sort_unstable();
    }
    bridges
}

/// Whether no word goes on from the end of `text`, whatever follows.
fn may_cut_after(text: &str) -> bool {
    let is_divided = || {
        let mut recent = text.char_indices().rev().take(2 * LONGEST_BREAK);
        // A label may stand between the halves.
        let hyphen = recent.find(|&(_, character)| character == SOFT_HYPHEN);
        hyphen.map(|(at, _)| &text[at + SOFT_HYPHEN.len_utf8()..]).is_some_and(|after| {
            after.starts_with(is_space)
                && after.split_whitespace().count() <= usize::from(after.contains('\n'))
        })
    };
    text.ends_with(is_gap)
        && !text.strip_suffix('"').is_some_and(|text| text.ends_with(is_hebrew))
        && !is_divided()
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

pub fn compose(text: &str) -> String {
    Normalizer::new_nfc().normalize(text).into_owned()
}

fn standardize_unicode(spelling: &str, case: Case) -> Word {
    let respell = |character| match character {
        '"' => Some(GERSHAYIM),
        '´' => Some('\''),
        _ => Some(character).filter(|&character| !is_space(character)),
    };
    let spelling = &spelling.chars().filter_map(respell).collect::<String>();

    // Compatibility forms undo ligatures and wide letters, but they also spell a few signs out
    // as phrases, and take apart a vowel that Thai and Lao write as one.
    let plain = Normalizer::new_nfkc().normalize(spelling);
    let spoilt = plain.contains(is_gap) || spelling.contains(['\u{e33}', '\u{eb3}']);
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
    use crate::testing::seeded;

    /// A little of every class of character.
    pub const AWKWARD_TEXT: &str =
        "([abA]{1,12}|[ \n.'’é\u{301}\u{ad}\u{200d}—я·ה׳\"]|\u{ad} ?\n|ה\"ה){0,60}";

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
    fn a_script_keeps_its_own_marks_inside_words() {
        assert_eq!(
            words("col·lecció coŀlecció a· ·b a··b 马克·吐温"),
            "col·lecció col·lecció a b a b 马克 吐温"
        );
        assert_eq!(words("צה״ל צה\"ל \"ג׳ירפה\" וכו׳ a\"b a׳b"), "צה״ל צה״ל ג׳ירפה וכו׳ a b a b");
        assert_eq!(words("ինչո՞ւ սա՞ ՞"), "ինչո՞ւ սա՞");
        assert_eq!(words("he said ‘no’ ´yes´"), "he said no yes");
    }

    #[test]
    fn a_soft_hyphen_joins_across_the_end_of_a_line_only() {
        assert_eq!(
            words("har\u{ad}\nbour har\u{ad} \n\n\tbour har\u{ad} bour a\u{ad}\n."),
            "harbour harbour har bour a"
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
            ("donʼt don’t don＇t don‘t don´t", "don't"),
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
                prop_assert!(!word.is_empty() && !word.contains(is_gap), "{word:?}");
            }
        }
    }
}
