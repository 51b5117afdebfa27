//! Replaces a file only once its whole new content is at hand, and never loses a user's own file.
//!
//! The new content is first written to a nameless temporary file, the draft. To commit it, the
//! draft is copied to a file beside the old one, which is then renamed over it in one atomic step.
//! Where that is not allowed, the draft is copied into the old file. Old content that is not an
//! earlier result of this program, as told by its [`Mark`], is first saved in a hidden backup.

use std::env;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::mark::Mark;
use super::signals;

/// A backup is named after about this many bytes of the file's name. That leaves room for its dot
/// and its suffix within the 255 bytes that file systems allow.
const BACKUP_STEM_BYTES: usize = 200;

/// A file that is to be made or replaced, and its new content so far.
pub struct Replacement {
    path: PathBuf,
    /// The new content. This file has no name, so that a killed run leaves nothing behind.
    pub draft: File,
}

impl Replacement {
    /// `path` must not be a symbolic link, and must be writable if it exists.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        let draft = match tempfile::tempfile_in(folder_of(&path)) {
            Ok(draft) => draft,
            // A file that exists can be written even in a folder that takes no new files.
            Err(_) if path.exists() => tempfile::tempfile()?,
            Err(error) => return Err(error),
        };
        Ok(Self { path, draft })
    }

    /// Waits until no other run holds the lock for this file, and holds it until the result is
    /// dropped. A lock on the file itself would be lost in a rename, so it is on the folder.
    pub fn lock(&self) -> io::Result<File> {
        let holder = if cfg!(windows) {
            // Windows locks no folder, so all of a user's runs share one file.
            let path = env::temp_dir().join("wordgames.lock");
            File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(path)?
        } else {
            File::open(folder_of(&self.path))?
        };
        holder.lock()?;
        Ok(holder)
    }

    /// Whether [`Self::commit`] would have to make a backup.
    pub fn would_lose_content(&self) -> io::Result<bool> {
        Ok(self.needs_backup(&Mark::of_content(&self.draft)?))
    }

    /// Gives the file the draft's content. If that would lose anything, the old content is backed
    /// up first, and `on_backup` is told where.
    pub fn commit(mut self, on_backup: impl FnOnce(&Path)) -> Result<()> {
        let mark = Mark::of_content(&self.draft).context("cannot write")?;
        let needs_backup = self.needs_backup(&mark);
        signals::ignore_hang_up()?;
        signals::defer_during(|| {
            if needs_backup {
                let backup = self.back_up().context("cannot keep a copy of it")?;
                on_backup(&backup);
            }
            self.replace(Some(&mark)).context("cannot write")
        })?
    }

    /// Gives the file the draft's content, which is a later state of the old, so no backup is made.
    /// The file gets no mark: it cannot be made again, so a result must not replace it unnoticed.
    pub fn update(mut self) -> Result<()> {
        signals::defer_hang_up_too()?;
        signals::defer_during(|| self.replace(None).context("cannot write"))?
    }

    /// Whether there is old content that is neither the same as the new nor an unchanged result.
    fn needs_backup(&self, new_mark: &Mark) -> bool {
        let has_content = fs::metadata(&self.path).is_ok_and(|old| old.len() > 0);
        if !has_content {
            return false;
        }
        let Ok(old_mark) = File::open(&self.path).and_then(|old| Mark::of_content(&old)) else {
            return true;
        };
        let is_same_as_new = old_mark == *new_mark;
        let is_unchanged_result = Mark::found_on(&self.path) == Some(old_mark);
        !is_same_as_new && !is_unchanged_result
    }

    /// Copies the old content to a new hidden file, and returns its path. The copy is beside the
    /// file or, failing that, in the temporary folder.
    fn back_up(&self) -> io::Result<PathBuf> {
        if let Ok(name) = self.back_up_in(folder_of(&self.path)) {
            return Ok(self.path.with_file_name(name));
        }
        let folder = env::temp_dir();
        let name = self.back_up_in(&folder)?;
        Ok(folder.join(name))
    }

    /// Copies the old content to the first of `.NAME.old1`, `.NAME.old2` and so on that is free in
    /// `folder`, and returns that name.
    fn back_up_in(&self, folder: &Path) -> io::Result<String> {
        let mut old = File::open(&self.path)?;
        let mut backup = temporary_copy_in(folder, &mut old)?;
        // Where the owner cannot be kept, the backup is the user's own and private.
        let _ = copy_owner_and_mode(&old.metadata()?, backup.as_file());

        let stem = backup_stem(&self.path);
        let mut number = 1;
        loop {
            let name = format!(".{stem}.old{number}");
            let Err(failure) = backup.persist_noclobber(folder.join(&name)) else {
                return Ok(name);
            };
            if failure.error.kind() != ErrorKind::AlreadyExists {
                return Err(failure.error);
            }
            backup = failure.file;
            number += 1;
        }
    }

    fn replace(&mut self, mark: Option<&Mark>) -> io::Result<()> {
        match self.replace_by_rename(mark) {
            // The folder is closed or sticky, or the file is another user's or a mount of its own.
            Err(error) if is_refusal(&error) && self.path.exists() => self.overwrite_in_place(mark),
            result => result,
        }
    }

    fn replace_by_rename(&mut self, mark: Option<&Mark>) -> io::Result<()> {
        let new = temporary_copy_in(folder_of(&self.path), &mut self.draft)?;
        // The old file's mode or owner might forbid marking, so the mark comes first.
        if let Some(mark) = mark {
            mark.put_on(new.path());
        }
        if !self.path.exists() {
            // Only the system knows what mode a new file gets here, so it makes one to copy that
            // from.
            File::create_new(&self.path)?;
        }
        copy_owner_and_mode(&fs::metadata(&self.path)?, new.as_file())?;
        new.persist(&self.path)?;
        Ok(())
    }

    fn overwrite_in_place(&mut self, mark: Option<&Mark>) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.path)?;
        fill(&mut file, &mut self.draft)?;
        if let Some(mark) = mark {
            mark.put_on(&self.path);
        }
        sync(&file)
    }
}

