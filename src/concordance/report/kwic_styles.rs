//! Colours the parts of a line of keywords in context.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::output::Screen;

const PLACE_STYLE: Style = AnsiColor::Green.on_default();
const KEYWORD_STYLE: Style = AnsiColor::Red.on_default().bold();

/// The parts of one line. None may have a control character, not even a tab.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub place: &'a str,
    pub left: &'a str,
    pub keyword: &'a str,
    pub right: &'a str,
}

pub struct Styles {
    pub place: StyleCodes,
    keyword: StyleCodes,
}

impl Styles {
    pub fn on(screen: Screen) -> Self {
        Self {
            place: StyleCodes::new(screen.paint(PLACE_STYLE)),
            keyword: StyleCodes::new(screen.paint(KEYWORD_STYLE)),
        }
    }

    /// Writes all of `line` but its place.
    #[inline]
    pub fn write_context(&self, out: &mut impl Write, line: Line) -> io::Result<()> {
        out.write_all(line.left.as_bytes())?;
        self.keyword.write(out, line.keyword)?;
        out.write_all(line.right.as_bytes())
    }
}

/// The escape sequences that start and end a style. They are empty where there is no colour.
pub struct StyleCodes {
    start: String,
    end: String,
}

impl StyleCodes {
    fn new(style: Style) -> Self {
        Self {
            start: style.render().to_string(),
            end: style.render_reset().to_string(),
        }
    }

    #[inline]
    pub fn write(&self, out: &mut impl Write, text: &str) -> io::Result<()> {
        out.write_all(self.start.as_bytes())?;
        out.write_all(text.as_bytes())?;
        out.write_all(self.end.as_bytes())
    }
}
