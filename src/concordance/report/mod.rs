//! Results, as users see them.

pub mod earlier_result;
mod kwic;
pub mod lines;
pub mod lists;

use std::io;

use super::text::labels::Label;
use super::text::passage::Place;
use crate::name::Name;
use crate::output::{Cell, Format, Output, Rows, Screen};

pub struct Report {
    pub out: Output,
    pub format: Format,
    pub screen: Screen,
    /// By their numbers.
    pub files: Vec<Name>,
    pub has_labels: bool,
}

fn table<'a, const N: usize>(
    out: &mut Output,
    format: Format,
    columns: &[&'static str],
    mut cells: impl Iterator<Item = [Cell<'a>; N]>,
) -> io::Result<()> {
    let mut rows = Rows::start(out, format, columns)?;
    cells.try_for_each(|row| rows.write(&row))?;
    rows.finish()
}

/// A place's label or else its line, after its file if there are several.
#[inline]
fn reference<'a>(files: &[Name], place: Place, label: Option<&'a Label>) -> Cell<'a> {
    let within = label.map_or(Cell::Count(place.line()), |label| label.as_str().into());
    match files {
        [_] => within,
        _ => [files[place.file()].as_str(), ":", &within.to_text()].concat().into(),
    }
}
