//! Finds the same words as [`Language::words`], but much faster.
//!
//! A text repeats the same few spellings (words as they are written) over and over. So the scanner
//! only looks for *runs*: stretches of bytes that could be part of a word, which it finds 64 bytes
//! at a time. Each run is looked up in a hash map of known spellings, and only an unknown one goes
//! to the [`Language`] to be split into words.
//!
//! A run is made of letters, apostrophes and bytes outside ASCII. A few other ASCII bytes can also
//! stand inside a word, such as a hyphen when the user keeps hyphens. These are called
//! *connectors*, and are found beforehand.

use std::iter;
use std::ops::Range;

use compact_str::CompactString;
use foldhash::HashMap;
use itertools::Either;

use super::language::Language;
use super::stretch::Stretch;
use super::word;

/// The bytes that are classified together, one for each bit of a `u64` mask.
const BLOCK: usize = 64;

/// A passage that adds more new spellings than this is taken for a list of words, which will
/// hardly repeat. A passage of prose adds well under half as many.
const EVICTION_THRESHOLD: usize = 16_000;

/// Eviction stops at this many spellings. An evicted entry is never looked up again, so a list that
/// did repeat would otherwise be stored once for each time that it came.
const MAX_EVICTED: usize = 1 << 19;

/// Scans text for words, and keeps a value of type `T`, such as a count, for each spelling.
pub struct Scanner<T> {
    language: Language,
    /// The spellings of up to eight bytes, which are most of those in any English text.
    short: HashMap<PackedSpelling, T>,
    /// Entries that were moved out of `short` after a passage that hardly repeats. This keeps that
    /// map small enough for the processor's cache. Without it, a list of a million distinct words
    /// takes over half as long again.
    evicted: Vec<(PackedSpelling, T)>,
    /// The spellings of more than eight bytes.
    long: HashMap<CompactString, T>,
    /// Words that were cut out of unbroken letters, by a dictionary as in Chinese or at an elision
    /// as in French. Only a language with `splits_runs` does that. They must not be found as known
    /// runs, because the same letters standing alone might be cut in another way. Annotated tokens
    /// are here too.
    pieces: HashMap<CompactString, T>,
}

