//! Holds the finder equal to a plain search, which tries every way to match at every word.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::options::Within;
use crate::concordance::search::criteria::Neighbour;
use crate::concordance::search::query::Query;
use crate::concordance::text::language::Language;
use crate::concordance::text::sentences::SentenceRules;
use crate::concordance::text::testing::any_language;
use crate::testing::for_all;

#[derive(Clone, Copy, Debug)]
enum Units {
    None,
    Lines,
    Sentences,
}

/// A search of a text, in a form that a failing test can print.
#[derive(Debug)]
struct Case {
    /// Each word with the gap after it.
    words: Vec<(String, String)>,
    queries: Vec<String>,
    gap: usize,
    near: Option<(String, Scope)>,
    units: Units,
    window: Window,
}

/// A hit as the indices of words: its own, those of its window, and its neighbours'.
#[derive(Debug, PartialEq)]
struct Found {
    words: Phrase,
    window: Phrase,
    neighbours: Vec<Phrase>,
}

fn any_window() -> impl Strategy<Value = Window> {
    (0..4usize, 0..4usize).prop_map(|(left, right)| Window { left, right })
}

fn any_case() -> impl Strategy<Value = Case> {
    // The long runs of spaces make candidates rare enough for the prefilter to be used.
    let gap = prop_oneof![6 => " ", 3 => ", |\n|\n\n|[.?] ", 1 => " {3000}"];
    let words = vec(("Ax|Bx|Cx", gap), 0..40);
    let query = r"(ax|bx|ax\|cx|\*)( (ax|bx|cx|\*)){0,2}";
    let scope = prop_oneof![any_window().prop_map(Scope::Window), Just(Scope::Unit)];
    let units = select(&[Units::None, Units::Lines, Units::Sentences]);
    let search = (vec(query, 1..4), 0..3usize, option::of((query, scope)));
    (words, search, units, any_window())
        .prop_map(|(words, (queries, gap, near), units, window)| Case {
            words,
            queries,
            gap,
            near,
            units,
            window,
        })
        .prop_filter("only units can be a scope", |case| {
            !matches!(
                (&case.near, case.units),
                (Some((_, Scope::Unit)), Units::None)
            )
        })
}

impl Case {
    /// The number of the unit that the word at `index` is in.
    fn unit_of(&self, index: usize) -> usize {
        let is_edge = |gap: &str| match self.units {
            Units::None => false,
            Units::Lines => gap.contains('\n'),
            Units::Sentences => gap.contains(['.', '?']) || gap == "\n\n",
        };
        let earlier = self.words[..index].iter();
        earlier.filter(|(_, gap)| is_edge(gap)).count()
    }

    /// The end of the shortest match of `terms` that starts at `start`.
    fn shortest_match(&self, terms: &[&str], start: usize) -> Option<usize> {
        let word = self.words.get(start)?.0.to_lowercase();
        if terms[0] != "*" && !terms[0].split('|').contains(word.as_str()) {
            return None;
        }
        if terms.len() == 1 {
            return Some(start + 1);
        }
        (start + 1..=start + 1 + self.gap)
            .filter_map(|next| self.shortest_match(&terms[1..], next))
            .filter(|&end| self.unit_of(end - 1) == self.unit_of(start))
            .min()
    }

    fn matches(&self, query: &str) -> Vec<Phrase> {
        let terms = query.split(' ').collect_vec();
        (0..self.words.len())
            .filter_map(|start| Some(start..self.shortest_match(&terms, start)?))
            .collect()
    }

    /// Whether the word at `index` is outside `hit`, in its unit and within `window` of it.
    fn is_near(&self, index: usize, hit: &Phrase, window: Window) -> bool {
        let is_before = index < hit.start && hit.start - index <= window.left;
        let is_after = index >= hit.end && index - hit.end < window.right;
        (is_before || is_after) && self.unit_of(index) == self.unit_of(hit.start)
    }

    fn plain_search(&self) -> Vec<Found> {
        let matches = self.queries.iter().flat_map(|query| self.matches(query));
        let distinct: BTreeSet<_> = matches.map(|hit| (hit.start, hit.end)).collect();
        let mut found = Vec::new();
        for hit in distinct.into_iter().map(|(start, end)| start..end) {
            let mut neighbours = Vec::new();
            if let Some((query, scope)) = &self.near {
                neighbours = self.matches(query);
                neighbours.retain(|it| it.clone().all(|i| self.is_near(i, &hit, scope.window())));
                if neighbours.is_empty() {
                    continue;
                }
            }
            let is_near = |&index: &usize| self.is_near(index, &hit, self.window);
            let before = (0..hit.start).filter(is_near).count();
            let after = (hit.end..self.words.len()).filter(is_near).count();
            found.push(Found {
                window: hit.start - before..hit.end + after,
                words: hit,
                neighbours,
            });
        }
        found
    }

