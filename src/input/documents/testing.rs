//! Helpers for the unit tests of the document readers.

use std::io::{Cursor, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::Archive;
use super::paragraphs::{Message, ParagraphWriter};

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
        let (sender, messages) = mpsc::sync_channel(1);
        thread::scope(|scope| {
            let receiver = scope.spawn(|| Self::receive(messages));
            let mut out = ParagraphWriter::new(sender);
            let outcome = extract(&mut out);
            out.finish(outcome).unwrap();
            receiver.join().unwrap()
        })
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
                Message::Text(text) => extracted.text.push_str(&text),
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
