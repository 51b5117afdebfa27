//! Lays out keywords in context as text, with all the keywords starting in the same column.
//!
//! ```text
//! 4   word just once under the letter it began with
//! 12         the keeper of the lighthouse kept a list
//! ```
//!
//! The width of the column of places is not known until the hits are. So the first lines are held
//! back and measured, and later ones are printed as they come.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use anstyle::{AnsiColor, Style};
use tempfile::SpooledTempFile;

use super::columns::{display_width, first_columns, last_columns};
use crate::output::Screen;

const PLACE_STYLE: Style = AnsiColor::Green.on_default();
const KEYWORD_STYLE: Style = AnsiColor::Red.on_default().bold();

/// The spaces between the column of places and the context.
const GUTTER: usize = 2;

/// How many lines are held back. The column of places still widens if a later place needs that.
const MEASURED_LINES: usize = 10_000;

/// The lines that are held back move from memory to a temporary file at this many bytes.
const MAX_PENDING_IN_MEMORY: usize = 8 << 20;

/// The column of places grows no wider, so that one huge label does not pad every line.
const MAX_PLACE_WIDTH: usize = 200;

/// How much context a line shows.
#[derive(Clone, Copy)]
pub enum Width {
    /// This many columns on each side of the keyword.
    Fixed(usize),
    /// As much as fits in a line of this many columns.
    Fit(usize),
}

impl Width {
    /// The most columns of context that one side can show.
    pub fn max_per_side(self) -> usize {
        match self {
            Self::Fixed(width) => width,
            Self::Fit(line_width) => line_width / 2,
        }
    }
}

/// The parts of one line. None may have a control character, not even a tab.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub place: &'a str,
    pub left: &'a str,
    pub keyword: &'a str,
    pub right: &'a str,
}

/// Writes lines. Call [`LineWriter::print_pending`] after the last one.
pub struct LineWriter<'a, W> {
    out: &'a mut W,
    width: Width,
    place_codes: StyleCodes,
    keyword_codes: StyleCodes,
    /// The width of the widest place so far.
    place_width: usize,
    /// The width of the narrowest keyword that was measured. Under [`Width::Fit`], such a keyword
    /// is centred, and a wider one takes columns from its right context.
    keyword_width: usize,
    /// `None` once the lines that were held back have been printed.
    pending: Option<PendingLines>,
}

/// The escape sequences that start and end a style. They are empty where there is no colour.
struct StyleCodes {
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
}

/// The lines that are held back, each with tabs between its parts.
struct PendingLines {
    file: BufWriter<SpooledTempFile>,
    count: usize,
}

impl<'a, W: Write> LineWriter<'a, W> {
    pub fn new(out: &'a mut W, width: Width, screen: Screen) -> Self {
        let pending = PendingLines {
            file: BufWriter::new(SpooledTempFile::new(MAX_PENDING_IN_MEMORY)),
            count: 0,
        };
        Self {
            out,
            width,
            place_codes: StyleCodes::new(screen.paint(PLACE_STYLE)),
            keyword_codes: StyleCodes::new(screen.paint(KEYWORD_STYLE)),
            place_width: 0,
            keyword_width: usize::MAX,
            pending: Some(pending),
        }
    }

    pub fn write(&mut self, line: Line) -> io::Result<()> {
        let Line {
            place,
            left,
            keyword,
            right,
        } = line;
        self.place_width = self
            .place_width
            .max(display_width(place).min(MAX_PLACE_WIDTH));
        let Some(pending) = &mut self.pending else {
            return self.print(line);
        };
        self.keyword_width = self.keyword_width.min(display_width(keyword));
        writeln!(pending.file, "{place}\t{left}\t{keyword}\t{right}")?;
        pending.count += 1;
        if pending.count == MEASURED_LINES || self.place_width == MAX_PLACE_WIDTH {
            self.print_pending()?;
        }
        Ok(())
    }

    /// Flushes the lines that have been printed. Any that are held back stay so.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Prints any lines that are held back. Later lines are printed at once.
    pub fn print_pending(&mut self) -> io::Result<()> {
        let Some(pending) = self.pending.take() else {
            return Ok(());
        };
        let mut file = pending.file.into_inner()?;
        file.rewind()?;
        for line in BufReader::new(file).lines() {
            let line = line?;
            let mut parts = line.split('\t');
            let mut next_part = || parts.next().unwrap_or_default();
            self.print(Line {
                place: next_part(),
                left: next_part(),
                keyword: next_part(),
                right: next_part(),
            })?;
        }
        Ok(())
    }

    fn print(&mut self, line: Line) -> io::Result<()> {
        let (left_width, right_width) = self.context_widths(line.keyword);
        let left = last_columns(line.left, left_width);
        let right = first_columns(line.right, right_width).trim_end();
        let after_place = self.place_width.saturating_sub(display_width(line.place));
        let before_left = left_width.saturating_sub(display_width(left));

        // With one `writeln!` in place of these writes, a search for a common word takes a sixth
        // longer. The general table aligner builds each line as a string, and is not used either.
        let out = &mut *self.out;
        write_styled(out, line.place, &self.place_codes)?;
        write_spaces(out, after_place + GUTTER + before_left)?;
        out.write_all(left.as_bytes())?;
        write_styled(out, line.keyword, &self.keyword_codes)?;
        out.write_all(right.as_bytes())?;
        out.write_all(b"\n")
    }

    /// The columns for the left and the right context of `keyword`.
    fn context_widths(&self, keyword: &str) -> (usize, usize) {
        match self.width {
            Width::Fixed(width) => (width, width),
            Width::Fit(line_width) => {
                let available = line_width.saturating_sub(self.place_width + GUTTER);
                let left = available.saturating_sub(self.keyword_width) / 2;
                let right = available.saturating_sub(left + display_width(keyword));
                (left, right)
            }
        }
    }
}

#[inline]
fn write_styled(out: &mut impl Write, text: &str, codes: &StyleCodes) -> io::Result<()> {
    out.write_all(codes.start.as_bytes())?;
    out.write_all(text.as_bytes())?;
    out.write_all(codes.end.as_bytes())
}

#[inline]
fn write_spaces(out: &mut impl Write, mut count: usize) -> io::Result<()> {
    const SPACES: [u8; 16] = [b' '; 16];
    while count > 0 {
        let length = count.min(SPACES.len());
        out.write_all(&SPACES[..length])?;
        count -= length;
    }
    Ok(())
}
