//! The fast way through a text.
//!
//! A text says the same few spellings over and over. So the scanner only finds runs of bytes
//! that might be a word, and asks the [`Language`] about those it has not met before.

use std::iter;
use std::ops::Range;

use compact_str::CompactString;
use foldhash::HashMap;
use itertools::Either;

use super::language::Language;
use super::word;

/// New spellings in one passage. Prose has well under half as many, and a list of words more.
const HARDLY_REPEATS: usize = 16_000;
/// A list may come again and again, so only this many spellings are set aside.
const MOST_ASIDE: usize = 1 << 19;

/// Remembers a `T` for each spelling that it has met.
pub struct Scanner<T> {
    language: Language,
    short: HashMap<Packed, T>,
    /// From text that hardly repeats. In `short` they would push it out of the cache for nothing.
    aside: Vec<(Packed, T)>,
    long: HashMap<CompactString, T>,
    /// Words that were cut from a run. Alone, the same letters might be cut in another way.
    pieces: HashMap<CompactString, T>,
}

impl<T> Scanner<T> {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            short: HashMap::default(),
            aside: Vec::new(),
            long: HashMap::default(),
            pieces: HashMap::default(),
        }
    }

    /// Visits each word of `text` with the value that `first_sight` gave to its spelling.
    pub fn scan(
        &mut self,
        text: &str,
        first_sight: impl FnMut(&str) -> T,
        visit: impl FnMut(Range<usize>, &mut T),
    ) {
        let known = self.short.len();
        // Looking out for bridges takes a tenth of the time, and nearly every text has none.
        match word::bridges(text, self.language.extras).as_slice() {
            [] => self.scan_with(text, |_| 0, first_sight, visit),
            mut bridges => {
                let in_block = |number| {
                    let (own, later) = bridges
                        .split_at(bridges.iter().take_while(|&at| at / 64 == number).count());
                    bridges = later;
                    own.iter().fold(0, |bits, at| bits | 1 << (at % 64))
                };
                self.scan_with(text, in_block, first_sight, visit);
            }
        }
        if self.short.len() > known + HARDLY_REPEATS && self.aside.len() < MOST_ASIDE {
            self.aside.extend(self.short.drain());
        }
    }

    #[inline(never)]
    fn scan_with(
        &mut self,
        text: &str,
        bridges: impl FnMut(usize) -> u64,
        mut first_sight: impl FnMut(&str) -> T,
        mut visit: impl FnMut(Range<usize>, &mut T),
    ) {
        for_each_run(text.as_bytes(), bridges, |run| {
            let known = match Packed::new(text, run.clone()) {
                Some(packed) => self.short.get_mut(&packed),
                None => self.long.get_mut(&text[run.clone()]),
            };
            match known {
                Some(value) => visit(run, value),
                None => self.split(text, run, &mut first_sight, &mut visit),
            }
        });
    }

    #[cold]
    fn split(
        &mut self,
        text: &str,
        run: Range<usize>,
        first_sight: &mut impl FnMut(&str) -> T,
        visit: &mut impl FnMut(Range<usize>, &mut T),
    ) {
        let is_one_word = text[run.clone()]
            .bytes()
            .all(|byte| byte.is_ascii_alphabetic());
        let words = if is_one_word {
            Either::Left(iter::once(0..run.len()))
        } else {
            Either::Right(self.language.words(&text[run.clone()]))
        };
        for word in words {
            let word = run.start + word.start..run.start + word.end;
            let spelling = &text[word.clone()];
            let new = || first_sight(spelling);
            let value = match Packed::new(text, word.clone()) {
                _ if self.language.divides_runs && word != run => {
                    self.pieces.entry(spelling.into()).or_insert_with(new)
                }
                Some(packed) => self.short.entry(packed).or_insert_with(new),
                None => self.long.entry(spelling.into()).or_insert_with(new),
            };
            visit(word, value);
        }
    }

    /// A spelling may come several times, each with a part of what is known of it.
    pub fn into_spellings(self) -> impl Iterator<Item = (CompactString, T)> {
        let short = self.aside.into_iter().chain(self.short);
        let short = short.map(|(packed, value)| (packed.spelling(), value));
        short.chain(self.long).chain(self.pieces)
    }
}

