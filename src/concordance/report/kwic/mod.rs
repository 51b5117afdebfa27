//! Prints keywords in context as they are found: as aligned lines of text, or as rows of a table.
//! Each batch is flushed, so that a reader sees hits while the search goes on.

mod lines;

use anyhow::Result;

use self::lines::LineWriter;
use super::Report;
use super::styles::KwicLine;
use crate::concordance::views::kwic::hits::HitBatch;
use crate::concordance::views::kwic::{SearchResults, Width};
use crate::concordance::views::layout::format_place;
use crate::escape::printable;
use crate::output::width::elide_end;
use crate::output::{Cell, Rows};

impl Report {
    /// Prints the hits, and tells a reader at a terminal their number, or that `top` cut them off.
    pub fn hits(&mut self, results: SearchResults, width: Width, top: usize) -> Result<usize> {
        let shown = if self.layout.format.is_text() {
            self.hits_as_text(results.batches, width)?
        } else {
            self.hits_as_rows(results.batches)?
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
    ) -> Result<usize> {
        // A file's name may take a fifth of a line.
        let file_names = self.layout.file_names(5);
        // A label may be a whole sentence, which must leave room for the hit.
        let max_label_width = self.layout.line_width().map(|columns| columns * 2 / 5);
        let mut lines = LineWriter::new(&mut self.out, width, self.layout.terminal);
        let write_batch = |batch: Result<HitBatch>| {
            let batch = batch?;
            for hit in batch.hits() {
                let label = hit.label.map(|label| match max_label_width {
                    Some(max_width) => elide_end(label, max_width),
                    None => label.into(),
                });
                let marks = hit
                    .context
                    .text_up_to_marks()
                    .map(|[before, through]| printable(before).len()..printable(through).len());
                lines.write(KwicLine {
                    place: &printable(&format_place(&file_names, hit.place, label.as_deref())),
                    left: &printable(hit.context.left()),
                    keyword: &printable(hit.context.keyword()),
                    right: &printable(hit.context.right()),
                    marks: &marks.collect::<Vec<_>>(),
                })?;
            }
            lines.flush()?;
            Ok(batch.len())
        };
        let shown = batches.map(write_batch).sum();
        // Lines that were held back to measure their places are printed even before an error.
        lines.print_pending()?;
        shown
    }

    fn hits_as_rows(&mut self, batches: impl Iterator<Item = Result<HitBatch>>) -> Result<usize> {
        let headings: &[_] = if self.layout.has_labels {
            &["file", "line", "label", "left", "match", "right"]
        } else {
            &["file", "line", "left", "match", "right"]
        };
        let layout = &self.layout;
        let mut rows = Rows::start(&mut self.out, layout.format, layout.terminal, headings)?;
        let mut shown = 0;
        for batch in batches {
            for hit in batch?.hits() {
                let file = Cell::from(layout.files[hit.place.file()].as_str());
                let line = Cell::from(hit.place.line());
                let left = Cell::from(hit.context.left());
                let keyword = Cell::from(hit.context.keyword());
                let right = Cell::from(hit.context.right());
                match hit.label {
                    Some(label) => rows.write(&[file, line, label.into(), left, keyword, right])?,
                    None => rows.write(&[file, line, left, keyword, right])?,
                }
                shown += 1;
            }
            rows.flush()?;
        }
        rows.finish()?;
        Ok(shown)
    }
}
