//! Serializes the list of a page for its script, and gives each row its hits. `assets/data.js` has
//! the types.

use std::iter;
use std::ops::Range;

use anyhow::{Context, Result};
use foldhash::HashMap;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::columns::{self, ColumnData};
use super::text_data::steps;
use super::thumb_index::{self, Tab};
use crate::concordance::corpus::groups::Group;
use crate::concordance::text::language::Language;
use crate::concordance::text::spelling::Word;
use crate::concordance::views::List;
use crate::concordance::views::kwic::sort_keys::HitOrder;
use crate::concordance::views::page::edition::{Edition, Hits, NumberedHit};
use crate::escape::printable;
use crate::input::excerpt;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListData {
    subject: &'static str,
    /// The order of the lines until the reader chooses another, by its name in `assets/hits.js`.
    line_order: &'static str,
    columns: Vec<ColumnData>,
    /// For each row, its place in alphabetical order. That of a word is its headword's number.
    rank_steps: Vec<i32>,
    /// Each leads to a place in alphabetical order.
    tabs: Vec<Tab>,
    /// These two are empty unless the list is divided.
    group_names: Vec<String>,
    group_row_counts: Vec<usize>,
    /// The group of each segment, where the script must find the hits of a divided list itself.
    segment_groups: Vec<usize>,
    /// For each row, how many of the `hits` are its own. Those of a collocate's query are no row's.
    hit_counts: Vec<usize>,
    /// Ranges of words, in the order of their rows.
    #[serde(serialize_with = "as_steps_and_lengths")]
    pub hits: Vec<Range<u32>>,
    /// How many hits the command's query has in the text, listed or not.
    found_count: Option<u64>,
    /// For each hit of a collocate's query, the words in its window on either side.
    words_before: Vec<u32>,
    words_after: Vec<u32>,
}

/// What a row of the list stands for in the edition.
#[derive(Clone, Copy)]
struct Link<'a> {
    rank: usize,
    hits: &'a [NumberedHit],
}

impl Link<'_> {
    fn keep_only(&mut self, group: Group) {
        let from_group = &self.hits[self.hits.partition_point(|hit| hit.group < group)..];
        self.hits = &from_group[..from_group.partition_point(|hit| hit.group == group)];
    }
}

impl ListData {
    pub fn new(
        mut list: List,
        edition: &Edition,
        line_order: Option<HitOrder>,
        language: Language,
    ) -> Result<Self> {
        let mut groups = list.table.groups.take().unwrap_or_default();
        let has_phrases = matches!(edition.hits, Hits::ByPhrase(_));
        let needs_segments = !groups.is_empty() && !has_phrases;
        let segments = edition.text.segments.iter().filter(|_| needs_segments);
        let (columns, names) = columns::of(list.table)?;
        let mut links = link_rows(&names, &list.pair_indices, edition)?;
        let row_groups = groups.iter().enumerate();
        let row_groups =
            row_groups.flat_map(|(group, it)| iter::repeat_n(Group(group), it.row_count));
        for (link, group) in links.iter_mut().zip(row_groups) {
            link.keep_only(group);
        }
        // A page of hits must not name those who had none.
        groups.retain(|group| needs_segments || group.row_count > 0);
        let windows = match &edition.hits {
            Hits::WithWindows(hits) => hits.as_slice(),
            Hits::None | Hits::ByPhrase(_) | Hits::ByGroup(_) => &[],
        };
        let hits = links.iter().flat_map(|link| link.hits).chain(windows);
        let words = match edition.hits {
            Hits::ByGroup(_) => &[],
            _ => names.as_slice(),
        };
        Ok(Self {
            subject: match edition.hits {
                Hits::None => "words",
                Hits::ByPhrase(_) if list.hit_count.is_some() => "hits",
                Hits::ByPhrase(_) => "n-grams",
                Hits::WithWindows(_) => "collocates",
                Hits::ByGroup(_) => "groups",
            },
            line_order: match line_order {
                None => "place",
                Some(HitOrder::Left) => "L1",
                Some(HitOrder::Right) => "R1",
                Some(HitOrder::Keyword) => "word",
            },
            columns,
            rank_steps: steps(links.iter().map(|link| link.rank)),
            tabs: tabs(&links, words, language),
            group_names: groups.iter().map(|it| printable(&it.name).into()).collect(),
            group_row_counts: groups.iter().map(|group| group.row_count).collect(),
            segment_groups: segments.map(|segment| segment.group.0).collect(),
            hit_counts: links.iter().map(|link| link.hits.len()).collect(),
            hits: hits.map(|hit| hit.words.clone()).collect(),
            found_count: list.hit_count,
            words_before: windows
                .iter()
                .map(|it| it.words.start - it.window.start)
                .collect(),
            words_after: windows
                .iter()
                .map(|it| it.window.end - it.words.end)
                .collect(),
        })
    }

    pub fn row_count(&self) -> usize {
        self.hit_counts.len()
    }
}

fn as_steps_and_lengths<S: Serializer>(hits: &[Range<u32>], out: S) -> Result<S::Ok, S::Error> {
    let start_steps = steps(hits.iter().map(|hit| hit.start as usize));
    (start_steps, hits.iter().map(Range::len).collect_vec()).serialize(out)
}

/// The thumb index of the `words` of the rows. Each tab has the rank of its first word.
fn tabs(links: &[Link], words: &[Word], language: Language) -> Vec<Tab> {
    let ranked_words = links.iter().map(|link| link.rank).zip(words);
    let alphabetical = ranked_words.sorted_by_key(|&(rank, _)| rank).collect_vec();
    let mut tabs = thumb_index::of(alphabetical.iter().map(|(_, word)| word.as_str()), language);
    for first in tabs.iter_mut().flat_map(|tab| &mut tab.first) {
        (*first, _) = alphabetical[*first];
    }
    tabs
}

/// Finds each row in the edition.
fn link_rows<'a>(
    names: &[Word],
    pair_indices: &[usize],
    edition: &'a Edition,
) -> Result<Vec<Link<'a>>> {
    match &edition.hits {
        Hits::None | Hits::WithWindows(_) => {
            let without_hits = edition.types.headwords.iter().map(|word| (word, &[][..]));
            link_by_name(names, without_hits)
        }
        Hits::ByPhrase(phrases) => link_by_name(
            names,
            phrases.entries().map(|it| (&it.word, it.value.as_slice())),
        ),
        Hits::ByGroup(lists) => {
            let link = |&rank: &usize| Link {
                rank,
                hits: &lists[rank],
            };
            Ok(pair_indices.iter().map(link).collect())
        }
    }
}

/// `alphabetical` has every word or phrase of the edition, with its hits.
fn link_by_name<'a>(
    names: &[Word],
    alphabetical: impl Iterator<Item = (&'a Word, &'a [NumberedHit])>,
) -> Result<Vec<Link<'a>>> {
    let links: HashMap<_, _> = alphabetical
        .enumerate()
        .map(|(rank, (name, hits))| (name, Link { rank, hits }))
        .collect();
    let find = |name: &Word| {
        let link = links.get(name).copied();
        link.with_context(|| format!("cannot find the lines of {}", excerpt(name)))
    };
    names.iter().map(find).collect()
}
