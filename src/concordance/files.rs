//! Which files are read, and that none of them is the one written.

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

/// The file that the results go to, where they go to one.
pub fn destination(out: &Path) -> Option<Handle> {
    if is_standard_stream(out) {
        Handle::stdout().ok()
    } else {
        regular_file(out)
    }
}

/// `paths`, with every folder replaced by the texts under it.
pub fn list(paths: &[PathBuf], out: &Path, charset: Charset) -> Result<Vec<PathBuf>> {
    let out = destination(out);
    let out = out.as_ref();
    let mut seen = HashSet::default();
    let (mut files, stdout) = (Vec::new(), Handle::stdout().ok());
    let mut skipped = BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        input::refuse_output(path, out)?;
        input::refuse_output(path, stdout.as_ref())?;
        if is_standard_stream(path) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for file in walk(path)? {
            let is_output = regular_file(&file)
                .is_some_and(|file| [out, stdout.as_ref()].contains(&Some(&file)));
            if !is_output && identity(&file).is_none_or(|file| seen.insert(file)) {
                match documents::unreadable(&file, charset) {
                    Some(reason) => skipped.entry(reason).or_default().push(file),
                    None => files.push(file),
                }
            }
        }
    }
    ensure!(
        files.len() <= Place::MAX_FILES,
        "found over 16 million files, expected fewer"
    );
    for (reason, skipped) in skipped {
        let first = Name::of(&skipped[0]);
        let others = and_more(skipped.len() - 1);
        complain(match reason {
            Unreadable::Binary => format!("{first}: warning: skipped this binary file{others}"),
            Unreadable::Foreign(advice) => {
                format!("{first}: warning: skipped this file{others}; {advice}")
            }
        });
    }
    Ok(files)
}

/// A text that is compared with itself loses some of its keywords, so the user is told.
pub fn warn_of_overlap(files: &[PathBuf], references: &[PathBuf]) {
    if references.is_empty() {
        return;
    }
    let identity = |path: &PathBuf| identity(path).filter(|_| !is_standard_stream(path));
    let in_reference: HashSet<_> = references.iter().filter_map(identity).collect();
    let is_shared = |path: &&PathBuf| identity(path).is_some_and(|it| in_reference.contains(&it));
    let mut shared = files.iter().filter(is_shared);
    if let Some(first) = shared.next() {
        let (first, others) = (Name::of(first), and_more(shared.count()));
        complain(format!(
            "{first}: warning: --against has this file too{others}, which weakens the keywords"
        ));
    }
}

fn and_more(others: usize) -> String {
    if others == 0 {
        String::new()
    } else {
        format!(", and {others} more")
    }
}

/// The same for every way to one file. A `Handle` would keep each file open.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    // A folder that the user named is read whatever it is called.
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        // Word hides a lock file beside each document that is open.
        path != folder
            && (name.starts_with(b".") || name.starts_with(b"~$") && name.ends_with(b".docx"))
    };
    let (walk, mut files) = (
        WalkDir::new(folder).follow_links(true).sort_by_file_name(),
        Vec::new(),
    );
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry.path()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // A broken link, such as an editor's lock file, fails before the filter sees it.
            // A link to a folder that holds it has no cause, and leads to nothing new.
            Err(error) if !error.path().is_some_and(is_hidden) => {
                if let Some(cause) = error.io_error() {
                    bail!(
                        "{}: cannot read: {cause}",
                        Name::of(error.path().unwrap_or(folder))
                    );
                }
            }
            _ => {}
        }
    }
    Ok(files)
}
