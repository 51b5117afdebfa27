//! Refuses a flag that would do nothing beside the others. Each rule is a condition and a message.

use anyhow::Result;

use super::args::{Args, Sort};
use crate::cli::refuse_any;
use crate::concordance::text::headwords::Layer;

pub fn refuse_flags_without_effect(args: &Args) -> Result<()> {
    let shows_hits = args.shows_hits();
    let has_query = args.has_query();
    let has_dispersion = !args.dispersion.is_empty();
    let has_threshold = args.min_count.is_some() || args.min_files.is_some();
    let quotes_text = args.full || args.format().is_html();
    let has_collocates = !args.collocates.is_empty();
    let sorts_by_side = matches!(args.sort, Some(Sort::Left | Sort::Right));
    let is_book_in_text = args.full && args.format().is_text();
    refuse_any([
        (
            args.width.is_some() && args.format().is_html() && !args.full,
            "--width has no use in a page, whose lines fit its window",
        ),
        (
            args.width.is_some() && !shows_hits && !args.full,
            "--width cuts contexts, and needs --full, or --kwic without --counts or --places",
        ),
        (
            args.span.is_some() && !has_collocates && args.near.is_none(),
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
            args.by.is_some() && shows_hits,
            "--by divides a list; with --kwic, add --counts, or show the field with --cite",
        ),
        (
            args.divides_list() && args.full,
            "--by cannot divide a book; choose one group with --where, or show it with --cite",
        ),
        (
            !args.cite.is_empty() && !args.shows_places(),
            "--cite names places, and needs --places, --full, html, or --kwic without --counts",
        ),
        (
            args.cite.len() > 1 && (!shows_hits || quotes_text),
            "a second --cite is a column, and needs --kwic without --places, --full or html",
        ),
        (
            args.layer.is_some_and(|layer| layer != Layer::Word) && (shows_hits || has_dispersion),
            "--as changes what a list counts; a query asks for a lemma as {go}, or a tag as *_ADJ",
        ),
        (
            args.title.is_some() && !args.format().is_html() && !is_book_in_text,
            "--title is for an OUT that ends in .html, or for --full as text",
        ),
        (
            args.title.as_ref().is_some_and(|it| it.trim().is_empty()),
            "--title is empty; give some text, or leave it out for the name of IN",
        ),
        (
            args.summary && args.format().is_html(),
            "--summary has no lines to explore, and so no html",
        ),
        (
            shows_hits && !sorts_by_side && args.sort.is_some_and(|sort| sort != Sort::Word),
            "--kwic takes --sort left, --sort right or --sort word",
        ),
        (
            sorts_by_side && !shows_hits,
            "--sort left and right need --kwic without --counts, --places or --full",
        ),
        (
            args.sort == Some(Sort::Word) && (args.summary || has_dispersion),
            "--sort word needs a list of words; files take --sort count",
        ),
        (
            args.sort == Some(Sort::LogDice) && !has_collocates,
            "--sort log-dice needs --collocates",
        ),
        (
            args.sort == Some(Sort::Mi) && !has_collocates,
            "--sort mi needs --collocates",
        ),
        (
            args.sort == Some(Sort::TScore) && !has_collocates,
            "--sort t-score needs --collocates",
        ),
        (
            args.sort == Some(Sort::LogLikelihood) && !has_collocates && !args.has_reference(),
            "--sort log-likelihood needs --collocates, --against or --against-counts",
        ),
    ])
}
