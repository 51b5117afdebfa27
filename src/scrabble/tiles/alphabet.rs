//! How tiles are written. Nothing else turns letters into text, or text into letters.

use std::borrow::Cow;

use compact_str::CompactString;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use itertools::Itertools;

use super::letters::{Letter, LetterSet, Spelling, Word};
use super::rack::{Rack, Tile};

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Lower,
    Upper,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    /// For each letter, its spellings by `Case`.
    spellings: Vec<[CompactString; 2]>,
    /// The same, in brackets if the tile has several characters.
    symbols: Vec<[CompactString; 2]>,
    /// The lower case of each letter, if that is always one byte.
    bytes: Option<Vec<u8>>,
    /// The letter of each ASCII character that is a tile in either case.
    by_byte: [Option<Letter>; 128],
    /// The letters whose tiles have more than one character, the longest first.
    digraphs: Vec<Letter>,
    drops_accents: bool,
}

impl Alphabet {
    /// `tiles` are up to 48, and differ in lower case.
    pub fn new<'a>(tiles: impl IntoIterator<Item = &'a str>, drops_accents: bool) -> Self {
        let both_cases = |tile: &str| [tile.to_lowercase().into(), tile.to_uppercase().into()];
        let spellings: Vec<[CompactString; 2]> = tiles
            .into_iter()
            .take(Letter::KINDS)
            .map(both_cases)
            .collect();
        let symbol = |text: &CompactString| {
            if text.chars().count() > 1 {
                format!("[{text}]").into()
            } else {
                text.clone()
            }
        };
        let symbols = spellings
            .iter()
            .map(|cases| cases.each_ref().map(symbol))
            .collect();
        let bytes = spellings
            .iter()
            .map(|[lower, _]| lower.bytes().exactly_one().ok())
            .collect();
        let mut alphabet = Self {
            spellings,
            symbols,
            bytes,
            by_byte: [None; 128],
            digraphs: Vec::new(),
            drops_accents,
        };
        for letter in alphabet.all().letters() {
            let [lower, upper] = &alphabet.spellings[letter.index()];
            if let (&[lower], &[upper]) = (lower.as_bytes(), upper.as_bytes()) {
                [lower, upper]
                    .into_iter()
                    .for_each(|byte| alphabet.by_byte[usize::from(byte)] = Some(letter));
            } else if lower.chars().count() > 1 {
                alphabet.digraphs.push(letter);
            }
        }
        alphabet
            .digraphs
            .sort_by_key(|letter| std::cmp::Reverse(alphabet.spellings[letter.index()][0].len()));
        alphabet
    }

    pub fn all(&self) -> LetterSet {
        LetterSet::first(self.spellings.len())
    }

    /// The letters, for a message.
    pub fn describe(&self) -> String {
        let all = self
            .all()
            .letters()
            .map(|letter| self.symbol(letter, Case::Lower))
            .join("");
        if all.chars().eq('a'..='z') {
            "a to z".into()
        } else {
            all
        }
    }

    fn text(&self, letter: Letter, case: Case) -> &str {
        &self.spellings[letter.index()][case as usize]
    }

    /// The letter whose tile is exactly `text`, in any case.
    fn find(&self, text: &str) -> Option<Letter> {
        let text = text.to_lowercase();
        self.all()
            .letters()
            .find(|&letter| self.text(letter, Case::Lower) == text)
    }

    #[inline]
    fn letter(&self, character: char) -> Option<Letter> {
        let by_byte = self.by_byte.get(character as usize).copied();
        by_byte.unwrap_or_else(|| {
            let is_spelt = |text: &CompactString| text.chars().eq([character]);
            self.all()
                .letters()
                .find(|letter| self.spellings[letter.index()].iter().any(is_spelt))
        })
    }

    /// Takes a tile off the start of `text`: a character, or several in brackets.
    /// Lower case is a blank.
    #[inline]
    pub fn take_tile(&self, text: &mut &str) -> Option<Tile> {
        let first = *text.as_bytes().first()?;
        let Some(&Some(letter)) = self.by_byte.get(usize::from(first)) else {
            return self.take_rare_tile(text);
        };
        *text = &text[1..];
        Some(Tile {
            letter,
            is_blank: first.is_ascii_lowercase(),
        })
    }

    fn take_rare_tile(&self, text: &mut &str) -> Option<Tile> {
        let (letter, written, rest) = match text.strip_prefix('[') {
            Some(inside) => inside
                .split_once(']')
                .and_then(|(tile, rest)| Some((self.find(tile)?, tile, rest)))?,
            None => {
                let first = text.chars().next()?;
                (self.letter(first)?, *text, &text[first.len_utf8()..])
            }
        };
        *text = rest;
        Some(Tile {
            letter,
            is_blank: written.starts_with(char::is_lowercase),
        })
    }

    /// Takes the longest tile off the start of a word as a dictionary has it.
    #[inline]
    pub fn take_letter(&self, text: &mut &str) -> Option<Letter> {
        let first = text.chars().next()?;
        let starts = |tile: &str| {
            (!first.is_ascii() || tile.starts_with(first.to_ascii_lowercase()))
                && text
                    .get(..tile.len())
                    .is_some_and(|start| start.to_lowercase() == tile)
        };
        let (letter, bytes) = match self
            .digraphs
            .iter()
            .find(|&&letter| starts(self.text(letter, Case::Lower)))
        {
            Some(&letter) => (letter, self.text(letter, Case::Lower).len()),
            None => (self.letter(first)?, first.len_utf8()),
        };
        *text = &text[bytes..];
        Some(letter)
    }

    /// The tiles that spell a word of a list, or None if a letter has no tile.
    /// A word of over `longest` tiles comes back empty.
    #[inline]
    pub fn word(&self, mut text: &str, longest: usize) -> Option<Word> {
        let (mut spelling, mut length) = (Spelling::default(), 0);
        if self.digraphs.is_empty() && text.is_ascii() {
            // Reading the list is most of a start-up, and most lists have only such words.
            if text.len() > longest {
                return Some(Word::default());
            }
            let add = |spelling: Spelling, byte: u8| {
                Some(spelling.then(self.by_byte[usize::from(byte & 127)]?))
            };
            return text.bytes().try_fold(spelling, add).map(Spelling::word);
        }
        while !text.is_empty() {
            (spelling, length) = (spelling.then(self.take_letter(&mut text)?), length + 1);
        }
        Some(if length <= longest {
            spelling.word()
        } else {
            Word::default()
        })
    }

    pub fn vowels(&self) -> LetterSet {
        let is_vowel = |&letter: &Letter| {
            let bare =
                DecomposingNormalizerBorrowed::new_nfd().normalize(self.text(letter, Case::Lower));
            bare.starts_with(['a', 'e', 'i', 'o', 'u', 'æ', 'ø'])
        };
        self.all().letters().filter(is_vowel).collect()
    }

    pub fn has_digraphs(&self) -> bool {
        !self.digraphs.is_empty()
    }

    /// `text` without the accents and ligatures that have no tile, where the language drops them.
    #[inline]
    pub fn plain<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.drops_accents || text.is_ascii() {
            return text.into();
        }
        let mut plain = String::with_capacity(text.len());
        for character in ComposingNormalizerBorrowed::new_nfc()
            .normalize(text)
            .chars()
        {
            let spelt_out = [
                ('œ', "oe"),
                ('Œ', "OE"),
                ('æ', "ae"),
                ('Æ', "AE"),
                ('ß', "ss"),
                ('ẞ', "SS"),
            ];
            if character.is_ascii()
                || !character.is_alphabetic()
                || self.letter(character).is_some()
            {
                plain.push(character);
            } else if let Some((_, letters)) = spelt_out
                .iter()
                .find(|(ligature, _)| *ligature == character)
            {
                plain.push_str(letters);
            } else {
                let parts = DecomposingNormalizerBorrowed::new_nfkd()
                    .normalize_iter([character].into_iter());
                plain.extend(parts.filter(|part| part.is_alphabetic()));
            }
        }
        plain.into()
    }

    /// A word as a dictionary has it.
    pub fn spell(&self, word: Word) -> CompactString {
        self.with_bytes(word, |bytes| {
            CompactString::from_utf8(bytes).unwrap_or_default()
        })
    }

    /// The same, for a caller that only writes it out.
    #[inline]
    pub fn with_bytes<R>(&self, word: Word, take: impl FnOnce(&[u8]) -> R) -> R {
        let Some(bytes) = &self.bytes else {
            return take(
                word.letters()
                    .map(|letter| self.text(letter, Case::Lower))
                    .collect::<String>()
                    .as_bytes(),
            );
        };
        let mut text = [0; Word::LONGEST];
        text.iter_mut()
            .zip(word.letters())
            .for_each(|(byte, letter)| *byte = bytes[letter.index()]);
        take(&text[..word.len()])
    }

    /// One tile, in brackets if it has several characters.
    #[inline]
    pub fn symbol(&self, letter: Letter, case: Case) -> &str {
        &self.symbols[letter.index()][case as usize]
    }

    /// Tiles as they lie on a board, with blanks in lower case.
    pub fn played(&self, tiles: impl IntoIterator<Item = Tile>) -> CompactString {
        let case = |tile: Tile| {
            if tile.is_blank {
                Case::Lower
            } else {
                Case::Upper
            }
        };
        tiles
            .into_iter()
            .map(|tile| self.symbol(tile.letter, case(tile)))
            .collect()
    }

    /// Tiles as they are held, with `?` for a blank.
    pub fn held(
        &self,
        kinds: impl IntoIterator<Item = Option<Letter>>,
        case: Case,
    ) -> CompactString {
        kinds
            .into_iter()
            .map(|kind| kind.map_or("?", |letter| self.symbol(letter, case)))
            .collect()
    }

    pub fn rack(&self, rack: Rack) -> CompactString {
        self.held(rack.tiles(), Case::Upper)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_accents_without_a_tile_are_dropped() {
        let plain = |drops| Alphabet::new(["A", "Ñ"], drops).plain("Éœßĳ n\u{303}à ø’");
        assert_eq!(
            [plain(true), plain(false)],
            ["Eoessij ña ø’", "Éœßĳ n\u{303}à ø’"]
        );
    }

    #[test]
    fn a_word_takes_the_longest_tile_and_a_board_brackets_it() {
        let alphabet = Alphabet::new(["A", "C", "CH", "H", "Ñ"], true);
        let word = alphabet.word("ChaÑh", 4).unwrap();
        assert_eq!((word.len(), alphabet.spell(word).as_str()), (4, "chañh"));
        assert_eq!(
            [alphabet.word("chañh", 3), alphabet.word("ab", 9)],
            [Some(Word::default()), None]
        );

        let nested = Alphabet::new(["ÑY", "ÑYA", "A"], true);
        assert_eq!(nested.word("ñyaÑy", 9).map(Word::len), Some(2));

        let mut text = "[CH]CH[ch]ñ[a]b";
        let tiles = std::iter::from_fn(|| alphabet.take_tile(&mut text)).collect_vec();
        assert_eq!(
            (alphabet.played(tiles).as_str(), text),
            ("[CH]CH[ch]ña", "b")
        );
    }
}
