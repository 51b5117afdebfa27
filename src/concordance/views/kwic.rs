//! Keywords in context: every match of a query, with the text on either side.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::arranged_hits;
use super::context::Context;
use super::finder::{self, Finder};
use super::sort_keys::Side;
use crate::concordance::query::Query;
use crate::concordance::text::corpus::Corpus;
use crate::concordance::text::labels::Label;
use crate::concordance::text::overlap::Overlap;
use crate::concordance::text::passage::Passage;
use crate::concordance::text::place::Place;
use crate::parallel;

pub struct Hit {
    pub place: Place,
    pub label: Option<Label>,
    pub context: Context,
}

/// The hits of one passage, or all of them if they are sorted or drawn.
pub type Hits = Box<dyn Iterator<Item = Hit> + Send>;

#[derive(Clone)]
pub struct Search {
    pub query: Query,
    /// The characters of context on each side.
    pub width: usize,
    /// The side whose words order the hits. Without one they come in text order.
    pub sort: Option<Side>,
    pub sample: Option<Sample>,
    pub top: usize,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub size: usize,
    pub seed: u64,
}

impl Sample {
    /// The random number of the hit at `position`. The lowest are drawn, whichever thread has them.
    pub(super) fn lot(self, position: u64) -> u64 {
        let mix = |number| SplitMix64::seed_from_u64(number).next_u64();
        mix(mix(position) ^ self.seed)
    }
}

pub struct Found {
    pub batches: Box<dyn Iterator<Item = Result<Hits>>>,
    /// All the hits of the corpus, if it has been read to its end already.
    pub total: Option<u64>,
}

/// However little is shown, sorting compares the words in this many characters.
const SORT_WIDTH: usize = 100;

/// The bytes of hits that a thread makes ahead of their turn to be printed.
const MADE_AHEAD: usize = 1 << 20;

impl Search {
    /// Hits in text order come as they are found, and the caller stops when it has the `top`.
    pub fn run(&self, corpus: Corpus) -> Result<Found> {
        if self.sort.is_none() && self.sample.is_none() {
            return Ok(Found {
                batches: Box::new(self.in_text_order(corpus)),
                total: None,
            });
        }
        let (hits, total) = arranged_hits::find(self, corpus)?;
        Ok(Found {
            batches: Box::new([Ok(hits)].into_iter()),
            total: Some(total),
        })
    }

    /// The characters on each side of a hit that are shown, or compared in sorting.
    pub(super) fn reach(&self) -> usize {
        if self.sort.is_some() {
            self.width.max(SORT_WIDTH)
        } else {
            self.width
        }
    }

    pub(super) fn overlap(&self) -> Overlap {
        let mut overlap = finder::overlap(&self.query, [0, 0]);
        overlap.before.characters = self.reach();
        overlap.after.characters = self.reach();
        overlap
    }

    fn in_text_order(&self, corpus: Corpus) -> impl Iterator<Item = Result<Hits>> + use<> {
        let (query, width, language) = (self.query.clone(), self.width, corpus.language);
        let finder = move || Finder::new(&query, [0, 0], language);
        let passages = corpus
            .passages(self.overlap())
            .take_while_inclusive(Result::is_ok);
        parallel::map_with(passages, finder, move |finder, passage| {
            let passage = passage?;
            let found = matches(finder, &passage);
            let longest_label = passage.labels.iter().map(Label::len).max().unwrap_or(0);
            let mut hits = found
                .into_iter()
                .map(move |(place, span)| Hit::new(&passage, place, span, width));
            let made = hits
                .by_ref()
                .take(MADE_AHEAD / (2 * width + longest_label + 100))
                .collect_vec();
            // A passage that is freed here leaves this thread warm memory for its next one.
            let rest = Some(hits).filter(|hits| hits.len() > 0);
            Ok(Box::new(made.into_iter().chain(rest.into_iter().flatten())) as Hits)
        })
    }
}

pub(super) fn matches(finder: &mut Finder, passage: &Passage) -> Vec<(Place, Range<usize>)> {
    let (mut place_of, mut found) = (passage.line_cursor(), Vec::new());
    finder.find(passage, |each| {
        found.push((place_of.advance_to(each.span().start), each.span()))
    });
    found
}

