//! Which file a game is kept in, and when it is saved. The state only asks for a save, and
//! `storage` carries it out.
//!
//! An unfinished game is saved after every change, in its own file or else in a new one. A change
//! that would leave fewer turns, or that is made to a finished game, starts a *variation*. A
//! variation leaves the file as it is, and is a game with no file yet. Taking back the last move of
//! an unfinished game is only a correction, and is saved in place.

use std::path::PathBuf;
use std::{env, mem};

use anyhow::Result;

use super::{Focus, State};
use crate::name::Name;
use crate::scrabble::notation::{cgp, game_file};
use crate::scrabble::screen::keys::Command;
use crate::scrabble::tiles::Rules;

/// How the game on the screen is saved.
#[derive(Default)]
pub struct SaveState {
    saved: SavedGame,
    /// The conditions of play, such as `ld french;`, for a position that is saved as CGP.
    pub cgp_operations: String,
    /// The flags that a command needs to open the game again, each with a space before it.
    pub resume_flags: String,
    /// The save that is waiting to be carried out.
    pending: Option<PendingSave>,
    /// The file that was made for a variation which has now been taken back.
    abandoned: Option<OwnFile>,
    /// Whether the prompt for a name was opened on the way out.
    quits_once_named: bool,
}

impl SaveState {
    pub fn new(rules: &Rules) -> Self {
        Self {
            cgp_operations: cgp::operations_for(rules),
            ..Self::default()
        }
    }
}

/// What the disk has of a game. Each variation has its own.
#[derive(Default)]
pub(super) struct SavedGame {
    /// The text of the game when it was opened or last saved.
    text: String,
    file: Option<OwnFile>,
    /// Whether it is a variation of a finished game. That is only being tried out, so it gets no
    /// file unless the user asks.
    is_trial: bool,
}

/// A file that may be replaced, as long as nothing else has changed it.
#[derive(Clone)]
pub struct OwnFile {
    pub path: PathBuf,
    /// What it held when it was last read or written.
    pub content: Vec<u8>,
    /// Whether this run made it without being asked.
    is_automatic: bool,
}

impl OwnFile {
    pub fn new(path: PathBuf, content: Vec<u8>) -> Self {
        Self {
            path,
            content,
            is_automatic: false,
        }
    }
}

#[derive(Default)]
struct PendingSave {
    /// Whether the user asked for it. If not, it follows a change.
    is_asked: bool,
    /// The name that the user typed. Without one, the game goes in its own file or in a new one.
    path: Option<PathBuf>,
    then_quit: bool,
}

pub struct SaveRequest {
    /// `None` for a new file, whose name is to end in `extension`.
    pub file: Option<OwnFile>,
    pub extension: &'static str,
    pub text: String,
}

