//! Runs the view that was asked for, and hands its result to the report.

use anyhow::{Context, Result, ensure};

use super::flags::view::View;
use super::report::Report;
use super::sources::Sources;
use super::tally::counts;
use super::tally::frequency::Threshold;
use super::tally::index::Index;
use super::views::book::Book;
use super::views::{collocates, dispersion, keyness, kwic, summary};

/// Computes `view` and writes it to `report`.
pub fn show(view: View, sources: Sources, threshold: Threshold, report: &mut Report) -> Result<()> {
    let Sources {
        corpus,
        reference,
        stop_words,
    } = sources;
    match view {
        View::Counts(options, listing) => {
            let mut counts = counts::count(
                corpus,
                options.gram_length,
                options.detail.has_groups,
                &stop_words,
            )?;
            counts.retain(|&found| threshold.is_met_by(found));
            report.words(listing, &counts)?;
        }
        View::Places(options, listing) => {
            let mut index =
                Index::of_grams(corpus, options.gram_length, options.detail, &stop_words)?;
            let entries = &mut index.concordance;
            entries.retain(|found| threshold.is_met_by(found.frequency()));
            report.index(listing, index)?;
        }
        View::Book {
            options, listing, ..
        } => {
            let book = Book::read(corpus, &options, &stop_words, threshold)?;
            report.book(listing, &book)?;
        }
        View::Kwic(search, width) => {
            let mut results = kwic::find(corpus, &search)?;
            report.hits(&mut results, width, search.top)?;
        }
        View::Matches(criteria, detail, listing) => {
            let mut index = Index::of_matches(corpus, &criteria, detail, &stop_words)?;
            let phrases = &mut index.concordance;
            let hit_count = phrases.entries().map(|entry| entry.value.count).sum();
            phrases.retain(|found| threshold.is_met_by(found.frequency()));
            report.index(listing, index)?;
            report.note_hit_count(hit_count)?;
        }
        View::Collocates(criteria, window, listing) => {
            let found = collocates::find(corpus, &criteria, window, &stop_words, threshold)?;
            report.collocates(listing, &found.list)?;
            report.note_hit_count(found.hit_count)?;
        }
        View::Keyness {
            reference_name,
            is_list,
            options,
            listing,
        } => {
            let headwords = corpus.headwords();
            let sample = corpus.sample.clone();
            // A misspelt field may leave nothing for the reference, and the target reports that.
            let target = keyness::count_target(corpus, options, threshold)?;
            ensure!(
                reference.total > 0,
                "{reference_name}: found nothing to count, expected words to compare with"
            );
            if is_list {
                reference
                    .require_layer_of(headwords, &sample.tokens())
                    .context(reference_name)?;
            }
            let keywords = keyness::compare(&target, &reference, &stop_words);
            report.keywords(listing, &keywords)?;
        }
        View::Dispersion {
            criteria,
            queries,
            listing,
        } => {
            let results = dispersion::find(corpus, &criteria)?;
            report.dispersion(listing, &queries, &results)?;
        }
        View::Summary(listing) => {
            let summary = summary::measure(corpus, &stop_words)?;
            report.summary(listing, &summary)?;
        }
    }
    Ok(())
}
