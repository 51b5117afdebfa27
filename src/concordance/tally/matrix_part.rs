//! Holds some rows of a sparse `matrix`, one after another in a single list of cells.
//!
//! There may be a group for each row of a table, so a group allocates nothing of its own. Each time
//! that the text turns to another group, a new *run* of cells starts. Where groups take turns, each
//! has many runs, and those are merged whenever the list has grown several times over.

use std::hint::select_unpredictable;
use std::mem;

use itertools::Itertools;

use super::occurrences::Count;
use crate::concordance::corpus::groups::Group;

/// How many times over the list grows between two merges, and the least size at which it is merged.
const GROWTH: usize = 4;
const MIN_MERGED_SIZE: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct MatrixCell<T> {
    pub column: u32,
    pub value: T,
}

/// The size of a group, whatever is listed of it.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub words: u64,
    /// The matches of a query, or else all the words or n-grams.
    pub hits: u64,
}

impl Totals {
    pub fn add(&mut self, other: Self) {
        self.words += other.words;
        self.hits += other.hits;
    }
}

/// Some cells of one group, no two of which have the same column.
#[derive(Clone, Copy)]
pub struct Run {
    pub group: Group,
    pub totals: Totals,
    /// The index of its first cell. It ends where the next run starts.
    start: usize,
}

pub struct MatrixPart<T> {
    pub runs: Vec<Run>,
    pub cells: Vec<MatrixCell<T>>,
    /// For each column, the serial number of its last cell, or 0 if it has had none. So a column
    /// is in the current run if its number is high enough, and nothing here is ever cleared.
    last_cells: Vec<usize>,
    /// The serial number of the first of the `cells`. Cells are numbered from 1 as they are made,
    /// and the numbers go on when the part is emptied.
    first_serial: usize,
    /// The runs and cells that there were after the last merge.
    merged_size: usize,
}

impl<T> Default for MatrixPart<T> {
    fn default() -> Self {
        Self {
            runs: Vec::new(),
            cells: Vec::new(),
            last_cells: Vec::new(),
            first_serial: 1,
            merged_size: 0,
        }
    }
}

impl<T> MatrixPart<T> {
    /// Adds a whole run.
    pub fn push_row(&mut self, group: Group, totals: Totals, cells: Vec<MatrixCell<T>>) {
        self.continue_run(group).totals.add(totals);
        if self.cells.is_empty() {
            self.cells = cells;
        } else {
            self.cells.extend(cells);
        }
    }

    /// Empties the part, so that its memory can be used for another row.
    pub fn only_row(&mut self, group: Group) -> RowWriter<'_, T> {
        self.first_serial += self.cells.len();
        self.runs.clear();
        self.cells.clear();
        self.continue_run(group)
    }

    /// The number of cells in each run.
    pub fn run_lengths(&self) -> impl Iterator<Item = usize> {
        let starts = self.runs.iter().map(|run| run.start);
        let bounds = starts.chain([self.cells.len()]).tuple_windows();
        bounds.map(|(start, end)| end - start)
    }

    /// Each run with its cells, from the last to the first.
    pub fn runs_mut(&mut self) -> impl Iterator<Item = (Run, &mut [MatrixCell<T>])> {
        let mut earlier = self.cells.as_mut_slice();
        let runs = self.runs.iter().rev();
        runs.map(move |&run| (run, earlier.split_off_mut(run.start..).unwrap_or_default()))
    }

    /// Goes on with the last run if that is of `group`, and otherwise starts one.
    fn continue_run(&mut self, group: Group) -> RowWriter<'_, T> {
        if self.runs.last().is_none_or(|run| run.group != group) {
            self.runs.push(Run {
                group,
                totals: Totals::default(),
                start: self.cells.len(),
            });
        }
        let last = self.runs.len() - 1;
        let Run { totals, start, .. } = &mut self.runs[last];
        RowWriter {
            totals,
            first_serial: self.first_serial,
            first_serial_of_run: self.first_serial + *start,
            cells: &mut self.cells,
            last_cells: &mut self.last_cells,
        }
    }

    fn size(&self) -> usize {
        self.runs.len() + self.cells.len()
    }
}

impl<T: Count> MatrixPart<T> {
    pub fn row(&mut self, group: Group) -> RowWriter<'_, T> {
        if self.size() > MIN_MERGED_SIZE.max(GROWTH * self.merged_size) {
            // Groups are numbered as they come, so runs that are in order have no group twice.
            if !self.runs.is_sorted_by_key(|run| run.group) {
                self.merge_runs();
            }
            self.merged_size = self.size();
        }
        self.continue_run(group)
    }

    fn merge_runs(&mut self) {
        let mut old = mem::take(self);
        for (run, cells) in old.runs_mut().sorted_by_key(|(run, _)| run.group) {
            let mut row = self.continue_run(run.group);
            row.totals.add(run.totals);
            for MatrixCell { column, value } in cells {
                row.cell(*column as usize).merge(mem::take(value));
            }
        }
    }
}

/// Adds to the last run of a [`MatrixPart`].
pub struct RowWriter<'a, T> {
    pub totals: &'a mut Totals,
    first_serial: usize,
    first_serial_of_run: usize,
    cells: &'a mut Vec<MatrixCell<T>>,
    last_cells: &'a mut Vec<usize>,
}

impl<T: Default> RowWriter<'_, T> {
    #[inline]
    pub fn cell(&mut self, column: usize) -> &mut T {
        if self.last_cells.len() <= column {
            self.last_cells.resize(column + 1, 0);
        }
        let last = &mut self.last_cells[column];
        let is_new = *last < self.first_serial_of_run;
        // A cell is always pushed, and cut off again if it is not needed. A branch would be slower,
        // since it is hard to predict whether a word has come before in a short text.
        let length = self.cells.len();
        *last = select_unpredictable(is_new, self.first_serial + length, *last);
        self.cells.push(MatrixCell {
            column: column as u32,
            value: T::default(),
        });
        self.cells.truncate(length + usize::from(is_new));
        &mut self.cells[*last - self.first_serial].value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_that_take_turns_need_no_more_memory_as_the_text_goes_on() {
        let mut part = MatrixPart::<u64>::default();
        for turn in 0..30_000 {
            let mut row = part.row(Group(turn % 3));
            row.totals.words += 1;
            for word in 0..10 {
                *row.cell((word + turn) % 10) += 1;
            }
            assert!(part.size() <= MIN_MERGED_SIZE + 11);
        }
        part.merge_runs();
        assert_eq!(part.run_lengths().collect_vec(), [10; 3]);
        assert!(part.runs.iter().all(|run| run.totals.words == 10_000));
        assert!(part.cells.iter().all(|cell| cell.value == 10_000));
    }
}
