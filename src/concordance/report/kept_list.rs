//! A table that is kept for a page in place of being printed.

use std::io;

use compact_str::CompactString;
use serde::Serialize;

use crate::output::Cell;

#[derive(Default)]
pub struct KeptList {
    pub columns: Vec<KeptColumn>,
    /// For dispersion, which result each row shows. A name would not do, as two groups may share
    /// one.
    pub result_indices: Vec<usize>,
}

pub struct KeptColumn {
    pub heading: &'static str,
    pub kind: ColumnKind,
    /// The cells of a column of text.
    pub texts: Vec<CompactString>,
    /// Those of any other as JSON, with commas between them.
    pub figures: Vec<u8>,
}

/// What the cells of a column are. One without cells counts as text.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ColumnKind {
    Text,
    Count,
    Score,
    Histogram,
}

impl KeptList {
    pub fn new(headings: &[&'static str]) -> Self {
        let column = |&heading| KeptColumn {
            heading,
            kind: ColumnKind::Text,
            texts: Vec::new(),
            figures: Vec::new(),
        };
        Self {
            columns: headings.iter().map(column).collect(),
            result_indices: Vec::new(),
        }
    }

    /// Adds a row. Any cells beyond the columns are left out.
    pub fn push(&mut self, cells: &[Cell]) -> io::Result<()> {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            column.kind = match cell {
                Cell::Text(text) => {
                    column.texts.push(text.as_ref().into());
                    continue;
                }
                Cell::Count(_) | Cell::Absent => ColumnKind::Count,
                Cell::Score(_) => ColumnKind::Score,
                Cell::Json(_) => ColumnKind::Histogram,
            };
            if !column.figures.is_empty() {
                column.figures.push(b',');
            }
            cell.write_json(&mut column.figures)?;
        }
        Ok(())
    }

    /// The first column, which in a list of words or phrases has those.
    pub fn names(&self) -> &[CompactString] {
        self.columns.first().map_or(&[], |column| &column.texts)
    }
}
