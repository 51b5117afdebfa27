//! What a file is called, on the command line and in messages.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use crate::escape::printable;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name(Arc<str>);

impl Name {
    pub fn of(path: &Path) -> Self {
        if is_standard_stream(path) {
            Self("<stdin>".into())
        } else {
            Self(path.to_string_lossy().into())
        }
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
