//! Keywords in context (KWIC): every match of a query, with the text on either side.
//!
//! Hits in text order are streamed, so the first are printed while the corpus is still being read.
//! Sorted or sampled hits cannot be, and are left to the `buffered_hits` module.

pub mod buffered_hits;
pub mod context;
pub mod hits;
pub mod sort_keys;

use anyhow::Result;
use itertools::Itertools;

use self::hits::{HitBatch, KwicSearch, LocatedMatch, WHOLE_UNIT, locate_matches};
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::passage::Passage;
use crate::concordance::search::criteria::Window;
use crate::concordance::search::finder::Finder;

/// How much context a line shows.
#[derive(Clone, Copy)]
pub enum Width {
    /// This many columns on each side of the keyword.
    Fixed(usize),
    /// As much as fits in a line of this many columns.
    Fit(usize),
    /// All of its unit, wrapped to this many columns if there is a limit.
    Unit(Option<usize>),
}

impl Width {
    /// The most columns of context that one side can show.
    pub fn max_per_side(self) -> usize {
        match self {
            Self::Fixed(width) => width,
            Self::Fit(line_width) => line_width / 2,
            Self::Unit(_) => WHOLE_UNIT,
        }
    }
}

pub struct SearchResults {
    pub batches: Box<dyn Iterator<Item = Result<HitBatch>>>,
    /// The number of hits in the whole corpus. It is not known in advance when hits are streamed.
    pub total: Option<u64>,
}

/// Finds the hits that `search` asks for.
pub fn find(corpus: Corpus, search: &KwicSearch) -> Result<SearchResults> {
    if search.sort.is_none() && search.sample.is_none() {
        return Ok(SearchResults {
            batches: Box::new(stream(corpus, search)),
            total: None,
        });
    }
    let (batches, total) = buffered_hits::find(corpus, search)?;
    Ok(SearchResults {
        batches: Box::new(batches.map(Ok)),
        total: Some(total),
    })
}

/// Searches the passages on all threads, and yields their hits in text order.
fn stream(corpus: Corpus, search: &KwicSearch) -> impl Iterator<Item = Result<HitBatch>> + use<> {
    let headwords = corpus.headwords();
    let criteria = search.criteria.clone();
    let own_search = search.clone();
    let mut hits_wanted = search.top;
    let by_passage = corpus.map_first_passages(
        search.overlap(),
        move || Finder::new(&criteria, Window::NONE, headwords),
        move |finder, passage| search_passage(finder, passage, &own_search),
        move |(hit_count, _)| {
            hits_wanted = hits_wanted.saturating_sub(*hit_count);
            hits_wanted == 0
        },
    );
    // The last passage may have more hits than are wanted.
    let mut room = search.top;
    let batches = by_passage.map_ok(|(_, batches)| batches).flatten_ok();
    batches.map_ok(move |mut batch| {
        batch.truncate(room);
        room -= batch.len();
        batch
    })
}

/// The number of hits in one passage, and those hits. With a wide context they can be far larger
/// than the passage, so only the first batch is built at once, and any others when they are wanted.
fn search_passage(
    finder: &mut Finder,
    passage: Passage,
    search: &KwicSearch,
) -> (usize, Box<dyn Iterator<Item = HitBatch> + Send>) {
    let mut matches = Vec::new();
    for (index, segment) in passage.segments().enumerate() {
        let in_segment = locate_matches(finder, &segment, search.marks_neighbours);
        matches.extend(in_segment.into_iter().map(|found| (index, found)));
    }
    matches.truncate(search.top);
    let match_count = matches.len();
    let width = search.width;
    let add = move |batch: &mut HitBatch, (index, found): (usize, LocatedMatch)| {
        let segment = passage.segment(index);
        let (text, spans) = found.in_unit(&segment);
        batch.push((found.place, found.label(&segment)), text, &spans, width);
    };
    let mut batches = HitBatch::batches_of(matches.into_iter(), add);
    let first = batches.next();
    if first.as_ref().map_or(0, HitBatch::len) == match_count {
        // This frees the passage on the worker thread, whose next passage can then reuse memory
        // that is still in the cache.
        return (match_count, Box::new(first.into_iter()));
    }
    (match_count, Box::new(first.into_iter().chain(batches)))
}

#[cfg(test)]
mod tests {
    use proptest::sample::select;

    use super::hits::{Hit, Sample};
    use super::sort_keys::HitOrder;
    use super::*;
    use crate::concordance::search::criteria::Criteria;
    use crate::testing::for_all;

    /// A search for all hits of `query`, in text order.
    fn search(query: &str, width: usize) -> KwicSearch {
        KwicSearch {
            criteria: Criteria::of(query),
            width,
            marks_neighbours: false,
            sort: None,
            sample: None,
            top: usize::MAX,
        }
    }

    impl KwicSearch {
        fn sorted_by(self, order: HitOrder) -> Self {
            let sort = Some(order);
            Self { sort, ..self }
        }

        fn with_top(self, top: usize) -> Self {
            Self { top, ..self }
        }
    }

    fn map_hits<T>(results: SearchResults, convert: impl Fn(Hit) -> T) -> Vec<T> {
        let batches = results.batches.map(Result::unwrap).collect_vec();
        batches
            .iter()
            .flat_map(HitBatch::hits)
            .map(convert)
            .collect()
    }

    /// Each hit as "LINE|left[keyword]right".
    fn shown(text: &str, search: &KwicSearch, chunk_size: usize) -> Vec<String> {
        let results = find(Corpus::of(text, chunk_size), search).unwrap();
        let show = |Hit { place, context, .. }: Hit| {
            let line = place.line();
            format!(
                "{line}|{}[{}]{}",
                context.left(),
                context.keyword(),
                context.right()
            )
        };
        map_hits(results, show)
    }

