//! Helpers for the unit tests of the readers of records.

use std::cell::Cell;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use proptest::prop_oneof;
use proptest::strategy::Strategy;

use super::buffer::Buffer;
use super::{Record, RecordReader};
use crate::input::annotation::Annotation;
use crate::input::fields::WantedFields;
use crate::input::{CHUNK_SIZE, Input};
use crate::testing::for_all;

/// Starts the reader that is being tested.
pub type Open = fn(Buffer, WantedFields) -> Result<Box<dyn RecordReader>>;

/// Each record of `file` as `NUMBER [ID] TEXT`, where ID is its field `id`, and then any error.
/// They have `|` between them. Any tokens follow the text, as `{SPAN=FORM/LEMMA/TAG/OWN_TAG}`.
pub fn records(file: &str, open: Open) -> String {
    records_in_chunks(file, CHUNK_SIZE, open)
}

/// What [`records`] gave, without the tokens of each sentence.
pub fn without_tokens(records: &str) -> String {
    let mut texts = records
        .split('|')
        .flat_map(|record| record.split(" {").next());
    texts.join("|")
}

fn records_in_chunks(file: &str, chunk_size: usize, open: Open) -> String {
    let mut shown = Vec::new();
    let mut read_all = || -> Result<()> {
        let mut wanted = WantedFields::default();
        let id = wanted.want("id", false);
        let mut reader = open(Buffer::new(Input::of(file).chunk_size(chunk_size)), wanted)?;
        let mut record = Record::default();
        while reader.read(&mut record)? {
            let id = record.fields.get(id).map_or("", |id| id);
            let Record { number, text, .. } = &record;
            shown.push(format!("{number} [{id}] {text}{}", show_tokens(&record)));
        }
        Ok(())
    };
    if let Err(error) = read_all() {
        shown.push(format!("{error:#}"));
    }
    shown.join("|")
}

fn show_tokens(record: &Record) -> String {
    if !record.is_annotated {
        return String::new();
    }
    let tokens = record.tokens.slice(0..record.tokens.len());
    let show = |(span, packed): (Range<usize>, _)| {
        let Annotation {
            form,
            lemma,
            tag,
            own_tag,
        } = Annotation::unpack(packed).unwrap();
        format!("{}={form}/{lemma}/{tag}/{own_tag}", &record.text[span])
    };
    format!(
        " {{{}}}",
        tokens.starting_in(0..record.text.len()).map(show).join(" ")
    )
}

/// A property test that no file, which is generated in two parts, makes the reader panic, and that
/// it gives the same records and fails on the same line if the file comes a few bytes at a time.
///
/// It also fails unless a tenth of the files give a record.
pub fn assert_any_cut_reads_alike(files: impl Strategy<Value = (String, String)>, open: Open) {
    const CASES: u32 = 1000;
    // The longer chunks hold whole records, for other threads to parse.
    let chunk_sizes = prop_oneof![1..5usize, 5..40usize];
    let with_records = Cell::new(0);
    for_all(
        CASES,
        (files, chunk_sizes),
        |((start, rest), chunk_size)| {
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
        },
    );
    assert!(10 * with_records.get() >= CASES, "{with_records:?}");
}
