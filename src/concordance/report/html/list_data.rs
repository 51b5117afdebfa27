//! Spells the list of a page for its script, and gives each row its hits. `assets/data.js` has the
//! types.

use std::borrow::Cow;
use std::hash::Hash;

use anyhow::Result;
use compact_str::CompactString;
use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;
use serde_json::value::RawValue;

use super::Page;
use super::text_data::steps;
use super::thumb_index::{self, Tab};
use crate::concordance::report::kept_list::{KeptColumn, KeptList};
use crate::concordance::views::edition::{Edition, GroupHits, Hit, Hits, Subject};
use crate::concordance::views::sort_keys::HitOrder;
use crate::escape::printable;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListData<'a> {
    subject: &'static str,
    /// The order of the lines until the reader chooses another.
    line_order: &'static str,
    columns: Vec<ColumnData<'a>>,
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

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum ColumnData<'a> {
    Text {
        heading: &'static str,
        values: Vec<Cow<'a, str>>,
    },
    Number {
        heading: &'static str,
        values: Box<RawValue>,
    },
    Histogram {
        heading: &'static str,
        values: Box<RawValue>,
    },
}

/// What a row of the list stands for in the edition.
#[derive(Clone, Copy, Default)]
struct Link<'a> {
    rank: usize,
    hits: &'a [Hit],
}

impl<'a> ListData<'a> {
    /// `renames` has the name that the page gives to each file, by its path.
    pub fn new(page: &Page<'a>, renames: &HashMap<&str, &'a str>) -> Result<Self> {
        let Page {
            front,
            subject,
            edition,
            list,
        } = *page;
        let links = link_rows(list, edition);
        let windows = match &edition.hits {
            Hits::WithWindows(hits) => hits.as_slice(),
            Hits::None | Hits::ByPhrase(_) | Hits::ByGroup(_) => &[],
        };
        let hits = links.iter().flat_map(|link| link.hits).chain(windows);
        let ranked_words = links.iter().map(|link| link.rank).zip(list.texts("word"));
        let alphabetical = ranked_words.sorted_by_key(|&(rank, _)| rank);
        Ok(Self {
            subject: subject_name(subject),
            line_order: line_order(subject),
            columns: list
                .columns
                .iter()
                .map(|it| column_data(it, renames))
                .try_collect()?,
            rank_steps: steps(links.iter().map(|link| link.rank)),
            tabs: thumb_index::of(alphabetical.map(|(_, word)| word.as_str()), front.language),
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
}

fn subject_name(subject: &Subject) -> &'static str {
    match subject {
        Subject::Words => "words",
        Subject::Grams(_) => "n-grams",
        Subject::Matches(_) | Subject::Hits(_) => "hits",
        Subject::Collocates(..) => "collocates",
        Subject::Groups(..) => "groups",
    }
}

fn line_order(subject: &Subject) -> &'static str {
    let Subject::Hits(search) = subject else {
        return "place";
    };
    match search.sort {
        None => "place",
        Some(HitOrder::Left) => "L1",
        Some(HitOrder::Right) => "R1",
        Some(HitOrder::Keyword) => "word",
    }
}

fn column_data<'a>(
    column: &'a KeptColumn,
    renames: &HashMap<&str, &'a str>,
) -> Result<ColumnData<'a>> {
    let heading = column.heading;
    if column.figures.is_empty() {
        let shown = |text: &'a CompactString| match renames.get(text.as_str()) {
            Some(&name) if heading == "file" => name.into(),
            _ => printable(text),
        };
        let values = column.texts.iter().map(shown).collect();
        return Ok(ColumnData::Text { heading, values });
    }
    let values = RawValue::from_string(format!("[{}]", str::from_utf8(&column.figures)?))?;
    if column.figures.starts_with(b"[") {
        return Ok(ColumnData::Histogram { heading, values });
    }
    Ok(ColumnData::Number { heading, values })
}

/// Finds each row in the edition by its name.
fn link_rows<'a>(list: &KeptList, edition: &'a Edition) -> Vec<Link<'a>> {
    let words = list.texts("word").iter();
    match &edition.hits {
        Hits::None | Hits::WithWindows(_) => {
            link(words, edition.headwords.iter().map(|word| (word, &[][..])))
        }
        Hits::ByPhrase(phrases) => link(
            words,
            phrases.entries().map(|it| (&it.word, it.value.as_slice())),
        ),
        Hits::ByGroup(lists) => {
            // A single query has no column.
            let queries = list.texts("query");
            let query_of = |row| queries.get(row).map(CompactString::as_str);
            let groups = list.texts("file").iter().enumerate();
            let rows = groups.map(|(row, group)| (query_of(row), group.as_str()));
            let named = |it: &'a GroupHits| {
                let query = (!queries.is_empty()).then_some(it.query.as_str());
                ((query, it.group_name.as_str()), it.hits.as_slice())
            };
            link(rows, lists.iter().map(named))
        }
    }
}

/// Links each of the `rows` to the one of `ranked` that has its name.
fn link<'a, Name: Hash + Eq>(
    rows: impl Iterator<Item = Name>,
    ranked: impl Iterator<Item = (Name, &'a [Hit])>,
) -> Vec<Link<'a>> {
    let links: HashMap<_, _> = ranked
        .enumerate()
        .map(|(rank, (name, hits))| (name, Link { rank, hits }))
        .collect();
    rows.map(|name| links.get(&name).copied().unwrap_or_default())
        .collect()
}
