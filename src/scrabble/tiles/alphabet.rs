//! The alphabet of a rule set, which converts between letters and text. No other code does that.
//!
//! Text names tiles in two ways. A dictionary spells a word plainly, as in `chao`. A rack or a
//! board must show where each tile ends, so there a tile of several characters (a digraph) stands
//! in brackets, as in `[CH]AO`. On a board a blank is in lower case, and on a rack it is `?`.

use std::borrow::Cow;
use std::cmp::Reverse;

use compact_str::CompactString;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use itertools::Itertools;

use super::letters::{Letter, LetterSet, Word, WordBuilder};
use super::rack::{Rack, RackTile, Tile};

/// The ligatures that Unicode does not decompose, and how they are spelt out.
const LIGATURES: [(char, &str); 6] = [
    ('œ', "oe"),
    ('Œ', "OE"),
    ('æ', "ae"),
    ('Æ', "AE"),
    ('ß', "ss"),
    ('ẞ', "SS"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Lower,
    Upper,
}

/// Why a text is not a playable word.
#[derive(Debug, PartialEq)]
pub enum WordError {
    Empty,
    /// It has a character that no tile has.
    NoSuchTile,
    TooLong,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    /// The plain spelling of each letter, indexed by the letter and then by [`Case`].
    spellings: Vec<[CompactString; 2]>,
    /// The same spellings, with each digraph in brackets.
    symbols: Vec<[CompactString; 2]>,
    /// The lower-case byte of each letter, if every letter is one ASCII character.
    ascii_spellings: Option<Vec<u8>>,
    /// The letter of each ASCII character, in either case, that is a tile.
    letters_by_ascii: [Option<Letter>; 128],
    /// The letters that have more than one character, the longest first.
    digraphs: Vec<Letter>,
    /// Whether an accented letter that has no tile is played as the bare letter, as É is in French.
    drops_accents: bool,
}

impl Alphabet {
    /// Makes an alphabet in the order of `tiles`. There may be up to 48, and no two may be equal in
    /// lower case.
    pub fn new<'a>(tiles: impl IntoIterator<Item = &'a str>, drops_accents: bool) -> Self {
        let spellings: Vec<[CompactString; 2]> = tiles
            .into_iter()
            .take(Letter::MAX_KINDS)
            .map(|tile| [tile.to_lowercase().into(), tile.to_uppercase().into()])
            .collect();
        let symbols = spellings
            .iter()
            .map(|[lower, upper]| [bracket_digraph(lower), bracket_digraph(upper)])
            .collect();
        let ascii_spellings = spellings
            .iter()
            .map(|[lower, _]| lower.bytes().exactly_one().ok())
            .collect();

        let mut letters_by_ascii = [None; 128];
        let mut digraphs = Vec::new();
        for (letter, [lower, upper]) in LetterSet::ALL.letters().zip(&spellings) {
            if let (&[lower], &[upper]) = (lower.as_bytes(), upper.as_bytes()) {
                letters_by_ascii[usize::from(lower)] = Some(letter);
                letters_by_ascii[usize::from(upper)] = Some(letter);
            } else if lower.chars().count() > 1 {
                digraphs.push(letter);
            }
        }
        digraphs.sort_by_key(|letter| {
            let [lower, _] = &spellings[letter.index()];
            Reverse(lower.len())
        });

        Self {
            spellings,
            symbols,
            ascii_spellings,
            letters_by_ascii,
            digraphs,
            drops_accents,
        }
    }

    pub fn all(&self) -> LetterSet {
        LetterSet::first(self.spellings.len())
    }

    pub fn has_digraphs(&self) -> bool {
        !self.digraphs.is_empty()
    }

    /// The letters that start with a Latin vowel, with or without an accent.
    pub fn vowels(&self) -> LetterSet {
        let decomposer = DecomposingNormalizerBorrowed::new_nfd();
        let is_vowel = |&letter: &Letter| {
            let decomposed = decomposer.normalize(self.spelling(letter, Case::Lower));
            decomposed.starts_with(['a', 'e', 'i', 'o', 'u', 'æ', 'ø'])
        };
        self.all().letters().filter(is_vowel).collect()
    }

    fn spelling(&self, letter: Letter, case: Case) -> &str {
        &self.spellings[letter.index()][case as usize]
    }
}

