//! Finds the recorded games in a folder.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::input::Charset;
use crate::input::folder::{file_id, walk};
use crate::name::{Name, and_more, is_standard_stream};
use crate::output::warn;
use crate::scrabble::notation::game_file::GameFile;
use crate::warning::Warning;

pub fn is_folder(path: &Path) -> bool {
    path.is_dir() && !is_standard_stream(path)
}

/// Opens each `.gcg`, and each other file that starts with a move. The rest get one warning.
pub fn open_records(folder: &Path, charset: Charset) -> Result<Vec<Result<GameFile>>> {
    let mut records = Vec::new();
    let mut skipped = Vec::new();
    let mut seen = HashSet::new();
    for path in walk(folder)? {
        // A link may lead to a game that has been counted already.
        if file_id(&path).is_some_and(|id| !seen.insert(id)) {
            continue;
        }
        let is_gcg = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("gcg"));
        let file = GameFile::open(&path, charset);
        if is_gcg || file.as_ref().is_ok_and(GameFile::starts_with_move) {
            records.push(file);
        } else {
            skipped.push(path);
        }
    }
    if let [first, others @ ..] = skipped.as_slice() {
        let others = and_more(others.len());
        let problem = format!("skipped this file{others}; a game is a .gcg or starts with a move");
        warn(Warning::at(&Name::of(first), problem));
    }
    let name = Name::of(folder);
    ensure!(
        !records.is_empty(),
        "{name}: found no game, expected files such as club.gcg"
    );
    Ok(records)
}
