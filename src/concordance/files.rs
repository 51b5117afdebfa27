//! Which files are read, and that none of them is the one written.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use same_file::Handle;
use walkdir::WalkDir;

use crate::name::{Name, is_standard_stream};
use crate::output::regular_file;

/// The file that the results go to, where they go to one.
pub struct Destination {
    file: Option<Handle>,
    is_replaced: bool,
}

impl Destination {
    pub fn new(out: &Path) -> Self {
        if is_standard_stream(out) {
            Self { file: Handle::stdout().ok(), is_replaced: false }
        } else {
            Self { file: regular_file(out), is_replaced: true }
        }
    }

    fn is(&self, path: &Path) -> bool {
        let file = if is_standard_stream(path) { Handle::stdin().ok() } else { regular_file(path) };
        file.is_some() && file == self.file
    }

    pub fn refuse_as_input(&self, path: &Path) -> Result<()> {
        ensure!(
            !(self.is_replaced && self.is(path)),
            "{}: is both an input and the output; write to another file",
            Name::of(path)
        );
        Ok(())
    }
}

/// `paths`, with every folder replaced by the files under it.
pub fn list(paths: &[PathBuf], destination: &Destination) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        destination.refuse_as_input(path)?;
        if is_standard_stream(path) || !path.is_dir() {
            files.push(path.clone());
        } else {
            add_folder(path, destination, &mut files)?;
        }
    }
    Ok(files)
}

fn add_folder(folder: &Path, destination: &Destination, files: &mut Vec<PathBuf>) -> Result<()> {
    // A folder that the user named is read whatever it is called.
    let is_hidden = |path: &Path| {
        path != folder
            && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && !destination.is(entry.path()) => {
                files.push(entry.into_path());
            }
            // A broken link, such as an editor's lock file, fails before the filter sees it.
            Err(error) if !error.path().is_some_and(is_hidden) => {
                let name = Name::of(error.path().unwrap_or(folder));
                match error.io_error() {
                    Some(cause) => bail!("{name}: cannot read: {cause}"),
                    None => bail!("{name}: cannot read: it links to a folder that holds it"),
                }
            }
            _ => {}
        }
    }
    Ok(())
}
