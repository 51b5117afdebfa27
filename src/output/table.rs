//! A table is a result that every format is written from: named columns, and rows of typed cells.
//!
//! The cells are made a row at a time while it is written, so a table of millions of rows takes no
//! more memory than the values that it shows.

use std::io::{self, Write};
use std::iter::repeat_n;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::cell::Cell;
use super::format::Format;
use super::rows::Rows;
use super::terminal::Terminal;
use super::terminal_table::TerminalTable;

/// A row of up to this many cells needs no allocation.
const INLINE_CELLS: usize = 8;

type RowVisitor<'a> = &'a mut dyn FnMut(&[Cell]) -> io::Result<()>;

/// Gives one column's cell for the row that shows a `T`.
type CellMaker<T> = Box<dyn Fn(&T) -> Cell<'_>>;

pub struct Table {
    pub headings: Vec<&'static str>,
    /// If the rows are divided, the groups that they fall into, in order. The headings and the
    /// cells do not have the group, since each format shows that in its own way.
    pub groups: Option<Vec<RowGroup>>,
    visit_rows: Box<dyn FnOnce(RowVisitor) -> io::Result<usize>>,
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
        mut self,
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<usize> {
        match self.groups.take() {
            None => self.write_undivided(out, format, terminal),
            Some(groups) if format.is_text() && terminal.is_attached => {
                self.write_under_titles(&groups, out, terminal)
            }
            Some(groups) => self.write_with_group_column(&groups, out, format, terminal),
        }
    }

    fn write_undivided(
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

    fn write_with_group_column(
        self,
        groups: &[RowGroup],
        out: &mut impl Write,
        format: Format,
        terminal: Terminal,
    ) -> io::Result<usize> {
        let headings = [&["group"], self.headings.as_slice()].concat();
        let mut rows = Rows::start(out, format, terminal, &headings)?;
        let mut names = groups
            .iter()
            .flat_map(|group| repeat_n(group.name.as_str(), group.row_count));
        let row_count = self.for_each_row(|cells| {
            let mut row = SmallVec::<[Cell; INLINE_CELLS]>::new();
            row.push(names.next().unwrap_or_default().into());
            for cell in cells {
                row.push(cell.borrowed());
            }
            rows.write(&row)
        })?;
        rows.finish()?;
        Ok(row_count)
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
}

impl<I: Iterator + 'static> TableBuilder<I> {
    pub fn in_groups(self, groups: Option<Vec<RowGroup>>) -> Self {
        Self { groups, ..self }
    }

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
            groups: self.groups,
            visit_rows: Box::new(visit_rows),
        }
    }
}
