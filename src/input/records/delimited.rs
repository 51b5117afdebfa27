//! Reads a table of delimited cells, such as CSV, with a record for each row below its header.

use std::mem;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use memchr::memchr;

use super::buffer::{Buffer, Unread};
use super::header::Header;
use super::parsing_ahead::SpeculativeParser;
use super::row::{Row, is_blank};
use super::{Record, RecordReader, TEXT_SEPARATOR};
use crate::input::count_line_ends;
use crate::input::fields::{FieldId, WantedFields, missing_field, tidy};
use crate::output::warn;
use crate::warning::Warning;

pub struct DelimitedReader {
    buffer: Buffer,
    parser: RowParser,
    row_number: u64,
    has_warned_of_short_row: bool,
    has_warned_of_quotation: bool,
}

/// Makes a record of one row.
#[derive(Clone)]
struct RowParser {
    header: Arc<Header>,
    /// There is at least one.
    text_columns: Vec<usize>,
    /// The wanted fields that the table has, each with its column.
    field_columns: Vec<(FieldId, usize)>,
    /// The row that was split last.
    row: Row,
}

impl DelimitedReader {
    /// Reads the header. Fails unless it has the `text_fields` and every required field.
    pub fn new(
        mut buffer: Buffer,
        text_fields: &[String],
        mut wanted: WantedFields,
    ) -> Result<Self> {
        let header = Header::find(&mut buffer, &text_fields[0])?;
        let place = || header.place.clone();
        let column = |field: &String| {
            let column = header.column(field)?;
            column.ok_or_else(|| missing_field(field, &header.filled_names()))
        };
        let text_columns: Result<_> = text_fields.iter().map(column).collect();
        let text_columns = text_columns.with_context(place)?;
        let field_columns = find_columns(&header, &mut wanted).with_context(place)?;
        if header.is_below_full_row {
            let problem = "took this row for the header, and skipped full rows above";
            warn(Warning::at(place(), problem));
        }
        let row_number = header.row_number;
        let parser = RowParser {
            header: header.into(),
            text_columns,
            field_columns,
            row: Row::default(),
        };
        buffer.parse_ahead(parser.clone());
        Ok(Self {
            buffer,
            parser,
            row_number,
            has_warned_of_short_row: false,
            has_warned_of_quotation: false,
        })
    }

    /// For a row that is not as wide as the header. Fails if it has content in more cells, or does
    /// not reach its text.
    fn check_width(&mut self) -> Result<()> {
        let RowParser { header, row, .. } = &self.parser;
        let found = row.len();
        let expected = header.names.len();
        if found > expected {
            let mut extra_cells = row.iter(self.buffer.unread()).skip(expected);
            if !extra_cells.all(|cell| is_blank(&cell)) {
                let delimiter = char::from(header.layout.delimiter);
                bail!(
                    "found {found} cells, expected {expected} as in the header; \
                     a cell that holds {delimiter:?} needs quotation marks"
                );
            }
        } else if self
            .parser
            .text_columns
            .iter()
            .all(|&column| found <= column)
        {
            bail!("found {found} cell(s), expected {expected} as in the header");
        } else if !self.has_warned_of_short_row {
            self.has_warned_of_short_row = true;
            let problem = format!("found {found} of {expected} cells, and took the rest as empty");
            warn(Warning::at(self.buffer.place(), problem));
        }
        Ok(())
    }

    /// For a row of `length` bytes whose quotation mark may or may not have opened a cell.
    fn warn_of_quotation(&mut self, length: usize) {
        let reading = match count_line_ends(&self.buffer.unread()[..length]) {
            1 => "each line as a row",
            _ => "them as one row",
        };
        let problem =
            format!("found a quotation over lines that look like rows, and read {reading}");
        warn(Warning::at(self.buffer.place(), problem));
    }
}

impl RowParser {
    /// Whether the row is blank, or is the header again, as in files that were joined. The start
    /// of its `text` alone shows that most rows are neither.
    fn is_row_without_data(&self, source: &str, text: &str) -> bool {
        let text_cell = match self.text_columns.len() {
            1 => text,
            _ => text.split(TEXT_SEPARATOR).next().unwrap_or_default(),
        };
        let names = &self.header.names;
        let mut cells = self.row.iter(source);
        if is_blank(text_cell) {
            return cells.all(|cell| is_blank(&cell));
        }
        // One column cannot show whether a row that has just its name is the header.
        names.len() > 1
            && is_name(text_cell, &names[self.text_columns[0]])
            && self.row.len() == names.len()
            && cells.zip(names).all(|(cell, name)| is_name(&cell, name))
    }

