//! Expands the paths on the command line into the files to read, and makes sure that the output
//! is not among them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use foldhash::HashSet;
use same_file::Handle;
use walkdir::WalkDir;

use super::text::place::Place;
use crate::input::documents::{self, Unreadable};
use crate::input::{self, Charset};
use crate::name::{Name, is_standard_stream, regular_file};
use crate::output::complain;

/// A handle that identifies where the results go, unless that is a file that does not exist yet.
pub fn destination(out: &Path) -> Option<Handle> {
    if is_standard_stream(out) {
        Handle::stdout().ok()
    } else {
        regular_file(out)
    }
}

/// `paths`, with each folder replaced by the files under it.
///
/// A path that is the output is an error. Inside a folder the output is just left out, as is a file
/// that has been reached before, and a file that cannot be read as text is skipped with a warning.
pub fn list(paths: &[PathBuf], out: &Path, charset: Charset) -> Result<Vec<PathBuf>> {
    let outputs = [destination(out), Handle::stdout().ok()];
    let mut files = Vec::new();
    let mut seen = HashSet::default();
    let mut skipped = BTreeMap::<Unreadable, Vec<PathBuf>>::new();
    for path in paths {
        for output in &outputs {
            input::refuse_output(path, output.as_ref())?;
        }
        if is_standard_stream(path) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for file in walk(path)? {
            let handle = regular_file(&file);
            let is_output = handle.is_some() && outputs.contains(&handle);
            let is_new = file_id(&file).is_none_or(|id| seen.insert(id));
            if is_output || !is_new {
                continue;
            }
            match documents::unreadable(&file, charset) {
                Some(reason) => skipped.entry(reason).or_default().push(file),
                None => files.push(file),
            }
        }
    }
    ensure!(
        files.len() <= Place::MAX_FILES,
        "found over 16 million files, expected fewer"
    );
    for (reason, skipped_files) in skipped {
        warn_of_skipped_files(reason, &skipped_files);
    }
    Ok(files)
}

/// Gives one warning for all of `files`, of which there is at least one.
fn warn_of_skipped_files(reason: Unreadable, files: &[PathBuf]) {
    let first = Name::of(&files[0]);
    let others = and_more(files.len() - 1);
    complain(match reason {
        Unreadable::Binary => format!("{first}: warning: skipped this binary file{others}"),
        Unreadable::Unsupported(advice) => {
            format!("{first}: warning: skipped this file{others}; {advice}")
        }
    });
}

/// Warns of texts that are references too. A text compared with itself loses some of its keywords.
pub fn warn_of_shared_files(texts: &[PathBuf], references: &[PathBuf]) {
    if references.is_empty() {
        return;
    }
    let reference_ids: HashSet<_> = references.iter().filter_map(|path| file_id(path)).collect();
    let mut shared = texts
        .iter()
        .filter(|path| file_id(path).is_some_and(|id| reference_ids.contains(&id)));
    if let Some(first) = shared.next() {
        let first = Name::of(first);
        let others = and_more(shared.count());
        complain(format!(
            "{first}: warning: --against has this file too{others}, which weakens the keywords"
        ));
    }
}

/// The words that stand in a message for the files after the first.
fn and_more(others: usize) -> String {
    if others == 0 {
        String::new()
    } else {
        format!(", and {others} more")
    }
}

/// A value that is the same for every path to one file: its device and inode. A `Handle` would do
/// too, but would keep each file open. Standard input has none.
#[cfg(unix)]
fn file_id(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    if is_standard_stream(path) {
        return None;
    }
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.dev(), metadata.ino()))
}

/// The canonical path, which is the nearest thing to an inode that other systems offer here.
#[cfg(not(unix))]
fn file_id(path: &Path) -> Option<PathBuf> {
    if is_standard_stream(path) {
        return None;
    }
    fs::canonicalize(path).ok()
}

/// The files under `folder` in sorted order, without hidden ones. Links are followed.
fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    // The folder that the user named is read whatever it is called.
    let is_hidden = |path: &Path| path != folder && has_hidden_name(path);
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
