//! Helpers for the unit tests of the document readers.

use std::cell::Cell;
use std::io::{Cursor, Write};
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use proptest::strategy::Strategy;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::Archive;
use super::paragraphs::{Message, ParagraphWriter};
use crate::testing::for_all;

/// Tags of HTML with every role, and those that its tree builder has special rules for.
pub const HTML_TAGS: &[&str] = &[
    "p",
    "p hidden=''",
    "div",
    "div style='display:/**/none !important'",
    "h1",
    "a",
    "b",
    "b hidden=''",
    "nobr",
    "br",
    "button",
    "form",
    "del",
    "ruby > rt",
    "ul > li",
    "dialog",
    "script",
    "title",
    "textarea",
    "iframe srcdoc='a'",
    "template",
    "frameset",
    "body",
    "table",
    "table > tr > td",
    "caption",
    "colgroup",
    "input type='hidden'",
    "select > option",
    "svg > foreignObject",
    "math > annotation-xml encoding='text/html'",
];

/// Nothing is received until the reader has finished, so the channel must have room for all the
/// batches of the longest text in any test. This many hold about 15 MiB.
const CHANNEL_CAPACITY: usize = 256;

/// The reader of a format that is a ZIP archive.
pub type ArchiveReader = fn(Archive, &mut ParagraphWriter) -> Result<()>;

/// Everything that a reader has made of a document.
#[derive(Debug, Default)]
pub struct Extracted {
    pub text: String,
    pub warning: Option<String>,
    pub error: Option<String>,
}

impl Extracted {
    /// Runs `extract` on the test's own thread, so that a panic in it fails the test.
    pub fn by(extract: impl FnOnce(&mut ParagraphWriter) -> Result<()>) -> Self {
        let (sender, messages) = mpsc::sync_channel(CHANNEL_CAPACITY);
        let mut out = ParagraphWriter::new(sender);
        let outcome = extract(&mut out);
        out.finish(outcome).unwrap();
        Self::receive(messages)
    }

    /// Opens `bytes` as a ZIP archive, and runs `read` on it.
    pub fn from_zip(bytes: &[u8], read: ArchiveReader) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        Self::by(|out| read(Archive::new(file)?, out))
    }

    fn receive(messages: Receiver<Message>) -> Self {
        let mut extracted = Self::default();
        for message in messages {
            match message {
                Message::Text(text, _) => extracted.text.push_str(&text),
                Message::Warning(warning) => extracted.warning = Some(warning),
                Message::Error(error) => extracted.error = Some(error),
            }
        }
        extracted
    }

    /// The form that tests compare: `first paragraph|second paragraph|!warning|error`, with single
    /// spaces between the words of a paragraph.
    pub fn summary(self) -> String {
        let mut pieces = Vec::new();
        for paragraph in self.text.lines() {
            let words: Vec<_> = paragraph.split_whitespace().collect();
            pieces.push(words.join(" "));
        }
        pieces.extend(self.warning.map(|warning| format!("!{warning}")));
        pieces.extend(self.error);
        pieces.join("|")
    }
}

/// The [summary](Extracted::summary) of what `extract` writes.
pub fn text_written_by(extract: impl FnOnce(&mut ParagraphWriter) -> Result<()>) -> String {
    Extracted::by(extract).summary()
}

/// The [summary](Extracted::summary) of what `read` makes of an archive of these parts.
pub fn text_of_archive(parts: &[(&str, &str)], read: ArchiveReader) -> String {
    Extracted::from_zip(&zip(parts), read).summary()
}

/// Makes a ZIP archive from the name and the content of each part.
pub fn zip(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (name, content) in parts {
        archive.start_file(*name, options).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A property test that `read` panics on none of `cases` files, and writes no NUL or CR.
///
/// It also fails unless a tenth of the files give some text. Otherwise they would be refused too
/// early to test the reader.
#[track_caller]
pub fn assert_never_panics<S: Strategy>(
    cases: u32,
    files: S,
    read: impl Fn(S::Value) -> Extracted,
) {
    let with_text = Cell::new(0);
    for_all(cases, files, |file| {
        let extracted = read(file);
        assert!(!extracted.text.contains(['\0', '\r']), "{extracted:?}");
        if !extracted.text.is_empty() {
            with_text.set(with_text.get() + 1);
        }
    });
    let with_text = with_text.get();
    assert!(10 * with_text >= cases, "only {with_text} files gave text");
}
