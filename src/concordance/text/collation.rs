//! Puts words in alphabetical order: Unicode's default collation, or that of one language.
//!
//! It also assigns each word to one of 26 lists, one for each letter from a to z, in such a way
//! that the sorted lists, one after another, are in alphabetical order too.

use std::borrow::Cow;
use std::sync::LazyLock;

use compact_str::format_compact;
use icu_collator::CollatorBorrowed as Collator;
use icu_collator::options::{AlternateHandling, CollatorOptions, Strength};
use icu_locale::Locale;

use super::character::is_mark;

/// The number of letters from a to z.
pub const LETTERS: usize = 26;
const A_TO_Z: [u8; LETTERS] = *b"abcdefghijklmnopqrstuvwxyz";

/// The bytes at the start of a word that are compared as one integer.
const PREFIX_BYTES: usize = 8;

/// Unicode's default order, which the standard calls the root collation.
static ROOT: LazyLock<Alphabet> = LazyLock::new(|| {
    let collator = Collator::try_new(Default::default(), Default::default());
    Alphabet {
        collator: collator.expect("the root collation is compiled in"),
        letter_collator: None,
        letters: A_TO_Z,
        is_root: true,
    }
});

struct Alphabet {
    collator: Collator<'static>,
    /// Compares letters alone, and not their accents. The root has no letters of its own.
    letter_collator: Option<Collator<'static>>,
    /// The letters from a to z in the language's order. Estonian, for one, has z after s.
    letters: [u8; LETTERS],
    /// Only the root collation is known to put simple words in byte order. Czech, for one, has ch
    /// after h.
    is_root: bool,
}

