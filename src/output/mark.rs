//! The mark by which a later run knows a file for an unchanged result of ours.
//!
//! The mark is kept outside the file's content: in an extended attribute or, on Windows, in an
//! alternate data stream. An editor may keep it while it changes the content, so the mark is a
//! digest of the content, and not merely a label.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

/// Marks are stored with users' files, so another kind of digest needs another version.
const VERSION: u32 = 1;

/// The version, a space, and the 128-bit XXH3 hash of a file's content in hexadecimal.
#[derive(Debug, PartialEq)]
pub struct Mark(Vec<u8>);

impl Mark {
    /// The mark that fits the content of `file`.
    pub fn of_content(mut file: &File) -> io::Result<Self> {
        file.rewind()?;
        let mut content = BufReader::with_capacity(64 << 10, file);
        let mut hasher = Xxh3::new();
        while let length @ 1.. = content.fill_buf()?.len() {
            hasher.update(content.buffer());
            content.consume(length);
        }
        Ok(Self(
            format!("{VERSION} {:032x}", hasher.digest128()).into(),
        ))
    }

    /// The mark that the file at `path` carries, whether or not it still fits.
    pub fn found_on(path: &Path) -> Option<Self> {
        storage::read(path).map(Self)
    }

    /// Some file systems hold no marks. That is no error: a later run just keeps a copy.
    pub fn put_on(&self, path: &Path) {
        let _ = storage::write(path, &self.0);
    }
}

#[cfg(unix)]
mod storage {
    use std::io;
    use std::path::Path;

    /// Linux lets ordinary users write only the attributes that start with `user.`.
    const ATTRIBUTE: &str = "user.wordgames.result";

    pub fn read(path: &Path) -> Option<Vec<u8>> {
        xattr::get(path, ATTRIBUTE).ok()?
    }

    pub fn write(path: &Path, mark: &[u8]) -> io::Result<()> {
        xattr::set(path, ATTRIBUTE, mark)
    }
}

#[cfg(windows)]
mod storage {
    use std::ffi::OsString;
    use std::path::{self, Path};
    use std::{fs, io};

    pub fn read(path: &Path) -> Option<Vec<u8>> {
        fs::read(stream(path).ok()?).ok()
    }

    pub fn write(path: &Path, mark: &[u8]) -> io::Result<()> {
        fs::write(stream(path)?, mark)
    }

    /// The path is made absolute, or a file named `a` would be taken for the drive `a:`.
    fn stream(path: &Path) -> io::Result<OsString> {
        let mut stream = path::absolute(path)?.into_os_string();
        stream.push(":wordgames.result");
        Ok(stream)
    }
}
