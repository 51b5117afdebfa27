//! Tells someone at a terminal what was written to OUT.
//!
//! A newcomer who types `concordance pride.txt whale` expects a search, and would otherwise see
//! nothing and get a file named `whale`.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::escape::shell_word;
use crate::name::Name;
use crate::output::complain;

pub struct Receipt {
    out: Name,
    /// What one row of the result is, such as a word or a hit.
    noun: &'static str,
    /// OUT's name, where the user may have meant that as a query.
    likely_query: Option<String>,
}

impl Receipt {
    /// This must be made before `out` is written, to see whether the file is new.
    pub fn new(out: &Path, noun: &'static str, has_query: bool) -> Self {
        let may_be_query = !has_query && !out.exists() && out.extension().is_none();
        let name = out.file_name().filter(|_| may_be_query);
        Self {
            out: Name::of(out),
            noun,
            likely_query: name.map(|name| name.display().to_string()),
        }
    }

    pub fn show(&self, rows: usize) {
        if !io::stderr().is_terminal() {
            return;
        }
        let Self {
            out,
            noun,
            likely_query,
        } = self;
        let plural = if rows == 1 { "" } else { "s" };
        let hint = likely_query.as_deref().map_or(String::new(), |query| {
            format!("; to search the text, use --kwic {}", shell_word(query))
        });
        complain(format!("wrote {rows} {noun}{plural} to {out}{hint}"));
    }
}
