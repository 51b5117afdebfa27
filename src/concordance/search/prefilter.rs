//! Finds the few places in a text where a rare word may be, so that the rest need not be read as
//! words.
//!
//! It searches the bytes for the queries' *literals*: strings of letters, one of which is in the
//! first word of every match.

use memchr::memmem;

use super::query::Query;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::text::character::may_hide_ascii_letters;

/// Estimates for whether the prefilter pays. Examining a candidate costs about as much as splitting
/// `COST_PER_WORD` bytes into words, for each word that it needs, and for `OVERHEAD_WORDS` more.
const COST_PER_WORD: usize = 30;
const OVERHEAD_WORDS: usize = 10;

pub struct Prefilter {
    /// One for each literal. There are none if some query has none.
    searchers: Vec<memmem::Finder<'static>>,
    cost_per_candidate: usize,
    /// A buffer for a copy of the text.
    lower_case_text: String,
}

impl Prefilter {
    /// `words_per_candidate` is how many words must be read to examine a candidate.
    pub fn new(queries: &[Query], words_per_candidate: usize) -> Self {
        let mut searchers = Vec::new();
        if queries.iter().all(|query| !query.literals.is_empty()) {
            let literals = queries.iter().flat_map(|query| &query.literals);
            searchers.extend(literals.map(|literal| memmem::Finder::new(literal).into_owned()));
        }
        Self {
            searchers,
            cost_per_candidate: (words_per_candidate + OVERHEAD_WORDS) * COST_PER_WORD,
            lower_case_text: String::new(),
        }
    }

    /// Sorted offsets, among which is one inside the first word of every match. Returns `None` if
    /// there is no literal to look for, or if searching the whole segment would be quicker.
    pub fn candidates(&mut self, segment: &Segment) -> Option<Vec<usize>> {
        if self.searchers.is_empty() || segment.tokens.is_some() {
            return None;
        }
        let max_candidates = segment.owned.len() / self.cost_per_candidate;

        segment.owned_text().clone_into(&mut self.lower_case_text);
        self.lower_case_text.make_ascii_lowercase();
        let text = self.lower_case_text.as_str();
        // Most short segments end here, at less cost than that of setting up the iterators below.
        let has_literal = |searcher: &memmem::Finder| searcher.find(text.as_bytes()).is_some();
        if max_candidates == 0 && text.is_ascii() {
            return (!self.searchers.iter().any(has_literal)).then(Vec::new);
        }
        let mut candidates: Vec<_> = self
            .searchers
            .iter()
            .flat_map(|searcher| searcher.find_iter(text.as_bytes()))
            .chain(characters_that_may_hide_a_literal(text))
            .map(|offset| segment.owned.start + offset)
            .take(max_candidates + 1)
            .collect();
        if candidates.len() > max_candidates {
            return None;
        }
        candidates.sort_unstable();
        Some(candidates)
    }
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
