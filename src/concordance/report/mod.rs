//! Prints the results of the views, in any format.
//!
//! [`Report`] has a method for each kind of result. Those methods are in the modules `lists`,
//! `index`, `book`, `kwic`, `groups` and `html`, and this one has what they share.

mod book;
mod groups;
pub mod html;
mod index;
pub mod kept_list;
pub mod kwic;
mod lists;
pub mod receipt;
mod styles;

use std::io::{self, Write};

use compact_str::{CompactString, ToCompactString, format_compact};
use itertools::Itertools;

use self::kept_list::KeptList;
use super::corpus::groups::shown_value;
use super::corpus::place::Place;
use crate::name::Name;
use crate::output::short_names;
use crate::output::{Cell, Format, Output, Rows, Terminal, complain};

/// The output of a run, and what is needed to lay results out on it.
pub struct Report {
    pub out: Output,
    pub format: Format,
    pub terminal: Terminal,
    /// Indexed by file number.
    pub file_names: Vec<Name>,
    pub has_labels: bool,
    /// Whether the view searches for something, and so ends with a count of hits.
    pub has_query: bool,
    /// Whether that search asks for a tag.
    pub seeks_tags: bool,
    /// The rows of results that were written, not counting any heading.
    pub rows_written: usize,
    /// While this is set, a table goes here and is not printed.
    pub kept_list: Option<KeptList>,
}

impl Report {
    /// Tells a reader at a terminal how many hits there were.
    pub fn note_hit_count(&mut self, hits: u64) -> io::Result<()> {
        match hits {
            0 if self.seeks_tags => self.note("no hits; --as tag lists the text's tags"),
            0 => self.note("no hits"),
            1 => self.note("1 hit"),
            _ => self.note(&format!("{hits} hits")),
        }
    }

    /// Records that a list of this many rows has been written. A reader at a terminal is told if it
    /// was empty, unless a count of hits will follow.
    pub fn end_list(&mut self, rows: usize) -> io::Result<()> {
        self.rows_written = rows;
        if rows == 0 && !self.has_query {
            self.note("nothing to list")?;
        }
        Ok(())
    }

    /// If the results go to a terminal, prints `message` under them, on standard error.
    fn note(&mut self, message: &str) -> io::Result<()> {
        if self.terminal.is_attached {
            self.out.flush()?;
            complain(message);
        }
        Ok(())
    }

    /// Writes a whole table, without the columns that have no heading.
    fn table<'a, const N: usize>(
        &mut self,
        headings: [Option<&'static str>; N],
        rows: impl Iterator<Item = [Cell<'a>; N]>,
    ) -> io::Result<()> {
        let shown_columns = headings.iter().positions(Option::is_some).collect_vec();
        let headings = headings.into_iter().flatten().collect_vec();
        // The cells to show move to the front, and whatever takes the row leaves out the rest.
        let rows = rows.map(|mut row| {
            for (index, &column) in shown_columns.iter().enumerate() {
                row.swap(index, column);
            }
            row
        });
        let mut row_count = 0;
        let mut rows = rows.inspect(|_| row_count += 1);
        if let Some(list) = &mut self.kept_list {
            *list = KeptList::new(&headings);
            rows.try_for_each(|row| list.push(&row))?;
        } else {
            let mut writer = Rows::start_on(self.terminal, &mut self.out, self.format, &headings)?;
            rows.try_for_each(|row| writer.write(&row))?;
            writer.finish()?;
        }
        drop(rows);
        self.end_list(row_count)
    }

    /// The columns that a line should fit in. There is a limit only for text on a terminal.
    fn line_width(&self) -> Option<usize> {
        if self.format.is_text() {
            self.terminal.columns
        } else {
            None
        }
    }

    /// The files' names for printing, as [`Self::shortened`] gives them.
    fn shown_names(&self, max_name_width: impl Fn(usize) -> usize) -> Vec<String> {
        self.shortened(self.file_names.iter().map(Name::as_str), max_name_width)
    }

    /// `names` for printing. Where lines have a limited width, `max_name_width` is given that width
    /// and says how much of it a name may take.
    fn shortened<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
        max_name_width: impl Fn(usize) -> usize,
    ) -> Vec<String> {
        let names: Vec<_> = names.collect();
        let max_width = self.line_width().map_or(usize::MAX, max_name_width);
        short_names::shorten(&names, max_width)
    }
}

/// A place as it is printed: its label or else its line, after its file if there are several.
fn format_place(file_names: &[String], place: Place, label: Option<&str>) -> CompactString {
    let file = &file_names[place.file()];
    let has_several_files = file_names.len() > 1;
    match label.map(shown_value) {
        Some(label) if has_several_files => format_compact!("{file}:{label}"),
        None if has_several_files => format_compact!("{file}:{}", place.line()),
        Some(label) => label.into(),
        None => place.line().to_compact_string(),
    }
}
