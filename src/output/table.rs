//! A table is a result that every format is written from: named columns, and rows of typed cells.
//!
//! The cells are made a batch of rows at a time while it is written, so a table of millions of rows
//! takes no more memory than the values that it shows. Where no row depends on another, all threads
//! spell the batches.

use std::io::{self, Write};
use std::iter::repeat_n;
use std::sync::Arc;

use compact_str::CompactString;
use itertools::Itertools;
use smallvec::SmallVec;

use super::cell::Cell;
use super::format::Format;
use super::rows::Rows;
use super::terminal::Terminal;
use super::terminal_table::TerminalTable;
use crate::parallel;

/// A row of up to this many cells needs no allocation.
const INLINE_CELLS: usize = 8;

/// The rows that a thread spells at a time, if they are of the usual size.
const BATCH_ROWS: usize = 2048;

type RowVisitor<'a> = &'a mut dyn FnMut(&[Cell]) -> io::Result<()>;

/// Gives one column's cell for the row that shows a `T`.
type CellMaker<T> = Box<dyn Fn(&T) -> Cell<'_> + Send + Sync>;

pub struct Table {
    pub headings: Vec<&'static str>,
    /// If the rows are divided, the groups that they fall into, in order. The headings and the
    /// cells do not have the group, since each format shows that in its own way.
    pub groups: Option<Vec<RowGroup>>,
    batches: Box<dyn Iterator<Item = Batch>>,
}

/// Some consecutive rows, whose cells have not been made yet.
struct Batch {
    row_count: usize,
    visit_rows: Box<dyn FnOnce(RowVisitor) -> io::Result<()> + Send>,
}

/// Some consecutive rows of a table.
pub struct RowGroup {
    pub name: CompactString,
    pub row_count: usize,
}

impl Table {
    /// Starts a table with a row for each of the `items`, and no columns yet.
    pub fn of<I: Iterator + 'static>(items: I) -> TableBuilder<I> {
        TableBuilder {
            items,
            groups: None,
            columns: Vec::new(),
            weight_of: |_| 1,
        }
    }

    /// Calls `visit` with the cells of each row, and returns the number of rows.
    pub fn for_each_row(
        self,
        mut visit: impl FnMut(&[Cell]) -> io::Result<()>,
    ) -> io::Result<usize> {
        let mut row_count = 0;
        for batch in self.batches {
            row_count += batch.row_count;
            (batch.visit_rows)(&mut visit)?;
        }
        Ok(row_count)
    }

    /// Writes all the rows, and returns their number.
    pub fn write(
        mut self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<usize> {
        let is_aligned = format.is_text() && terminal.is_attached;
        match self.groups.take() {
            Some(groups) if is_aligned => return self.write_under_titles(&groups, out, terminal),
            Some(groups) => self = self.with_group_column(groups),
            None => {}
        }
        let mut rows = Rows::start(out, format, terminal, &self.headings)?;
        if is_aligned || format.is_document() {
            let row_count = self.for_each_row(|cells| rows.write(cells))?;
            rows.finish()?;
            return Ok(row_count);
        }
        rows.finish()?;

        let spell = move |batch: Batch| -> io::Result<_> {
            let mut bytes = Vec::new();
            let mut rows = Rows::resume(&mut bytes, format, &self.headings)?;
            (batch.visit_rows)(&mut |cells| rows.write(cells))?;
            rows.finish()?;
            Ok((bytes, batch.row_count))
        };
        let write = |spelt: io::Result<(Vec<u8>, usize)>| {
            let (bytes, row_count) = spelt?;
            out.write_all(&bytes).map(|()| row_count)
        };
        parallel::ahead(self.batches, spell).map(write).sum()
    }

    /// The same rows, each of which starts with the name of its group.
    fn with_group_column(self, groups: Vec<RowGroup>) -> Self {
        let row_counts = groups.iter().map(|group| group.row_count).collect_vec();
        let numbered = row_counts.into_iter().enumerate();
        let mut group_of_each_row = numbered.flat_map(|(index, count)| repeat_n(index, count));
        let groups = Arc::new(groups);
        let add_names = move |batch: Batch| {
            let groups = groups.clone();
            let indices = group_of_each_row
                .by_ref()
                .take(batch.row_count)
                .collect_vec();
            let visit_rows = move |visit: RowVisitor| {
                let mut names = indices.iter().map(|&index| groups[index].name.as_str());
                (batch.visit_rows)(&mut |cells| {
                    let mut row = SmallVec::<[Cell; INLINE_CELLS]>::new();
                    row.push(names.next().unwrap_or_default().into());
                    for cell in cells {
                        row.push(cell.borrowed());
                    }
                    visit(&row)
                })
            };
            Batch {
                row_count: batch.row_count,
                visit_rows: Box::new(visit_rows),
            }
        };
        Self {
            headings: [&["group"], self.headings.as_slice()].concat(),
            groups: None,
            batches: Box::new(self.batches.map(add_names)),
        }
    }

    fn write_under_titles(
        self,
        groups: &[RowGroup],
        out: &mut impl Write,
        terminal: Terminal,
    ) -> io::Result<usize> {
        let mut table = TerminalTable::new(&self.headings, terminal);
        let mut titles = groups.iter().flat_map(|group| {
            (0..group.row_count).map(|index| (index == 0).then_some(group.name.as_str()))
        });
        let row_count =
            self.for_each_row(|cells| table.write(out, titles.next().flatten(), cells))?;
        table.print_pending(out)?;
        Ok(row_count)
    }
}