    /// `source` is what the row was split from.
    fn fill(&self, source: &str, record: &mut Record) {
        let cell = |column| self.row.get(source, column).unwrap_or_default();
        record.text.clear();
        for &column in &self.text_columns {
            record.text.push_str(&cell(column));
            record.text.push(TEXT_SEPARATOR);
        }
        record.text.pop();
        for &(field, column) in &self.field_columns {
            record.fields.set(field, &cell(column));
        }
    }

    fn is_as_wide_as_header(&self) -> bool {
        self.row.len() == self.header.names.len()
    }
}

impl SpeculativeParser for RowParser {
    fn likely_start(text: &[u8], offset: usize) -> Option<usize> {
        match offset.checked_sub(1) {
            Some(before) => Some(offset + memchr(b'\n', &text[before..])?),
            None => Some(0),
        }
    }

    #[inline]
    fn parse_ordinary(&mut self, text: &str, record: &mut Record) -> Option<usize> {
        let is_all = false;
        let length = self
            .row
            .split(Unread { text, is_all }, self.header.layout)
            .ok()??;
        self.fill(text, record);
        let has_data = !self.is_row_without_data(text, &record.text);
        (has_data && self.is_as_wide_as_header() && !self.row.is_doubtful).then_some(length)
    }
}

/// Whether `cell` has `name`, which is tidy. After a byte-order mark it keeps its quotation marks.
fn is_name(cell: &str, name: &str) -> bool {
    // The other cells of a table would take long to tidy, and are seldom as short as a name.
    const MAX_PADDING: usize = 16;
    cell.len() <= name.len() + MAX_PADDING && tidy(cell).trim_matches('"') == name
}

fn find_columns(header: &Header, wanted: &mut WantedFields) -> Result<Vec<(FieldId, usize)>> {
    let names = header.filled_names();
    wanted.require_among(&names)?;
    let mut columns = Vec::new();
    for name in &names {
        // Looking a field up again for each column of its name would take quadratic time.
        if let Some(field) = wanted.offer(name)
            && !columns.iter().any(|&(found, _)| found == field)
            && let Some(column) = header.column(wanted.name_of(field))?
        {
            columns.push((field, column));
        }
    }
    Ok(columns)
}

