//! The page to explore: a list, and an `edition` of the text in which each row finds its lines.
//!
//! The edition holds no figures. The corpus is loaded, and the view that was asked for then reads
//! it as usual. So a page has the command's own list, whatever the flags.

pub mod edition;
mod excerpt;
mod paragraphs;
pub mod word_types;

use anyhow::{Result, ensure};

use self::edition::{Edition, Hits, NumberedText};
use super::kwic::buffered_hits;
use super::kwic::hits::KwicSearch;
use super::layout::Layout;
use super::listing::Listing;
use super::{List, ListView};
use crate::concordance::corpus::labels::LabelTexts;
use crate::concordance::corpus::overlap::Overlap;
use crate::concordance::corpus::{Corpus, LoadedCorpus};
use crate::concordance::search::criteria::{Criteria, Window};
use crate::concordance::sources::Sources;
use crate::output::Table;

/// The most text, with its labels, that a page holds. It is about eleven Bibles.
const MAX_MEGABYTES: usize = 50;

pub struct Page {
    pub edition: Edition,
    pub list: List,
    /// The search, if the page has only the hits that it would print.
    pub search: Option<KwicSearch>,
    /// Whether the edition must be cut down to the passages of the listed hits before it is
    /// written. Which those are is known only once the table has been read.
    pub is_excerpt: bool,
}

impl Page {
    pub fn of_list(
        view: &ListView,
        sources: Sources,
        listing: Listing,
        layout: &Layout,
    ) -> Result<Self> {
        let (criteria, window) = match view {
            ListView::Words { gram_length } | ListView::Keywords { gram_length } => {
                (&Criteria::every_gram(*gram_length), Window::NONE)
            }
            // The flags refuse a page of this.
            ListView::Summary => (&Criteria::every_gram(1), Window::NONE),
            ListView::Matches(criteria) | ListView::Dispersion(criteria, _) => {
                (criteria, Window::NONE)
            }
            ListView::Collocates(criteria, window) => (criteria, *window),
        };
        let corpus = load(sources.corpus, criteria.overlap(window))?;
        let text = NumberedText::new(&corpus);
        let hits = match view {
            ListView::Collocates(..) => Hits::WithWindows(text.hits_with_windows(criteria, window)),
            ListView::Dispersion(..) => Hits::ByGroup(text.hits_by_group(criteria)),
            _ if criteria.takes_every_word() => Hits::None,
            _ => Hits::ByPhrase(text.hits_by_phrase(criteria).into()),
        };
        let edition = text.into_edition(hits, sources.layers, layout.cites_sections);
        let sources = Sources {
            corpus: corpus.into(),
            ..sources
        };
        let list = view.list(sources, listing, layout)?;
        Ok(Self {
            edition,
            list,
            search: None,
            is_excerpt: matches!(view, ListView::Matches(_)),
        })
    }

    /// The hits of `search` are the lines of this page, and its list counts their distinct matches.
    pub fn of_hits(sources: Sources, search: KwicSearch, layout: &Layout) -> Result<Self> {
        let corpus = load(sources.corpus, search.overlap())?;
        let text = NumberedText::new(&corpus);
        let mut phrases = text.hits_by_phrase(&search.criteria);
        let mut edition = text.into_edition(Hits::None, sources.layers, layout.cites_sections);
        let hit_count = phrases.entries().map(|it| it.value.len() as u64).sum();
        if !search.wants_all_hits() {
            let chosen = buffered_hits::positions(corpus.into(), &search)?;
            for entry in phrases.entries_mut() {
                entry.value.retain(|hit| chosen.contains(&hit.position));
            }
        }

        let found = phrases.entries().filter(|it| !it.value.is_empty());
        let counts: Vec<_> = found
            .map(|it| (it.word.clone(), it.value.len() as u64))
            .collect();
        let table = Table::of(counts.into_iter())
            .column("word", |(word, _)| word.as_str().into())
            .column("count", |&(_, count)| count.into())
            .build();
        edition.hits = Hits::ByPhrase(phrases.into());
        Ok(Self {
            edition,
            list: List::new(table, Some(hit_count)),
            search: Some(search),
            is_excerpt: true,
        })
    }
}

/// Reads all of `corpus`, unless it is too large for a page.
fn load(corpus: Corpus, overlap: Overlap) -> Result<LoadedCorpus> {
    let mut text_bytes = 0;
    let mut labels = LabelTexts::default();
    corpus.load(overlap, |passage| {
        for segment in passage.segments() {
            text_bytes += segment.owned.len();
            for label in segment.labels {
                labels.intern(&label.text);
            }
        }
        ensure!(
            text_bytes + labels.bytes() <= MAX_MEGABYTES * 1_000_000,
            "found over {MAX_MEGABYTES} MB of text, expected less for one page; \
                 give fewer files, or choose a part with --where"
        );
        Ok(())
    })
}
