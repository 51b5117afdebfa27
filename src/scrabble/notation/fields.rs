//! What our files of leave values and of cards share: a first line with a version, and lines of
//! fields that can still be read after a spreadsheet has saved them.

use anyhow::{Result, ensure};

use crate::input::{excerpt, is_space};

/// We write commas, and a spreadsheet may change them to either of the others.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Whether a spreadsheet may put this character around a field.
pub fn is_padding(symbol: char) -> bool {
    is_space(symbol) || matches!(symbol, '"' | ',' | ';')
}

pub fn is_comment_or_empty(line: &str) -> bool {
    let content = line.trim_start_matches(is_padding);
    content.is_empty() || content.starts_with('#')
}

pub fn is_keyword(field: &str, keyword: &str) -> bool {
    field.replace('\u{a0}', " ").eq_ignore_ascii_case(keyword)
}

pub fn check_version(found: &str, expected: &str) -> Result<()> {
    ensure!(
        found == expected,
        "found version {}, expected {expected}; a later release may read it",
        excerpt(found)
    );
    Ok(())
}
