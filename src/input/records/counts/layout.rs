//! Works out from the first lines of a frequency list which column has the entries, and which the
//! counts. Many lists have no header, so it goes by what the cells hold.

use std::borrow::Cow;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::cells::{cells, delimiter_of};
use super::number::{is_number, parse_count};
use crate::input::fields::is_same_name;
use crate::input::unexpected;

/// What headers call the column of counts.
const COUNT_NAMES: [&str; 5] = ["count", "frequency", "freq", "occurrences", "n"];

/// What programs write where they have no number.
const MISSING_VALUES: [&str; 5] = ["nan", "na", "n/a", "inf", "null"];

/// In a shorter list, the only numbers may be counts that happen to rise as the rows do.
const MIN_NUMBERED_ROWS: usize = 10;

pub const EXPECTED: &str = "a word, and its count as a whole number";

pub struct ListLine {
    pub number: u64,
    /// It ends with a line feed.
    pub text: String,
}

pub struct CountColumns {
    pub delimiter: Option<u8>,
    /// The line of the header, or 0. Any lines above it are titles.
    pub header_line: u64,
    /// Whether an empty cell is a column. Otherwise it is padding, as a second tab is.
    keeps_empty_cells: bool,
    width: usize,
    entry_column: usize,
    count_column: usize,
}

/// The two cells of a row that matter.
pub struct Pair<'a> {
    pub entry: Cow<'a, str>,
    pub count: Cow<'a, str>,
    /// Whether the entry has taken in a number that only spaces set apart.
    pub has_loose_number: bool,
}

struct SampleRow<'a> {
    line: u64,
    cells: Vec<Cow<'a, str>>,
}

impl SampleRow<'_> {
    /// Which of its cells are numbers.
    fn shape(&self) -> Vec<bool> {
        self.cells.iter().map(|cell| is_number(cell)).collect()
    }
}

impl CountColumns {
    /// All of the `lines` have letters, and there is at least one. `entry_names` are what a header
    /// may call the entries, the likeliest first.
    pub fn of(lines: &[&ListLine], entry_names: &[&str]) -> Result<Self> {
        let delimiter = delimiter_of(&lines.iter().map(|line| line.text.as_str()).collect_vec());
        let Some(first_row) = usual_rows(lines, delimiter, false).into_iter().next() else {
            return Err(unexpected(lines[0].text.trim(), EXPECTED));
        };
        let (header_line, names) = header_above(&first_row, lines, delimiter).unwrap_or_default();

        let keeps_empty_cells = names.len() > 2;
        let rows = usual_rows(lines, delimiter, keeps_empty_cells);
        let shape = rows.first().map(SampleRow::shape).unwrap_or_default();
        // R gives no name to its column of row numbers.
        let names = if names.len() < shape.len() {
            &[]
        } else {
            &names[..]
        };
        let is_filled = |&column: &usize| rows.iter().any(|row| !row.cells[column].is_empty());
        let (numbers, texts): (Vec<_>, Vec<_>) = (0..shape.len())
            .filter(is_filled)
            .partition(|&column| shape[column]);

        let entry_column = match (named(&texts, names, entry_names), texts.as_slice()) {
            (Some(column), _) | (None, &[column]) => column,
            _ => bail!(
                "found several columns of text, expected one, or a header that calls one {:?}",
                entry_names[0]
            ),
        };
        let count_column = match named(&numbers, names, &COUNT_NAMES) {
            Some(column) => column,
            None => unnamed_count_column(numbers, &rows, !names.is_empty())?,
        };
        Ok(Self {
            delimiter,
            header_line,
            keeps_empty_cells,
            width: shape.len().max(names.len()),
            entry_column,
            count_column,
        })
    }

    /// Returns `None` if `line` does not have the columns of the list.
    pub fn pair<'a>(&self, line: &'a str) -> Option<Pair<'a>> {
        let (mut cells, is_spaced) = cells(line, self.delimiter, self.keeps_empty_cells);
        let has_loose_number = is_spaced && self.width == 2 && cells.len() > 2;
        if has_loose_number {
            let parts = self.entry_column..self.entry_column + cells.len() - 1;
            let entry = cells.drain(parts).join(" ");
            cells.insert(self.entry_column, entry.into());
        }
        let may_lack_last_cells = self.keeps_empty_cells && cells.len() < self.width;
        if cells.len() != self.width && !may_lack_last_cells {
            return None;
        }
        Some(Pair {
            entry: cells.get(self.entry_column)?.clone(),
            count: cells.get(self.count_column)?.clone(),
            has_loose_number,
        })
    }
}