pub struct TableBuilder<I: Iterator> {
    items: I,
    groups: Option<Vec<RowGroup>>,
    columns: Vec<(&'static str, CellMaker<I::Item>)>,
    weight_of: fn(&I::Item) -> usize,
}

impl<I: Iterator<Item: Send> + 'static> TableBuilder<I> {
    /// For rows that may be very long. `weight_of` says how many usual ones a row is as large as.
    pub fn weighted(self, weight_of: fn(&I::Item) -> usize) -> Self {
        Self { weight_of, ..self }
    }

    pub fn in_groups(self, groups: Option<Vec<RowGroup>>) -> Self {
        Self { groups, ..self }
    }

    pub fn column(
        self,
        heading: &'static str,
        cell: impl Fn(&I::Item) -> Cell<'_> + Send + Sync + 'static,
    ) -> Self {
        self.column_if(true, heading, cell)
    }

    pub fn column_if(
        mut self,
        is_shown: bool,
        heading: &'static str,
        cell: impl Fn(&I::Item) -> Cell<'_> + Send + Sync + 'static,
    ) -> Self {
        if is_shown {
            self.columns.push((heading, Box::new(cell)));
        }
        self
    }

    pub fn build(self) -> Table {
        let (headings, cell_makers): (Vec<_>, Vec<_>) = self.columns.into_iter().unzip();
        let cell_makers = Arc::new(cell_makers);
        let batches = parallel::batches(self.items, BATCH_ROWS, self.weight_of).map(move |items| {
            let cell_makers = cell_makers.clone();
            Batch {
                row_count: items.len(),
                visit_rows: Box::new(move |visit| visit_rows(items, &cell_makers, visit)),
            }
        });
        Table {
            headings,
            groups: self.groups,
            batches: Box::new(batches),
        }
    }
}

fn visit_rows<T>(items: Vec<T>, cell_makers: &[CellMaker<T>], visit: RowVisitor) -> io::Result<()> {
    for item in items {
        // Collecting the cells would copy the whole row, and is a tenth slower.
        let mut cells = SmallVec::<[Cell; INLINE_CELLS]>::new();
        for make in cell_makers {
            cells.push(make(&item));
        }
        visit(&cells)?;
    }
    Ok(())
}