/// Reading text.
impl Alphabet {
    /// Replaces each accented letter or ligature that has no tile by its bare letters, if the
    /// language plays them that way.
    #[inline]
    pub fn normalize<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.drops_accents || text.is_ascii() {
            return text.into();
        }
        let composed = ComposingNormalizerBorrowed::new_nfc().normalize(text);
        let mut normalized = String::with_capacity(text.len());
        for character in composed.chars() {
            let is_kept = character.is_ascii()
                || !character.is_alphabetic()
                || self.letter_of(character).is_some();
            if is_kept {
                normalized.push(character);
            } else {
                push_bare_letters(character, &mut normalized);
            }
        }
        normalized.into()
    }

    /// Reads a word as a dictionary spells it, in any case. It may have up to `max_length` tiles.
    #[inline]
    pub fn word(&self, mut text: &str, max_length: usize) -> Result<Word, WordError> {
        if text.is_empty() {
            return Err(WordError::Empty);
        }
        if self.digraphs.is_empty() && text.is_ascii() {
            return self.ascii_word(text, max_length);
        }
        let mut word = WordBuilder::default();
        let mut length = 0;
        while !text.is_empty() {
            word = word.with(self.take_letter(&mut text).ok_or(WordError::NoSuchTile)?);
            length += 1;
        }
        if length > max_length {
            return Err(WordError::TooLong);
        }
        Ok(word.finish())
    }

    /// The fast path of [`Alphabet::word`], where each byte is a tile. Reading the word list is
    /// most of the time of a start-up, and most lists have only such words.
    #[inline]
    fn ascii_word(&self, text: &str, max_length: usize) -> Result<Word, WordError> {
        if text.len() > max_length {
            return Err(WordError::TooLong);
        }
        let mut word = WordBuilder::default();
        for byte in text.bytes() {
            // The mask changes no ASCII byte, but spares the bounds check.
            let letter = self.letters_by_ascii[usize::from(byte & 0x7f)];
            word = word.with(letter.ok_or(WordError::NoSuchTile)?);
        }
        Ok(word.finish())
    }

    /// Removes the first letter from a word as a dictionary spells it, preferring the longest
    /// digraph. If no tile matches, `text` is left as it was.
    #[inline]
    pub fn take_letter(&self, text: &mut &str) -> Option<Letter> {
        let first = text.chars().next()?;
        for &letter in &self.digraphs {
            let digraph = self.spelling(letter, Case::Lower);
            // Changing case allocates, so the first character is compared alone where that is easy.
            if (!first.is_ascii() || digraph.starts_with(first.to_ascii_lowercase()))
                && let Some((start, rest)) = text.split_at_checked(digraph.len())
                && start.to_lowercase() == digraph
            {
                *text = rest;
                return Some(letter);
            }
        }
        let letter = self.letter_of(first)?;
        *text = &text[first.len_utf8()..];
        Some(letter)
    }

    /// Removes the first tile from the text of a board or a rack: one character, or several in
    /// brackets. Lower case is a blank. If no tile matches, `text` is left as it was.
    #[inline]
    pub fn take_tile(&self, text: &mut &str) -> Option<Tile> {
        let first = *text.as_bytes().first()?;
        let Some(&Some(letter)) = self.letters_by_ascii.get(usize::from(first)) else {
            return self.take_bracketed_or_non_ascii_tile(text);
        };
        *text = &text[1..];
        Some(Tile {
            letter,
            is_blank: first.is_ascii_lowercase(),
        })
    }

    fn take_bracketed_or_non_ascii_tile(&self, text: &mut &str) -> Option<Tile> {
        let (letter, written, rest) = match text.strip_prefix('[') {
            Some(inside) => {
                let (written, rest) = inside.split_once(']')?;
                (self.letter_spelt(written)?, written, rest)
            }
            None => {
                let first = text.chars().next()?;
                let (written, rest) = text.split_at(first.len_utf8());
                (self.letter_of(first)?, written, rest)
            }
        };
        *text = rest;
        Some(Tile {
            letter,
            is_blank: written.starts_with(char::is_lowercase),
        })
    }

    /// Puts brackets round each digraph of a word that is spelt as in a dictionary, so that it can
    /// be read as tiles. A text that has brackets already is left as it is.
    pub fn mark_digraphs(&self, mut text: &str) -> String {
        if text.contains('[') {
            return text.into();
        }
        let mut marked = String::new();
        while let Some(first) = text.chars().next() {
            let before = text;
            if self.take_letter(&mut text).is_none() {
                text = &text[first.len_utf8()..];
            }
            marked += &bracket_digraph(&before[..before.len() - text.len()]);
        }
        marked
    }

    /// The letter whose whole spelling is `text`, in any case.
    pub fn letter_spelt(&self, text: &str) -> Option<Letter> {
        let text = text.to_lowercase();
        self.all()
            .letters()
            .find(|&letter| self.spelling(letter, Case::Lower) == text)
    }

    /// The letter whose whole spelling is `character`, in either case.
    #[inline]
    fn letter_of(&self, character: char) -> Option<Letter> {
        if let Some(&letter) = self.letters_by_ascii.get(character as usize) {
            return letter;
        }
        let is_character = |spelling: &CompactString| spelling.chars().eq([character]);
        self.all()
            .letters()
            .find(|letter| self.spellings[letter.index()].iter().any(is_character))
    }
}

/// Writing text.
impl Alphabet {
    /// Lists the letters, for an error message.
    pub fn describe(&self) -> String {
        let all = self.format_held(self.all().letters(), Case::Lower);
        if all.chars().eq('a'..='z') {
            "a to z".into()
        } else {
            all.into()
        }
    }

