//! Keyword lines as text, with the keywords in one column.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use tempfile::SpooledTempFile;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::output::Screen;

const PLACE: Style = AnsiColor::Green.on_default();
const KEYWORD: Style = AnsiColor::Red.on_default().bold();
const GUTTER: usize = 2;
const SPACES: &str = "                ";

/// The lines that set the width of the place column. It widens if a later place needs that.
const MEASURED_LINES: usize = 10_000;

/// Keeps one monstrous label from padding every line.
const WIDEST_PLACE: usize = 200;

#[derive(Clone, Copy)]
pub enum Width {
    /// Characters a side.
    Fixed(usize),
    /// The columns of a whole line.
    Fit(usize),
}

impl Width {
    pub const USUAL: usize = 40;

    /// The most that a side can show.
    pub fn most(self) -> usize {
        match self {
            Self::Fixed(width) => width,
            Self::Fit(columns) => columns / 2,
        }
    }
}

pub struct Lines<'a, W> {
    out: &'a mut W,
    width: Width,
    /// What starts and ends a place and a keyword.
    paint: [[String; 2]; 2],
    place_width: usize,
    keyword_width: usize,
    /// The lines that are being measured, and how many. Wide ones would fill the memory.
    held: Option<(BufWriter<SpooledTempFile>, usize)>,
}

impl<'a, W: Write> Lines<'a, W> {
    pub fn new(out: &'a mut W, width: Width, screen: Screen) -> Self {
        let paint = [PLACE, KEYWORD]
            .map(|style| screen.paint(style))
            .map(|style| [format!("{style}"), format!("{style:#}")]);
        let held = Some((BufWriter::new(SpooledTempFile::new(8 << 20)), 0));
        Self {
            out,
            width,
            paint,
            place_width: 0,
            keyword_width: usize::MAX,
            held,
        }
    }

    /// `line` is a place, the left context, the keyword and the right context, all printable.
    pub fn write(&mut self, line: [&str; 4]) -> io::Result<()> {
        self.place_width = self.place_width.max(columns(line[0]).min(WIDEST_PLACE));
        let Some((held, count)) = &mut self.held else {
            return self.print(line);
        };
        self.keyword_width = self.keyword_width.min(columns(line[2]));
        writeln!(held, "{}", line.iter().format("\t"))?;
        *count += 1;
        if *count == MEASURED_LINES || self.place_width == WIDEST_PLACE {
            self.release()
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Prints the lines that are held.
    pub fn release(&mut self) -> io::Result<()> {
        let Some((held, _)) = self.held.take() else {
            return Ok(());
        };
        let mut held = held.into_inner()?;
        held.rewind()?;
        for line in BufReader::new(held).lines() {
            self.print(line?.split('\t').collect_array().unwrap_or_default())?;
        }
        Ok(())
    }

    fn print(&mut self, [place, left, keyword, right]: [&str; 4]) -> io::Result<()> {
        let (left_side, right_side) = match self.width {
            Width::Fixed(width) => (width, width),
            Width::Fit(whole) => {
                let line = whole.saturating_sub(self.place_width + GUTTER);
                let side = line.saturating_sub(self.keyword_width) / 2;
                (side, line.saturating_sub(side + columns(keyword)))
            }
        };
        let (left, right) = (
            last_columns(left, left_side),
            first_columns(right, right_side),
        );
        let pad = self.place_width.saturating_sub(columns(place))
            + GUTTER
            + left_side.saturating_sub(columns(left));
        let [[before_place, after_place], [before_keyword, after_keyword]] = &self.paint;
        let mut put = |part: &str| self.out.write_all(part.as_bytes());
        [before_place, place, after_place]
            .into_iter()
            .try_for_each(&mut put)?;
        (0..pad)
            .step_by(SPACES.len())
            .try_for_each(|at| put(&SPACES[..SPACES.len().min(pad - at)]))?;
        [
            left,
            before_keyword,
            keyword,
            after_keyword,
            right.trim_end(),
            "\n",
        ]
        .into_iter()
        .try_for_each(put)
    }
}

pub fn last_columns(text: &str, most: usize) -> &str {
    let mut text = text.trim_start_matches(|character| columns_of(character) == 0);
    while let excess @ 1.. = columns(text).saturating_sub(most) {
        text = &text[bytes_to_shed(text.chars(), excess)..];
        // An accent whose letter was cut off would land on the padding.
        text = text.trim_start_matches(|character| columns_of(character) == 0);
    }
    text
}

pub fn first_columns(mut text: &str, most: usize) -> &str {
    while let excess @ 1.. = columns(text).saturating_sub(most) {
        text = &text[..text.len() - bytes_to_shed(text.chars().rev(), excess)];
    }
    text
}

/// The length of the fewest `characters` that cover `excess` columns. An emoji sequence is not as wide
/// as its parts, so the callers measure again.
fn bytes_to_shed(characters: impl Iterator<Item = char>, mut excess: usize) -> usize {
    let shed = characters.take_while(|&character| {
        let needed = excess > 0;
        excess = excess.saturating_sub(columns_of(character));
        needed
    });
    shed.map(char::len_utf8).sum()
}

fn columns(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}

fn columns_of(character: char) -> usize {
    character.width().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn context_is_cut_by_columns_and_keeps_accents_with_their_letters() {
        assert_eq!(
            [last_columns("日本語a", 4), first_columns("a日本語", 4)],
            ["語a", "a日"]
        );
        assert_eq!(last_columns("e\u{301}ab", 2), "ab");
        assert_eq!(first_columns("ae\u{301}b", 2), "ae\u{301}");
    }
}
