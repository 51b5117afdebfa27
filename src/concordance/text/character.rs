//! The part that each character may play in a word.

use icu_properties::props::{
    DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, WordBreak,
};
use icu_properties::{CodePointMapData, CodePointSetData};

pub const SOFT_HYPHEN: char = '\u{ad}';
pub const GERSHAYIM: char = '״';

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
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

pub fn class(character: char) -> Class {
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

pub fn is_gap(character: char) -> bool {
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

pub fn is_hyphen(character: char) -> bool {
    matches!(character, '-' | '‐' | '‑')
}

pub fn is_digit(character: char) -> bool {
    CodePointMapData::<GeneralCategory>::new().get(character) == GeneralCategory::DecimalNumber
}

pub fn is_hebrew(character: char) -> bool {
    matches!(character, '\u{591}'..='\u{5f2}' | '\u{fb1d}'..='\u{fb4f}')
}

/// Whether the last letter of `text` is one of an alphabet, and not Chinese or the like.
pub fn ends_in_alphabet(text: &str) -> bool {
    text.chars()
        .rfind(|&character| class(character) == Class::Letter)
        .is_some_and(|letter| {
            let kind = CodePointMapData::<WordBreak>::new().get(letter);
            kind == WordBreak::ALetter || kind == WordBreak::HebrewLetter
        })
}
