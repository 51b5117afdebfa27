//! Finds out whether results go to a terminal, how wide it is, and whether they may have colour.

use std::io::{self, IsTerminal};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use terminal_size::terminal_size_of;

use crate::name::is_standard_stream;

/// What the destination of the results can show. The default describes a file.
#[derive(Clone, Copy, Default)]
pub struct Terminal {
    /// True on most terminals, but variables such as `NO_COLOR` and `CLICOLOR_FORCE` overrule that.
    pub has_colour: bool,
    pub is_attached: bool,
    /// The width, which is known only on a terminal.
    pub columns: Option<usize>,
}

impl Terminal {
    /// What can be shown of results that are written to `path`, where `-` is standard output.
    pub fn of(path: &Path) -> Self {
        if is_standard_stream(path) {
            Self::stdout()
        } else {
            Self::default()
        }
    }

    pub fn stdout() -> Self {
        let stdout = io::stdout();
        Self {
            has_colour: AutoStream::choice(&stdout) != ColorChoice::Never,
            is_attached: stdout.is_terminal(),
            columns: terminal_size_of(&stdout).map(|(width, _height)| width.0.into()),
        }
    }

    /// Returns `style` where colour is wanted, and otherwise a style that prints nothing.
    pub fn paint(self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }
}