/// Gives `file` the `content`, without tearing it if the disk is full. The part that needs new
/// space is written first, while the old content is still whole.
fn fill(file: &mut File, content: &mut (impl Read + Seek)) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let length = content.seek(SeekFrom::End(0))?;
    content.seek(SeekFrom::Start(old_length))?;
    // Some file systems report a full disk only when they are synced.
    if let Err(error) = io::copy(content, file).and_then(|_| sync(file)) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    content.rewind()?;
    io::copy(&mut content.take(old_length), file)?;
    file.set_len(length)
}

/// Whether the system would not allow an operation, as opposed to failing at it, as on a full disk.
fn is_refusal(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::ResourceBusy
            | ErrorKind::Unsupported
            | ErrorKind::InvalidInput
    )
}

/// The characters of the file's name that start within its first [`BACKUP_STEM_BYTES`].
fn backup_stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.char_indices()
        .take_while(|&(offset, _)| offset < BACKUP_STEM_BYTES)
        .map(|(_, character)| character)
        .collect()
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Copies `content` to a new file and syncs it to the disk. The copy is removed when it is dropped,
/// unless it has been persisted.
fn temporary_copy_in(folder: &Path, content: &mut File) -> io::Result<NamedTempFile> {
    let mut copy = NamedTempFile::new_in(folder)?;
    content.rewind()?;
    io::copy(content, copy.as_file_mut())?;
    sync(copy.as_file())?;
    Ok(copy)
}

/// Waits until the content of `file` is on the disk, where its file system can tell.
fn sync(file: &File) -> io::Result<()> {
    // On macOS this is `F_FULLFSYNC`, which network shares refuse. Rust has no kind for that error.
    const MACOS_ENOTSUP: i32 = 45;
    file.sync_all().or_else(|error| {
        let is_refused = cfg!(target_os = "macos") && error.raw_os_error() == Some(MACOS_ENOTSUP);
        if is_refused { Ok(()) } else { Err(error) }
    })
}

/// Gives `file` the owner, group and mode that `original` describes.
fn copy_owner_and_mode(original: &Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, Some(original.uid()), Some(original.gid()))?;
    }
    file.set_permissions(original.permissions())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// New content whose copying fails after `room` bytes, as it would on a disk with so much room.
    struct Content {
        text: Cursor<&'static str>,
        room: u64,
    }

    impl Read for Content {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let position = self.text.position();
            if position == self.room && position < self.text.get_ref().len() as u64 {
                return Err(ErrorKind::StorageFull.into());
            }
            self.text.read(&mut buffer[..1])
        }
    }

    impl Seek for Content {
        fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
            self.text.seek(position)
        }
    }

    #[test]
    fn a_file_that_is_filled_in_place_ends_up_all_old_or_all_new() {
        for (text, room, expected) in [
            ("new and longer", 7, "old"),
            ("new and longer", 14, "new and longer"),
            ("n", 3, "n"),
        ] {
            let mut file = NamedTempFile::new().unwrap();
            fs::write(&file, "old").unwrap();
            let text = Cursor::new(text);
            let result = fill(file.as_file_mut(), &mut Content { text, room });
            assert_eq!(fs::read_to_string(&file).unwrap(), expected);
            assert_eq!(result.is_err(), expected == "old");
        }
    }
}
