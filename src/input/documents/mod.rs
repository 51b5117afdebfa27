//! Web pages, office files, e-books and PDFs, as the text that a reader sees.

mod archive;
mod background;
mod declaration;
mod dialect;
mod epub;
mod events;
mod gzip;
mod html;
mod kind;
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

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::archive::{Archive, MAX_UNPACKED_SIZE};
use self::gzip::GzipReader;
use self::kind::{Document, Kind};
use self::paragraphs::ParagraphWriter;
use self::syntax::Syntax;
use super::source::open_file;
use super::{Charset, Decoder, FileEncoding, Input, sniff};
use crate::name::Name;
use crate::output::progress;

/// Opens `path` as what its extension says it is.
pub fn open(path: &Path, charset: Charset) -> Result<Input> {
    let name = Name::of(path);
    match Kind::of(path) {
        (Kind::Foreign(advice), _) => {
            bail!("{name}: found a kind of file that cannot be read; {advice}")
        }
        (Kind::Text, false) => Input::open(path, charset),
        (Kind::Text, true) => Ok(Input::new(
            name,
            GzipReader::new(progress::counted(open_file(path)?)),
            charset,
        )),
        (Kind::Document(document), is_packed) => {
            let file = open_file(path)?;
            let encoding = charset.for_file(&name);
            let text = background::spawn(name.clone(), move |out| {
                extract(document, file, is_packed, encoding, out)
            });
            Ok(Input::new(name, text?, Charset::default()))
        }
    }
}

/// Opens `paths` in order. Each document has a thread, so the next few are started early.
pub fn open_all(paths: Vec<PathBuf>, charset: Charset) -> impl Iterator<Item = Result<Input>> {
    let (mut paths, mut next) = (paths.into_iter(), VecDeque::new());
    let ahead = rayon::current_num_threads().min(8);
    iter::from_fn(move || {
        next.extend(paths.by_ref().take(ahead - next.len()).map(|path| {
            let is_document = matches!(Kind::of(&path), (Kind::Document(_), _)) && path.is_file();
            (is_document.then(|| open(&path, charset)), path)
        }));
        next.pop_front()
            .map(|(early, path)| early.unwrap_or_else(|| open(&path, charset)))
    })
}

/// Why a file in a folder is passed over.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unreadable {
    /// Its start is no text in any encoding.
    Binary,
    /// With what to do about it.
    Foreign(&'static str),
}

pub fn unreadable(path: &Path, charset: Charset) -> Option<Unreadable> {
    let bytes: Box<dyn Read> = match Kind::of(path) {
        (Kind::Document(_), _) => return None,
        (Kind::Foreign(advice), _) => return Some(Unreadable::Foreign(advice)),
        (Kind::Text, false) => Box::new(File::open(path).ok()?),
        (Kind::Text, true) => Box::new(GzipReader::new(File::open(path).ok()?)),
    };
    let encoding = charset.for_file(&Name::of(path));
    let start = Decoder::new(bytes, encoding).read(sniff::SAMPLE_SIZE, &mut String::new());
    start
        .is_err_and(|fault| fault.is::<sniff::BinaryFile>())
        .then_some(Unreadable::Binary)
}

fn extract(
    document: Document,
    file: File,
    is_packed: bool,
    encoding: FileEncoding,
    out: &mut ParagraphWriter,
) -> Result<()> {
    let stream = |file| -> Box<dyn Read> {
        let bytes = progress::counted(file);
        if is_packed {
            Box::new(GzipReader::new(bytes))
        } else {
            bytes
        }
    };
    let whole = |file: File| {
        progress::advance(file.metadata()?.len());
        if is_packed { unpack(file) } else { Ok(file) }
    };
    match document {
        Document::Html => html::read(stream(file), encoding, Syntax::Html, out),
        Document::Xhtml => xml::read_xhtml(stream(file), encoding, out),
        Document::Xml => xml::read_any(stream(file), encoding, out),
        Document::Word => word::read(Archive::new(whole(file)?)?, out),
        Document::Writer => open_document::read(Archive::new(whole(file)?)?, out),
        Document::Epub => epub::read(Archive::new(whole(file)?)?, out),
        Document::Pdf => pdf::read(whole(file)?, out),
    }
}

/// A temporary copy, for formats that are not read from start to end.
fn unpack(packed: File) -> Result<File> {
    let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
    let size = io::copy(
        &mut GzipReader::new(packed).take(MAX_UNPACKED_SIZE + 1),
        &mut copy,
    )?;
    ensure!(
        size <= MAX_UNPACKED_SIZE,
        "found over 1 GiB when unpacked, expected at most 1 GiB"
    );
    copy.rewind()?;
    Ok(copy)
}
