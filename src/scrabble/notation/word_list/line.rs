//! One line of a word list: its word, and the shape of what stands round it.

use itertools::Itertools;

use crate::input::is_space;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Lower,
    Capitals,
    Capitalised,
    /// Such as `McCoy`, or no word at all.
    Other,
}

impl Case {
    /// The case of a word of ASCII letters and apostrophes, if no capital follows its first letter.
    #[inline]
    fn of_plain(word: &str) -> Option<Self> {
        let is_plain = |all, &byte: &u8| all & (byte.is_ascii_lowercase() | (byte == b'\''));
        let (first, rest) = word.as_bytes().split_first()?;
        match (first, rest) {
            _ if !rest.iter().fold(true, is_plain) => None,
            (b'a'..=b'z', _) => Some(Self::Lower),
            (b'A'..=b'Z', [b'a'..=b'z', ..]) => Some(Self::Capitalised),
            _ => None,
        }
    }

    pub fn of(word: &str) -> Self {
        let rest = &word[word.chars().next().map_or(0, char::len_utf8)..];
        match (
            word.starts_with(char::is_uppercase),
            rest.contains(char::is_uppercase),
        ) {
            _ if !word.starts_with(char::is_alphabetic) => Self::Other,
            (false, false) => Self::Lower,
            (true, _) if !rest.contains(char::is_lowercase) => Self::Capitals,
            (true, false) => Self::Capitalised,
            (_, true) => Self::Other,
        }
    }
}

/// What follows a line's word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tail {
    None,
    Number,
    Text(Case),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// Whether a number stands before the word.
    pub is_numbered: bool,
    pub case: Case,
    pub tail: Tail,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub word: &'a str,
    pub shape: Shape,
    /// Whether the tail comes after a tab, which shows that it is no part of the entry.
    pub is_tabbed: bool,
}

pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|') || is_space(character)
}

/// The words and numbers of a line, up to any comment.
pub fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let fields = line
        .split(is_separator)
        .take_while(|field| !field.starts_with('#'));
    let bare = fields.map(|field| {
        field
            .trim_matches(['"', '[', ']', '{', '}', '='])
            .trim_end_matches([':', '"'])
    });
    bare.filter(|field| field.contains(char::is_alphanumeric))
        .map(|field| {
            // Zyzzyva marks the words that are new, or are in one lexicon only.
            let unmarked = field.trim_end_matches(['#', '$', '+', '^']);
            let is_word = || match Case::of(unmarked) {
                Case::Capitals => true,
                Case::Lower => unmarked.len() > 1,
                Case::Capitalised | Case::Other => false,
            };
            if unmarked.len() < field.len() && is_word() {
                unmarked
            } else {
                field
            }
        })
}

impl<'a> Line<'a> {
    fn bare(word: &'a str, case: Case) -> Self {
        Self {
            word,
            shape: Shape {
                is_numbered: false,
                case,
                tail: Tail::None,
            },
            is_tabbed: false,
        }
    }

    #[inline]
    pub fn read(line: &'a str) -> Option<Self> {
        if let Some(case) = Case::of_plain(line) {
            return Some(Self::bare(line, case));
        }
        // Nearly all other lines are one word too.
        let is_bare = line.starts_with(char::is_alphabetic)
            && line
                .chars()
                .all(|symbol| symbol.is_alphabetic() || symbol == '\'');
        if is_bare {
            Some(Self::bare(line, Case::of(line)))
        } else {
            Self::read_fields(line)
        }
    }

    /// Whether the line may be several words in this case, as `cat dog` may.
    pub fn is_row_of(self, case: Case) -> bool {
        self.shape.case == case && self.shape.tail == Tail::Text(case) && !self.is_tabbed
    }

    fn read_fields(line: &'a str) -> Option<Self> {
        let is_number = |field: &&str| !field.contains(char::is_alphabetic);
        let mut fields = fields(line).peekable();
        let is_numbered = fields.peeking_take_while(is_number).count() > 0;
        let word = fields.next()?;
        let tail = match fields.next() {
            None => Tail::None,
            Some(field) if is_number(&field) => Tail::Number,
            Some(field) => Tail::Text(Case::of(field)),
        };
        let after = line.split_once(word).unwrap_or_default().1;
        let is_tabbed = after
            .chars()
            .take_while(|&c| is_separator(c) || c == '"')
            .contains(&'\t');
        Some(Self {
            word,
            shape: Shape {
                is_numbered,
                case: Case::of(word),
                tail,
            },
            is_tabbed,
        })
    }
}