    fn lines(results: SearchResults) -> Vec<u64> {
        map_hits(results, |hit| hit.place.line())
    }

    #[test]
    fn a_phrase_runs_across_lines_and_punctuation() {
        let text = " The SON,\r\n\r\n of  man; the son of Manasseh\n";
        let found = shown(text, &search("son of man", 7), 99);
        assert_eq!(found, ["1|The [SON, of man]; the s"]);
    }

    #[test]
    fn streamed_hits_end_at_the_top_even_within_a_passage() {
        let found = shown("a a\na a\na a", &search("a", 0).with_top(3), 4);
        assert_eq!(found, ["1|[a]", "1|[a]", "2|[a]"]);
    }

    #[test]
    fn occurrences_may_overlap() {
        let found = shown("a a\na", &search("a a", 9), 99);
        assert_eq!(found, ["1|[a a] a", "1|a [a a]"]);
    }

    #[test]
    fn sorting_looks_past_what_is_shown() {
        let text = "zed and x ab zoo.\nÉmile and x ab éclair.";
        let by_left = shown(text, &search("x", 0).sorted_by(HitOrder::Left), 99);
        assert_eq!(by_left, ["2|[x]", "1|[x]"]);
        let by_right = shown(text, &search("x", 3).sorted_by(HitOrder::Right), 99);
        assert_eq!(by_right, ["2|nd [x] ab", "1|nd [x] ab"]);
    }

    #[test]
    fn sorting_by_the_keyword_keeps_equal_matches_together() {
        let mut search = search("b|a", 0).sorted_by(HitOrder::Keyword);
        search.criteria.queries.extend(Criteria::of("a c").queries);
        let found = shown("b a\nz A c", &search, 99);
        assert_eq!(found, ["2|[A]", "1|[a]", "2|[A c]", "1|[b]"]);
    }

    #[test]
    fn a_wide_sort_compares_all_of_its_width() {
        // Each hit is followed by the same 200 characters, and then by a word of three letters
        // that comes earlier in the alphabet on each later line.
        let mut text = String::new();
        for line in 1..=1200u32 {
            let digits = [line / (26 * 26), line / 26 % 26, line % 26];
            let word = String::from_iter(digits.map(|digit| char::from(b'z' - digit as u8)));
            text += &format!("x {}{word}\n", "same ".repeat(40));
        }
        let sorted_lines = |width, top| {
            let search = search("x", width).sorted_by(HitOrder::Right).with_top(top);
            lines(find(Corpus::of(&text, 9999), &search).unwrap())
        };
        assert_eq!(
            sorted_lines(300, usize::MAX),
            (1..=1200).rev().collect_vec()
        );
        assert_eq!(sorted_lines(300, 3), [1200, 1199, 1198]);
        assert_eq!(sorted_lines(150, 3), [1, 2, 3]);
    }

    fn sample(size: usize, seed: u64) -> KwicSearch {
        KwicSearch {
            sample: Some(Sample { size, seed }),
            ..search("x", 200)
        }
    }

    /// The lines that `search` draws from a hundred, which sort by their right side in reverse.
    fn drawn(search: KwicSearch, chunk_size: usize) -> Vec<u64> {
        let text = (1..=100)
            .map(|line| format!("x {} z\n", "b".repeat(101 - line)))
            .join("");
        let results = find(Corpus::of(&text, chunk_size), &search).unwrap();
        assert_eq!(results.total, Some(100));
        lines(results)
    }

    #[test]
    fn a_sample_is_drawn_first_and_then_sorted_and_cut() {
        let lines = drawn(sample(10, 1), 9999);
        assert!(lines.len() == 10 && lines.is_sorted());
        assert_eq!(drawn(sample(10, 1), 7), lines);
        assert_ne!(drawn(sample(10, 2), 9999), lines);
        let best_two = sample(10, 1).sorted_by(HitOrder::Right).with_top(2);
        assert_eq!(drawn(best_two, 9999), [lines[9], lines[8]]);
        assert_eq!(drawn(sample(999, 1), 9999).len(), 100);
    }

    #[test]
    fn every_hit_is_as_likely_to_be_drawn() {
        let times_drawn = (0..200)
            .flat_map(|seed| drawn(sample(50, seed), 9999))
            .counts();
        assert_eq!(times_drawn.len(), 100);
        assert!(times_drawn.values().all(|times| (70..130).contains(times)));
    }

    #[test]
    fn hits_do_not_depend_on_where_the_text_is_cut() {
        let text = "([abé][ \n.]{1,3}){0,60}";
        let sort = select(vec![None, Some(HitOrder::Left), Some(HitOrder::Right)]);
        let cases = (text, "a( [ab*]){0,2}", 0..9usize, sort, 1..9usize);
        for_all(300, cases, |(text, query, width, sort, chunk_size)| {
            let search = KwicSearch {
                sort,
                ..search(&query, width)
            };
            assert_eq!(
                shown(&text, &search, chunk_size),
                shown(&text, &search, 999)
            );
        });
    }

    #[test]
    fn a_sorted_hit_has_the_context_of_an_unsorted_one() {
        let text = "([abé][ \n.]{1,3}){0,300}";
        for_all(300, (text, 0..150usize), |(text, width)| {
            let mut streamed = shown(&text, &search("a *", width), 999);
            let mut buffered = shown(&text, &search("a *", width).sorted_by(HitOrder::Left), 999);
            streamed.sort();
            buffered.sort();
            assert_eq!(buffered, streamed);
        });
    }
}
