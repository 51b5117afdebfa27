//! Makes an HTML document of a view: a book to print, or a page to explore.

use anyhow::Result;

use super::mode::View;
use super::report::Report;
use super::report::html::FrontMatter;
use super::sources::Sources;
use super::views::book::Book;
use super::views::frequency::Threshold;
use crate::cli::refuse;

pub fn publish(
    view: View,
    front: &FrontMatter,
    sources: Sources,
    threshold: Threshold,
    report: &mut Report,
) -> Result<()> {
    let View::Book {
        options, listing, ..
    } = view
    else {
        return refuse("--format html needs --full");
    };
    let book = Book::read(sources.corpus, &options, &sources.stop_words, threshold)?;
    Ok(report.book_as_html(front, listing, &book)?)
}