/// A spelling of up to eight bytes as one integer, which is hashed and compared in one step.
#[derive(PartialEq, Eq, Hash)]
struct Packed(u64);

impl Packed {
    #[inline]
    fn new(text: &str, span: Range<usize>) -> Option<Self> {
        let unused = 8usize.checked_sub(span.len())?;
        let rest = &text.as_bytes()[span.start..];
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        Some(Self(u64::from_le_bytes(bytes) & (u64::MAX >> (8 * unused))))
    }

    fn spelling(self) -> CompactString {
        let length = 8 - self.0.leading_zeros() as usize / 8;
        CompactString::from_utf8(&self.0.to_le_bytes()[..length]).unwrap_or_default()
    }
}

fn padded<const N: usize>(start: &[u8]) -> [u8; N] {
    let mut bytes = [0; N];
    bytes[..start.len()].copy_from_slice(start);
    bytes
}

/// Finds the edges of runs 64 bytes at a time, where a test of each byte would be mispredicted
/// twice a word. `bridges` has more bytes of each block that may be inside a word.
#[inline]
fn for_each_run(
    bytes: &[u8],
    mut bridges: impl FnMut(usize) -> u64,
    mut visit: impl FnMut(Range<usize>),
) {
    let (blocks, rest) = bytes.as_chunks();
    let last = padded(rest);
    let (mut start, mut carry) = (0, 0);
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let inside = word_bytes(block) | bridges(number);
        let after_inside = inside << 1 | carry;
        let (mut starts, mut ends) = (inside & !after_inside, !inside & after_inside);
        let mut next_start = || {
            let start = 64 * number + starts.trailing_zeros() as usize;
            starts &= starts.wrapping_sub(1);
            start
        };
        if carry == 0 {
            start = next_start();
        }
        while ends != 0 {
            visit(start..64 * number + ends.trailing_zeros() as usize);
            ends &= ends - 1;
            start = next_start();
        }
        carry = inside >> 63;
    }
}

/// A bit for each byte that could be part of a word.
#[inline]
fn word_bytes(block: &[u8; 64]) -> u64 {
    let mut flags = [0; 64];
    for (flag, &byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(byte.is_ascii_alphabetic() | (byte == b'\'') | !byte.is_ascii());
    }
    // The product has the low bits of eight bytes side by side in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
    flags
        .as_chunks()
        .0
        .iter()
        .rev()
        .fold(0, |bits, eight| bits << 8 | gather(eight) >> 56)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use proptest::prelude::*;

    use super::super::language::tests::{any_language, language};
    use super::word::tests::AWKWARD_TEXT;
    use super::*;
    use crate::testing::seeded;

    #[test]
    fn spellings_that_are_set_aside_are_counted_and_stay_few() {
        let list = iproduct!('a'..='z', 'a'..='z', 'a'..='z')
            .map(|(a, b, c)| format!("{a}{b}{c}"))
            .join(" ");
        let mut scanner = Scanner::new(Language::default());
        (0..40).for_each(|_| scanner.scan(&list, |_| 0, |_, count| *count += 1));
        assert!((MOST_ASIDE..MOST_ASIDE + 20_000).contains(&scanner.aside.len()));
        let counts = scanner.into_spellings().into_grouping_map().sum();
        assert!(counts.len() == 26 * 26 * 26 && counts.values().all(|&count: &u32| count == 40));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_scanner_finds_what_the_definition_does(text in AWKWARD_TEXT, rules in any_language()) {
            let (text, language) = (text.repeat(2), language(rules));
            let (mut scanner, mut found) = (Scanner::new(language), Vec::new());
            scanner.scan(&text, str::to_owned, |span, seen| found.push((span, seen.clone())));

            let plain = language.words(&text).map(|span| (span.clone(), text[span].to_owned()));
            prop_assert_eq!(found, plain.collect_vec());
            prop_assert!(scanner.into_spellings().all(|(spelling, seen)| spelling == seen));
        }
    }
}
