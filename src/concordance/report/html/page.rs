//! Writes the page to explore: a script, and the data that it shows.
//!
//! The data is JSON, which is compressed with gzip and then written in Base64. That makes the page
//! about as small as its text, and leaves nothing of a user's text for a browser to take as markup.
//! `assets/data.js` reads it.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;
use serde::Serialize;

use super::Assets;
use super::list_data::ListData;
use super::text_data::TextData;
use super::word_rules::WordRules;
use crate::concordance::report::Report;
use crate::concordance::views::kwic::hits::KwicSearch;
use crate::concordance::views::page::Page;

const BODY: &str = include_str!("assets/page.html");

const STYLE: &str = concat!(
    include_str!("assets/theme.css"),
    include_str!("assets/page.css"),
    include_str!("assets/panes.css"),
);

/// Each module of the script comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("assets/data.js"),
    include_str!("assets/numbers.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/address.js"),
    include_str!("assets/names.js"),
    include_str!("assets/word-rules.js"),
    include_str!("assets/edition.js"),
    include_str!("assets/places.js"),
    include_str!("assets/quotation.js"),
    include_str!("assets/hits.js"),
    include_str!("assets/query.js"),
    include_str!("assets/written-words.js"),
    include_str!("assets/search.js"),
    include_str!("assets/list.js"),
    include_str!("assets/matches.js"),
    include_str!("assets/command-hits.js"),
    include_str!("assets/lookup.js"),
    include_str!("assets/virtual-list.js"),
    include_str!("assets/plot.js"),
    include_str!("assets/fitting.js"),
    include_str!("assets/export.js"),
    include_str!("assets/list-pane.js"),
    include_str!("assets/lines-pane.js"),
    include_str!("assets/sheet.js"),
    include_str!("assets/passage-pane.js"),
    include_str!("assets/main.js"),
];

/// The usual level of 6 takes twice as long, and saves under a tenth of the bytes.
const COMPRESSION_LEVEL: u32 = 3;

/// The script holds the data as one string, and Chromium allows a string 536 million characters.
const MAX_DATA_MEGABYTES: usize = 500;

#[derive(Serialize)]
struct PageData<'a> {
    edition: TextData<'a>,
    list: ListData,
    rules: WordRules,
}

impl Report {
    /// Writes `page`, and returns the number of its rows, or of its hits if it shows a search.
    pub fn page(&mut self, page: Page) -> Result<usize> {
        let Page {
            mut edition,
            list,
            search,
            is_excerpt,
        } = page;
        if let (Some(search), Some(hit_count)) = (&search, list.hit_count) {
            self.front.subtitle += &describe_choice(search, hit_count as usize);
        }
        let line_order = search.as_ref().and_then(|search| search.sort);
        let mut list = ListData::new(list, &edition, line_order, self.front.language)?;
        let rows = search.map_or(list.row_count(), |_| list.hits.len());
        let holding = if is_excerpt {
            edition.keep_only_passages(&mut list.hits, &self.layout);
            "Holds only the passages round these hits"
        } else if self.front.is_selection {
            "Holds the whole text that was chosen"
        } else {
            "Holds the whole text"
        };
        let rules = WordRules::new(self.front.language, edition.layers);
        let edition = TextData::new(&edition, &self.layout);
        let json = serde_json::to_vec(&PageData {
            edition,
            list,
            rules,
        })?;
        ensure!(
            json.len() <= MAX_DATA_MEGABYTES * 1_000_000,
            "found over {MAX_DATA_MEGABYTES} MB of text, list and places, expected less for one \
             page; shorten the list with --top or --min-count, or give less text"
        );
        let script = script();
        let assets = Assets {
            body: BODY,
            style: STYLE,
            script: Some(&script),
        };
        assets.write(&mut self.out, &self.front, |slot, out| match slot {
            "holding" => out.write_all(holding.as_bytes()),
            _ => write_packed(out, &json),
        })?;
        Ok(rows)
    }
}

/// What `search` has chosen of `hit_count` hits. It is empty if they were too few to choose from.
fn describe_choice(search: &KwicSearch, hit_count: usize) -> String {
    let drawn = search.sample.map_or(hit_count, |it| it.size.min(hit_count));
    let sample = (drawn < hit_count).then(|| format!(", a random sample of {drawn}"));
    let top = (search.top < drawn).then(|| format!(", the first {}", search.top));
    sample.into_iter().chain(top).collect()
}

/// The modules as one, without the comments and indents that would double its size. A script inside
/// a page has no files to import, and needs none once they share its scope. So each import must be
/// on one line, and no two modules may declare one name.
fn script() -> String {
    const DROPPED: [&str; 5] = ["import ", "//", "/**", "* ", "*/"];
    let is_code = |line: &&str| *line != "*" && !DROPPED.iter().any(|it| line.starts_with(it));
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.map(str::trim_start).filter(is_code).join("\n")
}

fn write_packed(out: &mut impl Write, json: &[u8]) -> io::Result<()> {
    let base64 = EncoderWriter::new(out, &BASE64_STANDARD);
    let mut gzip = GzEncoder::new(base64, Compression::new(COMPRESSION_LEVEL));
    gzip.write_all(json)?;
    gzip.finish()?.finish()?;
    Ok(())
}