impl RecordReader for DelimitedReader {
    fn read(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            self.row_number += 1;
            record.number = self.row_number;
            if let Some(length) = self.buffer.take_parsed(record) {
                self.buffer.advance(length)?;
                return Ok(true);
            }
            let RowParser { header, row, .. } = &mut self.parser;
            let Some(length) = self.buffer.parse(|text| row.split(text, header.layout))? else {
                return Ok(false);
            };
            let source = self.buffer.unread();
            self.parser.fill(source, record);
            let has_data = !self.parser.is_row_without_data(source, &record.text);
            if has_data && !self.parser.is_as_wide_as_header() {
                self.check_width().with_context(|| self.buffer.place())?;
            }
            if self.parser.row.is_doubtful && !mem::replace(&mut self.has_warned_of_quotation, true)
            {
                self.warn_of_quotation(length);
            }
            self.buffer.advance(length)?;
            if has_data {
                return Ok(true);
            }
        }
    }

    fn has_optional_fields(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use proptest::strategy::Strategy;

    use super::super::buffer::MAX_RECORD_SIZE;
    use super::super::testing::{Open, assert_any_cut_reads_alike, records};
    use super::*;
    use crate::input::generators::fragments;

    const OPEN: Open = |buffer, wanted| {
        Ok(Box::new(DelimitedReader::new(
            buffer,
            &["text".into()],
            wanted,
        )?))
    };

    fn read(table: &str) -> String {
        records(table, OPEN)
    }

    #[test]
    fn a_table_is_the_same_however_it_was_saved() {
        for table in [
            "id,text\n1,\"a, \"\"b\"\"\nc\"\n2,d;e",
            "\u{feff}ID;Text\r\n1;\"a, \"\"b\"\"\r\nc\"\r\n2;\"d;e\"\r\n;\r\n\x1a",
            "sep=;\n\"text\";\"id\"\n\"a, \"\"b\"\"\nc\";\"1\"\n\"d;e\";\"2\"\n",
            "id\ttext\r1\t\"a, \"\"b\"\"\rc\"\r2\td;e\t\r",
            ",id, text ,\n0,1, \"a, \"\"b\"\"\nc\",\n1,2,d;e,\n\n",
            "id|text\n1|\"a, \"\"b\"\"\nc\"\n2|d;e\n\u{feff}\"id\"|text\n",
        ] {
            assert_eq!(read(table), "2 [1] a, \"b\"\nc|3 [2] d;e", "{table}");
        }
    }

    #[test]
    fn titles_and_blank_rows_have_numbers_too() {
        assert_eq!(read("\"My\n\"\"own\"\"\";\n;\nid;text\n\n1;a\n"), "5 [1] a");
        assert_eq!(read("\"Title\nid,text\n1,a\n"), "3 [1] a");
    }

    #[test]
    fn a_stray_mark_in_a_title_does_not_swallow_a_large_table() {
        let row = format!("1,{}\n", "a".repeat(MAX_RECORD_SIZE / 2));
        assert!(read(&format!("\"Title\nid,text\n{row}{row}{row}")).starts_with("3 [1] aaa"));
    }

    #[test]
    fn between_tabs_a_quotation_is_a_cell_if_its_lines_are_unlike_rows() {
        let read = |rows: &str| read(&format!("id,text,y\n{rows}\n").replace(',', "\t"));
        assert_eq!(read("1,\"a,b\nc,d\",7\n2,e,8"), "2 [1] a\tb\nc\td|3 [2] e");
        assert_eq!(read("x,\"a,b\nc,d\",7"), "2 [x] a\tb\nc\td");
        assert_eq!(read("1,\"a,b\n2,d\",c"), "2 [1] \"a|3 [2] d\"");
        let far = format!("1,\"a,b\n{}", "2,c,d\n".repeat(20_000));
        assert!(read(&far).starts_with("2 [1] \"a|3 [2] c|"));
    }

    #[test]
    fn a_single_column_is_never_split() {
        assert_eq!(
            read("text\na, b; c\n\"d\ne\"\ntext\n"),
            "2 [] a, b; c|3 [] d\ne|4 [] text"
        );
    }

    #[test]
    fn a_bad_row_is_an_error_at_its_line() {
        let error = |row| read(&format!("id,text\n1,\"a\nb\"\n{row}\n"));
        assert!(error("2,c,d").contains("|in:4: found 3 cells, expected 2 as in the header"));
        assert!(error("2").ends_with("|in:4: found 1 cell(s), expected 2 as in the header"));
        assert!(error("2,\"c\n3,d").contains("|in:4: found a cell that starts with a quotation"));
    }

    #[test]
    fn a_missing_column_is_reported_with_the_likely_header() {
        assert_eq!(
            read("Notes, 2020\n\nid;body;who\n1;so it was, as they had said it;Ann\n"),
            "in:3: found the fields \"id\", \"body\", \"who\", expected \"text\""
        );
        assert_eq!(read(""), "in:1: found no fields, expected \"text\"");
    }

    #[test]
    fn of_columns_with_one_name_only_an_exact_one_will_do() {
        assert_eq!(read("Text,text\na,b\n"), "2 [] b");
        assert_eq!(
            read("text,text\na,b\n"),
            "in:1: found several columns called \"text\", expected one"
        );
    }

    #[test]
    fn many_columns_with_one_name_take_linear_time() {
        let table = format!("text,id{}\na,1\n", ",ID".repeat(100_000));
        assert_eq!(read(&table), "2 [1] a");
    }

    #[test]
    fn a_row_has_a_limit() {
        let table = |length| format!("text\n\"{}\"\n", "a".repeat(length - "\"\"\n".len()));
        assert!(read(&table(MAX_RECORD_SIZE)).starts_with("2 [] aaa"));
        assert!(read(&table(MAX_RECORD_SIZE + 1)).starts_with("in:2: found a record of over 16"));
    }

    #[test]
    fn no_table_panics_or_depends_on_where_it_is_cut() {
        const HEADERS: &[&str] = &["id,text\n", "text\tid\n", "text\n", "sep=;\n"];
        const PIECES: &[&str] = &["a", "é", " ", ",", "\t", "\n", "\n", "\"", "\"\"", "1,b\n"];
        assert_any_cut_reads_alike((fragments(HEADERS, 2), fragments(PIECES, 20)), OPEN);

        let titles_and_header = "([aé\", ]{0,6}\n){0,3}\"?id\"?,\"?text\"?\n";
        let rows = "([aé\" ]{0,3},[aé\" \n]{0,3}\n){0,4}";
        let tables = (titles_and_header, rows, "[,;|\t]").prop_map(|(start, rows, delimiter)| {
            let with_delimiter = |text: String| text.replace(',', &delimiter);
            (with_delimiter(start), with_delimiter(rows))
        });
        assert_any_cut_reads_alike(tables, OPEN);
    }
}
