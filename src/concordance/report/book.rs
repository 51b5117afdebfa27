//! Prints the full concordance: each headword with its count, and under it the lines that hold it.

use std::io::{self, Write};

use serde::Serialize;

use super::Report;
use super::styles::Styles;
use crate::concordance::corpus::groups::shown_value;
use crate::concordance::views::book::Book;
use crate::concordance::views::book::full_text::FullText;
use crate::concordance::views::book::parts::Part;
use crate::concordance::views::book::quotations::Quotation;
use crate::concordance::views::layout::{Share, format_place};
use crate::escape::{printable, write_json};
use crate::name::Name;
use crate::output::width::{GUTTER, display_width, elide_end, write_spaces, write_wrapped};
use crate::output::{Cell, Format, Rows, hint};
use crate::warning::Warning;

const TITLE_PAGE: &str =
    "the text before the first heading is cited as (none); to drop it, add --where 'section!='";

/// The spaces before each place.
const INDENT: usize = 2;

/// The column of places is no wider, so that one long label does not pad every line.
const MAX_PLACE_WIDTH: usize = 40;

impl Report {
    pub fn book(&mut self, book: Book) -> io::Result<usize> {
        let (entry_count, hit_count) = (book.entries.len(), book.hit_count);
        let files = self.layout.files.clone();
        let has_labels = self.layout.has_labels;
        let first_label = format!("{}:1", shown_value(""));
        if self.layout.cites_sections && book.text.label_texts.iter().any(|it| it == first_label) {
            hint(Warning::new(TITLE_PAGE));
        }
        match self.layout.format {
            Format::Text => {
                let layout = TextLayout::new(self, &book.text);
                if !self.front.title.is_empty() {
                    writeln!(self.out, "{}\n", printable(&self.front.title))?;
                }
                book.write_parts(&mut self.out, move |out, part| layout.write_part(out, part))?;
            }
            Format::Json => {
                book.write_parts(&mut self.out, move |out, part| {
                    write_as_json(out, part, &files)
                })?;
            }
            Format::Csv => {
                self.start_rows()?.finish()?;
                book.write_parts(&mut self.out, move |out, part| {
                    let mut rows = Rows::resume(out, Format::Csv, &[])?;
                    write_as_rows(&mut rows, part, &files, has_labels)?;
                    rows.finish()
                })?;
            }
            Format::Xlsx => {
                let mut rows = self.start_rows()?;
                for part in book.into_parts() {
                    write_as_rows(&mut rows, &part, &files, has_labels)?;
                }
                rows.finish()?;
            }
            Format::Html => self.book_as_html(book)?,
        }
        self.end_list(entry_count, hit_count)
    }

    fn start_rows(&mut self) -> io::Result<Rows<'_, impl Write>> {
        let headings: &[_] = if self.layout.has_labels {
            &["word", "count", "file", "line", "label", "text"]
        } else {
            &["word", "count", "file", "line", "text"]
        };
        let layout = &self.layout;
        Rows::start(&mut self.out, layout.format, layout.terminal, headings)
    }
}

/// A table has a row for each line, which repeats the word and its count.
fn write_as_rows(
    rows: &mut Rows<impl Write>,
    part: &Part,
    files: &[Name],
    has_labels: bool,
) -> io::Result<()> {
    for quotation in part.quotations() {
        let mut cells = vec![
            Cell::from(part.word.as_str()),
            part.count.into(),
            files[quotation.place.file()].as_str().into(),
            quotation.place.line().into(),
        ];
        if has_labels {
            cells.push(quotation.label.unwrap_or_default().into());
        }
        cells.push(quotation.text.as_str().into());
        rows.write(&cells)?;
    }
    Ok(())
}

fn write_as_json(out: &mut impl Write, part: &Part, files: &[Name]) -> io::Result<()> {
    if part.starts_entry {
        out.write_all(br#"{"word":"#)?;
        write_json(out, &part.word)?;
        write!(out, r#","count":{},"lines":["#, part.count)?;
    }
    for (index, quotation) in part.quotations().enumerate() {
        if index > 0 || !part.starts_entry {
            out.write_all(b",")?;
        }
        let line = JsonLine {
            file: files[quotation.place.file()].as_str(),
            line: quotation.place.line(),
            label: quotation.label,
            text: &quotation.text,
        };
        write_json(out, &line)?;
    }
    if part.ends_entry {
        out.write_all(b"]}\n")?;
    }
    Ok(())
}

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    text: &'a str,
}

/// Lays out quotations as text, with all of them starting in the same column.
struct TextLayout {
    styles: Styles,
    file_names: Vec<String>,
    place_width: usize,
    /// The columns of a terminal, at which lines wrap.
    line_width: Option<usize>,
    max_label_width: usize,
}

impl TextLayout {
    fn new(report: &Report, text: &FullText) -> Self {
        let line_width = report.layout.line_width();
        let max_label_width = line_width.map_or(usize::MAX, |width| width / 4);
        let file_names = report.layout.file_names(Share::Fifth);
        let file_width = match file_names.as_slice() {
            [_] => 0,
            names => widest(names.iter().map(String::as_str)) + ":".len(),
        };
        let reference_width = if report.layout.has_labels {
            let labels = text.label_texts.iter().map(shown_value);
            widest(labels).min(max_label_width)
        } else {
            text.max_line().to_string().len()
        };
        Self {
            styles: Styles::on(report.layout.terminal),
            file_names,
            place_width: MAX_PLACE_WIDTH.min(file_width + reference_width),
            line_width,
            max_label_width,
        }
    }

    fn write_part(&self, out: &mut impl Write, part: &Part) -> io::Result<()> {
        if part.starts_entry {
            if part.entry > 0 {
                writeln!(out)?;
            }
            self.styles.heading.write(out, &printable(&part.word))?;
            writeln!(out, " ({})", part.count)?;
        }
        part.quotations()
            .try_for_each(|it| self.write_line(out, &it))
    }

    fn write_line(&self, out: &mut impl Write, quotation: &Quotation) -> io::Result<()> {
        let label = quotation.label.map(printable);
        let label = label.as_ref().map(|it| elide_end(it, self.max_label_width));
        let place = format_place(&self.file_names, quotation.place, label.as_deref());
        let place = printable(&place);
        let place_width = display_width(&place);
        write_spaces(out, INDENT)?;
        self.styles.place.write(out, &place)?;
        write_spaces(out, self.place_width.saturating_sub(place_width) + GUTTER)?;

        match self.line_width {
            Some(line_width) => {
                let mut styled = Vec::new();
                self.write_marked(&mut styled, quotation)?;
                let indent = INDENT + self.place_width.max(place_width) + GUTTER;
                write_wrapped(out, &styled, indent, line_width)?;
            }
            None => self.write_marked(out, quotation)?,
        }
        out.write_all(b"\n")
    }

    fn write_marked(&self, out: &mut impl Write, quotation: &Quotation) -> io::Result<()> {
        for (plain, marked) in quotation.parts() {
            out.write_all(printable(plain).as_bytes())?;
            if !marked.is_empty() {
                self.styles.keyword.write(out, &printable(marked))?;
            }
        }
        Ok(())
    }
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    let widths = texts.map(|text| display_width(&printable(text)));
    widths.fold(0, usize::max)
}
