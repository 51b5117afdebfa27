//! Marks a file of results, so that a later run can tell that it is safe to write over.
//!
//! The mark is kept outside the file's content: in an extended attribute or, on Windows, in an
//! alternate data stream. An editor may keep it while it changes the content, so the mark is a
//! digest of the content, and not merely a label.

use std::fs::File;
use std::io::{self, BufReader, Seek};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

/// Marks are stored with users' files, so another kind of digest needs another version.
const VERSION: u32 = 1;

const BUFFER_BYTES: usize = 64 << 10;

/// The version, a space, and the 128-bit XXH3 hash of a file's content in hexadecimal.
#[derive(Debug, PartialEq)]
pub struct Mark(Vec<u8>);

impl Mark {
    /// The mark that fits the content of `file`.
    pub fn of_content(mut file: &File) -> io::Result<Self> {
        file.rewind()?;
        let mut hasher = Xxh3::new();
        io::copy(
            &mut BufReader::with_capacity(BUFFER_BYTES, file),
            &mut hasher,
        )?;
        let text = format!("{VERSION} {:032x}", hasher.digest128());
        Ok(Self(text.into_bytes()))
    }

    /// The mark that the file at `path` carries, whether or not it still fits. It is only ever
    /// compared, so it may hold any bytes.
    pub fn found_on(path: &Path) -> Option<Self> {
        storage::read(path).map(Self)
    }

    /// Stores the mark with the file at `path`. Some file systems hold no marks. That is no error:
    /// a later run just keeps a backup.
    pub fn put_on(&self, path: &Path) {
        let _ = storage::write(path, &self.0);
    }
}

/// Stores a mark in an extended attribute.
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

/// Stores a mark in an alternate data stream.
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

    /// The path of the stream. It is absolute, or a file named `a` would be taken for the drive
    /// `a:`.
    fn stream(path: &Path) -> io::Result<OsString> {
        let mut stream = path::absolute(path)?.into_os_string();
        stream.push(":wordgames.result");
        Ok(stream)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use tempfile::NamedTempFile;

    use super::*;
    use crate::testing::for_all;

    /// A file that holds `content`, and the mark that fits it.
    fn file_and_mark(content: &[u8]) -> (NamedTempFile, Mark) {
        let mut file = NamedTempFile::new().unwrap();
        file.write_all(content).unwrap();
        let mark = Mark::of_content(file.as_file()).unwrap();
        (file, mark)
    }

    #[test]
    fn a_mark_reads_back_and_fits_only_until_the_content_changes() {
        for_all(50, vec(any::<u8>(), 0..300), |content| {
            let (mut file, mark) = file_and_mark(&content);
            assert_eq!(Mark::found_on(file.path()), None);
            mark.put_on(file.path());
            assert_eq!(Mark::found_on(file.path()).as_ref(), Some(&mark));

            file.write_all(b"more").unwrap();
            assert_ne!(Mark::of_content(file.as_file()).unwrap(), mark);
        });
    }

    #[test]
    fn no_stored_bytes_make_the_reader_panic_or_pass_for_the_true_mark() {
        let stored = prop_oneof![
            vec(any::<u8>(), 0..300),
            "[0-2] [0-9a-f]{31,33}".prop_map(String::into_bytes),
        ];
        for_all(200, stored, |bytes| {
            let (file, mark) = file_and_mark(b"a result");
            storage::write(file.path(), &bytes).unwrap();
            assert_ne!(Mark::found_on(file.path()), Some(mark));
        });
    }
}
