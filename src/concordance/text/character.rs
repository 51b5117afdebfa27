//! Classifies characters by the part that they can play in a word.

use icu_properties::props::{
    BidiClass, DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, WordBreak,
};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Marks where a word may be, or has been, divided at the end of a line.
pub const SOFT_HYPHEN: char = '\u{ad}';
/// The Hebrew mark inside an acronym, which looks like a double quotation mark.
pub const GERSHAYIM: char = '״';

const ARABIC_TATWEEL: char = '\u{640}';
const BYTE_ORDER_MARK: char = '\u{feff}';
const GREEK_ANO_TELEIA: char = '\u{387}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';
const ZERO_WIDTH_NON_JOINER: char = '\u{200c}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// The part that a character can play in a word.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// A letter of any script. Only a letter can start a word.
    Letter,
    /// A combining mark, such as an accent.
    Mark,
    /// An apostrophe, or a character that is typed for one. It is kept between two letters.
    Apostrophe,
    /// Punctuation that is kept between two letters of an alphabet, such as Catalan's middle dot.
    /// The name is from Unicode's rules for word boundaries (UAX #29).
    MidLetter,
    /// Punctuation that is kept after a Hebrew or Armenian letter, such as the geresh or the
    /// Armenian question mark.
    Sign,
    /// A zero-width character that shapes the letters beside it in Persian and the Indic scripts.
    Joiner,
    /// A soft hyphen or the like, which neither ends a word nor is part of its spelling.
    Ignorable,
    /// Anything else: white space, digits, symbols and most punctuation.
    Separator,
}

pub fn classify(character: char) -> Class {
    match character {
        'a'..='z' | 'A'..='Z' => Class::Letter,
        '\'' | '’' | '‘' | '´' | 'ʼ' | '＇' => Class::Apostrophe,
        '·' | GREEK_ANO_TELEIA | '‧' | GERSHAYIM | '՟' | '֊' => Class::MidLetter,
        '׳' | '՚' | '՛' | '՜' | '՞' => Class::Sign,
        '\0'..='\x7f' | ZERO_WIDTH_SPACE | BYTE_ORDER_MARK => Class::Separator,
        ZERO_WIDTH_NON_JOINER | ZERO_WIDTH_JOINER => Class::Joiner,
        ARABIC_TATWEEL => Class::Ignorable,
        _ => match general_category(character) {
            // No letter with a case is ignorable, so these common ones skip that lookup.
            GeneralCategory::LowercaseLetter | GeneralCategory::UppercaseLetter => Class::Letter,
            _ if is_default_ignorable(character) => Class::Ignorable,
            category if GeneralCategoryGroup::Letter.contains(category) => Class::Letter,
            category if GeneralCategoryGroup::Mark.contains(category) => Class::Mark,
            _ => Class::Separator,
        },
    }
}

#[inline]
fn general_category(character: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(character)
}

#[inline]
fn is_default_ignorable(character: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

pub fn is_letter(character: char) -> bool {
    classify(character) == Class::Letter
}

pub fn is_separator(character: char) -> bool {
    classify(character) == Class::Separator
}

pub fn is_apostrophe(character: char) -> bool {
    classify(character) == Class::Apostrophe
}

pub fn is_mark(character: char) -> bool {
    classify(character) == Class::Mark
}

/// Whether normalizing a word with this non-ASCII character might give it a run of ASCII letters
/// that it does not have as written. The ligature in `ﬁsh` does, and so does a soft hyphen.
pub fn may_hide_ascii_letters(character: char) -> bool {
    !matches!(classify(character), Class::Separator | Class::Apostrophe)
}

/// Whether this is the ASCII hyphen, Unicode's own, or the non-breaking one.
pub fn is_hyphen(character: char) -> bool {
    matches!(character, '-' | '‐' | '‑')
}

/// Whether this is a decimal digit of any script.
pub fn is_digit(character: char) -> bool {
    general_category(character) == GeneralCategory::DecimalNumber
}

/// Whether this is a Hebrew letter or point, or a presentation form of one.
pub fn is_hebrew(character: char) -> bool {
    matches!(character, '\u{591}'..='\u{5f2}' | '\u{fb1d}'..='\u{fb4f}')
}

pub fn is_armenian(character: char) -> bool {
    matches!(character, 'Ա'..='Ֆ' | 'ՠ'..='ֈ')
}

pub fn is_right_to_left(letter: char) -> bool {
    let class = CodePointMapData::<BidiClass>::new().get(letter);
    class == BidiClass::RightToLeft || class == BidiClass::ArabicLetter
}

/// Whether `letter` belongs to an alphabet, and not to Chinese or the like.
pub fn is_of_alphabet(letter: char) -> bool {
    let kind = CodePointMapData::<WordBreak>::new().get(letter);
    kind == WordBreak::ALetter || kind == WordBreak::HebrewLetter
}
