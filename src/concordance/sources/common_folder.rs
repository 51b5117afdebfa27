//! Names files from the folder that holds them all. A web page is for sending to others, who need
//! not see where its texts were kept.

use std::path::{self, Component, Path, PathBuf, is_separator};

use itertools::Itertools;

use crate::name::{Name, is_standard_stream};

pub struct CommonFolder(PathBuf);

impl CommonFolder {
    pub fn of(paths: &[PathBuf]) -> Self {
        let mut files = paths.iter().filter(|path| !is_standard_stream(path));
        let mut folder = files.next().map(|path| in_full(path)).unwrap_or_default();
        folder.pop();
        for file in files.map(|path| in_full(path)) {
            while !file.starts_with(&folder) && folder.pop() {}
        }
        Self(folder)
    }

    /// The path to `file` from this folder.
    pub fn name_of(&self, file: &Path) -> Name {
        let full = in_full(file);
        let below = full.strip_prefix(&self.0).ok();
        Name::of(below.filter(|_| !is_standard_stream(file)).unwrap_or(file))
    }

    /// A `pattern` for paths, without the names of this folder and of those above it.
    pub fn shorten(&self, pattern: &str) -> String {
        let above: Vec<_> = self.0.iter().map(|name| name.to_string_lossy()).collect();
        let is_above = |name: &&str| above.iter().any(|it| it.eq_ignore_ascii_case(name));
        let mut names = pattern.split(is_separator).filter(|it| !it.is_empty());
        let below: Vec<_> = names
            .by_ref()
            .rev()
            .take_while(|it| !is_above(it))
            .collect();
        match below.as_slice() {
            [] => ".".into(),
            _ => below.iter().rev().join("/"),
        }
    }
}

/// `path` from the root, without any `..`. Links are not followed, since they may lead to names
/// that the user never gave.
pub fn in_full(path: &Path) -> PathBuf {
    let absolute = path::absolute(path).unwrap_or_else(|_| path.into());
    let mut full = PathBuf::new();
    for component in absolute.components() {
        if component == Component::ParentDir {
            full.pop();
        } else {
            full.push(component);
        }
    }
    full
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(paths: &[PathBuf]) -> String {
        let folder = CommonFolder::of(paths);
        let names = paths.iter().map(|path| folder.name_of(path)).join(" ");
        names.replace(is_separator, "/")
    }

    #[test]
    fn files_lose_the_folders_that_they_share_however_their_paths_are_written() {
        assert_eq!(names(&["a/b/one".into()]), "one");
        assert_eq!(names(&["a/b/1".into(), "./a/c/../bb/2".into()]), "b/1 bb/2");
        let absolute = path::absolute("a/two").unwrap();
        assert_eq!(
            names(&["-".into(), "a/one".into(), absolute]),
            "<stdin> one two"
        );
    }

    #[test]
    fn a_pattern_keeps_only_what_is_below_the_folder() {
        let folder = CommonFolder::of(&["/home/ann/texts/a".into()]);
        assert_eq!(folder.shorten("/home/ann/texts/old/*"), "old/*");
        assert_eq!(folder.shorten("*/Ann/*"), "*");
        assert_eq!(folder.shorten("/home/ann/texts/"), ".");
    }
}