impl Hit {
    fn new(passage: &Passage, place: Place, span: Range<usize>, width: usize) -> Self {
        let context = Context::new(&passage.text, span, width);
        Self {
            place,
            label: passage.label(place).cloned(),
            context,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::concordance::text::language::Language;
    use crate::testing::seeded;

    fn hits(text: &str, query: &str, width: usize, sort: Option<Side>, cut: usize) -> Vec<String> {
        let query = Query::parse(query, Language::default()).unwrap();
        let hits = Search {
            query,
            width,
            sort,
            sample: None,
            top: usize::MAX,
        }
        .run(Corpus::of(text, cut))
        .unwrap()
        .batches;
        let show = |hit: Hit| {
            let [left, keyword, right] = hit.context.parts();
            format!("{}|{left}[{keyword}]{right}", hit.place.line())
        };
        hits.flat_map(Result::unwrap).map(show).collect()
    }

    #[test]
    fn a_phrase_runs_across_lines_and_punctuation() {
        let text = " The SON,\r\n\r\n of  man; the son of Manasseh\n";
        assert_eq!(
            hits(text, "son of man", 7, None, 99),
            ["1|The [SON, of man]; the s"]
        );
    }

    #[test]
    fn occurrences_may_overlap() {
        assert_eq!(
            hits("a a\na", "a a", 9, None, 99),
            ["1|[a a] a", "1|a [a a]"]
        );
    }

    #[test]
    fn sorting_looks_past_what_is_shown() {
        let text = "zed and x ab zoo.\nÉmile and x ab éclair.";
        assert_eq!(hits(text, "x", 0, Some(Side::Left), 99), ["2|[x]", "1|[x]"]);
        assert_eq!(
            hits(text, "x", 3, Some(Side::Right), 99),
            ["2|nd [x] ab", "1|nd [x] ab"]
        );
    }

    #[test]
    fn a_wide_sort_compares_all_of_its_width() {
        // Each hit is followed by the same forty words, and then by a word that falls as lines rise.
        let last_word =
            |line: u32| [line / 676, line / 26 % 26, line % 26].map(|n| char::from(b'z' - n as u8));
        let line = |line| {
            format!(
                "x {}{}\n",
                "same ".repeat(40),
                String::from_iter(last_word(line))
            )
        };
        let text = (1..=1200).map(line).join("");
        let lines = |width, top| {
            let query = Query::parse("x", Language::default()).unwrap();
            let search = Search {
                query,
                width,
                sort: Some(Side::Right),
                sample: None,
                top,
            };
            let batches = search.run(Corpus::of(&text, 9999)).unwrap().batches;
            batches
                .flat_map(Result::unwrap)
                .map(|hit| hit.place.line())
                .collect_vec()
        };
        assert_eq!(lines(300, usize::MAX), (1..=1200).rev().collect_vec());
        assert_eq!(lines(300, 3), [1200, 1199, 1198]);
        assert_eq!(lines(150, 3), [1, 2, 3]);
    }

    /// The lines that are drawn from a hundred, whose words sort backwards.
    fn drawn(size: usize, seed: u64, sort: Option<Side>, top: usize, cut: usize) -> Vec<u64> {
        let text = (1..=100)
            .map(|line| format!("x {} z\n", "b".repeat(101 - line)))
            .join("");
        let (query, sample) = (
            Query::parse("x", Language::default()).unwrap(),
            Some(Sample { size, seed }),
        );
        let found = Search {
            query,
            width: 200,
            sort,
            sample,
            top,
        }
        .run(Corpus::of(&text, cut))
        .unwrap();
        assert_eq!(found.total, Some(100));
        found
            .batches
            .flat_map(Result::unwrap)
            .map(|hit| hit.place.line())
            .collect()
    }

    #[test]
    fn a_sample_is_drawn_first_and_then_sorted_and_cut() {
        let lines = drawn(10, 1, None, 99, 9999);
        assert!(lines.len() == 10 && lines.is_sorted());
        assert_eq!(drawn(10, 1, None, 99, 7), lines);
        assert_ne!(drawn(10, 2, None, 99, 9999), lines);
        assert_eq!(
            drawn(10, 1, Some(Side::Right), 2, 9999),
            [lines[9], lines[8]]
        );
        assert_eq!(drawn(999, 1, None, 999, 9999).len(), 100);
    }

    #[test]
    fn every_hit_is_as_likely_to_be_drawn() {
        let times = (0..200)
            .flat_map(|seed| drawn(50, seed, None, 99, 9999))
            .counts();
        assert!(times.len() == 100 && times.values().all(|times| (70..130).contains(times)));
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

        #[test]
        fn a_sorted_hit_has_the_context_of_an_unsorted_one(
            text in "([abé][ \n.]{1,3}){0,300}",
            width in 0..150usize,
        ) {
            let all = |sort| hits(&text, "a *", width, sort, 999).into_iter().sorted().collect_vec();
            prop_assert_eq!(all(Some(Side::Left)), all(None));
        }
    }
}
