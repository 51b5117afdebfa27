//! Recognizes elided words in French and Italian.
//!
//! An elided word has lost its last vowel to an apostrophe and is written together with the next
//! word. `l'homme` is the two words `l'` and `homme`.

use itertools::Itertools;

use super::character::is_apostrophe;
use super::spelling::{Case, normalize};

/// Whose rules of elision apply.
#[derive(Clone, Copy)]
pub enum Elision {
    French,
    Italian,
}

/// French elides only these, so `aujourd'hui` and `presqu'île` are one word each.
const FRENCH_STEMS: [&str; 14] = [
    "c", "ç", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu",
];

/// Italian elides almost any word before a vowel, and these before a digit or a quotation too.
const ITALIAN_STEMS: [&str; 13] = [
    "c", "d", "l", "un", "all", "coll", "dall", "dell", "nell", "sull", "quell", "quest", "nessun",
];

/// The vowels, and the silent h.
const ITALIAN_VOWELS: &str = "aeiouhàáèéìíòóùú";

impl Elision {
    /// If `text` starts with an elided word, gives its length in bytes, with the apostrophe.
    ///
    /// `run_length` is the length that the first word would have without elision. The apostrophe
    /// may be inside that run or, as in `l'«eau»`, just after it.
    pub fn elided_length(self, text: &str, run_length: usize) -> Option<usize> {
        let (stem_length, apostrophe) = text
            .char_indices()
            .take_while(|&(offset, _)| offset <= run_length)
            .find(|&(_, character)| is_apostrophe(character))?;
        let stem = normalize(&text[..stem_length], Case::Lower);
        let length = stem_length + apostrophe.len_utf8();

        let is_elided = match self {
            Self::French => FRENCH_STEMS.contains(&stem.as_str()),
            Self::Italian => {
                let is_before_vowel = length < run_length && text[length..].starts_with(is_vowel);
                // The O of a name such as O'Hara is no elided word.
                ITALIAN_STEMS.contains(&stem.as_str()) || (is_before_vowel && stem != "o")
            }
        };
        is_elided.then_some(length)
    }

    /// The same rule as a regular expression for JavaScript, given one for each of its parts.
    pub fn pattern(self, letter: &str, apostrophe: &str) -> String {
        let any_case = |letters: &str| format!("[{letters}{}]", letters.to_uppercase());
        let any_of = |stems: &[&str]| {
            let spell = |stem: &&str| stem.chars().map(|it| any_case(&it.to_string())).join("");
            format!("(?:{}){apostrophe}", stems.iter().map(spell).join("|"))
        };
        match self {
            Self::French => any_of(&FRENCH_STEMS),
            Self::Italian => format!(
                "{}|(?![oO]{apostrophe}){letter}+{apostrophe}(?={})",
                any_of(&ITALIAN_STEMS),
                any_case(ITALIAN_VOWELS)
            ),
        }
    }
}

fn is_vowel(letter: char) -> bool {
    letter
        .to_lowercase()
        .any(|lower| ITALIAN_VOWELS.contains(lower))
}
