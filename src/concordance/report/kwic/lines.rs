//! Lays out keywords in context as text, with all the keywords starting in the same column.
//!
//! ```text
//! 4   word just once under the letter it began with
//! 12         the keeper of the lighthouse kept a list
//! ```
//!
//! Whole sentences differ too much in length for that, and start together instead.
//!
//! The width of the column of places is not known until the hits are. So the first lines are held
//! back and measured, and later ones are printed as they come.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::ops::Range;

use itertools::Itertools;
use tempfile::SpooledTempFile;

use crate::concordance::report::styles::{KwicLine, Styles};
use crate::concordance::views::kwic::Width;
use crate::input::split_at_ascii;
use crate::output::Terminal;
use crate::output::width::{
    GUTTER, display_width, first_columns, last_columns, write_spaces, write_wrapped,
};

/// How many lines are held back. The column of places still widens if a later place needs that.
const MEASURED_LINES: usize = 10_000;

/// The lines that are held back move from memory to a temporary file at this many bytes.
const MAX_PENDING_IN_MEMORY: usize = 8 << 20;

/// The column of places grows no wider, so that one huge label does not pad every line.
const MAX_PLACE_WIDTH: usize = 200;

/// Stands in a place before the value of each further field, which gets a column of its own. It is
/// ASCII's unit separator.
pub const CELL_SEPARATOR: char = '\x1f';

/// Writes lines. Call [`LineWriter::print_pending`] after the last one.
pub struct LineWriter<'a, W> {
    out: &'a mut W,
    width: Width,
    styles: Styles,
    /// The width of the widest place so far, and then of each further field.
    place_widths: Vec<usize>,
    /// The width of the narrowest keyword that was measured. Under [`Width::Fit`], such a keyword
    /// is centred, and a wider one takes columns from its right context.
    keyword_width: usize,
    /// `None` once the lines that were held back have been printed.
    pending: Option<PendingLines>,
}

/// The lines that are held back, each with tabs between its parts.
struct PendingLines {
    file: BufWriter<SpooledTempFile>,
    count: usize,
    /// The bytes of their contexts.
    bytes: usize,
}

impl<'a, W: Write> LineWriter<'a, W> {
    pub fn new(out: &'a mut W, width: Width, terminal: Terminal) -> Self {
        let pending = PendingLines {
            file: BufWriter::new(SpooledTempFile::new(MAX_PENDING_IN_MEMORY)),
            count: 0,
            bytes: 0,
        };
        Self {
            out,
            width,
            styles: Styles::on(terminal),
            place_widths: Vec::new(),
            keyword_width: usize::MAX,
            pending: Some(pending),
        }
    }

    pub fn write(&mut self, line: KwicLine) -> io::Result<()> {
        let KwicLine {
            place,
            left,
            keyword,
            right,
            marks,
        } = line;
        for (column, cell) in cells_of(place).enumerate() {
            if column == self.place_widths.len() {
                self.place_widths.push(0);
            }
            let width = display_width(cell).min(MAX_PLACE_WIDTH);
            self.place_widths[column] = self.place_widths[column].max(width);
        }
        let Some(pending) = &mut self.pending else {
            return self.print(line);
        };
        self.keyword_width = self.keyword_width.min(display_width(keyword));
        for part in [place, "\t", left, "\t", keyword, "\t", right] {
            pending.file.write_all(part.as_bytes())?;
        }
        for Range { start, end } in marks {
            write!(pending.file, "\t{start}\t{end}")?;
        }
        writeln!(pending.file)?;
        pending.count += 1;
        pending.bytes += left.len() + right.len();
        // Whole units may be so long that they would fill the disk.
        let is_full = matches!(self.width, Width::Unit(_)) && pending.bytes > MAX_PENDING_IN_MEMORY;
        let is_widest = self.place_widths.contains(&MAX_PLACE_WIDTH);
        if pending.count == MEASURED_LINES || is_widest || is_full {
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
        let mut reader = BufReader::new(file);
        let mut line = String::new();
        for _ in 0..pending.count {
            line.clear();
            reader.read_line(&mut line)?;
            let mut parts = split_at_ascii(line.trim_end_matches('\n'), b'\t');
            let [place, left, keyword, right] = parts.next_array().unwrap_or_default();
            let offsets = parts.flat_map(str::parse).tuples();
            let marks = &offsets.map(|(start, end)| start..end).collect_vec();
            self.print(KwicLine {
                place,
                left,
                keyword,
                right,
                marks,
            })?;
        }
        Ok(())
    }

    fn print(&mut self, line: KwicLine) -> io::Result<()> {
        // With one `writeln!` in place of these writes, a search for a common word takes a sixth
        // longer. The general table aligner builds each line as a string, and is not used either.
        let mut indent = 0;
        for (cell, width) in cells_of(line.place).zip(&self.place_widths) {
            self.styles.place.write(self.out, cell)?;
            write_spaces(self.out, width.saturating_sub(display_width(cell)) + GUTTER)?;
            indent += width + GUTTER;
        }
        match self.width {
            Width::Fixed(width) => self.print_aligned(line, width, width)?,
            Width::Fit(line_width) => {
                let available = line_width.saturating_sub(indent);
                let left = available.saturating_sub(self.keyword_width) / 2;
                let right = available.saturating_sub(left + display_width(line.keyword));
                self.print_aligned(line, left, right)?;
            }
            Width::Unit(None) => self.styles.write_context(self.out, line)?,
            Width::Unit(Some(line_width)) => self.print_wrapped(line, indent, line_width)?,
        }
        self.out.write_all(b"\n")
    }

    /// Prints the keyword with these numbers of columns of context on its two sides.
    fn print_aligned(
        &mut self,
        line: KwicLine,
        left_width: usize,
        right_width: usize,
    ) -> io::Result<()> {
        let left = last_columns(line.left, left_width);
        let right = first_columns(line.right, right_width).trim_end();
        write_spaces(self.out, left_width.saturating_sub(display_width(left)))?;
        let shift = |offset: usize| offset.saturating_sub(line.left.len() - left.len());
        let marks = line.marks.iter().map(|it| shift(it.start)..shift(it.end));
        let cut = KwicLine {
            left,
            right,
            marks: &marks.collect_vec(),
            ..line
        };
        self.styles.write_context(self.out, cut)
    }

    /// Prints all of the context, on as many lines as it needs. Each starts at column `indent`.
    fn print_wrapped(
        &mut self,
        line: KwicLine,
        indent: usize,
        line_width: usize,
    ) -> io::Result<()> {
        let mut styled = Vec::new();
        self.styles.write_context(&mut styled, line)?;
        write_wrapped(self.out, &styled, indent, line_width)
    }
}

fn cells_of(place: &str) -> impl Iterator<Item = &str> {
    split_at_ascii(place, CELL_SEPARATOR as u8)
}
