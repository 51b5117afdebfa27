//! Writes a game to its file in one step, and never over anything but its own last save.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::state::{OwnFile, SaveRequest, State};
use crate::name::Name;
use crate::output::Update;

/// Does what the state has asked for, if anything. A new file is made in `folder`.
pub fn carry_out(state: &mut State, folder: &Path) {
    if let Some(file) = state.take_abandoned_file().filter(is_unchanged) {
        // A file that stays does no harm.
        let _ = fs::remove_file(file.path);
    }
    state.save_if_requested(|request| save(request, folder));
}

fn save(request: &SaveRequest, folder: &Path) -> Result<PathBuf> {
    let (path, update) = match &request.file {
        Some(file) => (file.path.clone(), begin_update(file)?),
        None => begin_new_file(folder, request.extension)?,
    };
    update.save(&request.text)?;
    Ok(path)
}

fn begin_update(file: &OwnFile) -> Result<Update> {
    let update = Update::begin(&file.path)?;
    ensure!(
        !has_content(&file.path) || is_unchanged(file),
        "{} holds something else, so it is not written over",
        Name::of(&file.path)
    );
    Ok(update)
}

/// Takes the first of `game-1`, `game-2` and so on that is free in `folder`. No other run can take
/// it while the update lasts.
pub fn begin_new_file(folder: &Path, extension: &str) -> Result<(PathBuf, Update)> {
    let is_free = |path: &Path| path.symlink_metadata().is_err();
    let mut number = 0u64;
    loop {
        number += 1;
        let path = folder.join(format!("game-{number}.{extension}"));
        if is_free(&path) {
            let update = Update::begin(&path)?;
            // Another run may have taken it while this one waited for the update.
            if is_free(&path) {
                return Ok((path, update));
            }
        }
    }
}

/// The file at `path`, with what it holds now. One that is yet to be made holds nothing.
pub fn own_file(path: &Path) -> OwnFile {
    // Reading a pipe again might never end.
    let content = path.is_file().then(|| fs::read(path).ok()).flatten();
    OwnFile::new(path.into(), content.unwrap_or_default())
}

/// Whether anything would be lost by writing to `path`.
pub fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

fn is_unchanged(file: &OwnFile) -> bool {
    // A name that the user has typed may be that of a very large file.
    let has_length = |found: fs::Metadata| found.len() == file.content.len() as u64;
    fs::metadata(&file.path).is_ok_and(has_length)
        && fs::read(&file.path).is_ok_and(|found| found == file.content)
}
