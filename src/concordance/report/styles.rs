//! Colours the parts of a line that quotes the text.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use crate::output::Terminal;

const HEADING_STYLE: Style = Style::new().bold();
const PLACE_STYLE: Style = AnsiColor::Green.on_default();
const KEYWORD_STYLE: Style = AnsiColor::Red.on_default().bold();
const NEIGHBOUR_STYLE: Style = AnsiColor::Cyan.on_default().underline();

/// The parts of one line. None may have a control character, not even a tab, except for the
/// separators in a place of several cells.
#[derive(Clone, Copy)]
pub struct KwicLine<'a> {
    pub place: &'a str,
    pub left: &'a str,
    pub keyword: &'a str,
    pub right: &'a str,
    /// Where the neighbours are, in bytes from the start of `left`. They are in order of their
    /// starts, and may overlap or go past the end.
    pub marks: &'a [Range<usize>],
}

pub struct Styles {
    pub heading: StyleCodes,
    pub place: StyleCodes,
    pub keyword: StyleCodes,
    neighbour: StyleCodes,
}

impl Styles {
    pub fn on(terminal: Terminal) -> Self {
        Self {
            heading: StyleCodes::new(terminal.paint(HEADING_STYLE)),
            place: StyleCodes::new(terminal.paint(PLACE_STYLE)),
            keyword: StyleCodes::new(terminal.paint(KEYWORD_STYLE)),
            neighbour: StyleCodes::new(terminal.paint(NEIGHBOUR_STYLE)),
        }
    }

    /// Writes all of `line` but its place.
    #[inline]
    pub fn write_context(&self, out: &mut impl Write, line: KwicLine) -> io::Result<()> {
        self.write_side(out, line.left, 0, line.marks)?;
        self.keyword.write(out, line.keyword)?;
        let right_start = line.left.len() + line.keyword.len();
        self.write_side(out, line.right, right_start, line.marks)
    }

    /// Writes `side`, which starts at the offset `side_start`, with its part of the `marks`.
    #[inline]
    fn write_side(
        &self,
        out: &mut impl Write,
        side: &str,
        side_start: usize,
        marks: &[Range<usize>],
    ) -> io::Result<()> {
        let mut written = 0;
        for mark in marks {
            let clamp =
                |offset: usize| offset.saturating_sub(side_start).clamp(written, side.len());
            let (start, end) = (clamp(mark.start), clamp(mark.end));
            if start < end {
                out.write_all(&side.as_bytes()[written..start])?;
                self.neighbour.write(out, &side[start..end])?;
                written = end;
            }
        }
        out.write_all(&side.as_bytes()[written..])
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
