//! Writes a game to its file in one step, and never over anything but a game or a board.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::state::{Replaces, SaveOutcome, SaveRequest};
use crate::input::{Charset, Input};
use crate::name::Name;
use crate::output::Update;
use crate::scrabble::notation::board_file::BoardFile;
use crate::scrabble::notation::game_file::GameFile;
use crate::scrabble::tiles::Alphabet;

pub fn save(request: &SaveRequest, alphabet: &Alphabet) -> Result<SaveOutcome> {
    let path = &request.path;
    let update = Update::begin(path)?;
    let may_replace = match &request.replaces {
        Replaces::Nothing => false,
        Replaces::Only(known) => fs::read(path).is_ok_and(|found| found == *known),
        Replaces::Anything => true,
    };
    if !may_replace && has_content(path) {
        ensure!(
            holds_game(path, alphabet) || holds_board(path, alphabet),
            "{} is neither a game nor a board, so it is not written over",
            Name::of(path)
        );
        return Ok(SaveOutcome::NameIsTaken);
    }
    update.save(&request.text)?;
    Ok(SaveOutcome::Saved)
}

/// Whether anything would be lost by writing to `path`.
pub fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

fn holds_game(path: &Path, alphabet: &Alphabet) -> bool {
    let file = GameFile::open(path, Charset::default());
    file.is_ok_and(|file| file.looks_like_game() && file.events(alphabet).is_ok())
}

fn holds_board(path: &Path, alphabet: &Alphabet) -> bool {
    let file = Input::open(path, Charset::default()).and_then(BoardFile::read);
    file.is_ok_and(|file| file.cgp().is_some() || file.board(alphabet).is_ok())
}
