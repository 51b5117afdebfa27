//! Keywords in context: every match of a query, with the text on either side.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use super::context::Context;
use super::finder::{self, Finder};
use crate::concordance::query::Query;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::labels::Label;
use crate::concordance::text::language::Language;
use crate::concordance::text::overlap::Overlap;
use crate::concordance::text::passage::{Passage, Place};
use crate::concordance::text::vocabulary::{Token, Vocabulary};
use crate::parallel;
use crate::top::Top;

pub struct Hit {
    pub place: Place,
    pub label: Option<Label>,
    pub context: Context,
}

/// The hits of one passage, or all of them if they are sorted.
pub type Hits = Box<dyn Iterator<Item = Hit> + Send>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone)]
pub struct Search {
    pub query: Query,
    /// The characters of context on each side.
    pub width: usize,
    /// The side whose words order the hits. Without one they come in text order.
    pub sort: Option<Side>,
    pub top: usize,
}

/// However little is shown, sorting compares the words in this many characters.
const SORT_WIDTH: usize = 100;

/// The bytes of hits that a thread makes ahead of their turn to be printed.
const MADE_AHEAD: usize = 1 << 20;

impl Search {
    /// Hits in text order come as they are found, and the caller stops when it has the `top`.
    pub fn run(&self, corpus: Corpus) -> Result<Box<dyn Iterator<Item = Result<Hits>>>> {
        let Some(side) = self.sort else {
            return Ok(Box::new(self.in_text_order(corpus)));
        };
        let language = corpus.language;
        let mut top = Top::new(self.top);
        for ranking in corpus.tally(self.overlap(), || Ranking::new(self, side, language))? {
            top.merge(ranking.top);
        }
        let hits: Hits = Box::new(top.into_sorted().into_iter());
        Ok(Box::new([Ok(hits)].into_iter()))
    }

    fn overlap(&self) -> Overlap {
        let mut overlap = finder::overlap(&self.query, [0, 0]);
        let characters = if self.sort.is_some() { self.width.max(SORT_WIDTH) } else { self.width };
        (overlap.before.characters, overlap.after.characters) = (characters, characters);
        overlap
    }

    fn in_text_order(&self, corpus: Corpus) -> impl Iterator<Item = Result<Hits>> + use<> {
        let (query, width, language) = (self.query.clone(), self.width, corpus.language);
        let finder = move || Finder::new(&query, [0, 0], language);
        let passages = corpus.passages(self.overlap()).take_while_inclusive(Result::is_ok);
        parallel::map_with(passages, finder, move |finder, passage| {
            let passage = passage?;
            let found = matches(finder, &passage);
            let longest_label = passage.labels.iter().map(Label::len).max().unwrap_or(0);
            let mut hits =
                found.into_iter().map(move |(place, span)| Hit::new(&passage, place, span, width));
            let made =
                hits.by_ref().take(MADE_AHEAD / (2 * width + longest_label + 100)).collect_vec();
            Ok(Box::new(made.into_iter().chain(hits)) as Hits)
        })
    }
}

fn matches(finder: &mut Finder, passage: &Passage) -> Vec<(Place, Range<usize>)> {
    let (mut place_of, mut found) = (passage.place_finder(), Vec::new());
    finder.find(passage, |each| found.push((place_of(each.span().start), each.span())));
    found
}

impl Hit {
    fn new(passage: &Passage, place: Place, span: Range<usize>, width: usize) -> Self {
        let context = Context::new(&passage.text, span, width);
        Self { place, label: passage.label(place).cloned(), context }
    }
}

/// The first hits by their words outward from the keyword. Those that tie stay in text order.
struct Ranking {
    side: Side,
    width: usize,
    finder: Finder,
    neighbours: Vocabulary,
    /// For each of the `neighbours`, bytes that sort as it does.
    keys: Vec<Vec<u8>>,
    top: Top<(Box<[u8]>, u64), Hit>,
}

impl Ranking {
    fn new(search: &Search, side: Side, language: Language) -> Self {
        let (finder, neighbours) =
            (Finder::new(&search.query, [0, 0], language), Vocabulary::new(language));
        Self {
            side,
            width: search.width,
            finder,
            neighbours,
            keys: Vec::new(),
            top: Top::new(search.top),
        }
    }

    /// Sets `key` from the words of `context`.
    fn make_key(&mut self, context: &Context, tokens: &mut Vec<Token>, key: &mut Vec<u8>) {
        let [left, _, right] = context.parts();
        let (text, collation) = (
            if self.side == Side::Left { left } else { right },
            self.neighbours.language.collation,
        );
        self.neighbours.tokenize(text, 0..text.len(), tokens);
        self.neighbours.extend_table(&mut self.keys, |word| collation.sort_key(word));
        if self.side == Side::Left {
            tokens.reverse();
        }
        key.clear();
        tokens.iter().for_each(|token| key.extend(&self.keys[token.word.index()]));
    }
}

impl Tally for Ranking {
    fn add(&mut self, passage: &Passage) {
        let (mut tokens, mut key, width) = (Vec::new(), Vec::new(), self.width);
        for (place, span) in matches(&mut self.finder, passage) {
            let context = Context::new(&passage.text, span.clone(), width.max(SORT_WIDTH));
            self.make_key(&context, &mut tokens, &mut key);
            if self.top.bar().is_none_or(|(bar, _)| *key <= **bar) {
                let rank = (key.as_slice().into(), passage.position(span.start));
                self.top.offer(rank, || Hit::new(passage, place, span, width));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::seeded;

    fn hits(text: &str, query: &str, width: usize, sort: Option<Side>, cut: usize) -> Vec<String> {
        let query = Query::parse(query, Language::default()).unwrap();
        let hits =
            Search { query, width, sort, top: usize::MAX }.run(Corpus::of(text, cut)).unwrap();
        let show = |hit: Hit| {
            let [left, keyword, right] = hit.context.parts();
            format!("{}|{left}[{keyword}]{right}", hit.place.line())
        };
        hits.flat_map(Result::unwrap).map(show).collect()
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
            text in "([abé][ \n.]{1,3}){0,60}",
            query in "a( [ab*]){0,2}",
            width in 0..9usize,
            sort in select(vec![None, Some(Side::Left), Some(Side::Right)]),
            cut in 1..9usize,
        ) {
            prop_assert_eq!(hits(&text, &query, width, sort, cut), hits(&text, &query, width, sort, 999));
        }
    }
}
