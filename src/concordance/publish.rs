//! Makes an HTML document of a view: a book to print, or a page to explore.

use anyhow::Result;

use super::flags::view::View;
use super::report::Report;
use super::report::html::{FrontMatter, Page};
use super::report::kept_list::KeptList;
use super::show::show;
use super::sources::Sources;
use super::tally::frequency::Threshold;
use super::views::book::Book;
use super::views::listing::Listing;
use super::views::page::edition::{Edition, Subject};
use crate::cli::refuse;

pub fn publish(
    view: View,
    front: &FrontMatter,
    mut sources: Sources,
    threshold: Threshold,
    report: &mut Report,
) -> Result<()> {
    let subject = match &view {
        View::Book {
            options, listing, ..
        } => {
            let book = Book::read(sources.corpus, options, &sources.stop_words, threshold)?;
            return Ok(report.book_as_html(front, *listing, &book)?);
        }
        View::Summary(_) => return refuse("--summary has no lines to explore, and so no html"),
        View::Counts(options, _) | View::Places(options, _) | View::Keyness { options, .. } => {
            match options.gram_length {
                1 => Subject::Words,
                length => Subject::Grams(length),
            }
        }
        View::Kwic(search, _) => Subject::ChosenHits(search.clone()),
        View::Matches(criteria, ..) => Subject::Matches(criteria.clone()),
        View::Collocates(criteria, window, _) => Subject::Collocates(criteria.clone(), *window),
        View::Dispersion { criteria, .. } => Subject::Groups(criteria.clone()),
    };
    let (mut edition, corpus) = Edition::read(sources.corpus, &subject)?;
    sources.corpus = corpus;

    report.kept_list = Some(KeptList::default());
    if let Subject::ChosenHits(search) = &subject {
        // The hits are the lines of the page, and its list counts their distinct matches.
        let counts = edition.choose_and_count(sources.corpus, search)?;
        report.words(Listing::COUNTED_WORDS, &counts)?;
        report.rows_written = counts.total() as usize;
    } else {
        show(view, sources, threshold, report)?;
    }
    let list = report.kept_list.take().unwrap_or_default();
    report.page(&Page {
        front,
        subject: &subject,
        edition: &edition,
        list: &list,
    })
}
