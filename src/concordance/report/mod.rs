//! Results, as users see them.

mod files;
mod kwic;
pub mod lines;
pub mod lists;
mod places;
pub mod receipt;
mod short_names;

use std::io::{self, Write};

use compact_str::{CompactString, CompactStringExt};

use super::text::labels::Label;
use super::text::place::Place;
use crate::name::Name;
use crate::output::{Cell, Format, Output, Rows, Screen, complain};

pub struct Report {
    pub out: Output,
    pub format: Format,
    pub screen: Screen,
    /// By their numbers.
    pub files: Vec<Name>,
    pub has_labels: bool,
    pub has_query: bool,
    /// The results written so far, without any heading.
    pub rows: usize,
}

impl Report {
    /// Tells the reader at a terminal how many hits there were, under the results.
    pub fn count_hits(&mut self, hits: u64) -> io::Result<()> {
        self.remark(match hits {
            0 => "no hits".into(),
            1 => "1 hit".into(),
            _ => format!("{hits} hits"),
        })
    }

    fn remark(&mut self, remark: String) -> io::Result<()> {
        if self.screen.is_terminal {
            self.out.flush()?;
            complain(remark);
        }
        Ok(())
    }

    fn table<'a, const N: usize>(
        &mut self,
        columns: &[&'static str],
        cells: impl Iterator<Item = [Cell<'a>; N]>,
    ) -> io::Result<()> {
        let mut cells = cells.peekable();
        let is_empty = cells.peek().is_none();
        let mut rows = Rows::start_on(self.screen, &mut self.out, self.format, columns)?;
        for row in cells {
            rows.write(&row)?;
            self.rows += 1;
        }
        rows.finish()?;
        if is_empty && !self.has_query {
            self.remark("nothing to list".into())
        } else {
            Ok(())
        }
    }

    /// The columns of the terminal, where text goes to one.
    fn room(&self) -> Option<usize> {
        self.screen.columns.filter(|_| self.format == Format::Text)
    }

    /// The files' names. On a terminal each gets a `share` of the columns.
    fn names(&self, share: impl Fn(usize) -> usize) -> Vec<String> {
        let names: Vec<_> = self.files.iter().map(Name::as_str).collect();
        short_names::within(&names, self.room().map_or(usize::MAX, share))
    }
}

/// A place's label or else its line, after its file if there are several.
fn reference(files: &[String], place: Place, label: Option<&Label>) -> CompactString {
    let mut line = itoa::Buffer::new();
    let within = label.map_or(line.format(place.line()), Label::as_str);
    match files {
        [_] => within.into(),
        _ => [&files[place.file()], ":", within].concat_compact(),
    }
}