    /// Spells a word as a dictionary does, in lower case.
    pub fn spell(&self, word: Word) -> CompactString {
        self.with_bytes(word, |bytes| {
            CompactString::from_utf8(bytes).unwrap_or_default()
        })
    }

    /// Spells a word as it stands on a board, but with no sign of any blank.
    pub fn spell_in_capitals(&self, word: Word) -> CompactString {
        self.spell(word).to_uppercase()
    }

    /// Passes the bytes of [`Alphabet::spell`] to `use_bytes`, without making a string of them.
    #[inline]
    pub fn with_bytes<R>(&self, word: Word, use_bytes: impl FnOnce(&[u8]) -> R) -> R {
        let Some(ascii_spellings) = &self.ascii_spellings else {
            let spelling = |letter| self.spelling(letter, Case::Lower);
            let text: String = word.letters().map(spelling).collect();
            return use_bytes(text.as_bytes());
        };
        let mut text = [0; Word::MAX_LENGTH];
        for (byte, letter) in text.iter_mut().zip(word.letters()) {
            *byte = ascii_spellings[letter.index()];
        }
        use_bytes(&text[..word.len()])
    }

    /// Writes one letter, in brackets if it is a digraph.
    #[inline]
    pub fn symbol(&self, letter: Letter, case: Case) -> &str {
        &self.symbols[letter.index()][case as usize]
    }

    /// Writes tiles as they lie on a board: in capitals, with blanks in lower case.
    pub fn format_played(&self, tiles: impl IntoIterator<Item = Tile>) -> CompactString {
        let symbol = |tile: Tile| match tile.is_blank {
            true => self.symbol(tile.letter, Case::Lower),
            false => self.symbol(tile.letter, Case::Upper),
        };
        tiles.into_iter().map(symbol).collect()
    }

    /// Writes tiles or letters as they are held on a rack, with `?` for a blank.
    pub fn format_held(
        &self,
        tiles: impl IntoIterator<Item = impl Into<RackTile>>,
        case: Case,
    ) -> CompactString {
        let symbol = |tile| match tile {
            RackTile::Letter(letter) => self.symbol(letter, case),
            RackTile::Blank => "?",
        };
        tiles.into_iter().map(Into::into).map(symbol).collect()
    }

    /// Writes a rack in capitals, in alphabetical order.
    pub fn format_rack(&self, rack: Rack) -> CompactString {
        self.format_held(rack.tiles(), Case::Upper)
    }
}

fn bracket_digraph(spelling: &str) -> CompactString {
    if spelling.chars().count() > 1 {
        format!("[{spelling}]").into()
    } else {
        spelling.into()
    }
}

/// Appends the letters of `character` without their accents, and with a ligature spelt out.
fn push_bare_letters(character: char, text: &mut String) {
    let ligature = LIGATURES.iter().find(|(known, _)| *known == character);
    if let Some((_, letters)) = ligature {
        text.push_str(letters);
    } else {
        let decomposer = DecomposingNormalizerBorrowed::new_nfkd();
        let parts = decomposer.normalize_iter([character].into_iter());
        text.extend(parts.filter(|part| part.is_alphabetic()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_digraph() -> Alphabet {
        Alphabet::new(["A", "C", "CH", "H", "Ñ"], true)
    }

    #[test]
    fn only_the_accents_without_a_tile_are_dropped() {
        let text = "Éœßĳ n\u{303}à ø’";
        let normalized = |drops_accents| Alphabet::new(["A", "Ñ"], drops_accents).normalize(text);
        assert_eq!(normalized(true), "Eoessij ña ø’");
        assert_eq!(normalized(false), text);
    }

    #[test]
    fn a_word_takes_the_longest_digraph() {
        let word = with_digraph().word("ChaÑh", 4).unwrap();
        assert_eq!(word.len(), 4);
        assert_eq!(with_digraph().spell(word), "chañh");

        let nested = Alphabet::new(["ÑY", "ÑYA", "A"], true);
        assert_eq!(nested.word("ñyaÑy", 9).map(Word::len), Ok(2));
    }

    #[test]
    fn a_word_that_cannot_be_played_says_why() {
        let ascii = Alphabet::new(["A", "C", "H"], false);
        for alphabet in [with_digraph(), ascii] {
            assert_eq!(alphabet.word("", 3), Err(WordError::Empty));
            assert_eq!(alphabet.word("haca", 3), Err(WordError::TooLong));
            assert_eq!(alphabet.word("ab", 9), Err(WordError::NoSuchTile));
        }
    }

    #[test]
    fn a_board_has_its_digraphs_in_brackets() {
        let alphabet = with_digraph();
        let mut text = "[CH]CH[ch]ñ[a]b";
        let tiles = std::iter::from_fn(|| alphabet.take_tile(&mut text)).collect_vec();
        assert_eq!(alphabet.format_played(tiles), "[CH]CH[ch]ña");
        assert_eq!(text, "b");
    }
}
