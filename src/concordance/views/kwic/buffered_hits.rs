//! Sorts or samples keywords in context. No such hit can be printed until the whole corpus is read.
//!
//! A wide context can be many times as long as the text between two hits. So that memory does not
//! grow with the width, hits that lie close together share one excerpt of the text, and each keeps
//! only a prefix of its sort key. Whole keys are made again where the prefixes tie.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;

use super::context::Spans;
use super::hits::{HitBatch, HitPosition, KwicSearch, LocatedMatch, Sample, locate_matches};
use super::sort_keys::SortKeys;
use crate::concordance::corpus::Corpus;
use crate::concordance::corpus::collector::Collector;
use crate::concordance::corpus::labels::Label;
use crate::concordance::corpus::place::Place;
use crate::concordance::corpus::segment::Segment;
use crate::concordance::search::criteria::Window;
use crate::concordance::search::finder::Finder;
use crate::concordance::text::headwords::Headwords;
use crate::input::is_space;

/// The bytes of a sort key that are kept. At the usual widths this is nearly always all of it.
const KEY_PREFIX_BYTES: usize = 512;

/// How many hits are sorted by their whole keys at a time.
const RUN_LENGTH: usize = 500;

/// The hits that `search` asks for, in order, and the number of all hits in the corpus.
pub fn find(
    corpus: Corpus,
    search: &KwicSearch,
) -> Result<(impl Iterator<Item = HitBatch> + use<>, u64)> {
    let (chosen, hit_count) = choose(corpus, search)?;
    let width = search.width;
    let add = move |batch: &mut HitBatch, hit: Candidate| {
        batch.push((hit.place, hit.label), &hit.excerpt, &hit.spans, width);
    };
    Ok((HitBatch::batches_of(chosen.into_iter(), add), hit_count))
}

/// The positions of the hits that `search` asks for.
pub fn positions(corpus: Corpus, search: &KwicSearch) -> Result<HashSet<HitPosition>> {
    let (chosen, _) = choose(corpus, search)?;
    Ok(chosen.iter().map(|hit| hit.position).collect())
}

fn choose(corpus: Corpus, search: &KwicSearch) -> Result<(Vec<Candidate>, u64)> {
    let headwords = corpus.headwords();
    corpus.collect(search.overlap(), || {
        CandidateCollector::new(search, headwords)
    })
}

/// A hit that may be among those shown.
struct Candidate {
    key_prefix: Box<[u8]>,
    /// Keeps hits with equal keys in text order.
    position: HitPosition,
    place: Place,
    label: Option<Label>,
    excerpt: Arc<str>,
    /// Where the hit is in the excerpt.
    spans: Spans,
}

/// Collects the candidates from the passages that one thread reads.
struct CandidateCollector<'a> {
    search: &'a KwicSearch,
    finder: Finder,
    keys: SortKeys,
    /// Counts every hit, whether it is kept or not.
    hit_count: u64,
    /// If the search has a sample, the hits with the lowest random keys so far. They are boxed
    /// because the nodes of the map are often half empty.
    sampled: BTreeMap<(u64, HitPosition), Box<Candidate>>,
    /// If it has none, the hits that could still be among the top, in no order.
    shortlist: Vec<Candidate>,
    /// A hit whose key prefix sorts after this one cannot be among the top.
    cutoff: Option<Box<[u8]>>,
}

impl Collector for CandidateCollector<'_> {
    /// The hits to show, in order, and the number of all hits.
    type Total = (Vec<Candidate>, u64);

    fn add(&mut self, segment: &Segment) {
        let mut builder = CandidateBuilder {
            segment,
            width: self.search.needed_width(),
            excerpt: None,
        };
        for found in locate_matches(&mut self.finder, segment, self.search.marks_neighbours) {
            self.hit_count += 1;
            match self.search.sample {
                Some(sample) => self.offer_to_sample(sample, found, &mut builder),
                None => self.offer_to_shortlist(found, &mut builder),
            }
        }
    }

    fn merge(mut parts: Vec<Self>, _: Headwords) -> Self::Total {
        let Some(mut all) = parts.pop() else {
            return Default::default();
        };
        for mut part in parts {
            all.hit_count += part.hit_count;
            all.shortlist.extend(part.shortlist);
            all.sampled.append(&mut part.sampled);
        }
        // One of these two is empty, as the search has a sample or not.
        let mut candidates = all.shortlist;
        let sample_size = all.search.sample.map_or(0, |sample| sample.size);
        candidates.extend(all.sampled.into_values().take(sample_size).map(|it| *it));
        sort(&mut candidates, &mut all.keys);
        candidates.truncate(all.search.top);
        (candidates, all.hit_count)
    }
}

impl<'a> CandidateCollector<'a> {
    fn new(search: &'a KwicSearch, headwords: Headwords) -> Self {
        Self {
            search,
            finder: Finder::new(&search.criteria, Window::NONE, headwords),
            keys: SortKeys::new(search.sort, search.sort_width(), headwords.language),
            hit_count: 0,
            sampled: BTreeMap::new(),
            shortlist: Vec::new(),
            cutoff: None,
        }
    }

