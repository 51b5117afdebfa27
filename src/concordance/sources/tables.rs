//! Decides which files of a run are read as tables.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::refuse;
use crate::input::kind::{FileType, Kind};
use crate::name::{Name, and_more, is_standard_stream};
use crate::output::warn;
use crate::warning::Warning;

/// The rule for one run.
#[derive(Clone)]
pub struct TableRule {
    /// The fields of `--text`.
    text_fields: Vec<String>,
    /// Whether files whose names say nothing of their format are tables too.
    takes_plain_files: bool,
}

impl TableRule {
    /// Looks at all the `files` of a run. Fails if there are `text_fields` but no table, and warns
    /// if there are tables but no such field.
    pub fn new<'a>(
        text_fields: &[String],
        files: impl Iterator<Item = &'a PathBuf> + Clone,
    ) -> Result<Self> {
        let mut files = files.map(PathBuf::as_path);
        let mut named_tables = files.clone().filter(|path| is_named_as_table(path));
        let rule = Self {
            text_fields: text_fields.into(),
            // Excel saves a table as `.txt` too. Beside a sure table, such a file is more likely
            // to be prose, as a README or a reference is.
            takes_plain_files: !files.clone().any(is_surely_table),
        };
        if text_fields.is_empty() {
            if let Some(first) = named_tables.next() {
                warn_of_whole_tables(first, named_tables.count());
            }
        } else if !files.any(|path| rule.is_table(path) || is_unsupported(path)) {
            return refuse("--text names a field of a table, and none of the files is one");
        }
        Ok(rule)
    }

    /// The fields that have the text, or none unless `path` is read as a table.
    pub fn text_fields_of(&self, path: &Path) -> &[String] {
        if self.is_table(path) {
            &self.text_fields
        } else {
            &[]
        }
    }

    fn is_table(&self, path: &Path) -> bool {
        let is_plain = matches!(FileType::of(path).kind, Kind::Text);
        is_surely_table(path) || (is_plain && self.takes_plain_files)
    }
}

fn is_named_as_table(path: &Path) -> bool {
    matches!(FileType::of(path).kind, Kind::Table(_))
}

/// Such a file, which may be a workbook, gets better advice when it is opened.
fn is_unsupported(path: &Path) -> bool {
    matches!(FileType::of(path).kind, Kind::Unsupported { .. })
}

/// Whether `--text` is sure to be meant for this file.
fn is_surely_table(path: &Path) -> bool {
    is_named_as_table(path) || is_standard_stream(path)
}

fn warn_of_whole_tables(first: &Path, others: usize) {
    let others = and_more(others);
    let problem = format!("read this table as plain text{others}; for one field, add --text FIELD");
    warn(Warning::at(&Name::of(first), problem));
}
