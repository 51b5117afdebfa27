//! One value of a row, and how each format spells it.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::Format;
use crate::escape::{printable, write_json};

#[derive(Clone)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Count(u64),
    /// Four decimals in JSON and a workbook, and otherwise two.
    Score(f64),
    /// A value with parts of its own, which only JSON can hold.
    Json(Vec<u8>),
    /// A field that this row does not have.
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
    pub fn json(value: &impl Serialize) -> Self {
        let mut json = Vec::with_capacity(128);
        write_json(&mut json, value).map_or(Self::Absent, |()| Self::Json(json))
    }

    pub fn json_list(values: impl Iterator<Item = impl Serialize>) -> Self {
        Self::list(Format::Json, values, |value, out| write_json(out, &value))
    }

    /// Several numbers as one value, spelt at once as `format` will need them.
    pub fn counts(format: Format, counts: impl Iterator<Item = u64>) -> Self {
        Self::list(format, counts, write_count)
    }

    /// Likewise for texts.
    pub fn texts(format: Format, texts: impl Iterator<Item = impl AsRef<str>>) -> Self {
        Self::list(format, texts, |text, out| match format {
            Format::Json => write_json(out, &text.as_ref()),
            Format::Text | Format::Csv | Format::Xlsx => {
                out.write_all(printable(text.as_ref()).as_bytes())
            }
        })
    }

    fn list<T>(
        format: Format,
        items: impl Iterator<Item = T>,
        write: impl Fn(T, &mut Vec<u8>) -> io::Result<()>,
    ) -> Self {
        let mut bytes = Vec::with_capacity(128.max(10 * items.size_hint().0));
        let list = match format {
            Format::Json => {
                bytes.push(b'[');
                let written = join(&mut bytes, items, b",", write);
                bytes.push(b']');
                written.ok().map(|()| Self::Json(bytes))
            }
            Format::Text | Format::Csv | Format::Xlsx => {
                let written = join(&mut bytes, items, b", ", write);
                written
                    .ok()
                    .and_then(|()| String::from_utf8(bytes).ok())
                    .map(Self::from)
            }
        };
        list.unwrap_or(Self::Absent)
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text(text) => out.write_all(printable(text).as_bytes()),
            Self::Count(count) => write_count(*count, out),
            Self::Score(score) => write!(out, "{score:.2}"),
            Self::Json(json) => out.write_all(json),
            Self::Absent => Ok(()),
        }
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text(text) => write_json(out, text),
            Self::Score(score) => write_json(out, &rounded(*score)),
            Self::Count(_) | Self::Json(_) => self.write_text(out),
            Self::Absent => out.write_all(b"null"),
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = Vec::new();
        self.write_text(&mut text)
            .ok()
            .and_then(|()| String::from_utf8(text).ok())
            .unwrap_or_default()
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Score(_))
    }
}

#[inline]
fn write_count(count: u64, out: &mut impl Write) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(count).as_bytes())
}

/// The last digits of a logarithm differ between platforms.
pub fn rounded(score: f64) -> f64 {
    (score * 1e4).round() / 1e4
}

#[inline]
pub fn join<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    separator: &[u8],
    write: impl Fn(T, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 {
            out.write_all(separator)?;
        }
        write(item, out)?;
    }
    Ok(())
}
