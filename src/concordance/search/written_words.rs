//! Lets a query match an annotated sentence as it is written, where that is not as it is cut.
//!
//! Several tokens may be written as one word, as `in` and `dem` are in `im`, and one token may be
//! written as several, as `New York` is. So the sentence is taken as a lattice. Its nodes lie
//! between *pieces*, which are its tokens cut at any spaces. Each token is an edge over its own
//! pieces, and so is each run of pieces that has no space in it.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::matcher::Phrase;
use super::query::Term;
use crate::concordance::text::segmentation::is_unspaced;
use crate::concordance::text::spelling::Word;
use crate::concordance::text::vocabulary::{Token, Vocabulary};
use crate::input::is_space;

/// The most pieces in a written word. Without a limit, a long web address would take quadratic
/// time.
const MAX_PIECES: usize = 8;

/// Some pieces in a row, as a range of indices.
type Edge = Range<usize>;

#[derive(Default)]
pub struct WrittenWords {
    pieces: Vec<Piece>,
    /// The words that are not just one token, in normal form and in the order of their starts.
    words: Vec<(Edge, Word)>,
    /// For each word of the vocabulary, whether it may be a part of one of those.
    may_join: Vec<bool>,
}

struct Piece {
    token: usize,
    span: Range<usize>,
}

impl WrittenWords {
    /// Replaces the sentence by `text`, which has these `tokens`. The `terms` and the `vocabulary`
    /// must always be the same.
    pub fn read(&mut self, text: &str, tokens: &[Token], terms: &[Term], vocabulary: &Vocabulary) {
        let language = vocabulary.headwords.language;
        vocabulary.extend_table(&mut self.may_join, |key| {
            may_join(&vocabulary.headwords.analyze(key).word, terms)
        });
        cut_into_pieces(text, tokens, &mut self.pieces);
        self.words.clear();

        let pieces = &self.pieces;
        // Each word of a contraction may have all of its span, which is then not to be divided.
        let is_node = |node: usize| {
            node == 0 || node == pieces.len() || pieces[node - 1].span != pieces[node].span
        };
        // What stands at a node is no word: spaces, punctuation and numbers.
        let gap_at = |node: usize| {
            let start = node.checked_sub(1).map_or(0, |last| pieces[last].span.end);
            let end = pieces.get(node).map_or(text.len(), |next| next.span.start);
            text.get(start..end).unwrap_or_default()
        };
        for start in (0..pieces.len()).filter(|&start| is_node(start)) {
            for end in start + 1..=pieces.len().min(start + MAX_PIECES) {
                let last_token = &tokens[pieces[end - 1].token];
                if !self.may_join[last_token.word.index()] {
                    break;
                }
                if is_node(end) {
                    let span = pieces[start].span.start..pieces[end - 1].span.end;
                    let wide = with_numbers(&span, gap_at(start), gap_at(end));
                    let is_token = |it: &Range<usize>| end == start + 1 && *it == last_token.span;
                    let spans = [span, wide].into_iter().dedup().filter(|it| !is_token(it));
                    for word in spans.filter_map(|span| text.get(span)) {
                        self.words
                            .push((start..end, language.normalize_token(word)));
                    }
                }
                if gap_at(end).contains(is_space) {
                    break;
                }
            }
        }
    }

    /// The matches of `terms`, as ranges of tokens, or none if no term fits a written word. None of
    /// them holds another. `accepts_token` takes the index of a term and that of a token.
    pub fn matches(
        &self,
        terms: &[Term],
        gap: usize,
        accepts_token: impl Fn(usize, usize) -> bool,
    ) -> Vec<Phrase> {
        let written_edges = |term: &'_ Term| {
            let accepted = self
                .words
                .iter()
                .filter(|(_, word)| term.bare_words().any(|it| it.is_match(word)));
            accepted.map(|(edge, _)| edge.clone()).collect_vec()
        };
        if terms.iter().all(|term| written_edges(term).is_empty()) {
            return Vec::new();
        }

        // As in the matcher, each term is joined to the nearest match of the terms after it.
        let mut rests: Option<Vec<Edge>> = None;
        for (index, term) in terms.iter().enumerate().rev() {
            let mut edges = written_edges(term);
            let tokens = self
                .token_edges()
                .filter(|&(token, _)| accepts_token(index, token));
            edges.extend(tokens.map(|(_, edge)| edge));
            if let Some(rests) = &rests {
                let with_rest = |edge: Edge| {
                    let rest = rests.get(rests.partition_point(|it| it.start < edge.end))?;
                    (rest.start - edge.end <= gap).then_some(edge.start..rest.end)
                };
                edges = edges.into_iter().filter_map(with_rest).collect();
            }
            edges.sort_by_key(|edge| (edge.start, edge.end));
            rests = Some(edges);
        }

        let to_phrase =
            |edge: Edge| self.pieces[edge.start].token..self.pieces[edge.end - 1].token + 1;
        innermost(rests.into_iter().flatten().map(to_phrase).collect())
    }

    fn token_edges(&self) -> impl Iterator<Item = (usize, Edge)> {
        let mut end = 0;
        let by_token = self.pieces.chunk_by(|a, b| a.token == b.token);
        by_token.map(move |pieces| {
            end += pieces.len();
            (pieces[0].token, end - pieces.len()..end)
        })
    }
}

fn cut_into_pieces(text: &str, tokens: &[Token], pieces: &mut Vec<Piece>) {
    pieces.clear();
    for (token, Token { span, .. }) in tokens.iter().enumerate() {
        let mut start = span.start;
        for part in text[span.clone()].split_inclusive(is_space) {
            let span = start..start + part.trim_end_matches(is_space).len();
            pieces.extend((!span.is_empty()).then_some(Piece { token, span }));
            start += part.len();
        }
    }
}

/// Widens `span` over any number that is written against it, as in `24-hour` or `18h40`.
fn with_numbers(span: &Range<usize>, before: &str, after: &str) -> Range<usize> {
    let is_no_digit = |character: char| !character.is_numeric();
    let before = before.rsplit(is_space).next().unwrap_or_default();
    let after = after.split(is_space).next().unwrap_or_default();
    let start = span.start - before.trim_start_matches(is_no_digit).len();
    start..span.end + after.trim_end_matches(is_no_digit).len()
}

/// In a script without spaces any tokens in a row might be a word, and `*` would run on to the end
/// of a clause. So a token there is joined to others only if the query spells it out.
fn may_join(token: &str, terms: &[Term]) -> bool {
    let is_spelt_out = |part: &str| {
        let mut patterns = terms.iter().flat_map(Term::bare_words);
        patterns.any(|pattern| pattern.as_str().contains(&regex::escape(part)))
    };
    !token.contains(is_unspaced) || token.split(' ').any(is_spelt_out)
}

/// The `phrases` that hold no other, once each and in order.
fn innermost(mut phrases: Vec<Phrase>) -> Vec<Phrase> {
    phrases.sort_by_key(|phrase| (phrase.end, Reverse(phrase.start)));
    phrases.dedup_by(|later, kept| later.start <= kept.start);
    phrases
}
