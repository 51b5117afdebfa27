//! Finds where a query matches in a row of words.
//!
//! A query is matched from its end. The matches of its last term are listed, and each earlier term
//! is then looked for in the gap before each of those. No word is tried twice for one term, so the
//! time is linear in the words, however wide the gaps.

use std::mem;
use std::ops::Range;

use itertools::Itertools;

use super::query::{Query, Term};
use super::written_words::WrittenWords;
use crate::concordance::text::vocabulary::{Token, Vocabulary};

/// Some words in a row, as a range of indices.
pub type Phrase = Range<usize>;

/// One thread's search for one query.
pub struct Matcher {
    terms: Vec<Term>,
    /// `accepts[i][id]` says whether term `i` matches the word with that ID. So each term is tried
    /// only once on each distinct word.
    accepts: Vec<Vec<bool>>,
    gap: usize,
    matches: Vec<Phrase>,
    /// A buffer for the matches of the terms after the one that is being looked for.
    rests: Vec<Phrase>,
    written: WrittenWords,
}

impl Matcher {
    /// `gap` is the most other words between each two words of `query`.
    pub fn new(query: &Query, gap: usize) -> Self {
        Self {
            terms: query.terms.clone(),
            accepts: vec![Vec::new(); query.terms.len()],
            gap,
            matches: Vec::new(),
            rests: Vec::new(),
            written: WrittenWords::default(),
        }
    }

    /// Finds the matches in `tokens`, and in the text in which they are `written` if it is
    /// annotated. The `vocabulary` must always be the same one.
    pub fn search(&mut self, tokens: &[Token], written: Option<&str>, vocabulary: &Vocabulary) {
        for (table, term) in self.accepts.iter_mut().zip(&self.terms) {
            vocabulary.extend_table(table, |key| {
                term.accepts(&vocabulary.headwords.analyze(key))
            });
        }
        let Some((last, earlier)) = self.accepts.split_last() else {
            return;
        };

        self.matches.clear();
        let accepted = tokens.iter().positions(|token| last[token.word.index()]);
        self.matches.extend(accepted.map(|index| index..index + 1));

        for accepts in earlier.iter().rev() {
            mem::swap(&mut self.matches, &mut self.rests);
            self.matches.clear();
            // A word goes with the nearest rest after it, since no later one ends sooner.
            let mut untried = 0;
            for rest in &self.rests {
                let gap_start = untried.max(rest.start.saturating_sub(self.gap + 1));
                for index in gap_start..rest.start {
                    if accepts[tokens[index].word.index()] {
                        self.matches.push(index..rest.end);
                    }
                }
                untried = rest.start;
            }
        }
        if let Some(text) = written {
            self.written.read(text, tokens, &self.terms, vocabulary);
            self.add_written_matches(tokens);
        }
    }

    /// A written match that holds one of the tokens' own, or lies in one, is the same hit.
    fn add_written_matches(&mut self, tokens: &[Token]) {
        let accepts = |term: usize, token: usize| self.accepts[term][tokens[token].word.index()];
        let mut found = self.written.matches(&self.terms, self.gap, accepts);
        found.retain(|phrase| {
            let earlier = self.matches.partition_point(|it| it.start < phrase.start);
            let (before, after) = self.matches.split_at(earlier);
            let is_later = |it: &Phrase| it.start > phrase.start && it.end > phrase.end;
            before.last().is_none_or(|it| it.end < phrase.end) && after.first().is_none_or(is_later)
        });
        if !found.is_empty() {
            self.matches.extend(found);
            self.matches.sort_by_key(|phrase| phrase.start);
        }
    }

    /// What the last search found: the shortest match from each first word. Their starts are in
    /// order, and so are their ends.
    pub fn matches(&self) -> &[Phrase] {
        &self.matches
    }

    /// Those of [`Self::matches`] that lie wholly within `words`.
    pub fn matches_within(&self, words: Range<usize>) -> &[Phrase] {
        let first = self.matches.partition_point(|it| it.start < words.start);
        let later = &self.matches[first..];
        &later[..later.partition_point(|it| it.end <= words.end)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The matches of `query` in `text`.
    fn matches(text: &str, query: &str, gap: usize) -> Vec<String> {
        let mut vocabulary = Vocabulary::of_keys(Default::default());
        let mut tokens = Vec::new();
        vocabulary.tokenize(text.into(), &mut tokens);
        let mut matcher = Matcher::new(&Query::of(query, Default::default()), gap);
        matcher.search(&tokens, None, &vocabulary);
        let spell = |phrase: &Phrase| {
            let words = tokens[phrase.clone()].iter();
            words.map(|token| &vocabulary[token.word]).join(" ")
        };
        matcher.matches().iter().map(spell).collect()
    }

    #[test]
    fn each_first_word_gives_its_shortest_match() {
        assert_eq!(
            matches("took took it up up", "took up", 3),
            ["took took it up", "took it up"]
        );
        assert_eq!(matches("took it all up took up", "took up", 1), ["took up"]);
    }

    #[test]
    fn a_word_is_passed_over_if_the_rest_is_too_far_from_it() {
        assert_eq!(matches("a b b x c", "a b c", 1), ["a b b x c"]);
    }
}
