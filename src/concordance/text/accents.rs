//! Removes accents from words, so that `θεός`, `θεὸς` and `θεος` become one.
//!
//! An *accent* here is any mark that a writer may leave out: a stress mark, a Greek breathing, or
//! a vowel point of Hebrew or Arabic. The vowel signs of Indic scripts and Thai, and the voicing
//! marks of Japanese, are combining marks too, but no word is spelt without them.

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::character::is_mark;
use super::collation::Collation;
use super::spelling::{self, Word};

/// `word` without its accents. One stays where it makes a letter that has its own place in
/// `alphabet`, as the ring of the Swedish å does.
pub fn remove(word: &str, alphabet: Collation) -> Word {
    let mut decomposed = DecomposingNormalizerBorrowed::new_nfd()
        .normalize(word)
        .into_owned();
    let mut base = None;
    decomposed.retain(|character| match base {
        Some(base) if is_accent(character) => alphabet.makes_own_letter(base, character),
        _ => {
            // An accent that stands on nothing stays, so that no word becomes empty.
            if !is_mark(character) {
                base = Some(character);
            }
            true
        }
    });
    spelling::to_nfc(&decomposed).into()
}

fn is_accent(character: char) -> bool {
    match character {
        // The combining diacritical marks, which Latin, Greek and Cyrillic share.
        '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' => true,
        '\u{fe20}'..='\u{fe2f}' => true,
        // The titlo and the breathings of Church Slavonic.
        '\u{483}'..='\u{487}' => true,
        // The Arabic madda and hamza stand for a consonant.
        '\u{653}'..='\u{655}' => false,
        // The marks of Hebrew, Arabic and Syriac.
        '\u{590}'..='\u{74f}' | '\u{8a0}'..='\u{8ff}' => is_mark(character),
        // The stress marks of Vedic Sanskrit.
        '\u{951}'..='\u{954}' => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::super::language::Language;
    use super::super::testing::{language, words_in};
    use crate::testing::for_all;

    fn ignoring_accents(tag: &str) -> Language {
        Language {
            ignores_accents: true,
            ..language(tag)
        }
    }

    fn words(tag: &str, text: &str) -> String {
        words_in(ignoring_accents(tag), text)
    }

    #[test]
    fn marks_that_may_be_left_out_go() {
        assert_eq!(words("", "Café nai\u{308}ve Việt"), "cafe naive viet");
        assert_eq!(words("", "θεός θεὸς ΘΕΟΣ ἀρχῇ"), "θεος θεος θεος αρχη");
        assert_eq!(words("", "בְּרֵאשִׁ֖ית كَتَبَ هٰذَا"), "בראשית كتب هذا");
        assert_eq!(words("", "мо\u{301}ре अ॒ग्नि"), "море अग्नि");
    }

    #[test]
    fn marks_that_spell_a_word_stay() {
        let text = "कम काम किम ज\u{93c}रा น้ำ ไม่ か が ぱ 한국 سأل آمن ø ł";
        assert_eq!(words("", text), text);
    }

    #[test]
    fn a_language_keeps_its_own_letters() {
        for (tag, text, expected) in [
            ("", "år мой", "ar мои"),
            ("sv", "År är idé", "år är ide"),
            ("ru", "мо\u{301}й ёлка", "мой елка"),
            ("es", "Año está", "año esta"),
            ("vi", "Việt người", "viêt ngươi"),
            ("tr", "IŞIK kâğıt", "ışık kağıt"),
            ("de", "schön", "schon"),
        ] {
            assert_eq!(words(tag, text), expected);
        }
    }

    #[test]
    fn no_word_vanishes_and_a_listed_word_stays_as_it_is() {
        let text = "([aéåй\u{301}\u{323}\u{fe71}אבּ ]|\\PC){0,12}";
        for_all(500, (text, "(sv|ru|vi)?"), |(text, tag)| {
            let language = ignoring_accents(&tag);
            for span in language.words(&text) {
                let word = language.normalize(&text[span]);
                assert!(!word.is_empty());
                assert_eq!(language.normalize(word.clone()), word);
            }
        });
    }
}
