//! Finds the few places in a text where a rare word may be, so that the rest need not be read as
//! words.
//!
//! It searches the bytes for *literals*: strings of letters, one of which must be in a certain word
//! of every match. Of the words of a query, it takes the one that has been rarest in the text so
//! far.

use std::cmp::Reverse;

use itertools::Itertools;
use memchr::memmem;

use super::criteria::Criteria;
use super::query::Literals;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::text::character::may_hide_ascii_letters;

/// Estimates for whether the prefilter pays. Examining a candidate costs about as much as splitting
/// `COST_PER_WORD` bytes into words, for each word that it needs, and for `OVERHEAD_WORDS` more.
const COST_PER_WORD: usize = 30;
const OVERHEAD_WORDS: usize = 10;

/// A word starts as if it had been missing from this many bytes. Otherwise one early hit in a short
/// segment would rule it out for good.
const PRIOR_BYTES: usize = 10_000;

/// The text is searched this many bytes at a time, so that its copy stays in the fastest cache.
const WINDOW: usize = 8 << 10;

pub struct Prefilter {
    /// For each query, the words that can be looked for. It is empty if some query has none.
    queries: Vec<Vec<WordSearcher>>,
    cost_per_candidate: usize,
    /// Windows overlap by this much, so that each literal is whole in one.
    longest_literal: usize,
    /// A buffer for a copy of a window.
    lower_case_text: Vec<u8>,
}

/// Every match that a segment owns starts at one of these `offsets`, or up to `lead` words before.
pub struct Candidates {
    /// These are in order, and may repeat.
    pub offsets: Vec<usize>,
    pub lead: usize,
}

/// Looks for one word of a query.
struct WordSearcher {
    finders: Vec<memmem::Finder<'static>>,
    /// The most words of a match that come before it.
    lead: usize,
    times_found: usize,
    bytes_searched: usize,
}

impl Prefilter {
    /// `words_per_candidate` is how many words must be read to examine a candidate.
    pub fn new(criteria: &Criteria, words_per_candidate: usize) -> Self {
        let searchers_of = |words: &[Literals]| {
            // Until the text says otherwise, a longer word is taken to be rarer.
            let shortest = |word: &Literals| word.strings.iter().map(String::len).min();
            let longest_first = words.iter().sorted_by_key(|word| Reverse(shortest(word)));
            let searchers = longest_first.map(|word| WordSearcher::new(word, criteria.gap));
            (!words.is_empty()).then(|| searchers.collect())
        };
        let queries = criteria.queries.iter();
        let strings = queries
            .clone()
            .flat_map(|it| &it.literals)
            .flat_map(|it| &it.strings);
        let queries: Option<_> = queries.map(|it| searchers_of(&it.literals)).collect();
        Self {
            queries: queries.unwrap_or_default(),
            cost_per_candidate: (words_per_candidate + OVERHEAD_WORDS) * COST_PER_WORD,
            longest_literal: strings.map(String::len).fold(0, usize::max),
            lower_case_text: Vec::new(),
        }
    }

    /// Returns `None` if there is no literal to look for, or if searching the whole segment would
    /// be quicker.
    pub fn candidates(&mut self, segment: &Segment) -> Option<Candidates> {
        if self.queries.is_empty() || segment.tokens.is_some() {
            return None;
        }
        // The later words of a match may lie beyond the text that is owned.
        let text = &segment.text[segment.owned.start..];
        let limit = text.len() / self.cost_per_candidate;
        let mut offsets = Vec::new();
        let mut lead = 0;
        let mut all_bits = 0;
        for words in &mut self.queries {
            words.sort_by(|a, b| a.rate().total_cmp(&b.rate()));
            lead = lead.max(words[0].lead);
        }
        for start in (0..text.len()).step_by(WINDOW) {
            let end = text.len().min(start + WINDOW + self.longest_literal);
            let window = text.as_bytes()[start..end].iter();
            self.lower_case_text.clear();
            self.lower_case_text.extend(window.map(|&byte| {
                all_bits |= byte;
                to_lower_case(byte)
            }));
            for words in &mut self.queries {
                words[0].find(&self.lower_case_text, |offset| offsets.push(start + offset));
            }
            if offsets.len() > limit {
                return None;
            }
        }
        if !all_bits.is_ascii() {
            offsets.extend(characters_that_may_hide_a_literal(text).take(limit + 1));
        }
        if offsets.len() > limit {
            return None;
        }
        offsets.sort_unstable();
        for offset in &mut offsets {
            *offset += segment.owned.start;
        }
        Some(Candidates { offsets, lead })
    }
}

impl WordSearcher {
    fn new(literals: &Literals, gap: usize) -> Self {
        let finder = |string| memmem::Finder::new(string).into_owned();
        Self {
            finders: literals.strings.iter().map(finder).collect(),
            lead: literals.term * (gap + 1),
            times_found: 0,
            bytes_searched: PRIOR_BYTES,
        }
    }

    fn rate(&self) -> f64 {
        self.times_found as f64 / self.bytes_searched as f64
    }

    /// Calls `visit` with the offset of each literal in `text`.
    #[inline]
    fn find(&mut self, text: &[u8], mut visit: impl FnMut(usize)) {
        self.bytes_searched += text.len();
        for finder in &self.finders {
            // On a short text, this loop is quicker than setting up the library's iterator.
            let mut start = 0;
            while let Some(distance) = finder.find(&text[start..]) {
                visit(start + distance);
                self.times_found += 1;
                start += distance + finder.needle().len();
            }
        }
    }
}

/// Right for letters, and turns no other byte into one. It is one instruction for many bytes.
fn to_lower_case(byte: u8) -> u8 {
    const CASE_BIT: u8 = b'a' ^ b'A';
    byte | CASE_BIT
}

/// The offsets of ligatures, soft hyphens and the like. A word with one may match a literal once
/// it is normalized, although its bytes do not.
fn characters_that_may_hide_a_literal(text: &str) -> impl Iterator<Item = usize> {
    /// Blocks of this many bytes are skipped in one step if they are all ASCII.
    const BLOCK: usize = 64;
    /// In UTF-8, a byte from this value up starts a character that is not ASCII.
    const MIN_LEADING_BYTE: u8 = 0xc0;
    let bytes = text.as_bytes();
    bytes
        .chunks(BLOCK)
        .enumerate()
        .filter(|(_, block)| !block.is_ascii())
        .flat_map(|(index, block)| BLOCK * index..BLOCK * index + block.len())
        .filter(|&offset| bytes[offset] >= MIN_LEADING_BYTE)
        .filter(|&offset| text[offset..].starts_with(may_hide_ascii_letters))
}
