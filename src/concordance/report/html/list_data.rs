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
    /// These lead to rows in alphabetical order.
    tabs: Vec<Tab>,
    /// How many of the hits belong to each row. Those of a collocate's query belong to none.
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
        list: List,
        edition: &Edition,
        line_order: Option<HitOrder>,
        language: Language,
    ) -> Result<Self> {
        let (columns, names) = columns::of(list.table)?;
        let links = link_rows(&names, &list.pair_indices, edition)?;
        let windows = match &edition.hits {
            Hits::WithWindows(hits) => hits.as_slice(),
            Hits::None | Hits::ByPhrase(_) | Hits::ByGroup(_) => &[],
        };
        let hits = links.iter().flat_map(|link| link.hits).chain(windows);
        let words = match edition.hits {
            Hits::ByGroup(_) => &[],
            _ => names.as_slice(),
        };
        let ranked_words = links.iter().map(|link| link.rank).zip(words);
        let alphabetical = ranked_words.sorted_by_key(|&(rank, _)| rank);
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
            tabs: thumb_index::of(alphabetical.map(|(_, word)| word.as_str()), language),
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

    pub fn row_count(&self) -> usize {
        self.hit_counts.len()
    }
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
