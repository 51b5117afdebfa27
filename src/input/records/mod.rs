//! Reads files that are a series of records, each of which has some text and some fields.
//!
//! `delimited` reads CSV and its kin, with the help of `header`, `row` and `tabs`. `json` reads
//! JSON. `sentences` reads annotated text, whose lines `conllu` or `vertical` parses. `counts`
//! reads frequency lists. Each takes its text from a `buffer`, and the two readers of tables have
//! other threads help by `parsing_ahead`.

mod buffer;
pub mod columns;
mod conllu;
pub mod counts;
mod delimited;
mod header;
mod json;
mod parsing_ahead;
mod row;
mod sentences;
mod tabs;
#[cfg(test)]
mod testing;
mod vertical;

use anyhow::Result;

use self::buffer::Buffer;
use self::columns::ColumnOrder;
use self::conllu::ConlluParser;
use self::delimited::DelimitedReader;
use self::json::JsonReader;
use self::sentences::SentenceReader;
use self::vertical::VerticalParser;
use super::Input;
use super::annotation::Tokens;
use super::fields::{Fields, WantedFields};
use super::kind::{AnnotatedFormat, TableFormat};

/// Stands between the texts of a record that has several. No text has this character.
pub const TEXT_SEPARATOR: char = '\0';

/// One record. A reader fills the same one again and again, so that it seldom allocates.
#[derive(Default)]
pub struct Record {
    /// What a place calls it: its row as a spreadsheet numbers it, its number among objects, or
    /// the line of its first token.
    pub number: u64,
    /// In a table, it has a part for each field of text, with a [`TEXT_SEPARATOR`] between them.
    pub text: String,
    pub fields: Fields,
    /// Whether it is an annotated sentence, whose words are among its `tokens`.
    pub is_annotated: bool,
    pub tokens: Tokens,
}

pub trait RecordReader: Send {
    /// Replaces `record` by the next one. Returns false at the end of the file. An error starts
    /// with `file:line`.
    fn read(&mut self, record: &mut Record) -> Result<bool>;

    /// Whether one record may lack a field that another has.
    fn has_optional_fields(&self) -> bool {
        true
    }
}

/// Starts to read a table with one or more `text_fields`. Without a `format`, as for standard
/// input, the table is JSON if it starts as JSON must.
pub fn open_table(
    input: Input,
    format: Option<TableFormat>,
    text_fields: &[String],
    wanted: WantedFields,
) -> Result<Box<dyn RecordReader>> {
    let mut buffer = Buffer::new(input);
    let is_json = match format {
        Some(TableFormat::Json) => true,
        Some(TableFormat::Delimited) => false,
        None => matches!(buffer.first_visible()?, Some('[' | '{')),
    };
    Ok(if is_json {
        Box::new(JsonReader::new(buffer, text_fields, wanted))
    } else {
        Box::new(DelimitedReader::new(buffer, text_fields, wanted)?)
    })
}

/// Starts to read an annotated text, with a record for each sentence. `order` is for vertical text.
pub fn open_sentences(
    input: Input,
    format: AnnotatedFormat,
    order: ColumnOrder,
    wanted: WantedFields,
) -> Box<dyn RecordReader> {
    let buffer = Buffer::new(input);
    match format {
        AnnotatedFormat::Conllu => Box::new(SentenceReader::new(buffer, ConlluParser::new(wanted))),
        AnnotatedFormat::Vertical => Box::new(SentenceReader::new(
            buffer,
            VerticalParser::new(wanted, order),
        )),
    }
}
