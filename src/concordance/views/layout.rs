//! Spells the names of files, groups and places so that they suit the output.

use compact_str::{CompactString, ToCompactString, format_compact};

use crate::concordance::corpus::groups::{GroupNames, shown_value};
use crate::concordance::corpus::place::Place;
use crate::name::Name;
use crate::output::{Format, Terminal, short_names};

/// However narrow the terminal, a group's name may be this wide.
pub const MIN_NAME_WIDTH: usize = 12;

/// The terminal columns that are set aside for the numbers beside a group's name.
pub const NUMBERS_WIDTH: usize = 33;

/// A part of a line's width, by its denominator.
#[derive(Clone, Copy)]
pub enum Share {
    Whole = 1,
    Third = 3,
    Fifth = 5,
}

/// What must be known of the output to lay out a result for it.
pub struct Layout {
    pub format: Format,
    pub terminal: Terminal,
    /// Indexed by file number.
    pub files: Vec<Name>,
    /// Whether places are shown by their labels.
    pub has_labels: bool,
    /// Whether each of those is a section and the number of a line in it.
    pub cites_sections: bool,
    /// The names of the fields that are cited after the label.
    pub further_fields: Vec<String>,
}

impl Layout {
    /// The columns that a line should fit in. There is a limit only for text on a terminal.
    pub fn line_width(&self) -> Option<usize> {
        self.terminal.columns.filter(|_| self.format.is_text())
    }

    /// The files' names. Where lines have a limited width, a name may take a `share` of it.
    pub fn file_names(&self, share: Share) -> Vec<String> {
        let max_width = self
            .line_width()
            .map_or(usize::MAX, |width| width / share as usize);
        let names: Vec<_> = self.files.iter().map(Name::as_str).collect();
        short_names::shorten(&names, max_width)
    }

    /// The names of the `groups`. On a terminal they leave `columns` for the rest of a row.
    pub fn group_names(&self, groups: &GroupNames, columns: usize) -> Vec<CompactString> {
        let names = groups.to_vec();
        let Some(line_width) = self.line_width() else {
            return names;
        };
        let room = line_width.saturating_sub(columns).max(MIN_NAME_WIDTH);
        let names: Vec<_> = names.iter().map(CompactString::as_str).collect();
        let short = short_names::shorten(&names, room);
        short.into_iter().map(CompactString::from).collect()
    }
}

/// A place as it is printed: its label or else its line, after its file if there are several.
pub fn format_place(
    file_names: &[impl AsRef<str>],
    place: Place,
    label: Option<&str>,
) -> CompactString {
    let file = file_names[place.file()].as_ref();
    let has_several_files = file_names.len() > 1;
    match label.map(shown_value) {
        Some(label) if has_several_files => format_compact!("{file}:{label}"),
        None if has_several_files => format_compact!("{file}:{}", place.line()),
        Some(label) => label.into(),
        None => place.line().to_compact_string(),
    }
}
