//! Splits one line of a word list into its word and the shape of what stands round it.
//!
//! In `12. CAT a small pet`, the word is `CAT`. The shape is that a number comes first, that the
//! word is in capitals, and that a tail of text follows. Whether such a line is a legal entry is
//! decided elsewhere, by the shapes of the other lines.

use std::borrow::Cow;

use itertools::Itertools;

use crate::input::{is_space, split_lines};

/// The words with which lists name themselves and their columns.
const HEADINGS: &str =
    "word list wordlist definition def meaning gloss translation pos count frequency freq score";

/// The letter case of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// As in `cat`.
    Lower,
    /// As in `CAT`.
    Capitals,
    /// As in `Cat`.
    Capitalised,
    /// As in `McCoy`, or in something that does not start with a letter.
    Other,
}

impl Case {
    /// The number of cases, for an array that they index.
    pub const COUNT: usize = 4;

    pub fn of(word: &str) -> Self {
        let mut characters = word.chars();
        let Some(first) = characters.next().filter(|&first| is_letter(first)) else {
            return Self::Other;
        };
        let rest = characters.as_str();
        if first.is_uppercase() && !rest.contains(char::is_lowercase) {
            Self::Capitals
        } else if rest.contains(char::is_uppercase) {
            Self::Other
        } else if first.is_uppercase() {
            Self::Capitalised
        } else {
            Self::Lower
        }
    }

    /// A fast path for the commonest lines: one word of ASCII letters and apostrophes, with no
    /// capital after its first letter. It gives `None` for any other.
    #[inline]
    fn of_simple_word(word: &str) -> Option<Self> {
        let (first, rest) = word.as_bytes().split_first()?;
        // This never stops early, so that the loop has no branch to mispredict.
        let mut is_rest_simple = true;
        for &byte in rest {
            is_rest_simple &= byte.is_ascii_lowercase() | (byte == b'\'');
        }
        if !is_rest_simple {
            return None;
        }
        match (first, rest) {
            (b'a'..=b'z', _) => Some(Self::Lower),
            (b'A'..=b'Z', [b'a'..=b'z', ..]) => Some(Self::Capitalised),
            _ => None,
        }
    }
}

/// The kind of field that follows a line's word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tail {
    None,
    Number,
    Text(Case),
}

/// What a line is like, apart from the letters of its word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// Whether a number stands before the word.
    pub is_numbered: bool,
    /// The case of the word.
    pub case: Case,
    pub tail: Tail,
}

/// Whether an entry that is rewritten as a line keeps what is said of its word.
#[derive(Clone, Copy, PartialEq)]
pub enum Remarks {
    Drop,
    Keep,
}

impl Remarks {
    /// The line for `word`. Any `remark` that is kept comes after a tab.
    pub fn line(self, word: &str, remark: impl FnOnce() -> String) -> Cow<'_, str> {
        match self {
            Self::Drop => word.into(),
            Self::Keep => format!("{word}\t{}", remark().replace('\n', " ")).into(),
        }
    }
}

/// A line that has a word.
#[derive(Clone, Copy)]
pub struct WordLine<'a> {
    /// The first field that is not a number.
    pub word: &'a str,
    pub shape: Shape,
    /// Whether a tab comes between the word and any tail. That shows that the tail is a remark,
    /// and not the rest of a phrase.
    pub has_tab_after_word: bool,
}

impl<'a> WordLine<'a> {
    /// Gives `None` for a line without a word, such as a blank one or a comment.
    #[inline]
    pub fn parse(line: &'a str) -> Option<Self> {
        if let Some(case) = Case::of_simple_word(line) {
            return Some(Self::single_word(line, case));
        }
        // Nearly all other lines are a single word too, and need no splitting.
        let is_part_of_word = |character| is_letter(character) || character == '\'';
        if line.starts_with(is_letter) && line.chars().all(is_part_of_word) {
            return Some(Self::single_word(line, Case::of(line)));
        }
        Self::parse_fields(line)
    }

    /// Whether the line may be a row of several words in this case, as `cat dog` may.
    pub fn may_be_row_in(self, case: Case) -> bool {
        self.shape.case == case && self.shape.tail == Tail::Text(case) && !self.has_tab_after_word
    }

    fn single_word(word: &'a str, case: Case) -> Self {
        Self {
            word,
            shape: Shape {
                is_numbered: false,
                case,
                tail: Tail::None,
            },
            has_tab_after_word: false,
        }
    }

    fn parse_fields(line: &'a str) -> Option<Self> {
        let is_number = |field: &&str| !field.contains(char::is_alphabetic);
        let mut fields = fields(line).peekable();
        let leading_numbers = fields.peeking_take_while(is_number).count();
        let word = fields.next()?;
        let tail = match fields.next() {
            None => Tail::None,
            Some(field) if is_number(&field) => Tail::Number,
            Some(field) => Tail::Text(Case::of(field)),
        };

        let (_, after_word) = line.split_once(word).unwrap_or_default();
        let is_gap = |&character: &char| is_separator(character) || character == '"';
        Some(Self {
            word,
            shape: Shape {
                is_numbered: leading_numbers > 0,
                case: Case::of(word),
                tail,
            },
            has_tab_after_word: after_word.chars().take_while(is_gap).contains(&'\t'),
        })
    }
}

/// The lines of `text` that have a word.
#[inline]
pub fn parse_lines(text: &str) -> impl Iterator<Item = WordLine<'_>> {
    split_lines(text).filter_map(WordLine::parse)
}

/// The same as [`char::is_alphabetic`], but quicker on a list with many accents. Every lower-case
/// character is alphabetic, and outside ASCII that is much the quicker table to look in.
#[inline]
fn is_letter(character: char) -> bool {
    character.is_lowercase() || character.is_alphabetic()
}

/// Whether a character separates the fields of a line.
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|') || is_space(character)
}

/// The words and numbers of a line, without the punctuation round them. A field that starts with
/// `#` begins a comment, which is left out.
pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator)
        .take_while(|field| !field.starts_with('#'))
        .map(without_punctuation)
        .filter(|field| field.contains(char::is_alphanumeric))
        .map(without_lexicon_marks)
}

/// Whether a field is one of the [`HEADINGS`], or its plural.
pub fn is_heading(field: &str) -> bool {
    let field = field.to_lowercase();
    let is_field = |heading: &str| matches!(field.strip_prefix(heading), Some("" | "s"));
    HEADINGS.split(' ').any(is_field)
}

/// Removes the quotes, brackets and the like that CSV or source code puts round a word.
fn without_punctuation(field: &str) -> &str {
    let field = field.trim_matches(['"', '[', ']', '{', '}', '=']);
    field.trim_end_matches([':', '"'])
}

/// Removes the marks that the study program Zyzzyva puts after a word that is new, or is in one
/// lexicon only, as in `CAT#`. Something like `c++` is left as it is.
fn without_lexicon_marks(field: &str) -> &str {
    let unmarked = field.trim_end_matches(['#', '$', '+', '^']);
    if unmarked.len() == field.len() {
        return field;
    }
    match Case::of(unmarked) {
        Case::Capitals => unmarked,
        Case::Lower if unmarked.len() > 1 => unmarked,
        Case::Lower | Case::Capitalised | Case::Other => field,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_are_exactly_the_alphabetic_characters() {
        for character in char::MIN..=char::MAX {
            assert_eq!(is_letter(character), character.is_alphabetic());
        }
    }
}
