//! Keywords in context: every occurrence of a phrase, with the text on either side.

use anyhow::Result;
use itertools::Itertools;

use super::corpus::{Passage, Place};
use super::phrase::Pattern;
use super::vocabulary::{Token, Vocabulary};
use super::word::Case;
use super::{alphabet, context};

#[derive(Debug, PartialEq)]
pub struct Hit {
    pub place: Place,
    pub left: String,
    pub keyword: String,
    pub right: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

pub struct Search {
    pub phrase: Vec<Pattern>,
    pub case: Case,
    /// The characters of context on each side.
    pub width: usize,
    /// The side whose words order the hits. Without one they come in text order.
    pub sort: Option<Side>,
    pub top: usize,
}

/// However little is shown, sorting compares the words in this many characters.
const SORT_WIDTH: usize = 100;

impl Search {
    pub fn run(&self, passages: impl Iterator<Item = Result<Passage>>) -> Result<Vec<Hit>> {
        let mut finder = Finder::new(self);
        for passage in passages {
            finder.read(&passage?);
        }
        finder.close_file();

        let Finder { mut hits, mut vocabulary, .. } = finder;
        if let Some(side) = self.sort {
            hits = sorted(hits, side, &mut vocabulary);
        }
        hits.truncate(self.top);
        hits.iter_mut().for_each(|hit| hit.narrow(self.width));
        Ok(hits)
    }

    fn reach(&self, side: Side) -> usize {
        if self.sort == Some(side) { self.width.max(SORT_WIDTH) } else { self.width }
    }
}

impl Hit {
    fn narrow(&mut self, width: usize) {
        let start = self.left.char_indices().rev().take(width).last();
        let start = start.map_or(self.left.len(), |(start, _)| start);
        self.left.drain(..start + usize::from(self.left[start..].starts_with(' ')));

        let end = self.right.char_indices().nth(width).map_or(self.right.len(), |(end, _)| end);
        self.right.truncate(self.right[..end].trim_end().len());
    }
}

/// A hit in the making. A passage may end before the phrase does, or before its context.
struct Draft {
    hit: Hit,
    words_found: usize,
    room_on_right: usize,
}

struct Finder<'a> {
    search: &'a Search,
    vocabulary: Vocabulary,
    /// For each word of the phrase, which words of the vocabulary match it.
    matches: Vec<Vec<bool>>,
    /// The end of the file so far.
    earlier: String,
    drafts: Vec<Draft>,
    hits: Vec<Hit>,
}

impl<'a> Finder<'a> {
    fn new(search: &'a Search) -> Self {
        Self {
            search,
            vocabulary: Vocabulary::new(search.case),
            matches: vec![Vec::new(); search.phrase.len()],
            earlier: String::new(),
            drafts: Vec::new(),
            hits: Vec::new(),
        }
    }

    fn read(&mut self, passage: &Passage) {
        if passage.opens_file {
            self.close_file();
        }
        if self.search.sort.is_none() && self.hits.len() >= self.search.top {
            return;
        }
        let (text, tokens) = (&passage.text, self.vocabulary.tokenize(&passage.text));
        for (matches, pattern) in self.matches.iter_mut().zip(&self.search.phrase) {
            self.vocabulary.extend_table(matches, |word| pattern.matches(word));
        }

        for draft in std::mem::take(&mut self.drafts) {
            if self.agrees(draft.words_found, &tokens) {
                self.carry_on(draft, text, 0, &tokens);
            }
        }
        let (mut line_of, reach) = (passage.line_counter(), self.search.reach(Side::Left));
        for first in 0..tokens.len() {
            if self.agrees(0, &tokens[first..]) {
                let start = tokens[first].span.start;
                let hit = Hit {
                    place: passage.place(line_of(start)),
                    left: context::ending(&self.earlier, &text[..start], reach),
                    keyword: String::new(),
                    right: String::new(),
                };
                let room_on_right = self.search.reach(Side::Right);
                let draft = Draft { hit, words_found: 0, room_on_right };
                self.carry_on(draft, text, start, &tokens[first..]);
            }
        }
        self.earlier = context::ending(&self.earlier, text, reach);
    }

