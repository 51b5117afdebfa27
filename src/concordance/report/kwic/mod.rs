//! Prints keywords in context as they are found: as aligned lines of text, or as rows of a table.
//! Each batch is flushed, so that a reader sees hits while the search goes on.

mod lines;

use std::iter;

use anyhow::Result;
use itertools::Itertools;

use self::lines::{CELL_SEPARATOR, LineWriter};
use super::Report;
use super::styles::KwicLine;
use crate::concordance::corpus::groups::shown_value;
use crate::concordance::views::kwic::hits::HitBatch;
use crate::concordance::views::kwic::{SearchResults, Width};
use crate::concordance::views::layout::{Layout, Share, format_place};
use crate::escape::printable;
use crate::input::fields::is_same_name;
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
        let file_names = self.layout.file_names(Share::Fifth);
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
                let place = format_place(&file_names, hit.place, label.as_deref());
                let mut place = printable(&place);
                for value in hit.further {
                    place.to_mut().push(CELL_SEPARATOR);
                    place.to_mut().push_str(&printable(shown_value(value)));
                }
                lines.write(KwicLine {
                    place: &place,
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
        let layout = &self.layout;
        let headings = headings(layout);
        let headings = headings.iter().map(String::as_str).collect_vec();
        let mut rows = Rows::start(&mut self.out, layout.format, layout.terminal, &headings)?;
        let mut shown = 0;
        for batch in batches {
            let batch = batch?;
            let mut cells = Vec::new();
            for hit in batch.hits() {
                cells.clear();
                cells.push(Cell::from(layout.files[hit.place.file()].as_str()));
                cells.push(hit.place.line().into());
                cells.extend(hit.label.map(Cell::from));
                cells.extend(hit.further.iter().map(|value| Cell::from(&**value)));
                cells.push(hit.context.left().into());
                cells.push(hit.context.keyword().into());
                cells.push(hit.context.right().into());
                rows.write(&cells)?;
                shown += 1;
            }
            rows.flush()?;
        }
        rows.finish()?;
        Ok(shown)
    }
}

/// The columns of a hit. A field whose name is taken gets a number after it, as in `label_2`.
fn headings(layout: &Layout) -> Vec<String> {
    const CONTEXT: [&str; 3] = ["left", "match", "right"];
    let mut headings = vec!["file".to_owned(), "line".into()];
    headings.extend(layout.has_labels.then(|| "label".into()));
    for field in &layout.further_fields {
        let is_free = |name: &String| {
            let mut taken = headings.iter().map(String::as_str).chain(CONTEXT);
            !taken.any(|heading| is_same_name(heading, name))
        };
        let numbered = (2..).map(|number| format!("{field}_{number}"));
        headings.extend(iter::once(field.clone()).chain(numbered).find(is_free));
    }
    headings.extend(CONTEXT.map(String::from));
    headings
}
