//! Keyword lines, as users see them.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::kwic::Hit;
use super::report::{reference, table};
use crate::escape::printable;
use crate::output::Screen;
use crate::output::{Cell, Format};

const PLACE: Style = AnsiColor::Green.on_default();
const KEYWORD: Style = AnsiColor::Red.on_default().bold();
const GUTTER: &str = "  ";

#[derive(Clone, Copy)]
pub enum Width {
    /// Characters a side.
    Fixed(usize),
    /// The columns of a whole line.
    Fit(usize),
}

impl Width {
    /// The most that a side can show.
    pub fn most(self) -> usize {
        match self {
            Self::Fixed(width) => width,
            Self::Fit(columns) => columns / 2,
        }
    }
}

pub fn lines(
    out: &mut impl Write,
    hits: &[Hit],
    width: Width,
    with_file: bool,
    screen: Screen,
) -> io::Result<()> {
    let place_of = |hit: &Hit| reference(&hit.place, with_file).to_text();
    // The cap keeps one monstrous label from padding every line.
    let place_width = hits.iter().map(|hit| columns(&place_of(hit))).max().unwrap_or(0).min(200);
    let (side, line) = match width {
        Width::Fixed(width) => (width, None),
        Width::Fit(whole) => {
            let line = whole.saturating_sub(place_width + GUTTER.len());
            let keyword = hits.iter().map(|hit| columns(&hit.keyword)).min().unwrap_or(0);
            (line.saturating_sub(keyword) / 2, Some(line))
        }
    };

    let (place_style, keyword_style) = (screen.paint(PLACE), screen.paint(KEYWORD));
    for hit in hits {
        let place = place_of(hit);
        let [left, keyword, right] = [&hit.left, &hit.keyword, &hit.right].map(|t| printable(t));
        let right_side = line.map_or(side, |line| line.saturating_sub(side + columns(&keyword)));
        let (left, right) = (last_columns(&left, side), first_columns(&right, right_side));
        let pad = place_width.saturating_sub(columns(&place)) + side.saturating_sub(columns(left));
        write!(out, "{place_style}{place}{place_style:#}{GUTTER}{}{left}", " ".repeat(pad))?;
        writeln!(out, "{keyword_style}{keyword}{keyword_style:#}{}", right.trim_end())?;
    }
    Ok(())
}

fn last_columns(text: &str, most: usize) -> &str {
    let mut text = text.trim_start_matches(|character| columns_of(character) == 0);
    while let excess @ 1.. = columns(text).saturating_sub(most) {
        text = &text[bytes_to_shed(text.chars(), excess)..];
        // An accent whose letter was cut off would land on the padding.
        text = text.trim_start_matches(|character| columns_of(character) == 0);
    }
    text
}

fn first_columns(mut text: &str, most: usize) -> &str {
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
    if text.is_ascii() { text.len() } else { text.width() }
}

fn columns_of(character: char) -> usize {
    character.width().unwrap_or(0)
}

pub fn records(out: &mut impl Write, hits: &[Hit], format: Format, labels: bool) -> io::Result<()> {
    let rows = hits.iter().map(|Hit { place, left, keyword, right }| {
        let label = place.label.as_deref().unwrap_or_default();
        let [file, label, left, keyword, right] =
            [place.file.as_str(), label, left, keyword, right].map(Cell::from);
        [file, Cell::Count(place.line), label, left, keyword, right]
    });
    if labels {
        return table(out, format, ["file", "line", "label", "left", "match", "right"], rows);
    }
    let rows = rows.map(|[file, line, _, left, keyword, right]| [file, line, left, keyword, right]);
    table(out, format, ["file", "line", "left", "match", "right"], rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn context_is_cut_by_columns_and_keeps_accents_with_their_letters() {
        assert_eq!([last_columns("日本語a", 4), first_columns("a日本語", 4)], ["語a", "a日"]);
        assert_eq!(last_columns("e\u{301}ab", 2), "ab");
        assert_eq!(first_columns("ae\u{301}b", 2), "ae\u{301}");
    }
}
