//! A table is a result that every format is written from: named columns, and rows of typed cells.
//!
//! The cells are made a row at a time while it is written, so a table of millions of rows takes no
//! more memory than the values that it shows.

use std::io::{self, Write};

use smallvec::SmallVec;

use super::cell::Cell;
use super::format::Format;
use super::rows::Rows;
use super::terminal::Terminal;

/// A row of up to this many cells needs no allocation.
const INLINE_CELLS: usize = 8;

type RowVisitor<'a> = &'a mut dyn FnMut(&[Cell]) -> io::Result<()>;

/// Gives one column's cell for the row that shows a `T`.
type CellMaker<T> = Box<dyn Fn(&T) -> Cell<'_>>;

pub struct Table {
    pub headings: Vec<&'static str>,
    visit_rows: Box<dyn FnOnce(RowVisitor) -> io::Result<usize>>,
}

impl Table {
    /// Starts a table with a row for each of the `items`, and no columns yet.
    pub fn of<I: Iterator + 'static>(items: I) -> TableBuilder<I> {
        TableBuilder {
            items,
            columns: Vec::new(),
        }
    }

    /// Calls `visit` with the cells of each row, and returns the number of rows.
    pub fn for_each_row(
        self,
        mut visit: impl FnMut(&[Cell]) -> io::Result<()>,
    ) -> io::Result<usize> {
        (self.visit_rows)(&mut visit)
    }

    /// Writes all the rows, and returns their number.
    pub fn write(
        self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<usize> {
        let headings = self.headings.clone();
        let mut rows = Rows::start(out, format, terminal, &headings)?;
        let row_count = self.for_each_row(|cells| rows.write(cells))?;
        rows.finish()?;
        Ok(row_count)
    }
}

pub struct TableBuilder<I: Iterator> {
    items: I,
    columns: Vec<(&'static str, CellMaker<I::Item>)>,
}

impl<I: Iterator + 'static> TableBuilder<I> {
    pub fn column(
        self,
        heading: &'static str,
        cell: impl Fn(&I::Item) -> Cell<'_> + 'static,
    ) -> Self {
        self.column_if(true, heading, cell)
    }

    pub fn column_if(
        mut self,
        is_shown: bool,
        heading: &'static str,
        cell: impl Fn(&I::Item) -> Cell<'_> + 'static,
    ) -> Self {
        if is_shown {
            self.columns.push((heading, Box::new(cell)));
        }
        self
    }

    pub fn build(self) -> Table {
        let (headings, cell_makers): (Vec<_>, Vec<_>) = self.columns.into_iter().unzip();
        let visit_rows = move |visit: RowVisitor| {
            let mut row_count = 0;
            for item in self.items {
                // Collecting the cells would copy the whole row, and is a tenth slower.
                let mut cells = SmallVec::<[Cell; INLINE_CELLS]>::new();
                for make in &cell_makers {
                    cells.push(make(&item));
                }
                visit(&cells)?;
                row_count += 1;
            }
            Ok(row_count)
        };
        Table {
            headings,
            visit_rows: Box::new(visit_rows),
        }
    }
}