/// The rows that have numbers in the commonest columns.
fn usual_rows<'a>(
    lines: &[&'a ListLine],
    delimiter: Option<u8>,
    keeps_empty: bool,
) -> Vec<SampleRow<'a>> {
    let row = |line: &&'a ListLine| SampleRow {
        line: line.number,
        cells: cells(&line.text, delimiter, keeps_empty).0,
    };
    let mut by_shape = lines.iter().map(row).into_group_map_by(SampleRow::shape);
    by_shape.retain(|shape, _| shape.contains(&true) && shape.contains(&false));
    let commonest = by_shape
        .into_values()
        .max_by_key(|rows| (rows.len(), rows[0].line));
    commonest.unwrap_or_default()
}

/// The number and the names of the line that heads the columns. One that names the counts is sure.
/// Otherwise it is the first that is as wide as a row, so that no bad row below it is skipped.
fn header_above(
    row: &SampleRow,
    lines: &[&ListLine],
    delimiter: Option<u8>,
) -> Option<(u64, Vec<String>)> {
    let above = lines.iter().take_while(|line| line.number < row.line);
    let candidates = above
        .filter_map(|line| as_header(line, delimiter))
        .collect_vec();
    let is_count_name = |name: &String| COUNT_NAMES.iter().any(|it| is_same_name(it, name));
    let sure = candidates
        .iter()
        .rfind(|(_, names)| names.iter().any(is_count_name));
    let wide = candidates
        .iter()
        .find(|(_, names)| names.len() == row.cells.len());
    sure.or(wide).or(candidates.last()).cloned()
}

/// The names in a line, unless it looks like a row with a bad or a missing count.
fn as_header(
    ListLine { number, text }: &ListLine,
    delimiter: Option<u8>,
) -> Option<(u64, Vec<String>)> {
    let names = match cells(text, delimiter, true) {
        // Where rows have a delimiter, a line without one is a title, which has no names.
        (cells, true) if delimiter.is_some() && cells.join(" ").contains(' ') => {
            return Some((*number, Vec::new()));
        }
        (cells, true) => cells.join(" ").split(' ').map_into().collect_vec(),
        (cells, false) => cells.into_iter().map(String::from).collect(),
    };
    let is_value = |name: &String| {
        // A spreadsheet shows its errors as `#N/A` or `#REF!`.
        let is_error = name.starts_with('#') && name.contains(['/', '!', '?']);
        let is_missing = MISSING_VALUES.iter().any(|it| is_same_name(it, name));
        is_error
            || is_missing
            || name.starts_with(char::is_numeric)
            || name.split(' ').any(is_number)
    };
    (names.len() > 1 && !names.iter().any(is_value)).then_some((*number, names))
}

/// The one of these `columns` that the header calls by the first possible of the `wanted` names.
fn named(columns: &[usize], names: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| {
        let has_name =
            |&column: &usize| names.get(column).is_some_and(|it| is_same_name(it, wanted));
        columns.iter().copied().filter(has_name).exactly_one().ok()
    })
}

/// Chooses among the `columns` of numbers, where no header says which has the counts.
fn unnamed_count_column(
    mut columns: Vec<usize>,
    rows: &[SampleRow],
    has_header: bool,
) -> Result<usize> {
    let counts = |column: usize| rows.iter().map(move |row| parse_count(&row.cells[column]));
    // The number of files that a word is in follows its count, and is never the larger.
    let is_count_and_range = |columns: &[usize]| match *columns {
        [count, range] if !has_header => rows.iter().all(|row| {
            let (count, range) = (&row.cells[count], &row.cells[range]);
            let pair = parse_count(count).zip(parse_count(range));
            !range.starts_with('0') && pair.is_some_and(|(count, range)| range <= count)
        }),
        _ => false,
    };
    let numbers_rows = |column: usize| {
        let mut ranks = counts(column).zip(rows);
        let rises = counts(column).tuple_windows().all(|(a, b)| a < b);
        rises && ranks.all(|(rank, row)| rank.is_some_and(|rank| rank <= row.line))
    };

    let min_rows = if columns.len() > 1 {
        2
    } else {
        MIN_NUMBERED_ROWS
    };
    // That is what `--files` writes, after the word. Its counts may happen to rise.
    let is_our_own = columns.first() != Some(&0) && is_count_and_range(&columns);
    if !is_our_own && rows.len() >= min_rows {
        columns.retain(|&column| !numbers_rows(column));
    }
    let is_whole = |&column: &usize| counts(column).all(|count| count.is_some());
    if columns.iter().any(is_whole) {
        columns.retain(is_whole);
    }
    match columns[..] {
        [] => bail!("found only the numbers of the rows, expected their counts"),
        [column] => Ok(column),
        [column, _] if is_count_and_range(&columns) => Ok(column),
        _ => bail!(
            "found {} columns of numbers, expected one, or a header that calls one \"count\"",
            columns.len()
        ),
    }
}
