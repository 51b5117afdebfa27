//! A file that changes only once its whole new content is at hand.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::mark::Mark;
use super::signals;

pub struct Replacement {
    path: PathBuf,
    /// Has no name, so that a killed run leaves nothing behind.
    pub draft: File,
}

impl Replacement {
    /// `path` is no link, and is writable if it exists.
    pub fn of(path: PathBuf) -> io::Result<Self> {
        let draft = match tempfile::tempfile_in(folder_of(&path)) {
            Err(_) if path.exists() => tempfile::tempfile(),
            draft => draft,
        }?;
        Ok(Self { path, draft })
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Gives the file the draft's content. If that would lose anything, the old content is copied
    /// first, and `announce_copy` is told where.
    pub fn commit(mut self, announce_copy: impl FnOnce(&Path)) -> Result<()> {
        let mark = Mark::of_content(&self.draft).context("cannot write")?;
        let needs_copy = self.exists() && !self.is_dispensable(&mark);
        signals::put_off_during(|| {
            if needs_copy {
                announce_copy(&self.keep_old().context("cannot keep a copy of it")?);
            }
            self.replace(&mark).context("cannot write")
        })?
    }

    /// Whether the old content is empty, an unchanged result of ours, or the same as the new.
    fn is_dispensable(&self, new: &Mark) -> bool {
        let is_empty = fs::metadata(&self.path).is_ok_and(|old| old.len() == 0);
        let old = File::open(&self.path).and_then(|old| Mark::of_content(&old));
        is_empty || old.is_ok_and(|old| old == *new || Some(old) == Mark::found_on(&self.path))
    }

    /// Copies the old content to a new hidden file: beside it or, failing that, a temporary one.
    fn keep_old(&self) -> io::Result<PathBuf> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        // Room for the rest within 255 bytes.
        let short = name
            .char_indices()
            .take_while(|&(at, _)| at < 200)
            .map(|(_, kept)| kept);
        let short: String = short.collect();
        let keep_in = |folder: &Path| {
            let mut old = File::open(&self.path)?;
            let mut copy = filled_file_in(folder, &mut old)?;
            // Where the owner cannot be kept, the copy is the user's own and private.
            let _ = adopt(copy.as_file(), &old.metadata()?);
            let mut number = 1;
            loop {
                let name = format!(".{short}.old{number}");
                match copy.persist_noclobber(folder.join(&name)) {
                    Ok(_) => return Ok(name),
                    Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => {
                        copy = taken.file
                    }
                    Err(failure) => return Err(failure.error),
                }
                number += 1;
            }
        };
        let beside = keep_in(folder_of(&self.path)).map(|name| self.path.with_file_name(name));
        let elsewhere = std::env::temp_dir();
        beside.or_else(|_| keep_in(&elsewhere).map(|name| elsewhere.join(name)))
    }

    fn replace(&mut self, mark: &Mark) -> io::Result<()> {
        match self.swap_in(mark) {
            // The folder is closed or sticky, or the file is another user's or a mount of its own.
            Err(error) if is_refusal(&error) && self.exists() => self.copy_in(mark),
            result => result,
        }
    }

    fn swap_in(&mut self, mark: &Mark) -> io::Result<()> {
        let new = filled_file_in(folder_of(&self.path), &mut self.draft)?;
        // The old file's mode or owner might forbid marking, so the mark comes first.
        mark.put_on(new.path());
        if !self.exists() {
            // Only the system knows the mode of a new file here.
            File::create_new(&self.path)?;
        }
        adopt(new.as_file(), &fs::metadata(&self.path)?)?;
        new.persist(&self.path)
            .map(drop)
            .map_err(|failure| failure.error)
    }

    fn copy_in(&mut self, mark: &Mark) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.path)?;
        self.draft.rewind()?;
        let length = io::copy(&mut self.draft, &mut file)?;
        file.set_len(length)?;
        mark.put_on(&self.path);
        file.sync_all()
    }
}

fn is_refusal(error: &io::Error) -> bool {
    use ErrorKind::{
        InvalidInput, PermissionDenied, ReadOnlyFilesystem, ResourceBusy, Unsupported,
    };
    matches!(
        error.kind(),
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy | Unsupported | InvalidInput
    )
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// A copy of `content` that is safe on the disk, and is removed unless it is given a name.
fn filled_file_in(folder: &Path, content: &mut File) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new_in(folder)?;
    content.rewind()?;
    io::copy(content, file.as_file_mut())?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Gives `file` the owner, group and mode of `old`.
fn adopt(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, Some(old.uid()), Some(old.gid()))?;
    }
    file.set_permissions(old.permissions())
}
