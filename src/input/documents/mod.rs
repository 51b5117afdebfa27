//! Opens web pages, office files, e-books, PDFs and gzip files as the text that a person would see.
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
mod gzip;
mod html;
mod markup;
mod open_document;
mod paragraphs;
mod pdf;
mod readings;
mod role;
mod styles;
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
use self::gzip::GzipReader;
use self::paragraphs::ParagraphWriter;
use self::syntax::Syntax;
use super::decoder::Decoder;
use super::kind::{Compression, FileType, Format, Kind};
use super::source::open_file;
use super::{Charset, FileEncoding, Input, sniff};
use crate::name::Name;
use crate::output::progress;

/// Opens `path` as what its extension says it is, for its text alone.
pub fn open(path: &Path, charset: Charset) -> Result<Input> {
    let name = Name::of(path);
    let FileType { kind, compression } = FileType::of(path);
    match kind {
        Kind::Unsupported { advice } => {
            bail!("{name}: found a kind of file that cannot be read; {advice}")
        }
        Kind::Text | Kind::Table(_) => {
            // Only this case can be standard input.
            if compression == Compression::None {
                return Input::open(path, charset);
            }
            let bytes = as_stream(open_file(path)?, compression);
            Ok(Input::new(name, bytes, charset))
        }
        Kind::Document(format) => {
            let file = open_file(path)?;
            let encoding = charset.for_file(&name);
            let text = background::spawn(name.clone(), move |out| {
                extract(file, format, compression, encoding, out)
            })?;
            // The extracted text is UTF-8, whatever the document was in.
            Ok(Input::new(name, text, Charset::default()))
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
        Kind::Text | Kind::Table(_) => File::open(path).ok()?,
    };
    let encoding = charset.for_file(&Name::of(path));
    let mut decoder = Decoder::new(decompress(Box::new(file), compression), encoding);
    match decoder.read(sniff::SAMPLE_SIZE, &mut String::new()) {
        Err(error) if error.is::<sniff::BinaryFile>() => Some(Unreadable::Binary),
        _ => None,
    }
}

/// Writes out the text of a document. `encoding` is for HTML or XML that declares none.
fn extract(
    file: File,
    format: Format,
    compression: Compression,
    encoding: FileEncoding,
    out: &mut ParagraphWriter,
) -> Result<()> {
    let as_archive = |file| Archive::new(as_seekable(file, compression)?);
    match format {
        Format::Html => html::read(as_stream(file, compression), encoding, Syntax::Html, out),
        Format::Xhtml => xml::read_xhtml(as_stream(file, compression), encoding, out),
        Format::Xml => xml::read_any(as_stream(file, compression), encoding, out),
        Format::Word => word::read(as_archive(file)?, out),
        Format::OpenDocument => open_document::read(as_archive(file)?, out),
        Format::Epub => epub::read(as_archive(file)?, out),
        Format::Pdf => pdf::read(as_seekable(file, compression)?, out),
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
