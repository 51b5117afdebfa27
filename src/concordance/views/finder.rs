//! Finds the matches of a query that a passage owns.

use std::ops::Range;

use memchr::memmem;

use crate::concordance::query::Query;
use crate::concordance::text::character::may_hide_ascii_letters;
use crate::concordance::text::language::Language;
use crate::concordance::text::overlap::{Overlap, Reach};
use crate::concordance::text::passage::Passage;
use crate::concordance::text::vocabulary::{Token, Vocabulary};

pub struct Match<'a> {
    /// As many words as were asked for, where the file has them.
    pub before: &'a [Token],
    pub words: &'a [Token],
    pub after: &'a [Token],
}

impl Match<'_> {
    pub fn span(&self) -> Range<usize> {
        self.words[0].span.start..self.words[self.words.len() - 1].span.end
    }
}

pub struct Finder {
    query: Query,
    /// The words that are wanted before a match and after it.
    neighbours: [usize; 2],
    pub vocabulary: Vocabulary,
    /// For each word of the query, which words of the vocabulary match it.
    agrees: Vec<Vec<bool>>,
    tokens: Vec<Token>,
    /// The text being sifted, in lower case.
    lower: String,
}

/// What a passage needs for each of its matches to have these `neighbours`.
pub fn overlap(query: &Query, [before, after]: [usize; 2]) -> Overlap {
    let reach = |words| Reach {
        words,
        characters: 0,
    };
    Overlap {
        before: reach(before),
        after: reach(query.words.len() - 1 + after),
    }
}

impl Finder {
    pub fn new(query: &Query, neighbours: [usize; 2], language: Language) -> Self {
        let (agrees, vocabulary) = (
            vec![Vec::new(); query.words.len()],
            Vocabulary::new(language),
        );
        Self {
            query: query.clone(),
            neighbours,
            vocabulary,
            agrees,
            tokens: Vec::new(),
            lower: String::new(),
        }
    }

    /// Visits the matches in text order.
    pub fn find(&mut self, passage: &Passage, mut visit: impl FnMut(Match)) {
        let Some(starts) = self.sift(passage) else {
            return self.find_in(
                &passage.text,
                0..passage.text.len(),
                passage.owned.clone(),
                &mut visit,
            );
        };
        let (text, language) = (&passage.text, self.vocabulary.language);
        let mut searched = passage.owned.start;
        for at in starts {
            if at >= searched {
                let first = text[at..].chars().next().map_or(0, char::len_utf8);
                let run = Overlap::NONE.widen(text, at..at + first, language);
                let run = run.start.max(searched)..run.end.min(passage.owned.end);
                let stretch =
                    overlap(&self.query, self.neighbours).widen(text, run.clone(), language);
                searched = run.end;
                self.find_in(text, stretch, run, &mut visit);
            }
        }
    }

    /// Offsets in the only words that a match can start with, if they are few enough that it pays
    /// to pass over the rest of the text.
    fn sift(&mut self, passage: &Passage) -> Option<Vec<usize>> {
        const BYTES_A_WORD: usize = 30;
        let words = self.query.words.len() + self.neighbours[0] + self.neighbours[1] + 10;
        let few = passage.owned.len() / (words * BYTES_A_WORD);
        if self.query.clues.is_empty() {
            return None;
        }
        passage.owned_text().clone_into(&mut self.lower);
        self.lower.make_ascii_lowercase();
        let lower = &self.lower;
        let clued = self
            .query
            .clues
            .iter()
            .flat_map(|clue| memmem::find_iter(lower.as_bytes(), clue));
        // A ligature, a soft hyphen or the like may hide a clue.
        let foreign = lower
            .as_bytes()
            .chunks(64)
            .enumerate()
            .filter(|(_, block)| !block.is_ascii());
        let disguised = foreign
            .flat_map(|(number, block)| 64 * number..64 * number + block.len())
            .filter(|&at| {
                lower.as_bytes()[at] >= 0xc0 && lower[at..].starts_with(may_hide_ascii_letters)
            });
        let mut starts: Vec<_> = clued
            .chain(disguised)
            .map(|at| passage.owned.start + at)
            .take(few + 1)
            .collect();
        starts.sort_unstable();
        Some(starts).filter(|starts| starts.len() <= few)
    }

    /// Visits the matches within `stretch` that start in `owned`.
    fn find_in(
        &mut self,
        text: &str,
        stretch: Range<usize>,
        owned: Range<usize>,
        visit: &mut impl FnMut(Match),
    ) {
        let Self {
            query,
            vocabulary,
            agrees,
            tokens,
            neighbours: [left, right],
            ..
        } = self;
        vocabulary.tokenize(text, stretch, tokens);
        for (agrees, pattern) in agrees.iter_mut().zip(&query.words) {
            vocabulary.extend_table(agrees, |word| pattern.is_match(word));
        }
        let first = agrees[0].as_slice();
        for (at, words) in tokens.windows(agrees.len()).enumerate() {
            if first[words[0].word.index()]
                && owned.contains(&words[0].span.start)
                && agrees
                    .iter()
                    .zip(words)
                    .all(|(agrees, token)| agrees[token.word.index()])
            {
                let after = &tokens[at + words.len()..];
                let (before, after) = (
                    &tokens[at.saturating_sub(*left)..at],
                    &after[..after.len().min(*right)],
                );
                visit(Match {
                    before,
                    words,
                    after,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::concordance::text::corpus::Corpus;
    use crate::concordance::text::testing::any_language;
    use crate::testing::seeded;

    fn matches(
        text: &str,
        query: &Query,
        language: Language,
        chunk_size: usize,
    ) -> Vec<(u64, usize, usize)> {
        let (mut finder, mut found) = (Finder::new(query, [2, 1], language), Vec::new());
        let corpus = Corpus {
            language,
            ..Corpus::of(text, chunk_size)
        };
        for passage in corpus.passages(overlap(query, [2, 1])).map(Result::unwrap) {
            finder.find(&passage, |each| {
                found.push((
                    passage.corpus_offset(each.span().start),
                    each.before.len(),
                    each.after.len(),
                ));
            });
        }
        found
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn sifting_and_cutting_lose_no_match(
            text in "((fish|Fish|ﬁsh|fi\u{ad}\nsh|ＦISH|shellfish|fish’s|l’fish|FİSH|政府fish|a|é)[ \n—1-]| {2000}){0,20}",
            query in "(fish|\\*fish\\*|f\\*h|a\\|fish)( [a*])?",
            rules in any_language(),
            chunk_size in 1..9999usize,
        ) {
            let language = rules.build();
            let query = Query::parse(&query, language).unwrap();
            let unsifted = Query { clues: Vec::new(), ..query.clone() };
            prop_assert_eq!(matches(&text, &query, language, chunk_size), matches(&text, &unsifted, language, 99_999));
        }
    }
}
