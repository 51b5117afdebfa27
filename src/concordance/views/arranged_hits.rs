//! Hits that are sorted or drawn at random, and so must wait until the whole corpus is read.
//!
//! A wide context is many times the text between two hits. So that memory does not grow with the
//! width, hits that lie close together share one excerpt of the text, and each keeps only the
//! start of its sort key.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::context::Context;
use super::finder::Finder;
use super::kwic::{Hit, Hits, Search, matches};
use super::sort_keys::SortKeys;
use crate::concordance::text::corpus::{Corpus, Tally};
use crate::concordance::text::labels::Label;
use crate::concordance::text::language::Language;
use crate::concordance::text::passage::Passage;
use crate::concordance::text::place::Place;
use crate::input::is_space;
use crate::top::Top;

/// The bytes of a sort key that are kept. At the usual widths this is nearly always all of it.
const KEY_PREFIX: usize = 512;

/// How many whole sort keys are made at a time, to order hits whose prefixes tie.
const WHOLE_KEYS: usize = 500;

/// The hits that `search` asks for, in order, and the number of all hits in the corpus.
pub fn find(search: &Search, corpus: Corpus) -> Result<(Hits, u64)> {
    let language = corpus.language;
    let mut all = Collector::new(search, language);
    for collector in corpus.tally(search.overlap(), || Collector::new(search, language))? {
        all.hits += collector.hits;
        all.shortlist.extend(collector.shortlist);
        all.drawn.merge(collector.drawn);
    }
    all.shortlist.extend(all.drawn.into_sorted());
    sort(&mut all.shortlist, &mut all.keys);

    let width = search.width;
    let best = all.shortlist.into_iter().take(search.top);
    Ok((
        Box::new(best.map(move |candidate| candidate.into_hit(width))),
        all.hits,
    ))
}

/// A hit that may be shown.
struct Candidate {
    key_prefix: Box<[u8]>,
    /// Keeps hits that tie in text order.
    position: u64,
    place: Place,
    label: Option<Label>,
    excerpt: Arc<str>,
    /// Where the match is in the excerpt.
    keyword: Range<usize>,
}

impl Candidate {
    fn into_hit(self, width: usize) -> Hit {
        let context = Context::new(&self.excerpt, self.keyword, width);
        Hit {
            place: self.place,
            label: self.label,
            context,
        }
    }
}

/// The hits that one thread has kept.
struct Collector<'a> {
    search: &'a Search,
    finder: Finder,
    keys: SortKeys,
    hits: u64,
    /// Under `--sample`, the hits with the lowest lots.
    drawn: Top<u64, Candidate>,
    /// Otherwise, the hits that could be among the top, in no order.
    shortlist: Vec<Candidate>,
    /// A hit whose key prefix is after this one cannot be among the top.
    cutoff: Option<Box<[u8]>>,
}

impl<'a> Collector<'a> {
    fn new(search: &'a Search, language: Language) -> Self {
        Self {
            search,
            finder: Finder::new(&search.query, [0, 0], language),
            keys: SortKeys::new(search.sort, search.reach(), language),
            hits: 0,
            drawn: Top::new(search.sample.map_or(0, |sample| sample.size)),
            shortlist: Vec::new(),
            cutoff: None,
        }
    }

    /// Cuts the shortlist back to the top whenever it has grown to twice that.
    fn add_to_shortlist(&mut self, candidate: Candidate) {
        self.shortlist.push(candidate);
        if self.shortlist.len() / 2 >= self.search.top {
            sort(&mut self.shortlist, &mut self.keys);
            self.shortlist.truncate(self.search.top);
            self.cutoff = self.shortlist.last().map(|last| last.key_prefix.clone());
        }
    }
}