impl State<'_> {
    /// The game as GCG. That cannot start from a board that was set up, so such a game is saved as
    /// its last position, in CGP.
    pub fn text_to_save(&self) -> String {
        let mut header = self.header.clone();
        // A game that goes on without the program is no longer one that `--play` should resume.
        if self.opponent.is_none() && !self.game.is_over() {
            header.stamp.opponent = None;
        }
        if !self.game.is_set_up() {
            return game_file::write(&header, &self.game);
        }
        let end = self.game.turns().len();
        let mut position = self.game.position(end);
        position.set_opponent_rack(self.game.rack(end, self.game.mover(end).other()));
        let operations = &self.saving.cgp_operations;
        cgp::write_saved(position.setup(), self.alphabet(), operations, &header.stamp)
    }

    /// Goes on saving the game in `file`.
    pub fn keep_in(&mut self, file: OwnFile) {
        self.saving.saved.file = Some(file);
    }

    pub fn own_file_name(&self) -> Option<Name> {
        let file = self.saving.saved.file.as_ref();
        file.map(|file| Name::of(&file.path))
    }

    /// Takes the game as it is now to be no change from what is on the disk.
    pub fn count_as_saved(&mut self) {
        self.saving.saved.text = self.text_to_save();
    }

    /// Whether the game on show is a finished one with other moves tried in it.
    pub(super) fn is_trial(&self) -> bool {
        self.saving.saved.is_trial
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.saving.saved.text != self.text_to_save()
    }

    /// Parts the game from its file, before a change that starts a variation. Returns what
    /// [`State::end_variation`] needs.
    pub(super) fn start_variation(&mut self) -> SavedGame {
        let variation = SavedGame {
            text: self.saving.saved.text.clone(),
            file: None,
            is_trial: self.saving.saved.is_trial || self.game.is_over(),
        };
        mem::replace(&mut self.saving.saved, variation)
    }

    /// Goes back to the file of the `earlier` game.
    pub(super) fn end_variation(&mut self, earlier: SavedGame) {
        let variation = mem::replace(&mut self.saving.saved, earlier);
        self.saving.abandoned = variation.file.filter(|file| file.is_automatic);
    }

    /// A file that nobody has asked for, and that is of no more use.
    pub fn take_abandoned_file(&mut self) -> Option<OwnFile> {
        self.saving.abandoned.take()
    }

    pub(super) fn ask_for_name(&mut self, then_quit: bool) {
        self.saving.quits_once_named = then_quit;
        self.set_focus(Focus::FileName);
    }

    pub(super) fn on_file_name(&mut self, command: Command) {
        if command != Command::Confirm {
            return self.edit_prompt(command);
        }
        let typed = Some(self.typed.trim()).filter(|name| !name.is_empty());
        self.saving.pending = Some(PendingSave {
            is_asked: true,
            path: typed.map(expand_home),
            then_quit: self.saving.quits_once_named,
        });
    }

    pub(super) fn request_automatic_save(&mut self) {
        if !self.saving.saved.is_trial {
            self.saving.pending = Some(PendingSave::default());
        }
    }

    /// Puts off leaving until it is known whether a change could be saved. Returns false if none is
    /// waiting for that.
    pub(super) fn quit_after_waiting_save(&mut self) -> bool {
        if let Some(pending) = &mut self.saving.pending {
            pending.then_quit = true;
        }
        self.saving.pending.is_some()
    }

    /// Has `write` carry out the save that is waiting, if there is one, and tells the user how it
    /// went. `write` returns the path that it has written.
    pub fn save_if_requested(&mut self, write: impl FnOnce(&SaveRequest) -> Result<PathBuf>) {
        let Some(pending) = self.saving.pending.take() else {
            return;
        };
        let had_file = self.saving.saved.file.is_some();
        if pending.is_asked || self.has_unsaved_changes() {
            match self.save(&pending, write) {
                Ok(name) if pending.is_asked => {
                    let what = match self.game.is_set_up() {
                        true => "last position",
                        false => "game",
                    };
                    self.inform(format!("The {what} is saved in {name}."));
                    self.set_focus(Focus::Move);
                }
                // A game against the program names its file when the user leaves.
                Ok(_) if had_file || self.opponent.is_some() => {}
                Ok(name) => self.inform(format!("This game saves itself in {name}.")),
                // The prompt stays open, for another name.
                Err(error) if pending.is_asked => return self.warn(format!("{error:#}")),
                Err(error) => self.warn(format!(
                    "Not saved: {error:#}. Ctrl-S asks for another name."
                )),
            }
        }
        if pending.then_quit {
            self.quit();
        }
    }

    /// Saves the game in a file, which then becomes its own. Returns the file's name.
    fn save(
        &mut self,
        pending: &PendingSave,
        write: impl FnOnce(&SaveRequest) -> Result<PathBuf>,
    ) -> Result<Name> {
        let own = self.saving.saved.file.clone();
        let file = match &pending.path {
            Some(path) if own.as_ref().is_none_or(|own| own.path != *path) => {
                Some(OwnFile::new(path.clone(), Vec::new()))
            }
            _ => own,
        };
        let is_automatic = !pending.is_asked && file.as_ref().is_none_or(|it| it.is_automatic);
        let request = SaveRequest {
            file,
            extension: if self.game.is_set_up() { "cgp" } else { "gcg" },
            text: self.text_to_save(),
        };
        let path = write(&request)?;
        let name = Name::of(&path);
        self.saving.saved = SavedGame {
            file: Some(OwnFile {
                path,
                content: request.text.clone().into(),
                is_automatic,
            }),
            text: request.text,
            is_trial: false,
        };
        Ok(name)
    }
}

/// No shell sees a name that is typed here, so its `~` has not been expanded.
fn expand_home(name: &str) -> PathBuf {
    match (name.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}
