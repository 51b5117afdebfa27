//! Finds where queries match in a row of words.
//!
//! This is the *positional intersection* of a search engine. One pass over the words lists the
//! positions that each term accepts. A query's lists are then joined from the last to the first: a
//! position stays if the rest of the query matches soon enough after it. So the time is linear in
//! the words, however wide the gaps.

use std::ops::Range;

use itertools::Itertools;

use crate::concordance::query::{Query, Term};
use crate::concordance::text::vocabulary::{Token, Vocabulary};

/// Some words in a row, as a range of indices.
pub type Phrase = Range<usize>;

pub struct Matcher {
    /// The terms of all the queries, one query after another.
    terms: Vec<Term>,
    /// For each query, the indices of its terms.
    queries: Vec<Range<usize>>,
    gap: usize,
    /// Indexed by word ID: the terms that accept that word. So each is tried only once on it.
    terms_of_word: Vec<Box<[usize]>>,
    /// For each term, the phrases that match its query from that term on.
    phrases: Vec<Vec<Phrase>>,
}

impl Matcher {
    /// `gap` is the most other words between each two words of a query.
    pub fn new<'a>(queries: impl IntoIterator<Item = &'a Query>, gap: usize) -> Self {
        let mut terms = Vec::new();
        let mut ranges = Vec::new();
        for query in queries {
            ranges.push(terms.len()..terms.len() + query.terms.len());
            terms.extend(query.terms.iter().cloned());
        }
        Self {
            phrases: vec![Vec::new(); terms.len()],
            terms,
            queries: ranges,
            gap,
            terms_of_word: Vec::new(),
        }
    }

    /// Finds the matches of every query in `tokens`. The `vocabulary` must always be the same one.
    pub fn search(&mut self, tokens: &[Token], vocabulary: &Vocabulary) {
        vocabulary.extend_table(&mut self.terms_of_word, |key| {
            let analysis = vocabulary.lexicon.analyze(key);
            let accepts = |term: &Term| term.accepts(&analysis);
            self.terms.iter().positions(accepts).collect()
        });

        self.phrases.iter_mut().for_each(Vec::clear);
        for (index, token) in tokens.iter().enumerate() {
            for &term in &self.terms_of_word[token.word.index()] {
                self.phrases[term].push(index..index + 1);
            }
        }

        for terms in &self.queries {
            for term in (terms.start + 1..terms.end).rev() {
                let (earlier, later) = self.phrases.split_at_mut(term);
                join(&mut earlier[term - 1], &later[0], self.gap);
            }
        }
    }

    /// What the last search found for the query of this index: the shortest match from each first
    /// word. Their starts are in order, and so are their ends.
    pub fn matches(&self, query: usize) -> &[Phrase] {
        &self.phrases[self.queries[query].start]
    }

    /// Those of [`Self::matches`] that lie wholly within `words`.
    pub fn matches_within(&self, query: usize, words: Range<usize>) -> &[Phrase] {
        let matches = self.matches(query);
        let later = &matches[matches.partition_point(|phrase| phrase.start < words.start)..];
        &later[..later.partition_point(|phrase| phrase.end <= words.end)]
    }
}

/// Keeps those of the `words` that one of the `rests` follows within `gap`, and extends each over
/// it. The nearest rest is always the one to take, since no later one ends sooner.
fn join(words: &mut Vec<Phrase>, rests: &[Phrase], gap: usize) {
    let mut rests = rests.iter().peekable();
    words.retain_mut(|word| {
        while rests.next_if(|rest| rest.start < word.end).is_some() {}
        match rests.peek() {
            Some(rest) if rest.start - word.end <= gap => {
                word.end = rest.end;
                true
            }
            _ => false,
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The matches of `query` in `text`.
    fn matches(text: &str, query: &str, gap: usize) -> Vec<String> {
        let mut vocabulary = Vocabulary::of_keys(Default::default());
        let mut tokens = Vec::new();
        vocabulary.tokenize(text.into(), &mut tokens);
        let mut matcher = Matcher::new([&Query::of(query, Default::default())], gap);
        matcher.search(&tokens, &vocabulary);
        let spell = |phrase: &Phrase| {
            let words = tokens[phrase.clone()].iter();
            words.map(|token| &vocabulary[token.word]).join(" ")
        };
        matcher.matches(0).iter().map(spell).collect()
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