impl Tally for Collector<'_> {
    fn add(&mut self, passage: &Passage) {
        let mut excerpts = Excerpts {
            passage,
            reach: self.search.reach(),
            latest: None,
        };
        for (place, span) in matches(&mut self.finder, passage) {
            self.hits += 1;
            if let Some(sample) = self.search.sample {
                self.drawn
                    .offer(sample.lot(passage.corpus_offset(span.start)), || {
                        let key = self.keys.of(&passage.text, span.clone());
                        excerpts.candidate(place, span, prefix(key))
                    });
            } else {
                let key_prefix = prefix(self.keys.of(&passage.text, span.clone()));
                if self
                    .cutoff
                    .as_deref()
                    .is_none_or(|cutoff| key_prefix <= cutoff)
                {
                    let candidate = excerpts.candidate(place, span, key_prefix);
                    self.add_to_shortlist(candidate);
                }
            }
        }
    }
}

fn prefix(key: &[u8]) -> &[u8] {
    &key[..key.len().min(KEY_PREFIX)]
}

fn sort(candidates: &mut [Candidate], keys: &mut SortKeys) {
    candidates.par_sort_unstable_by(|a, b| {
        a.key_prefix
            .cmp(&b.key_prefix)
            .then(a.position.cmp(&b.position))
    });
    for tied in candidates.chunk_by_mut(|a, b| a.key_prefix == b.key_prefix) {
        if tied.len() > 1 && tied[0].key_prefix.len() == KEY_PREFIX {
            sort_by_whole_keys(tied, keys);
        }
    }
}

/// A merge sort, which holds the keys of one run, and then one key for each run.
fn sort_by_whole_keys(tied: &mut [Candidate], keys: &mut SortKeys) {
    let keys = RefCell::new(keys);
    let rank = |hit: &Candidate| {
        (
            keys.borrow_mut()
                .of(&hit.excerpt, hit.keyword.clone())
                .to_vec(),
            hit.position,
        )
    };
    for run in tied.chunks_mut(WHOLE_KEYS) {
        run.sort_by_cached_key(rank);
    }
    if tied.len() > WHOLE_KEYS {
        let runs = tied.chunks(WHOLE_KEYS).map(|run| run.iter().map(rank));
        let merged = runs.kmerge().map(|(_, position)| position);
        let order: HashMap<u64, usize> = merged.zip(0..).collect();
        tied.sort_by_key(|hit| order[&hit.position]);
    }
}

/// Copies out of a passage the text round its hits, which must come in text order.
struct Excerpts<'a> {
    passage: &'a Passage,
    /// The characters that a hit needs on each side.
    reach: usize,
    latest: Option<Excerpt>,
}

struct Excerpt {
    text: Arc<str>,
    /// Where it starts in the passage.
    start: usize,
    /// It has enough context for any match that ends by this offset of the passage.
    serves_until: usize,
}

impl Excerpts<'_> {
    fn candidate(&mut self, place: Place, span: Range<usize>, key_prefix: &[u8]) -> Candidate {
        self.latest
            .take_if(|excerpt| span.end > excerpt.serves_until);
        let new = || Excerpt::around(&self.passage.text, span.clone(), self.reach);
        let Excerpt { text, start, .. } = self.latest.get_or_insert_with(new);
        Candidate {
            key_prefix: key_prefix.into(),
            position: self.passage.corpus_offset(span.start),
            place,
            label: self.passage.label(place).cloned(),
            excerpt: text.clone(),
            keyword: span.start - *start..span.end - *start,
        }
    }
}

impl Excerpt {
    /// The context of the match at `span`, and of any that follow within `reach` characters.
    fn around(text: &str, span: Range<usize>, reach: usize) -> Self {
        // White space is squeezed in a context, so only the other characters count.
        let is_visible = |&(_, character): &(usize, char)| !is_space(character);
        let onward = |from: usize| {
            let beyond = text[from..].char_indices().filter(is_visible).nth(reach);
            beyond.map_or(text.len(), |(offset, _)| from + offset)
        };
        let before = text[..span.start]
            .char_indices()
            .rev()
            .filter(is_visible)
            .nth(reach);
        let start = before.map_or(0, |(offset, _)| offset);
        let serves_until = onward(span.end);
        Self {
            text: text[start..onward(serves_until)].into(),
            start,
            serves_until,
        }
    }
}