/// An alphabetical order. It is cheap to copy.
#[derive(Clone, Copy)]
pub struct Collation(&'static Alphabet);

impl Default for Collation {
    fn default() -> Self {
        Self(&ROOT)
    }
}

impl Collation {
    /// The order of a locale. Its memory is never freed, since a run needs only one, to the end.
    pub fn of(locale: &Locale) -> Option<Self> {
        // Thai would otherwise ignore spaces, and so mix the n-grams of different words.
        let mut options = CollatorOptions::default();
        options.alternate_handling = Some(AlternateHandling::NonIgnorable);
        let collator = Collator::try_new(locale.into(), options).ok()?;
        options.strength = Some(Strength::Primary);
        let letter_collator = Collator::try_new(locale.into(), options).ok()?;

        let mut letters = A_TO_Z;
        letters.sort_by(|&a, &b| collator.compare_utf8(&[a], &[b]));
        let alphabet = Alphabet {
            collator,
            letter_collator: Some(letter_collator),
            letters,
            is_root: false,
        };
        Some(Self(Box::leak(Box::new(alphabet))))
    }

    /// The index, below [`LETTERS`], of the list that `word` belongs in.
    ///
    /// That is the list of the last letter that does not sort after the word. So `éclair` goes
    /// under e, a Russian word under z, and whatever sorts before a goes under a.
    pub fn initial(self, word: &str) -> usize {
        let alphabet = self.0;
        let first_byte = word.as_bytes().first().map(u8::to_ascii_lowercase);
        if alphabet.is_root
            && let Some(letter @ b'a'..=b'z') = first_byte
        {
            return usize::from(letter - b'a');
        }
        let word = limit_marks(word);
        alphabet.letters[1..].partition_point(|&letter| {
            let order = alphabet.collator.compare_utf8(&[letter], word.as_bytes());
            order.is_le()
        })
    }

    /// Whether `mark` makes `base` a letter with its own place in the order, as Swedish has å
    /// after z.
    pub fn makes_own_letter(self, base: char, mark: char) -> bool {
        self.0.letter_collator.as_ref().is_some_and(|collator| {
            let marked = format_compact!("{base}{mark}");
            let plain = &marked[..base.len_utf8()];
            collator.compare(&marked, plain).is_ne()
        })
    }

    /// Sorts `items` by the word that `word_of` gives for each. Equal words end up side by side.
    pub fn sort_by<T>(self, items: &mut [T], word_of: impl Fn(&T) -> &str) {
        if self.0.is_root && items.iter().all(|item| is_simple(word_of(item))) {
            sort_by_bytes(items, word_of);
        } else {
            items.sort_by_cached_key(|item| self.sort_key(word_of(item)));
        }
    }

    /// Bytes that sort as `word` does.
    ///
    /// The word's own bytes come last, to order different words that collate alike. No key is a
    /// prefix of another, so the keys of several words can be joined to sort phrases.
    pub fn sort_key(self, word: &str) -> Vec<u8> {
        let collator = &self.0.collator;
        let mut key = Vec::with_capacity(2 * word.len() + 8);
        let Ok(()) = collator.write_sort_key_to(&limit_marks(word), &mut key);
        key.push(0);
        key.extend(word.bytes());
        key.push(0);
        key
    }
}

/// Whether `word` has only characters on which the root collation is the same as byte order.
fn is_simple(word: &str) -> bool {
    word.bytes()
        .all(|byte| matches!(byte, b'a'..=b'z' | b'\'' | b' '))
}

/// Sorts in byte order, which is several times quicker than collation. The prefixes settle most
/// comparisons, so whole words are compared only where those tie.
fn sort_by_bytes<T>(items: &mut [T], word_of: impl Fn(&T) -> &str) {
    items.sort_by_cached_key(|item| prefix_as_integer(word_of(item)));
    // Shorter words that tie are equal, and need no more sorting.
    let full_prefix = |item: &T| {
        word_of(item)
            .as_bytes()
            .first_chunk::<PREFIX_BYTES>()
            .copied()
    };
    let tie = |a: &T, b: &T| full_prefix(a).is_some() && full_prefix(a) == full_prefix(b);
    for tied in items.chunk_by_mut(tie) {
        tied.sort_unstable_by(|a, b| word_of(a).cmp(word_of(b)));
    }
}

/// The first bytes of `word` as a big-endian integer, padded with zeros.
fn prefix_as_integer(word: &str) -> u64 {
    let mut prefix = 0;
    for (byte, position) in word.bytes().zip((0..PREFIX_BYTES).rev()) {
        prefix |= u64::from(byte) << (8 * position);
    }
    prefix
}

/// Cuts each run of combining marks short, because collation takes quadratic time over such a run.
fn limit_marks(word: &str) -> Cow<'_, str> {
    /// No language has more marks in a row than this (UAX #15).
    const MAX_MARKS: usize = 30;
    // A mark takes at least two bytes.
    if word.len() <= 2 * MAX_MARKS {
        return word.into();
    }
    let mut limited = String::new();
    let mut marks_in_a_row = 0;
    for character in word.chars() {
        if is_mark(character) {
            marks_in_a_row += 1;
        } else {
            marks_in_a_row = 0;
        }
        if marks_in_a_row <= MAX_MARKS {
            limited.push(character);
        }
    }
    limited.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn words_are_filed_where_a_reader_looks() {
        let initials = ["apple", "Zoo", "éclair", "Æsop", "ñu", "øl", "ßa", "мир"]
            .map(|word| Collation::default().initial(word));
        assert_eq!(initials.map(|initial| b'a' + initial as u8), *b"azeanosz");
    }

    #[test]
    fn spellings_that_collate_alike_still_have_an_order() {
        let mut words = ["می\u{200c}خ", "میخ", "می\u{200c}خ"];
        Collation::default().sort_by(&mut words, |word| word);
        assert_eq!(words, ["میخ", "می\u{200c}خ", "می\u{200c}خ"]);
    }

    #[test]
    fn only_the_first_marks_of_a_run_are_collated() {
        let word = |marks| format!("ཀ{0}ཁ{0}", "\u{f71}".repeat(marks));
        assert_eq!(limit_marks(&word(9999)), word(30));
    }

    #[test]
    fn byte_order_is_collation_for_simple_words() {
        let simple_word = "[a-z' ]{1,3}";
        for_all(2000, (simple_word, simple_word), |(a, b)| {
            let key = |word| Collation::default().sort_key(word);
            assert_eq!(key(&a).cmp(&key(&b)), a.cmp(&b));
        });
    }

    #[test]
    fn the_lists_follow_one_another() {
        let words = ["[A-Za-zÀ-ʯ1]{1,2}", "[A-Za-z][ahsz\\pL]?|aa|ch"];
        let tag = "(sv|cs|da|et|lt|hu|ru)?";
        for_all(2000, (words, tag), |(mut words, tag)| {
            let collation = match tag.as_str() {
                "" => Collation::default(),
                _ => Collation::of(&tag.parse().unwrap()).unwrap(),
            };
            collation.sort_by(&mut words, |word| word);
            assert!(collation.initial(&words[0]) <= collation.initial(&words[1]));
        });
    }
}
