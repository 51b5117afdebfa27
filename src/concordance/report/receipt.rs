//! Tells someone at a terminal what was written to the output file.
//!
//! A newcomer who types `concordance pride.txt whale` expects a search, and would otherwise see
//! nothing and get a file named `whale`.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::concordance::views::View;
use crate::escape::shell_word;
use crate::name::Name;
use crate::output::complain;

/// What is needed for a message such as "wrote 53 words to list.txt".
pub struct Receipt {
    out: Name,
    /// What one row of the result is, such as a word or a hit.
    row_noun: &'static str,
    /// The output's file name, if the user may have meant it as a query.
    likely_query: Option<String>,
}

impl Receipt {
    /// This must be called before `out` is written, to see whether the file is new.
    pub fn new(out: &Path, view: &View) -> Self {
        let may_be_query = view.criteria().is_none() && !out.exists() && out.extension().is_none();
        let likely_query = match out.file_name() {
            Some(name) if may_be_query => Some(name.display().to_string()),
            _ => None,
        };
        Self {
            out: Name::of(out),
            row_noun: view.row_noun(),
            likely_query,
        }
    }

    /// Prints the message on standard error, if that is a terminal.
    pub fn show(&self, rows: usize) {
        if !io::stderr().is_terminal() {
            return;
        }
        let Self { out, row_noun, .. } = self;
        let plural = if rows == 1 { "" } else { "s" };
        let hint = match &self.likely_query {
            Some(query) => format!("; to search the text, use --kwic {}", shell_word(query)),
            None => String::new(),
        };
        complain(format!("wrote {rows} {row_noun}{plural} to {out}{hint}"));
    }
}
