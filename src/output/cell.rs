//! A cell is one value in a row of results. This module spells cells as text and as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::format::Format;
use crate::escape::{printable, write_json};

/// The bytes that are reserved for a cell with parts, which is enough for most.
const TYPICAL_CELL_BYTES: usize = 128;

/// The bytes that are reserved for each item of a long list.
const TYPICAL_ITEM_BYTES: usize = 10;

/// One value in a row of results.
#[derive(Clone)]
pub enum Cell<'a> {
    /// Any text. Control characters in it are made harmless when it is written.
    Text(Cow<'a, str>),
    Count(u64),
    /// A statistic. It has four decimals in JSON and in a workbook, and otherwise two.
    Score(f64),
    /// A value that is already spelt as JSON, such as a list or an object.
    Json(Cow<'a, [u8]>),
    /// A field that this row does not have. JSON leaves it out, and the other formats leave it
    /// empty.
    Absent,
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Cell<'_> {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl Cell<'_> {
    /// Spells `value` as JSON. A value that JSON cannot hold gives an absent cell.
    pub fn json(value: &impl Serialize) -> Self {
        let mut json = Vec::with_capacity(TYPICAL_CELL_BYTES);
        match write_json(&mut json, value) {
            Ok(()) => Self::Json(json.into()),
            Err(_) => Self::Absent,
        }
    }

    /// As [`Cell::json`], but `None` gives an absent cell, and not `null`.
    pub fn json_if_any(value: Option<impl Serialize>) -> Self {
        value.map_or(Self::Absent, |value| Self::json(&value))
    }

    /// Spells `values` as a JSON array.
    pub fn json_list(values: impl Iterator<Item = impl Serialize>) -> Self {
        Self::json_array(values, |value, out| write_json(out, &value)).unwrap_or(Self::Absent)
    }

    /// Makes one cell of several numbers: an array in JSON and for a page's script, and otherwise
    /// text with commas.
    pub fn counts(format: Format, counts: impl Iterator<Item = u64>) -> Self {
        let cell = match format {
            Format::Json | Format::Html => Self::json_array(counts, write_count),
            Format::Text | Format::Csv | Format::Xlsx => Self::comma_list(counts, write_count),
        };
        cell.unwrap_or(Self::Absent)
    }

    /// Makes one cell of several texts, as [`Cell::counts`] does of numbers.
    pub fn texts(format: Format, texts: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let cell = match format {
            Format::Json | Format::Html => {
                Self::json_array(texts, |text, out| write_json(out, &text.as_ref()))
            }
            Format::Text | Format::Csv | Format::Xlsx => {
                Self::comma_list(texts, |text, out| write_printable(text.as_ref(), out))
            }
        };
        cell.unwrap_or(Self::Absent)
    }

    fn json_array<T>(
        items: impl Iterator<Item = T>,
        write_item: impl Fn(T, &mut Vec<u8>) -> io::Result<()>,
    ) -> Option<Self> {
        let mut json = buffer_for(&items);
        json.push(b'[');
        write_joined(&mut json, items, b",", write_item).ok()?;
        json.push(b']');
        Some(Self::Json(json.into()))
    }

    fn comma_list<T>(
        items: impl Iterator<Item = T>,
        write_item: impl Fn(T, &mut Vec<u8>) -> io::Result<()>,
    ) -> Option<Self> {
        let mut text = buffer_for(&items);
        write_joined(&mut text, items, b", ", write_item).ok()?;
        String::from_utf8(text).ok().map(Self::from)
    }

    /// The same value, without a copy of its text.
    pub fn borrowed(&self) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::Text(Cow::Borrowed(text)),
            Self::Json(json) => Cell::Json(Cow::Borrowed(json)),
            Self::Count(_) | Self::Score(_) | Self::Absent => self.clone(),
        }
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text(text) => write_printable(text, out),
            Self::Count(count) => write_count(*count, out),
            Self::Score(score) => write_score(*score, out),
            Self::Json(json) => out.write_all(json),
            Self::Absent => Ok(()),
        }
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text(text) => write_json(out, text),
            Self::Count(count) => write_count(*count, out),
            Self::Score(score) => write_json(out, &round_score(*score)),
            Self::Json(json) => out.write_all(json),
            Self::Absent => out.write_all(b"null"),
        }
    }

    /// What [`Cell::write_text`] writes.
    pub fn to_text(&self) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail, and every kind of cell writes UTF-8.
        let _ = self.write_text(&mut text);
        String::from_utf8(text).unwrap_or_default()
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Score(_))
    }
}

/// An empty buffer that will probably hold the spelling of all `items`.
fn buffer_for(items: &impl Iterator) -> Vec<u8> {
    let (min_items, _) = items.size_hint();
    Vec::with_capacity(TYPICAL_CELL_BYTES.max(TYPICAL_ITEM_BYTES * min_items))
}

#[inline]
fn write_printable(text: &str, out: &mut impl Write) -> io::Result<()> {
    out.write_all(printable(text).as_bytes())
}

/// Uses `itoa`, because `write!` makes a listing of every word's line numbers over a tenth slower.
#[inline]
fn write_count(count: u64, out: &mut impl Write) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(count).as_bytes())
}

/// Writes what `{:.2}` would, in a fraction of its time. That rounds the exact value, which only a
/// score that is very large or very near a tie has need of.
#[inline]
fn write_score(score: f64, out: &mut impl Write) -> io::Result<()> {
    let scaled = 100.0 * score.abs();
    let hundredths = (scaled + 0.5) as u64;
    let is_safe = scaled < 1e12 && (scaled - hundredths as f64).abs() < 0.499;
    if !is_safe {
        return write!(out, "{score:.2}");
    }
    if score.is_sign_negative() {
        out.write_all(b"-")?;
    }
    write_count(hundredths / 100, out)?;
    let digit = |number: u64| b'0' + (number % 10) as u8;
    out.write_all(&[b'.', digit(hundredths / 10), digit(hundredths)])
}

/// Rounds to four decimals, because the last digits of a logarithm differ between platforms.
pub fn round_score(score: f64) -> f64 {
    (score * 1e4).round() / 1e4
}

/// Writes each of `items` with `write_item`, and `separator` between them.
#[inline]
pub fn write_joined<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    separator: &[u8],
    write_item: impl Fn(T, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(separator)?;
        }
        write_item(item, out)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::for_all;

    #[test]
    fn a_score_is_rounded_as_the_standard_library_does_it() {
        let near_ties = (-100_000..100_000).prop_map(|it| f64::from(it) / 1000.0);
        let scores = prop_oneof![near_ties, -1e11..1e11, -0.1..0.1, proptest::num::f64::ANY];
        for_all(5000, scores, |score| {
            assert_eq!(Cell::Score(score).to_text(), format!("{score:.2}"));
        });
    }
}