    fn offer_to_sample(
        &mut self,
        sample: Sample,
        found: LocatedMatch,
        builder: &mut CandidateBuilder,
    ) {
        let rank = (sample.random_key(found.position), found.position);
        if self.sampled.len() == sample.size {
            match self.sampled.last_entry() {
                Some(worst) if rank < *worst.key() => worst.remove(),
                _ => return,
            };
        }
        let (text, spans) = found.in_unit(builder.segment);
        let key_prefix = prefix_of(self.keys.key_of(text, &spans));
        self.sampled
            .insert(rank, builder.build(found, key_prefix).into());
    }

    fn offer_to_shortlist(&mut self, found: LocatedMatch, builder: &mut CandidateBuilder) {
        let (text, spans) = found.in_unit(builder.segment);
        let key = self.keys.key_of(text, &spans);
        let key_prefix = prefix_of(key);
        if self
            .cutoff
            .as_deref()
            .is_some_and(|cutoff| key_prefix > cutoff)
        {
            return;
        }
        self.shortlist.push(builder.build(found, key_prefix));

        // The shortlist is cut back to the top whenever it has grown to twice that many.
        if self.shortlist.len() / 2 >= self.search.top {
            sort(&mut self.shortlist, &mut self.keys);
            self.shortlist.truncate(self.search.top);
            self.cutoff = self.shortlist.last().map(|last| last.key_prefix.clone());
        }
    }
}

fn prefix_of(key: &[u8]) -> &[u8] {
    &key[..key.len().min(KEY_PREFIX_BYTES)]
}

/// Sorts by whole keys, and then in text order.
fn sort(candidates: &mut [Candidate], keys: &mut SortKeys) {
    candidates.par_sort_unstable_by(|a, b| {
        let by_key = a.key_prefix.cmp(&b.key_prefix);
        by_key.then(a.position.cmp(&b.position))
    });
    for tied in candidates.chunk_by_mut(|a, b| a.key_prefix == b.key_prefix) {
        let may_be_truncated = tied[0].key_prefix.len() == KEY_PREFIX_BYTES;
        if tied.len() > 1 && may_be_truncated {
            sort_by_whole_keys(tied, keys);
        }
    }
}

/// A k-way merge sort, so that few whole keys are in memory at once: first those of one run, and
/// then one for each run.
fn sort_by_whole_keys(candidates: &mut [Candidate], keys: &mut SortKeys) {
    // The iterators of all runs share the one maker of keys.
    let keys = RefCell::new(keys);
    let key_and_position = |candidate: &Candidate| {
        let mut keys = keys.borrow_mut();
        let key = keys.key_of(&candidate.excerpt, &candidate.spans);
        (key.to_vec(), candidate.position)
    };
    for run in candidates.chunks_mut(RUN_LENGTH) {
        run.sort_by_cached_key(key_and_position);
    }
    if candidates.len() <= RUN_LENGTH {
        return;
    }
    let rank_by_position: HashMap<HitPosition, usize> = candidates
        .chunks(RUN_LENGTH)
        .map(|run| run.iter().map(key_and_position))
        .kmerge()
        .enumerate()
        .map(|(rank, (_key, position))| (position, rank))
        .collect();
    candidates.sort_by_key(|candidate| rank_by_position[&candidate.position]);
}

/// Turns the matches of one segment, which must come in text order, into candidates.
struct CandidateBuilder<'a> {
    segment: &'a Segment<'a>,
    /// The characters that a candidate needs on each side.
    width: usize,
    /// The previous candidate's excerpt, which the next may be able to share.
    excerpt: Option<Excerpt>,
}

impl CandidateBuilder<'_> {
    fn build(&mut self, found: LocatedMatch, key_prefix: &[u8]) -> Candidate {
        let excerpt = match &self.excerpt {
            Some(excerpt) if found.span.end <= excerpt.max_match_end => excerpt,
            _ => {
                let new = Excerpt::around(self.segment.text, &found, self.width);
                self.excerpt.insert(new)
            }
        };
        Candidate {
            key_prefix: key_prefix.into(),
            position: found.position,
            place: found.place,
            label: found.label(self.segment),
            excerpt: excerpt.text.clone(),
            spans: found.spans_in(excerpt.start..excerpt.start + excerpt.text.len()),
        }
    }
}

/// A copy of part of a segment, which outlives the segment.
struct Excerpt {
    text: Arc<str>,
    /// The offset in the segment at which `text` starts.
    start: usize,
    /// The excerpt has enough context for any later match that ends by this offset in the segment.
    max_match_end: usize,
}

impl Excerpt {
    /// Copies the context of a match, and of any that end within `width` characters after it in the
    /// same unit. White space is collapsed in a context, so only the other characters count.
    fn around(text: &str, LocatedMatch { span, unit, .. }: &LocatedMatch, width: usize) -> Self {
        let before = visible_offsets(&text[unit.start..span.start]).nth_back(width);
        let start = unit.start + before.unwrap_or(0);
        let skip_forward = |from: usize| match visible_offsets(&text[from..unit.end]).nth(width) {
            Some(offset) => from + offset,
            None => unit.end,
        };
        let max_match_end = skip_forward(span.end);
        let end = skip_forward(max_match_end);
        Self {
            text: text[start..end].into(),
            start,
            max_match_end,
        }
    }
}

/// The offsets of the characters that are not white space.
fn visible_offsets(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.char_indices()
        .filter(|&(_, character)| !is_space(character))
        .map(|(offset, _)| offset)
}
