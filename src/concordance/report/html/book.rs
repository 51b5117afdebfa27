//! Writes the full concordance as plain HTML, which needs no script and is laid out for print.

use std::io::{self, Write};

use super::Assets;
use super::thumb_index::{self, Tab};
use crate::concordance::report::Report;
use crate::concordance::tally::entries::WordEntry;
use crate::concordance::views::book::{Book, Uses};
use crate::concordance::views::layout::format_place;
use crate::concordance::views::listing::Order;
use crate::escape::html_text;
use crate::output::width::display_width;

/// A wider place does not fit in the margin, and stands above its line.
const MAX_MARGIN_WIDTH: usize = 11;

const ASSETS: Assets = Assets {
    body: include_str!("assets/book.html"),
    style: concat!(
        include_str!("assets/theme.css"),
        include_str!("assets/book.css")
    ),
    script: None,
};

impl Report {
    pub fn book_as_html(&mut self, book: &Book, entries: &[&WordEntry<Uses>]) -> io::Result<()> {
        let tabs = if book.listing.order == Order::Natural {
            thumb_index::of(
                entries.iter().map(|it| it.word.as_str()),
                self.front.language,
            )
        } else {
            Vec::new()
        };
        let file_names = self.layout.file_names(1);
        ASSETS.write(&mut self.out, &self.front, |slot, out| {
            if slot == "letters" {
                return tabs.iter().try_for_each(|tab| write_tab(out, tab));
            }
            for (index, entry) in entries.iter().enumerate() {
                if let Some(Tab { letter, .. }) = tabs.iter().find(|tab| tab.first == Some(index)) {
                    writeln!(out, r#"<h2 id="-{letter}">{letter}</h2>"#)?;
                }
                write_entry(out, book, entry, &file_names)?;
            }
            Ok(())
        })
    }
}

/// The ID of a letter has a hyphen before it, to differ from that of the word `A`.
fn write_tab(out: &mut impl Write, Tab { letter, first }: &Tab) -> io::Result<()> {
    match first {
        Some(_) => write!(out, r##"<a href="#-{letter}">{letter}</a>"##),
        None => write!(out, "<span>{letter}</span>"),
    }
}

fn write_entry(
    out: &mut impl Write,
    book: &Book,
    WordEntry { word, value }: &WordEntry<Uses>,
    file_names: &[String],
) -> io::Result<()> {
    let word = html_text(word);
    // An ID may have no space.
    let id = word.replace(' ', "_");
    let count = value.count();
    writeln!(out, r#"<section id="{id}" dir="auto">"#)?;
    writeln!(out, "<h3>{word} <small>{count}</small></h3>")?;
    for quotation in book.quotations(value) {
        let place = format_place(file_names, quotation.place, quotation.label);
        let class = if display_width(&place) > MAX_MARGIN_WIDTH {
            r#" class="long""#
        } else {
            ""
        };
        write!(out, "<p><bdi{class}>{}</bdi> ", html_text(&place))?;
        for (plain, marked) in quotation.parts() {
            out.write_all(html_text(plain).as_bytes())?;
            if !marked.is_empty() {
                write!(out, "<b>{}</b>", html_text(marked))?;
            }
        }
        out.write_all(b"</p>\n")?;
    }
    out.write_all(b"</section>\n")
}