    fn criteria(&self) -> Criteria {
        let parse = |query: &String| Query::of(query, Language::default());
        Criteria {
            queries: self.queries.iter().map(parse).collect(),
            gap: self.gap,
            neighbour: self.near.as_ref().map(|(query, scope)| Neighbour {
                query: parse(query),
                scope: *scope,
            }),
            is_search: true,
            doubtful_bars: Vec::new(),
        }
    }

    fn search(&self, sentences: &'static SentenceRules, chunk_size: usize) -> Vec<Found> {
        let mut text = String::new();
        let mut offsets = Vec::new();
        for (word, gap) in &self.words {
            offsets.push(text.len());
            text.extend([word.as_str(), gap]);
        }
        let mut corpus = Corpus::of(&text, chunk_size);
        corpus.options.within = match self.units {
            Units::None => None,
            Units::Lines => Some(Within::Line),
            Units::Sentences => Some(Within::Sentence(sentences)),
        };

        let criteria = self.criteria();
        let mut finder = Finder::new(&criteria, self.window, corpus.headwords());
        let mut found = Vec::new();
        corpus.for_each_segment(criteria.overlap(self.window), |segment| {
            finder.for_each_match(&segment, |hit| {
                let first = segment.corpus_offset(hit.span().start) as usize;
                let start = offsets.binary_search(&first).unwrap();
                let end = start + hit.words.len();
                // An overlap may have lost white space, so other words are found by counting.
                let words_before = |offset| segment.text[..offset].matches('x').count();
                let index = |offset| start + words_before(offset) - words_before(hit.span().start);
                let neighbours = hit.neighbour_spans(usize::MAX);
                found.push(Found {
                    words: start..end,
                    window: start - hit.before.len()..end + hit.after.len(),
                    neighbours: neighbours
                        .map(|it| index(it.start)..index(it.end))
                        .collect(),
                });
            });
        });
        found
    }
}

#[test]
fn gaps_neighbours_and_units_give_what_a_plain_search_does() {
    let sentences = SentenceRules::of("");
    let chunk_size = prop_oneof![20..60usize, 500..9999usize, Just(99_999)];
    for_all(600, (any_case(), chunk_size), |(case, chunk_size)| {
        assert_eq!(case.search(sentences, chunk_size), case.plain_search());
    });
}

/// Describes each match by its offset and by how many words it has on each side.
fn matches(text: &str, query: &Query, language: Language, chunk_size: usize) -> Vec<String> {
    let window = Window { left: 2, right: 1 };
    let mut corpus = Corpus::of(text, chunk_size);
    corpus.options.headwords.language = language;
    let criteria = Criteria {
        queries: vec![query.clone()],
        ..Criteria::of("a")
    };
    let mut finder = Finder::new(&criteria, window, corpus.headwords());
    let mut matches = Vec::new();
    corpus.for_each_segment(criteria.overlap(window), |segment| {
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
    let query = r"([a*] )?(fish|\*fish\*|f\*h|a\|fish)( [a*])?";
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

#[test]
fn the_prefilter_finds_a_word_wherever_it_stands_in_a_long_text() {
    let query = Query::of("fish", Language::default());
    // The first read of a stream is short, so these put the word about 8 KiB into the second.
    for spaces in 12_280..12_295 {
        let text = format!("{}Fish{}", " ".repeat(spaces), " ".repeat(9999));
        let found = matches(&text, &query, Language::default(), 99_999);
        assert_eq!(found, [format!("at {spaces}, 0 before, 0 after")]);
    }
}

#[test]
fn the_prefilter_comes_to_look_for_the_rarest_word() {
    let text = format!("{}ox\n", "the common one\n".repeat(200));
    let mut prefilter = Prefilter::new(&Criteria::of("the common ox"), 3);
    let mut found = Vec::new();
    for _ in 0..3 {
        Corpus::of(&text, 99_999).for_each_segment(Overlap::NONE, |segment| {
            let candidates = prefilter.candidates(&segment);
            found.push(candidates.map(|it| (it.offsets, it.lead)));
        });
    }
    assert_eq!(found, [None, None, Some((vec![3000], 2))]);
}

#[test]
fn a_limit_on_the_neighbours_keeps_the_nearest_on_each_side() {
    let window = Window { left: 3, right: 3 };
    let criteria = Criteria {
        neighbour: Some(Neighbour {
            query: Query::of("a", Language::default()),
            scope: Scope::Window(window),
        }),
        ..Criteria::of("x")
    };
    let corpus = Corpus::of("a a a x a a a", 99);
    let mut finder = Finder::new(&criteria, Window::NONE, corpus.headwords());
    let mut spans = Vec::new();
    corpus.for_each_segment(criteria.overlap(Window::NONE), |segment| {
        finder.for_each_match(&segment, |hit| spans.extend(hit.neighbour_spans(2)));
    });
    assert_eq!(spans, [2..3, 4..5, 8..9, 10..11]);
}
