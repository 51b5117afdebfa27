//! Prints keywords in context as they are found: as aligned lines of text, or as rows of a table.

mod lines;

use std::io;

use anyhow::Result;

use self::lines::LineWriter;
use super::Report;
use super::styles::KwicLine;
use crate::concordance::views::kwic::hits::{Hit, HitBatch};
use crate::concordance::views::kwic::{SearchResults, Width};
use crate::concordance::views::layout::format_place;
use crate::escape::printable;
use crate::name::Name;
use crate::output::width::elide_end;
use crate::output::{Cell, Output, Rows};

impl Report {
    /// Prints up to `top` hits, and then tells a reader at a terminal how many there were.
    pub fn hits(&mut self, results: SearchResults, width: Width, top: usize) -> Result<usize> {
        let shown = if self.layout.format.is_text() {
            self.hits_as_text(results.batches, width, top)?
        } else {
            self.hits_as_rows(results.batches, top)?
        };
        match results.total {
            Some(total) if total > shown as u64 => {
                self.note(&format!("{shown} of {total} hits"))?
            }
            // Hits that are printed as they are found have no total. The search stopped at the
            // limit, so there may be more.
            None if shown == top => self.note(&format!("stopped at hit {shown}"))?,
            _ => return Ok(self.end_list(shown, Some(shown as u64))?),
        }
        Ok(shown)
    }

    fn hits_as_text(
        &mut self,
        batches: impl Iterator<Item = Result<HitBatch>>,
        width: Width,
        top: usize,
    ) -> Result<usize> {
        let mut writer = TextWriter {
            // A file's name may take a fifth of a line.
            file_names: self.layout.file_names(5),
            // A label may be a whole sentence, which must leave room for the hit.
            max_label_width: self
                .layout
                .line_width()
                .map(|line_width| line_width * 2 / 5),
            lines: LineWriter::new(&mut self.out, width, self.layout.terminal),
        };
        let shown = write_hits(batches, top, &mut writer);
        // Lines may have been held back to measure their places, which a flush does not print.
        writer.lines.print_pending()?;
        shown
    }

    fn hits_as_rows(
        &mut self,
        batches: impl Iterator<Item = Result<HitBatch>>,
        top: usize,
    ) -> Result<usize> {
        let headings: &[_] = if self.has_labels {
            &["file", "line", "label", "left", "match", "right"]
        } else {
            &["file", "line", "left", "match", "right"]
        };
        let mut writer = RowWriter {
            file_names: &self.layout.files,
            rows: Rows::start(&mut self.out, self.layout.format, headings)?,
        };
        let shown = write_hits(batches, top, &mut writer)?;
        writer.rows.finish()?;
        Ok(shown)
    }
}

/// Writes up to `top` hits and returns their number. It flushes after each batch, so that a reader
/// sees hits while the search goes on.
fn write_hits(
    batches: impl Iterator<Item = Result<HitBatch>>,
    top: usize,
    writer: &mut impl HitWriter,
) -> Result<usize> {
    let mut written = 0;
    for batch in batches {
        for hit in batch?.hits().take(top - written) {
            writer.write(&hit)?;
            written += 1;
        }
        writer.flush()?;
    }
    Ok(written)
}

/// Somewhere to write hits, in one layout.
trait HitWriter {
    fn write(&mut self, hit: &Hit) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}

struct TextWriter<'a> {
    file_names: Vec<String>,
    max_label_width: Option<usize>,
    lines: LineWriter<'a, Output>,
}

impl HitWriter for TextWriter<'_> {
    fn write(&mut self, hit: &Hit) -> io::Result<()> {
        let label = hit.label.map(|label| match self.max_label_width {
            Some(max_width) => elide_end(label, max_width),
            None => label.into(),
        });
        let place = format_place(&self.file_names, hit.place, label.as_deref());
        let marks = hit.context.text_up_to_marks();
        let marks = marks.map(|[before, to_end]| printable(before).len()..printable(to_end).len());
        self.lines.write(KwicLine {
            place: &printable(&place),
            left: &printable(hit.context.left()),
            keyword: &printable(hit.context.keyword()),
            right: &printable(hit.context.right()),
            marks: &marks.collect::<Vec<_>>(),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lines.flush()
    }
}

struct RowWriter<'a> {
    file_names: &'a [Name],
    rows: Rows<'a, Output>,
}

impl HitWriter for RowWriter<'_> {
    fn write(&mut self, hit: &Hit) -> io::Result<()> {
        let file = Cell::from(self.file_names[hit.place.file()].as_str());
        let line = Cell::from(hit.place.line());
        let left = Cell::from(hit.context.left());
        let keyword = Cell::from(hit.context.keyword());
        let right = Cell::from(hit.context.right());
        match hit.label {
            Some(label) => {
                let label = Cell::from(label);
                self.rows.write(&[file, line, label, left, keyword, right])
            }
            None => self.rows.write(&[file, line, left, keyword, right]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.rows.flush()
    }
}
