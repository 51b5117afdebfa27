//! Expands the paths on the command line into the files to read, and makes sure that the output
//! is not among them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use same_file::Handle;

use crate::concordance::corpus::place::Place;
use crate::input::documents::{self, Unreadable};
use crate::input::folder::{file_id, walk};
use crate::input::{self, Charset};
use crate::name::{Name, and_more, is_standard_stream, regular_file};
use crate::output::warn;
use crate::warning::Warning;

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
    let others = and_more(files.len() - 1);
    let problem = match reason {
        Unreadable::Binary => format!("skipped this binary file{others}"),
        Unreadable::Unsupported(advice) => format!("skipped this file{others}; {advice}"),
    };
    warn(Warning::at(&Name::of(&files[0]), problem));
}

/// For each of the `references`, the path by which it is among the `texts`, if it is.
pub fn among_texts<'a>(references: &[PathBuf], texts: &'a [PathBuf]) -> Vec<Option<&'a Path>> {
    if references.is_empty() {
        return Vec::new();
    }
    let texts_by_id: HashMap<_, _> = texts
        .iter()
        .filter_map(|path| Some((file_id(path)?, path.as_path())))
        .collect();
    let find = |path: &PathBuf| texts_by_id.get(&file_id(path)?).copied();
    references.iter().map(find).collect()
}

/// The other `references`, if all of the `texts` are among them.
pub fn besides_all_texts(references: &[PathBuf], texts: &[PathBuf]) -> Option<Vec<PathBuf>> {
    // Standard input has no ID, and goes by its name.
    let identity = |path: &PathBuf| file_id(path).ok_or_else(|| path.clone());
    let of_texts: HashSet<_> = texts.iter().map(identity).collect();
    let of_references: HashSet<_> = references.iter().map(identity).collect();
    let others = references
        .iter()
        .filter(|it| !of_texts.contains(&identity(it)));
    of_texts
        .is_subset(&of_references)
        .then(|| others.cloned().collect())
}

/// The `references` without those that are among the `texts`, since a text that is compared with
/// itself loses some of its keywords. If that would leave none, they all stay.
pub fn without_texts(references: Vec<PathBuf>, texts: &[PathBuf]) -> Vec<PathBuf> {
    let shared = among_texts(&references, texts);
    let Some(first) = shared.iter().flatten().next() else {
        return references;
    };
    let shared_count = shared.iter().flatten().count();
    let others = and_more(shared_count - 1);
    let say = |problem| warn(Warning::at(&Name::of(first), problem));
    if shared_count == references.len() {
        say(format!(
            "--against has only this file{others}, which weakens the keywords"
        ));
        return references;
    }
    say(format!(
        "--against leaves out this file{others}, since a text is no reference for itself"
    ));
    let pairs = references.into_iter().zip(&shared);
    pairs
        .filter(|(_, text)| text.is_none())
        .map(|(path, _)| path)
        .collect()
}
