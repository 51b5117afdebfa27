//! Finds the hits in a segment.
//!
//! The `prefilter` says which parts of the text are worth reading as words, and a `matcher` finds
//! each query among those words. This module puts the two together, keeps the matches that
//! stay inside a unit and have any neighbour that is asked for, and gives each the words around it.

use std::ops::Range;

use super::criteria::{Criteria, Scope, Window};
use super::doubtful_bar::BarWatcher;
use super::matcher::{Matcher, Phrase};
use super::prefilter::{Candidates, Prefilter};
use crate::concordance::corpus::overlap::{Overlap, Reach};
use crate::concordance::corpus::segment::Segment;
use crate::concordance::text::headwords::Headwords;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::stretch::Stretch;
use crate::concordance::text::tokenizer::Tokenizer;
use crate::concordance::text::units::UnitCursor;
use crate::concordance::text::vocabulary::{Token, Vocabulary, WordId};
use crate::input::next_char_boundary;

/// An estimate of the words in a line or a sentence, for judging whether the prefilter pays.
const WORDS_PER_UNIT: usize = 30;

/// A match, and the words in the window around it. Those are fewer near the ends of a unit.
pub struct Match<'a> {
    pub before: &'a [Token],
    /// From the first word of the query to the last, with any words in its gaps.
    pub words: &'a [Token],
    pub after: &'a [Token],
    /// The bytes of the line or sentence that it is in, or else all those of the segment.
    pub unit: Range<usize>,
    /// One for each query that matches exactly these words.
    sources: &'a [QueryMatch],
    /// The neighbours before it and after it, as indices of `tokens`.
    neighbours: [&'a [Phrase]; 2],
    tokens: &'a [Token],
}

impl Match<'_> {
    /// The match's byte range in the segment.
    pub fn span(&self) -> Range<usize> {
        span_of(self.words)
    }

    /// The byte ranges of its neighbours in text order, up to the nearest `limit` on each side.
    pub fn neighbour_spans(&self, limit: usize) -> impl Iterator<Item = Range<usize>> {
        let [before, after] = self.neighbours;
        let before = &before[before.len().saturating_sub(limit)..];
        let nearest = before.iter().chain(after.iter().take(limit));
        nearest.map(|phrase| span_of(&self.tokens[phrase.clone()]))
    }

    /// How many words before its first have the same bytes, as `de` and `el` both have `del`.
    pub fn words_sharing_start(&self) -> usize {
        let start = self.words[0].span.start;
        let earlier = self.tokens[..self.sources[0].phrase.start].iter().rev();
        earlier
            .take_while(|token| token.span.start == start)
            .count()
    }

    /// The indices of the queries that it is a match of.
    pub fn queries(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().map(|source| source.query)
    }
}

/// `words` must not be empty.
fn span_of(words: &[Token]) -> Range<usize> {
    words[0].span.start..words[words.len() - 1].span.end
}

struct QueryMatch {
    phrase: Phrase,
    query: usize,
}

/// One thread's search. It keeps what it learns of words from segment to segment.
pub struct Finder {
    window: Window,
    /// How far from a match's first word the text must be read.
    overlap: Overlap,
    prefilter: Prefilter,
    vocabulary: Vocabulary,
    /// One for each query.
    matchers: Vec<Matcher>,
    neighbour: Option<(Matcher, Scope)>,
    /// These see every segment too, until their doubts are settled.
    bar_watchers: Vec<BarWatcher>,
    /// Buffers for the words that are being searched, and for the matches among them.
    tokens: Vec<Token>,
    matches: Vec<QueryMatch>,
}

impl Finder {
    pub fn new(criteria: &Criteria, window: Window, headwords: Headwords) -> Self {
        let overlap = criteria.overlap(window);
        let words_per_candidate = match criteria.scope() {
            Some(Scope::Unit) => WORDS_PER_UNIT,
            _ => overlap.before.words + 1 + overlap.after.words,
        };
        let matcher = |query| Matcher::new(query, criteria.gap);
        let watcher = |doubt| BarWatcher::new(doubt, criteria.gap, headwords);
        let neighbour = criteria.neighbour.as_ref();
        Self {
            window,
            overlap,
            prefilter: Prefilter::new(criteria, words_per_candidate),
            vocabulary: Vocabulary::of_keys(headwords),
            matchers: criteria.queries.iter().map(matcher).collect(),
            neighbour: neighbour.map(|it| (matcher(&it.query), it.scope)),
            bar_watchers: criteria.doubtful_bars.iter().map(watcher).collect(),
            tokens: Vec::new(),
            matches: Vec::new(),
        }
    }

    /// What a list calls a word of a match or its window.
    pub fn headword(&self, word: WordId) -> Word {
        self.vocabulary.headwords.headword(&self.vocabulary[word])
    }

    /// The [`Self::headword`] of each word that it has read, in the order of their IDs.
    pub fn into_headwords(self) -> impl Iterator<Item = Word> {
        let headwords = self.vocabulary.headwords;
        let keys = self.vocabulary.into_words();
        keys.map(move |key| headwords.headword(key))
    }