impl<T> Scanner<T> {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            short: HashMap::default(),
            evicted: Vec::new(),
            long: HashMap::default(),
            pieces: HashMap::default(),
        }
    }

    /// Calls `visit` for each word of `stretch`, in order, with its byte range and the value that
    /// is kept for its spelling. `new_value` makes that value whenever the spelling is not known.
    #[inline]
    pub fn scan(
        &mut self,
        stretch: Stretch,
        new_value: impl FnMut(&str) -> T,
        mut visit: impl FnMut(Range<usize>, &mut T),
    ) {
        let Stretch {
            text,
            range,
            tokens,
        } = stretch;
        if let Some(tokens) = tokens {
            return self.scan_tokens(tokens.starting_in(range), new_value, visit);
        }
        let start = range.start;
        self.scan_text(&text[range], new_value, |span, value| {
            visit(start + span.start..start + span.end, value);
        });
    }

    /// The spelling of a token is its packed annotation.
    #[inline(never)]
    fn scan_tokens<'a>(
        &mut self,
        tokens: impl Iterator<Item = (Range<usize>, &'a str)>,
        mut new_value: impl FnMut(&str) -> T,
        mut visit: impl FnMut(Range<usize>, &mut T),
    ) {
        for (span, spelling) in tokens {
            // Looking first saves allocating a key for a spelling that is known.
            match self.pieces.get_mut(spelling) {
                Some(value) => visit(span, value),
                None => {
                    let entry = self.pieces.entry(spelling.into());
                    visit(span, entry.or_insert(new_value(spelling)));
                }
            }
        }
    }

    fn scan_text(
        &mut self,
        text: &str,
        new_value: impl FnMut(&str) -> T,
        visit: impl FnMut(Range<usize>, &mut T),
    ) {
        let known_before = self.short.len();
        let connectors = word::ascii_connectors(text, self.language.word_options);
        // Checking each block for connectors takes a tenth of the time, and nearly every text has
        // none, so that case is compiled separately.
        if connectors.is_empty() {
            self.scan_runs(text, |_| 0, new_value, visit);
        } else {
            let mut remaining = connectors.as_slice();
            let connector_mask = |block| take_block_mask(&mut remaining, block);
            self.scan_runs(text, connector_mask, new_value, visit);
        }
        let new_spellings = self.short.len() - known_before;
        if new_spellings > EVICTION_THRESHOLD && self.evicted.len() < MAX_EVICTED {
            self.evicted.extend(self.short.drain());
        }
    }

    #[inline(never)]
    fn scan_runs(
        &mut self,
        text: &str,
        connector_mask: impl FnMut(usize) -> u64,
        mut new_value: impl FnMut(&str) -> T,
        mut visit: impl FnMut(Range<usize>, &mut T),
    ) {
        for_each_run(text.as_bytes(), connector_mask, |run| {
            let known = match PackedSpelling::new(text, run.clone()) {
                Some(packed) => self.short.get_mut(&packed),
                None => self.long.get_mut(&text[run.clone()]),
            };
            match known {
                Some(value) => visit(run, value),
                None => self.scan_unknown_run(text, run, &mut new_value, &mut visit),
            }
        });
    }

    /// Splits a run into its words, of which there may be any number, and visits each.
    #[cold]
    fn scan_unknown_run(
        &mut self,
        text: &str,
        run: Range<usize>,
        new_value: &mut impl FnMut(&str) -> T,
        visit: &mut impl FnMut(Range<usize>, &mut T),
    ) {
        let run_text = &text[run.clone()];
        // A run of ASCII letters is one word in every language.
        let words = if run_text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            Either::Left(iter::once(0..run.len()))
        } else {
            Either::Right(self.language.words(run_text))
        };
        for span_in_run in words {
            let span = run.start + span_in_run.start..run.start + span_in_run.end;
            let spelling = &text[span.clone()];
            let new = || new_value(spelling);
            let value = if self.language.splits_runs && span != run {
                self.pieces.entry(spelling.into()).or_insert_with(new)
            } else if let Some(packed) = PackedSpelling::new(text, span.clone()) {
                self.short.entry(packed).or_insert_with(new)
            } else {
                self.long.entry(spelling.into()).or_insert_with(new)
            };
            visit(span, value);
        }
    }

    /// Every spelling with its value, in no order. A spelling may come more than once, and then
    /// each of its values has seen only some of its occurrences.
    pub fn into_spellings(self) -> impl Iterator<Item = (CompactString, T)> {
        let packed = self.evicted.into_iter().chain(self.short);
        let unpacked = packed.map(|(spelling, value)| (spelling.unpack(), value));
        unpacked.chain(self.long).chain(self.pieces)
    }
}

impl Scanner<()> {
    /// Remembers the spelling of each word of `stretch`, and nothing more.
    pub fn collect_spellings(&mut self, stretch: Stretch) {
        self.scan(stretch, |_| (), |_, ()| {});
    }
}

impl Scanner<u64> {
    /// Adds one to the count of its spelling for each word of `stretch`.
    pub fn count_words(&mut self, stretch: Stretch) {
        self.scan(stretch, |_| 0, |_, count| *count += 1);
    }
}

/// A spelling of one to eight bytes as a little-endian integer, padded with zeros. It is hashed
/// and compared in one step.
#[derive(PartialEq, Eq, Hash)]
struct PackedSpelling(u64);

impl PackedSpelling {
    const MAX_BYTES: usize = 8;

    /// Packs `text[span]`, unless it is too long. The span must not be empty.
    #[inline]
    fn new(text: &str, span: Range<usize>) -> Option<Self> {
        let unused_bytes = Self::MAX_BYTES.checked_sub(span.len())?;
        // Loading eight bytes and masking some off is quicker than a copy of varying length.
        let rest = &text.as_bytes()[span.start..];
        let bytes = match rest.first_chunk() {
            Some(&bytes) => bytes,
            None => zero_padded(rest),
        };
        let mask = u64::MAX >> (8 * unused_bytes);
        Some(Self(u64::from_le_bytes(bytes) & mask))
    }

    fn unpack(self) -> CompactString {
        // No word holds a zero byte, so all zero bytes are padding.
        let unused_bytes = self.0.leading_zeros() as usize / 8;
        let bytes = &self.0.to_le_bytes()[..Self::MAX_BYTES - unused_bytes];
        CompactString::from_utf8(bytes).unwrap_or_default()
    }
}

fn zero_padded<const N: usize>(start: &[u8]) -> [u8; N] {
    let mut bytes = [0; N];
    bytes[..start.len()].copy_from_slice(start);
    bytes
}