    /// Whether `tokens`, as far as they go, are the rest of the phrase.
    fn agrees(&self, words_found: usize, tokens: &[Token]) -> bool {
        let mut pairs = self.matches[words_found..].iter().zip(tokens);
        pairs.all(|(matches, token)| matches[token.word.index()])
    }

    /// Gives a draft the text from `start` on, whose `tokens` agree with it.
    fn carry_on(&mut self, mut draft: Draft, text: &str, start: usize, tokens: &[Token]) {
        let missing = self.matches.len() - draft.words_found;
        let end = match missing.checked_sub(1) {
            Some(last) => tokens.get(last).map_or(text.len(), |token| token.span.end),
            None => start,
        };
        let Draft { hit, words_found, room_on_right } = &mut draft;
        *words_found += missing.min(tokens.len());
        context::extend(&mut hit.keyword, &text[start..end], usize::MAX);
        *room_on_right -= context::extend(&mut hit.right, &text[end..], *room_on_right);

        if *words_found == self.matches.len() && *room_on_right == 0 {
            self.hits.push(draft.hit);
        } else {
            self.drafts.push(draft);
        }
    }

    fn close_file(&mut self) {
        let whole = self.drafts.drain(..).filter(|draft| draft.words_found == self.matches.len());
        self.hits.extend(whole.map(|draft| draft.hit));
        self.earlier.clear();
    }
}

/// Compares words outward from the keyword. Hits that tie stay in text order.
fn sorted(hits: Vec<Hit>, side: Side, vocabulary: &mut Vocabulary) -> Vec<Hit> {
    let mut words = |text| vocabulary.tokenize(text).into_iter().map(|token| token.word);
    let outward = hits.iter().map(|hit| match side {
        Side::Left => words(&hit.left).rev().collect_vec(),
        Side::Right => words(&hit.right).collect_vec(),
    });
    let outward = outward.collect_vec();
    let ranks = alphabet::ranks(&vocabulary.words().collect_vec());
    let keys =
        outward.iter().map(|words| words.iter().map(|word| ranks[word.index()]).collect_vec());
    keys.zip(hits).sorted_by(|a, b| a.0.cmp(&b.0)).map(|(_, hit)| hit).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{corpus, phrase};
    use super::*;
    use crate::input::Input;
    use crate::testing::seeded;

    fn hits(text: &str, phrase: &str, width: usize, sort: Option<Side>, cut: usize) -> Vec<String> {
        let (case, top) = (Case::Lower, usize::MAX);
        let search =
            Search { phrase: phrase::parse(phrase, case).unwrap(), case, width, sort, top };
        let hits = search.run(corpus::passages(Input::of(text).chunk_size(cut), false)).unwrap();
        let show =
            |hit: &Hit| format!("{}|{}[{}]{}", hit.place.line, hit.left, hit.keyword, hit.right);
        hits.iter().map(show).collect()
    }

    #[test]
    fn a_phrase_runs_across_lines_and_punctuation() {
        let text = " The SON,\r\n\r\n of  man; the son of Manasseh\n";
        assert_eq!(hits(text, "son of man", 7, None, 99), ["1|The [SON, of man]; the s"]);
    }

    #[test]
    fn occurrences_may_overlap() {
        assert_eq!(hits("a a\na", "a a", 9, None, 99), ["1|[a a] a", "1|a [a a]"]);
    }

    #[test]
    fn sorting_looks_past_what_is_shown() {
        let text = "zed and x ab zoo.\nÉmile and x ab éclair.";
        assert_eq!(hits(text, "x", 0, Some(Side::Left), 99), ["2|[x]", "1|[x]"]);
        assert_eq!(hits(text, "x", 3, Some(Side::Right), 99), ["2|nd [x] ab", "1|nd [x] ab"]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn hits_do_not_depend_on_where_the_text_is_cut(
            text in "([abé][ \n.]{1,3}){0,20}",
            phrase in "a( [ab*]){0,2}",
            width in 0..9usize,
            cut in 1..9usize,
        ) {
            let whole = hits(&text, &phrase, width, None, 999);
            prop_assert_eq!(hits(&text, &phrase, width, None, cut), whole);
        }
    }
}
