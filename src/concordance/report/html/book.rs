//! Writes the full concordance as plain HTML, which needs no script and is laid out for print.

use std::array;
use std::io::{self, Write};

use foldhash::HashMap;
use itertools::Itertools;

use super::Assets;
use super::thumb_index::{self, Tab};
use crate::concordance::report::Report;
use crate::concordance::text::character::is_right_to_left;
use crate::concordance::text::language::Language;
use crate::concordance::views::book::Book;
use crate::concordance::views::book::parts::Part;
use crate::concordance::views::book::quotations::Quotation;
use crate::concordance::views::layout::{Share, format_place};
use crate::concordance::views::listing::Order;
use crate::escape::html_text;
use crate::input::next_char_boundary;
use crate::output::width::display_width;

/// A wider place does not fit in the margin, and stands above its line.
const MAX_MARGIN_WIDTH: usize = 11;

/// The entries are written in batches of about this many uses, each of which a browser lays out
/// only when it comes into view. With a batch for each entry, Firefox takes three times as long.
const BATCH_USES: u64 = 1000;

const ASSETS: Assets = Assets {
    body: include_str!("assets/book.html"),
    style: concat!(
        include_str!("assets/theme.css"),
        include_str!("assets/book.css")
    ),
    script: None,
};

impl Report {
    pub fn book_as_html(&mut self, book: Book) -> io::Result<()> {
        let language = self.front.language;
        let tabs = if book.listing.order == Order::Natural {
            thumb_index::of(book.entries.iter().map(|it| it.word.as_str()), language)
        } else {
            Vec::new()
        };
        let layout = EntryLayout {
            dividers: dividers(&book, &tabs),
            file_names: self.layout.file_names(Share::Whole),
            language,
        };
        let mut unwritten = Some((book, layout));
        ASSETS.write(&mut self.out, &self.front, |slot, out| {
            if slot == "letters" {
                return tabs.iter().try_for_each(|tab| write_tab(out, tab));
            }
            out.write_all(b"<div>\n")?;
            if let Some((book, layout)) = unwritten.take() {
                book.write_parts(out, move |out, part| layout.write_part(out, part))?;
            }
            out.write_all(b"</div>")
        })
    }
}

/// The markup that stands before an entry, by the entry's index: a new batch, a letter, or both.
fn dividers(book: &Book, tabs: &[Tab]) -> HashMap<usize, String> {
    let mut dividers = HashMap::<_, String>::default();
    let mut uses_in_batch = 0;
    for (index, entry) in book.entries.iter().enumerate() {
        if uses_in_batch >= BATCH_USES {
            dividers.insert(index, "</div><div>\n".into());
            uses_in_batch = 0;
        }
        uses_in_batch += entry.value.count();
    }
    for Tab { letter, first } in tabs {
        if let Some(index) = *first {
            *dividers.entry(index).or_default() += &format!("<h2 id=\"-{letter}\">{letter}</h2>\n");
        }
    }
    dividers
}

/// The ID of a letter has a hyphen before it, to differ from that of the word `A`.
fn write_tab(out: &mut impl Write, Tab { letter, first }: &Tab) -> io::Result<()> {
    match first {
        Some(_) => write!(out, r##"<a href="#-{letter}">{letter}</a>"##),
        None => write!(out, "<span>{letter}</span>"),
    }
}

struct EntryLayout {
    dividers: HashMap<usize, String>,
    file_names: Vec<String>,
    language: Language,
}

impl EntryLayout {
    fn write_part(&self, out: &mut impl Write, part: &Part) -> io::Result<()> {
        if part.starts_entry {
            self.write_heading(out, part)?;
        }
        for quotation in part.quotations() {
            self.write_line(out, &quotation)?;
        }
        if part.ends_entry {
            out.write_all(b"</section>\n")?;
        }
        Ok(())
    }

    fn write_heading(&self, out: &mut impl Write, part: &Part) -> io::Result<()> {
        let Part { word, count, .. } = part;
        let divider = self.dividers.get(&part.entry).map_or("", String::as_str);
        let [id, capitalized_id, capitals_id] = id_attributes(word, self.language);
        writeln!(out, "{divider}<section{id}>")?;
        writeln!(
            out,
            "<h3{capitalized_id}{}><span{capitals_id}>{}</span> <small>{count}</small></h3>",
            direction_attribute(word),
            html_text(word)
        )
    }

    fn write_line(&self, out: &mut impl Write, quotation: &Quotation) -> io::Result<()> {
        let place = format_place(&self.file_names, quotation.place, quotation.label);
        let class = if display_width(&place) > MAX_MARGIN_WIDTH {
            r#" class="long""#
        } else {
            ""
        };
        let direction = direction_attribute(&quotation.text);
        write!(out, "<p{class}{direction}><i>{}</i> ", html_text(&place))?;
        for (plain, marked) in quotation.parts() {
            out.write_all(html_text(plain).as_bytes())?;
            if !marked.is_empty() {
                write!(out, "<b>{}</b>", html_text(marked))?;
            }
        }
        out.write_all(b"</p>\n")
    }
}

/// The IDs by which a link finds `word`: as it is, capitalized, and in capitals. A book has no
/// script to find them. One that would repeat another, or be another headword, is empty.
fn id_attributes(word: &str, language: Language) -> [String; 3] {
    let capitalize = |part: &str| {
        let (initial, rest) = part.split_at(next_char_boundary(part, 1));
        language.to_capitals(initial) + rest
    };
    let spellings = [
        word.to_owned(),
        word.split(' ').map(capitalize).join(" "),
        language.to_capitals(word),
    ];
    let wanted = if language.keeps_case() {
        1
    } else {
        spellings.len()
    };
    // An ID may have no space.
    let ids = spellings
        .into_iter()
        .take(wanted)
        .dedup()
        .map(|it| it.replace(' ', "_"));
    let mut attributes = ids.map(|id| format!(r#" id="{}""#, html_text(&id)));
    array::from_fn(|_| attributes.next().unwrap_or_default())
}

/// Marks `text` as right-to-left, if most of its words are. Leaving that to the browser, with
/// `dir="auto"` or `<bdi>`, costs WebKit a quarter of a minute for a novel.
fn direction_attribute(text: &str) -> &'static str {
    if !text.contains(|it: char| !it.is_ascii() && is_right_to_left(it)) {
        return "";
    }
    let words = text.split_whitespace();
    let initials = words.filter_map(|word| word.chars().find(|it| it.is_alphabetic()));
    let lead: isize = initials
        .map(|it| if is_right_to_left(it) { 1 } else { -1 })
        .sum();
    if lead > 0 { r#" dir="rtl""# } else { "" }
}
