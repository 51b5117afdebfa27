//! Hits, written as they come.

use std::io;

use anyhow::Result;

use super::lines::{Lines, Width};
use super::{Report, reference};
use crate::concordance::views::kwic::{Hit, Hits};
use crate::escape::printable;
use crate::output::{Cell, Format, Rows};

impl Report {
    /// Asks for no more `batches` once it has written the `top` hits.
    pub fn hits(
        &mut self,
        batches: impl Iterator<Item = Result<Hits>>,
        width: Width,
        top: usize,
    ) -> Result<()> {
        match self.format {
            Format::Text => {
                let mut lines = Lines::new(&mut self.out, width, self.screen);
                each_hit(batches, top, &mut lines, Lines::flush, |lines, hit| {
                    let place = reference(&self.files, hit.place, hit.label.as_ref()).to_text();
                    let [left, keyword, right] = hit.context.parts().map(printable);
                    lines.write([&place, &left, &keyword, &right])
                })?;
                Ok(lines.release()?)
            }
            Format::Json | Format::Csv => {
                let mut columns = vec!["file", "line", "label", "left", "match", "right"];
                columns.retain(|&column| self.has_labels || column != "label");
                let mut rows = Rows::start(&mut self.out, self.format, &columns)?;
                each_hit(batches, top, &mut rows, Rows::flush, |rows, hit| {
                    let (file, line) =
                        (self.files[hit.place.file()].as_str().into(), hit.place.line().into());
                    let [left, keyword, right] = hit.context.parts().map(Cell::from);
                    match &hit.label {
                        Some(label) => {
                            rows.write(&[file, line, label.as_str().into(), left, keyword, right])
                        }
                        None => rows.write(&[file, line, left, keyword, right]),
                    }
                })?;
                Ok(rows.finish()?)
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
) -> Result<()> {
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
    Ok(())
}
