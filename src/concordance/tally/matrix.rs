//! A document-term matrix: what is known of each word or phrase in each group.
//!
//! It has a row for each group and a column for each word. It is sparse, so its memory grows only
//! with the pairs that occur. Each thread fills a `matrix_part`, in which it numbers the columns as
//! it meets their words. A row is put together from the parts only when it is asked for.

use std::mem;

use itertools::Itertools;
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::entries::{Concordance, WordEntry};
use super::matrix_part::{MatrixCell, MatrixPart, Run, Totals};
use super::occurrences::Count;
use crate::concordance::corpus::groups::Group;
use crate::concordance::text::collation::Collation;
use crate::concordance::text::spelling::Word;

pub struct Matrix<T> {
    /// The word of each column, in alphabetical order.
    pub words: Vec<Word>,
    parts: Vec<(MatrixPart<T>, NewColumns)>,
}

/// For each column of a part, that of the whole matrix, or `None` if it is dropped.
type NewColumns = Vec<Option<u32>>;

/// What has been chosen of each row of a matrix.
pub struct Selected<T> {
    pub words: Vec<Word>,
    /// The rows in the order of their groups, several to a batch.
    pub batches: Vec<MatrixPart<T>>,
}

impl<T: Count> Matrix<T> {
    /// Each of the `parts` comes with its words, and the column that it has for each. A column
    /// without a word is dropped.
    pub fn from_parts(
        parts: Vec<(MatrixPart<T>, Vec<WordEntry<usize>>)>,
        collation: Collation,
    ) -> Self {
        let (parts, words_of_parts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let (words, new_columns) = merge_words(words_of_parts, collation);
        let parts = parts.into_iter().zip(new_columns).collect();
        Self { words, parts }
    }

    /// A matrix of a corpus that is not divided. The `entries` must be in alphabetical order.
    pub fn of_one_row(entries: impl Iterator<Item = WordEntry<T>>, totals: Totals) -> Self {
        let to_cell = |(column, WordEntry { word, value })| (word, MatrixCell { column, value });
        let (words, cells): (Vec<_>, Vec<_>) = (0..).zip(entries).map(to_cell).unzip();
        let same_columns = cells.iter().map(|cell| Some(cell.column)).collect();
        let mut part = MatrixPart::default();
        part.push_row(Group(0), totals, cells);
        let parts = vec![(part, same_columns)];
        Self { words, parts }
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.parts.iter().flat_map(|(part, _)| &part.runs)
    }

    /// The hits of all groups.
    pub fn hit_count(&self) -> u64 {
        self.runs().map(|run| run.totals.hits).sum()
    }

    pub fn has_hits_in_two_groups(&self) -> bool {
        let with_hits = self.runs().filter(|run| run.totals.hits > 0);
        !with_hits.map(|run| run.group).all_equal()
    }

    /// Every value with its column, in no order. A group may have several for one column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &T)> {
        self.parts.iter().flat_map(|(part, new_columns)| {
            let cells = part.cells.iter();
            cells.filter_map(|cell| Some((new_column(new_columns, cell)?, &cell.value)))
        })
    }

    /// Calls `select` on each row, on all threads, and keeps the cells that it returns. It gets the
    /// cells in no order.
    pub fn select<U: Send>(
        mut self,
        select: impl Fn(Totals, &mut [MatrixCell<T>]) -> Vec<MatrixCell<U>> + Sync,
    ) -> Selected<U> {
        let mut runs = Vec::new();
        for (part, new_columns) in &mut self.parts {
            runs.extend(
                part.runs_mut()
                    .map(|(run, cells)| (run, cells, &*new_columns)),
            );
        }
        runs.par_sort_by_key(|(run, ..)| run.group);

        let rows = runs.par_chunk_by_mut(|(a, ..), (b, ..)| a.group == b.group);
        let new_batch = || (MatrixPart::default(), MatrixPart::<T>::default());
        let batches = rows.fold(new_batch, |(mut batch, mut scratch), runs| {
            let group = runs[0].0.group;
            let mut row = scratch.only_row(group);
            for (run, cells, new_columns) in runs {
                row.totals.add(run.totals);
                for cell in cells.iter_mut() {
                    if let Some(column) = new_column(new_columns, cell) {
                        row.cell(column).merge(mem::take(&mut cell.value));
                    }
                }
            }
            let totals = *row.totals;
            batch.push_row(group, totals, select(totals, &mut scratch.cells));
            (batch, scratch)
        });
        Selected {
            batches: batches.map(|(batch, _)| batch).collect(),
            words: self.words,
        }
    }
}

fn new_column<T>(new_columns: &NewColumns, cell: &MatrixCell<T>) -> Option<usize> {
    let column = (*new_columns.get(cell.column as usize)?)?;
    Some(column as usize)
}

/// The distinct words of all parts in order, and the new columns of each part.
fn merge_words(
    words_of_parts: Vec<Vec<WordEntry<usize>>>,
    collation: Collation,
) -> (Vec<Word>, Vec<NewColumns>) {
    /// The parts that have a word, each with its column there.
    type Uses = SmallVec<[(u32, u32); 2]>;

    let mut new_columns = vec![NewColumns::new(); words_of_parts.len()];
    let parts = words_of_parts.into_par_iter().enumerate();
    let entries = parts.map(|(part, entries)| {
        entries.into_iter().map(move |entry| WordEntry::<Uses> {
            word: entry.word,
            value: smallvec![(part as u32, entry.value as u32)],
        })
    });
    let mut words = Vec::new();
    for entry in Concordance::from_entries(entries, collation, Uses::extend).into_entries() {
        for (part, column) in entry.value {
            let columns = &mut new_columns[part as usize];
            columns.resize(columns.len().max(column as usize + 1), None);
            columns[column as usize] = Some(words.len() as u32);
        }
        words.push(entry.word);
    }
    (words, new_columns)
}

#[cfg(test)]
impl<T> Selected<T> {
    /// The word and the value of each cell, through all the rows.
    pub fn into_entries(self) -> Vec<(String, T)> {
        let cells = self.batches.into_iter().flat_map(|batch| batch.cells);
        let word_of = |column: u32| self.words[column as usize].to_string();
        cells.map(|it| (word_of(it.column), it.value)).collect()
    }
}
