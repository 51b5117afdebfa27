//! Finds the matches of a query in a segment.
//!
//! The text is turned into word IDs, and each term of the query is tried only once on each
//! distinct word. For a rare word even that is mostly wasted, so a prefilter first searches the
//! bytes for the query's *literals*: strings of letters, one of which is in the first word of every
//! match. Only the text near those is read as words.

use std::ops::Range;

use memchr::memmem;

use crate::concordance::corpus::overlap::{Overlap, Reach};
use crate::concordance::corpus::segment::Segment;
use crate::concordance::query::Query;
use crate::concordance::text::character::may_hide_ascii_letters;
use crate::concordance::text::lexicon::Lexicon;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stretch::Stretch;
use crate::concordance::text::tokenizer::Tokenizer;
use crate::concordance::text::vocabulary::{Token, Vocabulary, WordId};

/// Estimates for whether the prefilter pays. Examining a candidate costs about as much as splitting
/// `COST_PER_WORD` bytes into words, for each word that it needs, and for `OVERHEAD_WORDS` more.
const COST_PER_WORD: usize = 30;
const OVERHEAD_WORDS: usize = 10;

/// How many words are wanted on each side of a match.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub left: usize,
    pub right: usize,
}

impl Window {
    pub const NONE: Self = Self { left: 0, right: 0 };

    /// The words on both sides together.
    pub fn size(self) -> usize {
        self.left + self.right
    }
}

/// A match, and the words in the window around it. Those are fewer near the ends of a segment.
pub struct Match<'a> {
    pub before: &'a [Token],
    /// One for each word of the query.
    pub words: &'a [Token],
    pub after: &'a [Token],
}

impl Match<'_> {
    /// The match's byte range in the segment.
    pub fn span(&self) -> Range<usize> {
        let first = &self.words[0];
        let last = &self.words[self.words.len() - 1];
        first.span.start..last.span.end
    }
}

/// The overlap that a segment needs to hold all of each match that it owns, with its `window`.
pub fn overlap(query: &Query, window: Window) -> Overlap {
    let rest_of_match = query.terms.len() - 1;
    Overlap {
        before: Reach::words(window.left),
        after: Reach::words(rest_of_match + window.right),
    }
}

/// One thread's search for a query. It keeps what it learns of words from segment to segment.
pub struct Finder {
    query: Query,
    window: Window,
    /// One for each of the query's literals.
    searchers: Vec<memmem::Finder<'static>>,
    vocabulary: Vocabulary,
    /// `accepts[i][id]` says whether the query's term `i` matches the word with that ID.
    accepts: Vec<Vec<bool>>,
    /// A buffer for the words that are being searched.
    tokens: Vec<Token>,
    /// A buffer for the prefilter's copy of the text.
    lower_case_text: String,
}

impl Finder {
    pub fn new(query: &Query, window: Window, lexicon: Lexicon) -> Self {
        let searcher = |literal: &String| memmem::Finder::new(literal).into_owned();
        Self {
            query: query.clone(),
            window,
            searchers: query.literals.iter().map(searcher).collect(),
            vocabulary: Vocabulary::of_keys(lexicon),
            accepts: vec![Vec::new(); query.terms.len()],
            tokens: Vec::new(),
            lower_case_text: String::new(),
        }
    }

    /// What a list calls a word of a match or its window.
    pub fn headword(&self, word: WordId) -> Word {
        self.vocabulary.lexicon.headword(&self.vocabulary[word])
    }

    /// Visits the matches that start in the owned text of `segment`, in text order.
    pub fn for_each_match(&mut self, segment: &Segment, mut visit: impl FnMut(Match)) {
        match self.prefilter(segment) {
            Some(candidates) if candidates.is_empty() => {}
            Some(candidates) => self.search_candidates(segment, &candidates, &mut visit),
            None => {
                let all_words = segment.stretch(0..segment.text.len());
                self.search(all_words, segment.owned.clone(), &mut visit);
            }
        }
    }

