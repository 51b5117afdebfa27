//! Helpers for the unit tests of the readers of records.

use std::cell::Cell;

use anyhow::Result;
use proptest::strategy::Strategy;

use super::buffer::Buffer;
use super::{Record, RecordReader};
use crate::input::fields::FieldFinder;
use crate::input::{CHUNK_SIZE, Input};
use crate::testing::for_all;

/// Starts the reader that is being tested.
pub type Open = fn(Buffer, FieldFinder) -> Result<Box<dyn RecordReader>>;

/// Each record of `file` as `NUMBER [ID] TEXT`, where ID is its field `id`, and then any error.
/// They have `|` between them.
pub fn records(file: &str, open: Open) -> String {
    records_in_chunks(file, CHUNK_SIZE, open)
}

fn records_in_chunks(file: &str, chunk_size: usize, open: Open) -> String {
    let mut shown = Vec::new();
    let mut read_all = || -> Result<()> {
        let mut finder = FieldFinder::default();
        let id = finder.want("id", false);
        let mut reader = open(Buffer::new(Input::of(file).chunk_size(chunk_size)), finder)?;
        let mut record = Record::default();
        while reader.read(&mut record)? {
            let id = record.fields.get(id).unwrap_or_default();
            shown.push(format!("{} [{id}] {}", record.number, record.text));
        }
        Ok(())
    };
    if let Err(error) = read_all() {
        shown.push(format!("{error:#}"));
    }
    shown.join("|")
}

/// A property test that no file, which is generated in two parts, makes the reader panic, and that
/// it gives the same records and fails on the same line if the file comes a few bytes at a time.
///
/// It also fails unless a tenth of the files give a record.
pub fn assert_any_cut_reads_alike(files: impl Strategy<Value = (String, String)>, open: Open) {
    const CASES: u32 = 1000;
    let with_records = Cell::new(0);
    for_all(CASES, (files, 1..5usize), |((start, rest), chunk_size)| {
        let file = start + &rest;
        let whole = records(&file, open);
        let in_chunks = records_in_chunks(&file, chunk_size, open);
        // An error quotes as much of the text as has come.
        assert_eq!(
            in_chunks.split(": found").next(),
            whole.split(": found").next()
        );
        if whole.starts_with(char::is_numeric) {
            with_records.set(with_records.get() + 1);
        }
    });
    assert!(10 * with_records.get() >= CASES, "{with_records:?}");
}
