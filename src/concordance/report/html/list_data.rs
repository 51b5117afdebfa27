//! Serializes the list of a page for its script, and gives each row its hits. `assets/data.js` has
//! the types.

use anyhow::{Context, Result};
use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use super::columns::{self, ColumnData};
use super::text_data::steps;
use super::thumb_index::{self, Tab};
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
    /// These three are empty unless the list is divided. A row then has only those of its hits that
    /// are in a segment of its group.
    group_names: Vec<String>,
    group_row_counts: Vec<usize>,
    segment_groups: Vec<usize>,
    /// For each row, the first of its hits and their number. The rows of a phrase in several groups
    /// share them, and those of a collocate's query belong to none.
    first_hit_steps: Vec<i32>,
    hit_counts: Vec<usize>,
    /// For each hit, its first word and its length in words.
    hit_steps: Vec<i32>,
    hit_lengths: Vec<usize>,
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

impl ListData {
    pub fn new(
        mut list: List,
        edition: &Edition,
        line_order: Option<HitOrder>,
        language: Language,
    ) -> Result<Self> {
        let groups = list.table.groups.take().unwrap_or_default();
        let segments = edition.text.segments.iter().filter(|_| !groups.is_empty());
        let (columns, names) = columns::of(list.table)?;
        let links = link_rows(&names, &list.pair_indices, edition)?;
        let windows = match &edition.hits {
            Hits::WithWindows(hits) => hits.as_slice(),
            Hits::None | Hits::ByPhrase(_) | Hits::ByGroup(_) => &[],
        };
        let (hits_of_rows, first_hits) = join_hits(&links);
        let hits = hits_of_rows.iter().copied().chain(windows);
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
            first_hit_steps: steps(first_hits.into_iter()),
            hit_counts: links.iter().map(|link| link.hits.len()).collect(),
            hit_steps: steps(hits.clone().map(|hit| hit.words.start as usize)),
            hit_lengths: hits.map(|hit| hit.words.len()).collect(),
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

    pub fn hit_count(&self) -> usize {
        self.hit_lengths.len()
    }

    pub fn row_count(&self) -> usize {
        self.hit_counts.len()
    }
}

/// The hits of all rows, those of one rank only once, and the index of each row's first.
fn join_hits<'a>(links: &[Link<'a>]) -> (Vec<&'a NumberedHit>, Vec<usize>) {
    let mut hits = Vec::new();
    let mut first_of_rank = HashMap::default();
    let first_hit = |link: &Link<'a>| {
        if link.hits.is_empty() {
            return 0;
        }
        *first_of_rank.entry(link.rank).or_insert_with(|| {
            hits.extend(link.hits);
            hits.len() - link.hits.len()
        })
    };
    let first_hits = links.iter().map(first_hit).collect();
    (hits, first_hits)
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
            let without_hits = edition.headwords.iter().map(|word| (word, &[][..]));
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
