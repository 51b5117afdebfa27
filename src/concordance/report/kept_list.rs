//! A table that is kept for a page in place of being printed.

use std::io;

use compact_str::CompactString;

use crate::output::Cell;

#[derive(Default)]
pub struct KeptList {
    pub columns: Vec<KeptColumn>,
    pub row_count: usize,
}

pub struct KeptColumn {
    pub heading: &'static str,
    /// The cells that are text, which in any one column is all or none of them.
    pub texts: Vec<CompactString>,
    /// The other cells as JSON, with commas between them.
    pub figures: Vec<u8>,
}

impl KeptList {
    pub fn new(headings: &[&'static str]) -> Self {
        let column = |&heading| KeptColumn {
            heading,
            texts: Vec::new(),
            figures: Vec::new(),
        };
        Self {
            columns: headings.iter().map(column).collect(),
            row_count: 0,
        }
    }

    /// Adds a row. Any cells beyond the columns are left out.
    pub fn push(&mut self, cells: &[Cell]) -> io::Result<()> {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            if let Cell::Text(text) = cell {
                column.texts.push(text.as_ref().into());
                continue;
            }
            if !column.figures.is_empty() {
                column.figures.push(b',');
            }
            cell.write_json(&mut column.figures)?;
        }
        self.row_count += 1;
        Ok(())
    }

    /// The cells of a column of text. There are none if no column has this `heading`.
    pub fn texts(&self, heading: &str) -> &[CompactString] {
        let column = self.columns.iter().find(|it| it.heading == heading);
        column.map_or(&[], |column| &column.texts)
    }
}