/// Removes the leading `offsets` that fall in the block of this index, and returns them as a mask.
#[inline]
fn take_block_mask(offsets: &mut &[usize], block_index: usize) -> u64 {
    let mut mask = 0;
    while let [offset, rest @ ..] = *offsets
        && offset / BLOCK == block_index
    {
        mask |= 1 << (offset % BLOCK);
        *offsets = rest;
    }
    mask
}

/// Calls `visit` with the range of each run of bytes that could be part of a word.
///
/// A branch on each byte would be mispredicted twice a word, so the edges of the runs are read
/// from a bit mask of each block. `connector_mask` is called with each block's index in turn, and
/// gives any further bytes of that block that count as part of a run.
#[inline]
fn for_each_run(
    bytes: &[u8],
    mut connector_mask: impl FnMut(usize) -> u64,
    mut visit: impl FnMut(Range<usize>),
) {
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    // This has at least one byte of padding, which ends the last run.
    let last_block = zero_padded(rest);
    let mut run_start = 0;
    // 1 if the previous block ended inside a run, and otherwise 0.
    let mut carry = 0;
    for (index, block) in blocks.iter().chain([&last_block]).enumerate() {
        let block_start = BLOCK * index;
        let in_run = word_byte_mask(block) | connector_mask(index);
        let previous_in_run = (in_run << 1) | carry;
        let mut starts = in_run & !previous_in_run;
        let mut ends = !in_run & previous_in_run;

        // When `starts` is empty this gives a meaningless start, which the next block replaces.
        if carry == 0 {
            run_start = block_start + pop_lowest_bit(&mut starts);
        }
        while ends != 0 {
            let run_end = block_start + pop_lowest_bit(&mut ends);
            visit(run_start..run_end);
            run_start = block_start + pop_lowest_bit(&mut starts);
        }
        carry = in_run >> (BLOCK - 1);
    }
}

/// Clears the lowest set bit of `mask` and returns its index, which is 64 if no bit is set.
#[inline]
fn pop_lowest_bit(mask: &mut u64) -> usize {
    let index = mask.trailing_zeros() as usize;
    *mask &= mask.wrapping_sub(1);
    index
}

/// A mask whose bit `i` is set if byte `i` is an ASCII letter, an apostrophe, or not ASCII.
#[inline]
fn word_byte_mask(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying eight bytes of 0 or 1 by this gathers them as the bits of the top byte.
    const GATHER_BITS: u64 = 0x0102_0408_1020_4080;

    // This loop has no branches, so the compiler vectorizes it.
    let mut flags = [0; BLOCK];
    for (flag, &byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(byte.is_ascii_alphabetic() | (byte == b'\'') | !byte.is_ascii());
    }
    let (groups, _) = flags.as_chunks::<8>();
    let mut mask = 0;
    for &group in groups.iter().rev() {
        let eight_bits = u64::from_le_bytes(group).wrapping_mul(GATHER_BITS) >> 56;
        mask = (mask << 8) | eight_bits;
    }
    mask
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::super::testing::{AWKWARD_TEXT, any_language};
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn evicted_spellings_are_counted_and_stay_few() {
        let list = iproduct!('a'..='z', 'a'..='z', 'a'..='z')
            .map(|(a, b, c)| format!("{a}{b}{c}"))
            .join(" ");
        let list_length = 26 * 26 * 26;
        let mut scanner = Scanner::new(Language::default());
        for _ in 0..40 {
            scanner.count_words(list.as_str().into());
        }
        assert!((MAX_EVICTED..MAX_EVICTED + list_length).contains(&scanner.evicted.len()));
        let counts = scanner.into_spellings().into_grouping_map().sum();
        assert_eq!(counts.len(), list_length);
        assert!(counts.values().all(|&count| count == 40));
    }

    #[test]
    fn the_scanner_finds_what_the_definition_does() {
        for_all(500, (AWKWARD_TEXT, any_language()), |(text, spec)| {
            // The second copy exercises the spellings that are already known.
            let text = text.repeat(2);
            let language = spec.build();
            let expected = language
                .words(&text)
                .map(|span| (span.clone(), text[span].to_owned()))
                .collect_vec();

            let mut scanner = Scanner::new(language);
            let mut found = Vec::new();
            scanner.scan(text.as_str().into(), str::to_owned, |span, spelling| {
                found.push((span, spelling.clone()));
            });
            assert_eq!(found, expected);
            for (spelling, value) in scanner.into_spellings() {
                assert_eq!(spelling, value);
            }
        });
    }
}
