//! The names of files, on the command line and in messages, and how to tell which file a name
//! means.

use std::fmt::{self, Display};
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use same_file::Handle;

use crate::escape::printable;

/// What messages call standard input.
const STDIN: &str = "<stdin>";

/// Whether `path` is `-`, which stands for standard input or standard output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The identity of the regular file at `path`, or of the one behind standard input for `-`. Two
/// handles are equal if they are the same file, whatever paths led to it.
///
/// Anything but a regular file gives `None`, and is left unopened: opening a FIFO would block.
pub fn regular_file(path: &Path) -> Option<Handle> {
    if is_standard_stream(path) {
        let stdin = Handle::stdin().ok()?;
        is_regular(stdin.as_file()).ok()?.then_some(stdin)
    } else if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}

/// Whether `file` is a regular file, and not a pipe, a terminal or another device.
pub fn is_regular(file: &File) -> io::Result<bool> {
    // On Windows a pipe may have the metadata of a file, and a device such as NUL has none.
    #[cfg(windows)]
    if !winapi_util::file::typ(file)?.is_disk() {
        return Ok(false);
    }
    Ok(file.metadata()?.is_file())
}

/// A file's name for messages and results. It is cheap to clone, and is safe to display on a
/// terminal whatever characters it has.
#[derive(Clone, Debug, PartialEq)]
pub struct Name(Arc<str>);

impl Name {
    /// The name of `path`, where `-` is standard input.
    pub fn of(path: &Path) -> Self {
        if is_standard_stream(path) {
            Self(STDIN.into())
        } else {
            Self(path.to_string_lossy().into())
        }
    }

    pub fn stdout() -> Self {
        Self("standard output".into())
    }

    pub fn is_stdin(&self) -> bool {
        self.as_str() == STDIN
    }

    /// The name with any control characters still in it.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn at(&self, line: u64) -> Location {
        Location(format!("{self}:{line}"))
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

/// What a message about input starts with: a `file:line`, a file alone, or the flag of a query.
#[derive(Clone, Debug)]
pub struct Location(String);

impl Location {
    pub fn of_flag(flag: &str) -> Self {
        Self(flag.into())
    }
}

impl From<&Name> for Location {
    fn from(file: &Name) -> Self {
        Self(file.to_string())
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The words that stand in a message for the files after the first.
pub fn and_more(others: usize) -> String {
    if others == 0 {
        String::new()
    } else {
        format!(", and {others} more")
    }
}
