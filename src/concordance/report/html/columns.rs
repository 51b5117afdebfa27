//! Turns a table into the columns that the script of a page reads.

use std::io;

use anyhow::Result;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::concordance::text::spelling::Word;
use crate::escape::{printable, write_json};
use crate::output::{Cell, Table};

#[derive(Serialize)]
pub struct ColumnData {
    heading: &'static str,
    kind: ColumnKind,
    values: Box<RawValue>,
}

/// What the cells of a column are. One without cells counts as text.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum ColumnKind {
    Text,
    Count,
    Score,
    Histogram,
}

/// The columns of `table`, and the text that each of its rows starts with.
pub fn of(table: Table) -> Result<(Vec<ColumnData>, Vec<Word>)> {
    let headings = table.headings.clone();
    let mut columns = vec![(ColumnKind::Text, b"[".to_vec()); headings.len()];
    let mut names = Vec::new();
    table.for_each_row(|cells| {
        for ((kind, json), cell) in columns.iter_mut().zip(cells) {
            if !names.is_empty() {
                json.push(b',');
            }
            *kind = write_value(cell, json)?;
        }
        names.push(match cells.first() {
            Some(Cell::Text(text)) => text.as_ref().into(),
            _ => Word::default(),
        });
        Ok(())
    })?;

    let mut data = Vec::new();
    for (heading, (kind, json)) in headings.into_iter().zip(columns) {
        let values = RawValue::from_string(String::from_utf8(json)? + "]")?;
        data.push(ColumnData {
            heading,
            kind,
            values,
        });
    }
    Ok((data, names))
}

/// Writes `cell` as JSON, and returns its kind.
fn write_value(cell: &Cell, json: &mut Vec<u8>) -> io::Result<ColumnKind> {
    match cell {
        Cell::Text(text) => write_json(json, &printable(text)).and(Ok(ColumnKind::Text)),
        Cell::Count(_) | Cell::Absent => cell.write_json(json).and(Ok(ColumnKind::Count)),
        // A score is given as it is shown. Were the script to round JSON's four decimals, it would
        // sometimes differ from the text and the CSV.
        Cell::Score(_) => cell.write_text(json).and(Ok(ColumnKind::Score)),
        Cell::Json(_) => cell.write_json(json).and(Ok(ColumnKind::Histogram)),
    }
}