    /// Visits the matches that start in the owned text of `segment`, in text order. Of two that
    /// start together, the shorter comes first.
    pub fn for_each_match(&mut self, segment: &Segment, mut visit: impl FnMut(Match)) {
        self.bar_watchers
            .retain_mut(|watcher| watcher.watch(segment));
        match self.prefilter.candidates(segment) {
            Some(candidates) if candidates.offsets.is_empty() => {}
            Some(candidates) => self.search_candidates(segment, &candidates, &mut visit),
            None => {
                let all_words = segment.stretch(0..segment.text.len());
                let units = &mut segment.unit_cursor();
                self.search(all_words, segment.owned.clone(), units, &mut visit);
            }
        }
    }

    /// Visits the matches that start in the words that lead up to each of the `candidates`, or in
    /// its unit if all of that must be read anyway.
    fn search_candidates(
        &mut self,
        segment: &Segment,
        candidates: &Candidates,
        visit: &mut impl FnMut(Match),
    ) {
        let text = segment.text;
        let tokenizer = Tokenizer::Plain(self.vocabulary.headwords.language);
        let mut units = segment.unit_cursor();
        let mut searched_to = segment.owned.start;
        let lead = Overlap {
            before: Reach::words(candidates.lead),
            ..Overlap::NONE
        };
        for &offset in &candidates.offsets {
            if offset < searched_to {
                continue;
            }
            let around = if matches!(self.neighbour, Some((_, Scope::Unit))) {
                units.advance_to(offset)
            } else {
                let character = offset..next_char_boundary(text, offset + 1);
                // Widening by nothing still extends a range to the edges of its word.
                let word = Overlap::NONE.widen(text, character, tokenizer);
                lead.widen(text, word, tokenizer)
            };
            let starts = around.start.max(searched_to)..around.end.min(segment.owned.end);
            if starts.is_empty() {
                break;
            }
            searched_to = starts.end;
            let range = self.overlap.widen(text, starts.clone(), tokenizer);
            self.search(segment.stretch(range), starts, &mut units, visit);
        }
    }

    /// Reads `stretch` as words, and visits the matches that begin at an offset in `starts`.
    fn search(
        &mut self,
        stretch: Stretch,
        starts: Range<usize>,
        units: &mut UnitCursor,
        visit: &mut impl FnMut(Match),
    ) {
        // Plain words are written just as they are cut.
        let written = stretch.tokens.map(|_| stretch.text);
        self.vocabulary.tokenize(stretch, &mut self.tokens);
        self.find_matches(starts, written);
        if let Some((matcher, _)) = &mut self.neighbour {
            matcher.search(&self.tokens, written, &self.vocabulary);
        }

        let tokens = self.tokens.as_slice();
        // The indices of the words of the current unit.
        let mut unit_words = 0..0;
        for sources in self.matches.chunk_by(|a, b| a.phrase == b.phrase) {
            let phrase = sources[0].phrase.clone();
            let unit = units.advance_to(tokens[phrase.start].span.start);
            if phrase.start >= unit_words.end {
                let index_at = |offset| tokens.partition_point(|token| token.span.start < offset);
                unit_words = index_at(unit.start)..index_at(unit.end);
            }
            // This is its query's shortest match from this word, so no other would fit.
            if phrase.end > unit_words.end {
                continue;
            }
            let Some(neighbours) = self.neighbours(&phrase, &unit_words) else {
                continue;
            };
            let [before, after] = self.window.around(&phrase, &unit_words);
            visit(Match {
                before: &tokens[before],
                words: &tokens[phrase],
                after: &tokens[after],
                unit,
                sources,
                neighbours,
                tokens,
            });
        }
    }

    /// The neighbours before and after `phrase`, or `None` if it needs one and has none.
    #[inline]
    fn neighbours(&self, phrase: &Phrase, unit_words: &Range<usize>) -> Option<[&[Phrase]; 2]> {
        let Some((matcher, scope)) = &self.neighbour else {
            return Some([&[], &[]]);
        };
        let sides = scope.window().around(phrase, unit_words);
        let found = sides.map(|side| matcher.matches_within(side));
        found.iter().any(|side| !side.is_empty()).then_some(found)
    }

    /// Puts the matches of all queries that begin at an offset in `starts` into one sorted list.
    fn find_matches(&mut self, starts: Range<usize>, written: Option<&str>) {
        self.matches.clear();
        for (query, matcher) in self.matchers.iter_mut().enumerate() {
            matcher.search(&self.tokens, written, &self.vocabulary);
            let phrases = matcher.matches().iter().cloned();
            let owned = phrases.filter(|it| starts.contains(&self.tokens[it.start].span.start));
            self.matches
                .extend(owned.map(|phrase| QueryMatch { phrase, query }));
        }
        if self.matchers.len() > 1 {
            // The stable sort finds each query's matches already in order, and only merges them.
            self.matches
                .sort_by_key(|found| (found.phrase.start, found.phrase.end));
        }
    }
}

#[cfg(test)]
mod tests;
