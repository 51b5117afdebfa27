//! Alphabetical order: Unicode's default collation, or a language's own.

use std::borrow::Cow;
use std::sync::LazyLock;

use icu_collator::CollatorBorrowed as Collator;
use icu_collator::options::{AlternateHandling, CollatorOptions};
use icu_locale::Locale;

use super::character::is_mark;

pub const LETTERS: usize = 26;
const A_TO_Z: [u8; LETTERS] = *b"abcdefghijklmnopqrstuvwxyz";

static ROOT: LazyLock<Alphabet> = LazyLock::new(|| {
    let collator = Collator::try_new(Default::default(), Default::default());
    Alphabet {
        collator: collator.expect("the root collation is compiled in"),
        letters: A_TO_Z,
        is_root: true,
    }
});

struct Alphabet {
    collator: Collator<'static>,
    /// In the language's order: Estonian has z after s.
    letters: [u8; LETTERS],
    /// Only then do bytes tell the order of plain words: Czech has ch after h.
    is_root: bool,
}

#[derive(Clone, Copy)]
pub struct Collation(&'static Alphabet);

impl Default for Collation {
    fn default() -> Self {
        Self(&ROOT)
    }
}

impl Collation {
    /// It lasts as long as the program does.
    pub fn of(locale: &Locale) -> Option<Self> {
        // Thai would pass over spaces, and so mix the n-grams of different words.
        let mut options = CollatorOptions::default();
        options.alternate_handling = Some(AlternateHandling::NonIgnorable);
        let (collator, mut letters) = (Collator::try_new(locale.into(), options).ok()?, A_TO_Z);
        letters.sort_by(|&a, &b| collator.compare_utf8(&[a], &[b]));
        Some(Self(Box::leak(Box::new(Alphabet {
            collator,
            letters,
            is_root: false,
        }))))
    }

    /// The list that a word is filed in: that of the last letter from a to z that is not after it.
    pub fn initial(self, word: &str) -> usize {
        match word.as_bytes().first().map(u8::to_ascii_lowercase) {
            Some(letter @ b'a'..=b'z') if self.0.is_root => usize::from(letter - b'a'),
            _ => {
                let word = with_few_marks(word);
                let is_before = |&letter: &u8| {
                    self.0
                        .collator
                        .compare_utf8(&[letter], word.as_bytes())
                        .is_le()
                };
                self.0.letters[1..].partition_point(is_before)
            }
        }
    }

    /// Sorts in place. Equal words end up side by side.
    pub fn sort_by<T>(self, items: &mut [T], word: impl Fn(&T) -> &str) {
        // On these characters collation is byte order, which is several times quicker.
        let is_plain = |item| {
            word(item)
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'\'' | b' '))
        };
        if self.0.is_root && items.iter().all(is_plain) {
            items.sort_by_cached_key(|item| head(word(item)));
            let start = |item: &T| word(item).as_bytes().first_chunk::<8>().copied();
            for tied in items.chunk_by_mut(|a, b| start(a).is_some() && start(a) == start(b)) {
                tied.sort_unstable_by(|a, b| word(a).cmp(word(b)));
            }
        } else {
            items.sort_by_cached_key(|item| self.sort_key(word(item)));
        }
    }

    /// The word's own bytes come last, to order spellings that collate alike. No key starts
    /// another, so those of several words can be joined.
    pub fn sort_key(self, word: &str) -> Vec<u8> {
        let mut key = Vec::with_capacity(2 * word.len() + 8);
        let Ok(()) = self
            .0
            .collator
            .write_sort_key_to(&with_few_marks(word), &mut key);
        key.push(0);
        key.extend(word.bytes());
        key.push(0);
        key
    }
}

/// The first eight bytes as one number, which settles most comparisons in a step.
fn head(word: &str) -> u64 {
    (word.bytes().zip((0..8).rev()))
        .map(|(byte, place)| u64::from(byte) << (8 * place))
        .sum()
}

/// Collation takes quadratic time over a run of marks. No language has more than 30 (UAX #15).
fn with_few_marks(word: &str) -> Cow<'_, str> {
    const MOST: usize = 30;
    if word.len() <= 2 * MOST {
        return word.into();
    }
    let mut marks = 0;
    let kept = word.chars().filter(|&character| {
        marks = if is_mark(character) { marks + 1 } else { 0 };
        marks <= MOST
    });
    kept.collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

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
        assert_eq!(with_few_marks(&word(9999)), word(30));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn byte_order_is_collation_for_plain_words(a in "[a-z' ]{1,3}", b in "[a-z' ]{1,3}") {
            prop_assert_eq!(Collation::default().sort_key(&a).cmp(&Collation::default().sort_key(&b)), a.cmp(&b));
        }

        #[test]
        fn the_lists_follow_one_another(
            a in "[A-Za-zÀ-ʯ1]{1,2}",
            b in "[A-Za-z][ahsz\\pL]?|aa|ch",
            tag in "(sv|cs|da|et|lt|hu|ru)?",
        ) {
            let collation = tag.parse().map_or_else(|_| Collation::default(), |locale| Collation::of(&locale).unwrap());
            let mut words = [a, b];
            collation.sort_by(&mut words, |word| word);
            prop_assert!(collation.initial(&words[0]) <= collation.initial(&words[1]));
        }
    }
}
