//! Opens web pages, office files, e-books, PDFs, subtitles and gzip files as the text that a person
//! would see.
//!
//! A file's extension decides how it is read. Each format has a reader that walks through
//! the document and writes its text to a `ParagraphWriter`, one paragraph to a line. The reader
//! runs on a thread of its own (`background`), and what it writes becomes an ordinary [`Input`],
//! whose line numbers are therefore the numbers of paragraphs, or of pages in a PDF.

mod archive;
mod background;
mod declaration;
mod dialect;
mod epub;
mod events;
pub mod field_changes;
mod gzip;
mod html;
mod markup;
mod open_document;
mod paragraphs;
mod pdf;
mod readings;
mod role;
mod styles;
mod subtitles;
mod syntax;
#[cfg(test)]
mod testing;
mod word;
mod xml;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail};

use self::archive::{Archive, MAX_UNPACKED_SIZE, check_unpacked_size};
use self::field_changes::FieldChanges;
use self::gzip::GzipReader;
pub use self::html::decode_entities;
use self::paragraphs::ParagraphWriter;
use self::syntax::Syntax;
use super::decoder::Decoder;
use super::fields::WantedFields;
use super::kind::{Compression, DocumentFormat, FileType, Kind};
use super::source::{open_bytes, open_file};
use super::{Charset, FileEncoding, Input, sniff};
use crate::name::Name;
use crate::output::progress;

/// Opens `path` as what its extension says it is, for its text alone.
pub fn open(path: &Path, charset: Charset) -> Result<Input> {
    let (input, _) = open_with_fields(path, charset, WantedFields::default())?;
    Ok(input)
}

/// As [`open`]. If the format has fields and any is `wanted`, it also gives their changes.
pub fn open_with_fields(
    path: &Path,
    charset: Charset,
    wanted: WantedFields,
) -> Result<(Input, Option<FieldChanges>)> {
    let name = Name::of(path);
    let FileType { kind, compression } = FileType::of(path);
    match kind {
        Kind::Unsupported { advice } => {
            bail!("{name}: found a kind of file that cannot be read; {advice}")
        }
        Kind::Text | Kind::Table(_) | Kind::Annotated(_) => {
            // Only this case can be standard input.
            let input = match compression {
                Compression::None => Input::open_in_blocks(path, charset)?,
                Compression::Gzip => Input::new(name, GzipReader::new(open_bytes(path)?), charset),
            };
            Ok((input, None))
        }
        Kind::Document(format) => {
            let has_fields = format.has_fields() && wanted.wants_any();
            let document = Document {
                file: open_file(path)?,
                name: name.clone(),
                compression,
                encoding: charset.for_file(&name),
                wanted,
            };
            let extract = move |out: &mut _| document.extract(format, out);
            let (text, changes) = background::spawn(name.clone(), extract)?;
            // The extracted text is UTF-8, whatever the document was in.
            let input = Input::new(name, text, Charset::default());
            Ok((input, has_fields.then_some(changes)))
        }
    }
}

/// Why a file in a folder is skipped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unreadable {
    /// Its first bytes are not text in any encoding.
    Binary,
    /// Its format is not supported. The string says what the user can do about that.
    Unsupported(&'static str),
}

/// Why a file that was found in a folder should be skipped, if it should. Any other problem, such
/// as a file that cannot be opened, is left to be reported when the file is read.
pub fn unreadable(path: &Path, charset: Charset) -> Option<Unreadable> {
    let FileType { kind, compression } = FileType::of(path);
    let file = match kind {
        Kind::Document(_) => return None,
        Kind::Unsupported { advice } => return Some(Unreadable::Unsupported(advice)),
        Kind::Text | Kind::Table(_) | Kind::Annotated(_) => File::open(path).ok()?,
    };
    let encoding = charset.for_file(&Name::of(path));
    let mut decoder = Decoder::new(decompress(Box::new(file), compression), encoding);
    match decoder.read(sniff::SAMPLE_SIZE, &mut String::new()) {
        Err(error) if error.is::<sniff::BinaryFile>() => Some(Unreadable::Binary),
        _ => None,
    }
}

/// An open document, and how to read it.
struct Document {
    file: File,
    name: Name,
    compression: Compression,
    /// This is for a file of text or markup that declares none.
    encoding: FileEncoding,
    wanted: WantedFields,
}

impl Document {
    /// Writes out the text.
    fn extract(self, format: DocumentFormat, out: &mut ParagraphWriter) -> Result<()> {
        let Self {
            file,
            name,
            compression,
            encoding,
            wanted,
        } = self;
        let stream = |file| as_stream(file, compression);
        let archive = |file| Archive::new(as_seekable(file, compression)?);
        match format {
            DocumentFormat::Html => html::read(stream(file), encoding, Syntax::Html, out),
            DocumentFormat::Xhtml => xml::read_xhtml(stream(file), encoding, wanted, out),
            DocumentFormat::Xml => xml::read_any(stream(file), encoding, wanted, out),
            DocumentFormat::Word => word::read(archive(file)?, out),
            DocumentFormat::OpenDocument => open_document::read(archive(file)?, out),
            DocumentFormat::Epub => epub::read(archive(file)?, out),
            DocumentFormat::Pdf => pdf::read(as_seekable(file, compression)?, out),
            DocumentFormat::Subtitles => {
                let input = Input::with_encoding(name, stream(file), encoding);
                subtitles::read(input, wanted, out)
            }
        }
    }
}

/// The content of a file, for a format that is read from start to end. The progress bar follows
/// the reading.
fn as_stream(file: File, compression: Compression) -> Box<dyn Read + Send> {
    decompress(progress::counted(file), compression)
}

fn decompress(bytes: Box<dyn Read + Send>, compression: Compression) -> Box<dyn Read + Send> {
    match compression {
        Compression::None => bytes,
        Compression::Gzip => Box::new(GzipReader::new(bytes)),
    }
}

/// The content of a file, for a format whose reader seeks. A compressed file is unpacked to a
/// temporary one. The progress bar advances by the whole file at once.
fn as_seekable(file: File, compression: Compression) -> Result<File> {
    progress::advance(file.metadata()?.len());
    if compression == Compression::None {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
    let mut unpacked = GzipReader::new(file).take(MAX_UNPACKED_SIZE + 1);
    let size = io::copy(&mut unpacked, &mut copy)?;
    check_unpacked_size(size)?;
    copy.rewind()?;
    Ok(copy)
}
