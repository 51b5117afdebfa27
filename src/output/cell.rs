//! One value of a row, and how each format spells it.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use crate::escape::{printable, write_json};

#[derive(Clone)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Count(u64),
    /// Four decimals in JSON and a workbook, and otherwise two.
    Score(f64),
    List(Vec<Cell<'a>>),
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
        let mut json = Vec::with_capacity(128);
        json.push(b'[');
        let written = join(&mut json, values, b",", |value, out| write_json(out, &value));
        json.push(b']');
        written.map_or(Self::Absent, |()| Self::Json(json))
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text(text) => out.write_all(printable(text).as_bytes()),
            Self::Count(count) => out.write_all(itoa::Buffer::new().format(*count).as_bytes()),
            Self::Score(score) => write!(out, "{score:.2}"),
            Self::List(cells) => join(out, cells, b", ", Self::write_text),
            Self::Json(json) => out.write_all(json),
            Self::Absent => Ok(()),
        }
    }

    pub fn write_json<W: Write>(&self, out: &mut W) -> io::Result<()> {
        match self {
            Self::Text(text) => write_json(out, text),
            Self::Score(score) => write_json(out, &rounded(*score)),
            Self::List(cells) => {
                out.write_all(b"[")?;
                join(out, cells, b",", Self::write_json)?;
                out.write_all(b"]")
            }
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
