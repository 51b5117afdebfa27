//! Refuses a flag that would do nothing beside the others. Each rule is a condition and a message.

use anyhow::Result;

use super::args::Args;
use crate::cli::refuse_any;
use crate::concordance::text::headwords::Layer;

pub fn refuse_flags_without_effect(args: &Args) -> Result<()> {
    let shows_hits = args.shows_hits();
    let has_query = args.has_query();
    let has_dispersion = !args.dispersion.is_empty();
    let has_threshold = args.min_count.is_some() || args.min_files.is_some();
    let has_groups = args.summary || has_dispersion || args.files || args.min_files.is_some();
    let quotes_text = args.full || args.format.is_html();
    refuse_any([
        (
            args.width.is_some() && args.format.is_html() && !args.full,
            "--width has no use in a page, whose lines fit its window",
        ),
        (
            args.width.is_some() && !shows_hits && !args.full,
            "--width cuts contexts, and needs --full, or --kwic without --counts or --places",
        ),
        (
            args.span.is_some() && args.collocates.is_empty() && args.near.is_none(),
            "--span is the reach of --collocates or --near, and needs one of them",
        ),
        (
            args.sample.is_some() && !shows_hits,
            "--sample draws hits, and needs --kwic without --counts, --places or --full",
        ),
        (
            args.seed.is_some() && args.sample.is_none(),
            "--seed fixes a sample, and needs --sample",
        ),
        (
            args.regex && !has_query,
            "--regex needs the query of --kwic, --collocates or --dispersion",
        ),
        (
            args.near.is_some() && !has_query,
            "--near chooses among hits, and needs --kwic, --collocates or --dispersion",
        ),
        (
            args.gap.is_some() && !has_query,
            "--gap needs the query of --kwic, --collocates or --dispersion",
        ),
        (
            args.within.is_some() && !has_query && args.ngrams.is_none() && !quotes_text,
            "--within bounds phrases and contexts, and needs a query, --ngrams, --full or html",
        ),
        (
            args.stop_words.is_some() && !args.kwic.is_empty() && !args.full,
            "--stop-words thins out a list of words; with --kwic it needs --full",
        ),
        (
            has_threshold && shows_hits,
            "--min-count and --min-files thin out a list; with --kwic, add --counts or --places",
        ),
        (
            args.files && shows_hits,
            "--files adds a column to a list; with --kwic it needs --counts or --places",
        ),
        (
            args.by.is_some() && !has_groups,
            "--by makes groups, and needs --summary, --dispersion, --files or --min-files",
        ),
        (
            args.cite.is_some() && !args.shows_places(),
            "--cite names places, and needs --places, --full, html, or --kwic without --counts",
        ),
        (
            args.layer.is_some_and(|layer| layer != Layer::Word) && (shows_hits || has_dispersion),
            "--as changes what a list counts; a query asks for a lemma as {go}, or a tag as *_ADJ",
        ),
        (
            args.summary && args.format.is_html(),
            "--summary has no lines to explore, and so no html",
        ),
    ])
}
