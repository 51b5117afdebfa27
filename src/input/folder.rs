//! Finds the files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use crate::name::{Name, is_standard_stream};

/// The files under `folder` in sorted order, without hidden ones. Links are followed.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    // The folder that the user named is read whatever it is called.
    let is_hidden =
        |path: &Path| path != folder && (has_hidden_name(path) || has_hidden_attribute(path));
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry.path()));
    let mut files = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                // A broken link, such as an editor's lock file, fails before the filter sees it.
                // An error with no I/O cause is a link to an enclosing folder, which adds nothing.
                if !is_hidden(path)
                    && let Some(cause) = error.io_error()
                {
                    bail!("{}: cannot read: {cause}", Name::of(path));
                }
            }
        }
    }
    Ok(files)
}

fn has_hidden_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    // Word keeps a hidden lock file beside each document that is open.
    let is_word_lock_file = name.starts_with(b"~$") && name.ends_with(b".docx");
    name.starts_with(b".") || is_word_lock_file
}

/// Windows hides a file by an attribute, as it does the `desktop.ini` of a folder.
#[cfg(windows)]
fn has_hidden_attribute(path: &Path) -> bool {
    use std::os::windows::fs::MetadataExt;
    fs::symlink_metadata(path)
        .is_ok_and(|metadata| winapi_util::file::is_hidden(metadata.file_attributes().into()))
}

#[cfg(not(windows))]
fn has_hidden_attribute(_: &Path) -> bool {
    false
}

/// A value that is the same for every path to one file: its device and inode. A `Handle` would do
/// too, but would keep each file open. Standard input has none.
#[cfg(unix)]
pub fn file_id(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    if is_standard_stream(path) {
        return None;
    }
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.dev(), metadata.ino()))
}

/// The canonical path, which is the nearest thing to an inode that other systems offer here.
#[cfg(not(unix))]
pub fn file_id(path: &Path) -> Option<PathBuf> {
    if is_standard_stream(path) {
        return None;
    }
    fs::canonicalize(path).ok()
}
