//! What a file is called, on the command line and in messages, and which file that is.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use same_file::Handle;

use crate::escape::printable;

const STDIN: &str = "<stdin>";

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The identity of a regular file. Anything else is left unopened: opening a FIFO would block.
pub fn regular_file(path: &Path) -> Option<Handle> {
    if is_standard_stream(path) {
        let is_file = |stdin: &Handle| {
            stdin
                .as_file()
                .metadata()
                .is_ok_and(|stdin| stdin.is_file())
        };
        return Handle::stdin().ok().filter(is_file);
    }
    path.is_file().then(|| Handle::from_path(path).ok())?
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name(Arc<str>);

impl Name {
    pub fn of(path: &Path) -> Self {
        if is_standard_stream(path) {
            Self(STDIN.into())
        } else {
            Self(path.to_string_lossy().into())
        }
    }

    pub fn is_stdin(&self) -> bool {
        self.as_str() == STDIN
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The `file:line` that starts every message about input.
    pub fn at(&self, line: u64) -> String {
        format!("{self}:{line}")
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}
