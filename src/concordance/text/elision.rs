//! Words that lose their last vowel and lean on the next, as in `l'homme`.

use super::character::is_apostrophe;
use super::spelling::{Case, standardize};

#[derive(Clone, Copy)]
pub enum Elision {
    French,
    Italian,
}

/// French elides only these, so `aujourd'hui` and `presqu'île` are one word each.
const FRENCH: [&str; 14] = [
    "c", "ç", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu",
];

/// Italian elides almost any word before a vowel, and these before a digit or a quotation too.
const ITALIAN: [&str; 13] = [
    "c", "d", "l", "un", "all", "coll", "dall", "dell", "nell", "sull", "quell", "quest", "nessun",
];

impl Elision {
    /// The length, with its apostrophe, of an elided word that starts `text`. Without elision the
    /// word there would have `length` bytes.
    pub fn length(self, text: &str, length: usize) -> Option<usize> {
        let mut reach = text.char_indices().take_while(|&(at, _)| at <= length);
        let (at, apostrophe) = reach.find(|&(_, character)| is_apostrophe(character))?;
        let (stem, end) = (
            standardize(&text[..at], Case::Lower),
            at + apostrophe.len_utf8(),
        );
        let is_vowel = |letter: char| {
            letter
                .to_lowercase()
                .any(|letter| "aeiouhàáèéìíòóùú".contains(letter))
        };
        let is_elided = match self {
            Self::French => FRENCH.contains(&stem.as_str()),
            // O'Hara is a name.
            Self::Italian => {
                ITALIAN.contains(&stem.as_str())
                    || stem != "o" && end < length && text[end..].starts_with(is_vowel)
            }
        };
        is_elided.then_some(end)
    }
}
