//! Hits, written as they come.

use std::io;

use anyhow::Result;

use super::lines::{Lines, Width};
use super::{Report, reference};
use crate::concordance::views::kwic::{Found, Hit, Hits};
use crate::escape::printable;
use crate::output::{Cell, Format, Rows};

impl Report {
    /// Asks for no more hits once it has written the `top` ones.
    pub fn hits(&mut self, found: Found, width: Width, top: usize) -> Result<()> {
        let shown = self.write_hits(found.batches, width, top)?;
        self.rows = shown;
        Ok(match found.total {
            Some(total) if total > shown as u64 => self.remark(format!("{shown} of {total} hits")),
            None if shown == top => self.remark(format!("stopped at hit {shown}")),
            _ => self.count_hits(shown as u64),
        }?)
    }

    fn write_hits(
        &mut self,
        batches: impl Iterator<Item = Result<Hits>>,
        width: Width,
        top: usize,
    ) -> Result<usize> {
        let names = self.names(|room| room / 5);
        match self.format {
            Format::Text => {
                let mut lines = Lines::new(&mut self.out, width, self.screen);
                let shown = each_hit(batches, top, &mut lines, Lines::flush, |lines, hit| {
                    let place = reference(&names, hit.place, hit.label.as_ref());
                    let [left, keyword, right] = hit.context.parts().map(printable);
                    lines.write([&printable(&place), &left, &keyword, &right])
                })?;
                lines.release()?;
                Ok(shown)
            }
            Format::Json | Format::Csv | Format::Xlsx => {
                let mut columns = vec!["file", "line", "label", "left", "match", "right"];
                columns.retain(|&column| self.has_labels || column != "label");
                let mut rows = Rows::start(&mut self.out, self.format, &columns)?;
                let shown = each_hit(batches, top, &mut rows, Rows::flush, |rows, hit| {
                    let (file, line) = (
                        names[hit.place.file()].as_str().into(),
                        hit.place.line().into(),
                    );
                    let [left, keyword, right] = hit.context.parts().map(Cell::from);
                    match &hit.label {
                        Some(label) => {
                            rows.write(&[file, line, label.as_str().into(), left, keyword, right])
                        }
                        None => rows.write(&[file, line, left, keyword, right]),
                    }
                })?;
                rows.finish()?;
                Ok(shown)
            }
        }
    }
}

fn each_hit<Writer>(
    mut batches: impl Iterator<Item = Result<Hits>>,
    top: usize,
    writer: &mut Writer,
    flush: impl Fn(&mut Writer) -> io::Result<()>,
    write: impl Fn(&mut Writer, &Hit) -> io::Result<()>,
) -> Result<usize> {
    let mut written = 0;
    while written < top
        && let Some(batch) = batches.next()
    {
        for hit in batch?.take(top - written) {
            write(writer, &hit)?;
            written += 1;
        }
        flush(writer)?;
    }
    Ok(written)
}