    /// Sorted offsets, among which is one inside the first word of every match. Returns `None` if
    /// the query has no literal to look for, or if searching the whole segment would be quicker.
    fn prefilter(&mut self, segment: &Segment) -> Option<Vec<usize>> {
        if self.query.literals.is_empty() || segment.tokens.is_some() {
            return None;
        }
        let words_per_candidate = self.query.terms.len() + self.window.size() + OVERHEAD_WORDS;
        let max_candidates = segment.owned.len() / (words_per_candidate * COST_PER_WORD);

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

    /// Visits the matches that start in the word around each of the `candidates`.
    fn search_candidates(
        &mut self,
        segment: &Segment,
        candidates: &[usize],
        visit: &mut impl FnMut(Match),
    ) {
        let text = segment.text;
        let tokenizer = Tokenizer::Plain(self.vocabulary.lexicon.language);
        let overlap = overlap(&self.query, self.window);
        let mut searched_to = segment.owned.start;
        for &offset in candidates {
            if offset < searched_to {
                continue;
            }
            let character_length = text[offset..].chars().next().map_or(0, char::len_utf8);
            // Widening by nothing still extends a range to the edges of its word.
            let word = Overlap::NONE.widen(text, offset..offset + character_length, tokenizer);
            let starts = word.start.max(searched_to)..word.end.min(segment.owned.end);
            searched_to = starts.end;
            let range = overlap.widen(text, starts.clone(), tokenizer);
            self.search(segment.stretch(range), starts, visit);
        }
    }

    /// Reads `stretch` as words, and visits the matches that begin at an offset in `starts`.
    fn search(&mut self, stretch: Stretch, starts: Range<usize>, visit: &mut impl FnMut(Match)) {
        self.vocabulary.tokenize(stretch, &mut self.tokens);
        let lexicon = self.vocabulary.lexicon;
        for (table, term) in self.accepts.iter_mut().zip(&self.query.terms) {
            self.vocabulary
                .extend_table(table, |key| term.accepts(&lexicon.analyze(key)));
        }

        let tokens = self.tokens.as_slice();
        let accepts = self.accepts.as_slice();
        let first_accepts = accepts[0].as_slice();
        for (index, words) in tokens.windows(accepts.len()).enumerate() {
            // Most words fail this quick test.
            let first = &words[0];
            if !first_accepts[first.word.index()] || !starts.contains(&first.span.start) {
                continue;
            }
            let mut pairs = accepts.iter().zip(words);
            if pairs.all(|(table, token)| table[token.word.index()]) {
                let end = index + words.len();
                let window_start = index.saturating_sub(self.window.left);
                let window_end = tokens.len().min(end + self.window.right);
                visit(Match {
                    before: &tokens[window_start..index],
                    words,
                    after: &tokens[end..window_end],
                });
            }
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concordance::corpus::Corpus;
    use crate::concordance::text::language::Language;
    use crate::concordance::text::testing::any_language;
    use crate::testing::for_all;

    /// Describes each match by its offset and by how many words it has on each side.
    fn matches(text: &str, query: &Query, language: Language, chunk_size: usize) -> Vec<String> {
        let window = Window { left: 2, right: 1 };
        let mut corpus = Corpus::of(text, chunk_size);
        corpus.options.lexicon.language = language;
        let mut finder = Finder::new(query, window, corpus.lexicon());
        let mut matches = Vec::new();
        corpus.for_each_segment(overlap(query, window), |segment| {
            finder.for_each_match(&segment, |found| {
                let offset = segment.corpus_offset(found.span().start);
                let before = found.before.len();
                let after = found.after.len();
                matches.push(format!("at {offset}, {before} before, {after} after"));
            });
        });
        matches
    }

    #[test]
    fn prefiltering_and_cutting_lose_no_match() {
        // The long runs of spaces make candidates rare enough for the prefilter to be used.
        let text = "((fish|Fish|ﬁsh|fi\u{ad}\nsh|ＦISH|shellfish|fish’s|l’fish|FİSH|政府fish|a|é)\
                    [ \n—1-]| {2000}){0,20}";
        let query = r"(fish|\*fish\*|f\*h|a\|fish)( [a*])?";
        let cases = (text, query, any_language(), 1..9999usize);
        for_all(200, cases, |(text, query, spec, chunk_size)| {
            let language = spec.build();
            let query = Query::of(&query, language);
            let without_prefilter = Query {
                literals: Vec::new(),
                ..query.clone()
            };
            assert_eq!(
                matches(&text, &query, language, chunk_size),
                matches(&text, &without_prefilter, language, 99_999)
            );
        });
    }
}
