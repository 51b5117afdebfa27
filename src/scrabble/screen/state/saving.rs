//! Saving and leaving: the questions that are asked, and the text that is saved. The state only
//! asks for a save, and `storage` carries it out.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Focus, State};
use crate::escape::shell_word;
use crate::name::Name;
use crate::scrabble::notation::{cgp, game_file};
use crate::scrabble::screen::keys::Command;
use crate::scrabble::tiles::Rules;

const SAVE_ELSEWHERE: &str = "Ctrl-S asks for another name.";

/// How the game on the screen stands to its file.
#[derive(Default)]
pub struct Filing {
    /// The text of the game when it was opened or last saved.
    saved_text: String,
    /// The file that was last written, if any was.
    last_saved: Option<PathBuf>,
    /// The file that may be replaced without asking.
    pub(super) own_file: Option<OwnFile>,
    /// The file that was opened.
    pub source: Option<PathBuf>,
    /// The conditions of play, such as `ld french;`, for a position that is saved as CGP.
    pub cgp_operations: String,
    /// The flags that a command needs to open the game again, each with a space before it.
    pub resume_flags: String,
    request: Option<SaveRequest>,
    quits_once_saved: bool,
}

#[derive(Clone)]
pub struct OwnFile {
    pub path: PathBuf,
    /// What it held when it was last read or written. Anything else there is somebody else's.
    pub content: Vec<u8>,
}

impl Filing {
    pub fn new(rules: &Rules) -> Self {
        Self {
            cgp_operations: cgp::operations_for(rules),
            ..Self::default()
        }
    }
}

pub struct SaveRequest {
    pub path: PathBuf,
    pub text: String,
    pub replaces: Replaces,
    /// Whether it follows a move, in which case only a failure is worth a word.
    is_automatic: bool,
}

/// What a save may write over.
pub enum Replaces {
    Nothing,
    Only(Vec<u8>),
    /// The user has agreed to replace what is there.
    Anything,
}

pub enum SaveOutcome {
    Saved,
    /// Nothing was written, because another game or board has that name.
    NameIsTaken,
}

impl State<'_> {
    /// The game as GCG. That cannot start from a board that was set up, so such a game is saved as
    /// its last position, in CGP.
    pub fn text_to_save(&self) -> String {
        if !self.game.is_set_up() {
            return game_file::write(&self.header, &self.game);
        }
        let end = self.game.turns().len();
        let mut position = self.game.position(end);
        position.set_opponent_rack(self.game.rack(end, self.game.mover(end).other()));
        let operations = &self.filing.cgp_operations;
        cgp::write_saved(
            position.setup(),
            self.alphabet(),
            operations,
            &self.header.stamp,
        )
    }

    /// Takes the game as it is now to be no change from what is on the disk.
    pub fn count_as_saved(&mut self) {
        self.filing.saved_text = self.text_to_save();
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.filing.saved_text != self.text_to_save()
    }

    /// What is printed once the screen has closed, so that the user can find the game again.
    pub fn parting_words(&self) -> Option<String> {
        let name = shell_word(Name::of(self.filing.last_saved.as_ref()?).as_str());
        let flags = &self.filing.resume_flags;
        Some(if self.has_unsaved_changes() {
            format!("The last changes are not saved. An earlier state is in {name}")
        } else if self.opponent.is_some() && !self.game.is_over() {
            format!("Saved. To go on: wordgames scrabble --play {name}{flags}")
        } else if self.game.is_set_up() {
            format!("Saved in {name}")
        } else {
            format!("Saved. To open it: wordgames scrabble --interactive --game {name}{flags}")
        })
    }

    /// The name that Enter accepts. A record is not offered as the place for a mere position.
    pub fn offered_path(&self) -> &Path {
        let (extension, fresh_name) = match self.game.is_set_up() {
            true => ("cgp", "board.cgp"),
            false => ("gcg", "game.gcg"),
        };
        let suits = |path: &&PathBuf| {
            let found = path.extension().unwrap_or_default().to_ascii_lowercase();
            found == extension || (found != "gcg" && found != "cgp")
        };
        let own_path = self.filing.own_file.as_ref().map(|own| &own.path);
        let paths = [own_path, self.filing.source.as_ref()];
        let path = paths.into_iter().flatten().find(suits);
        path.map_or(Path::new(fresh_name), PathBuf::as_path)
    }

    pub(super) fn ask_for_name(&mut self, then_quit: bool) {
        self.filing.quits_once_saved = then_quit;
        self.set_focus(Focus::FileName);
    }

    /// Leaves, but first asks about any changes. A second request in a row is obeyed at once.
    pub(super) fn quit(&mut self) {
        if self.is_editing() {
            self.finish_editing(None);
        }
        if self.has_unsaved_changes() && self.focus != Focus::ConfirmQuit {
            self.set_focus(Focus::ConfirmQuit);
        } else {
            self.has_quit = true;
        }
    }

    /// Whether `command` asks to leave, or answers the question that follows.
    pub fn is_about_leaving(&self, command: Command) -> bool {
        command == Command::Quit || self.focus == Focus::ConfirmQuit
    }

    pub(super) fn on_confirm_quit(&mut self, command: Command) {
        match command {
            Command::Type('y' | 'Y') | Command::Save => self.ask_for_name(true),
            Command::Type('n' | 'N') => self.has_quit = true,
            Command::Cancel => self.set_focus(Focus::Move),
            _ => {}
        }
    }

    pub(super) fn on_file_name(&mut self, command: Command) {
        if command != Command::Confirm {
            return self.edit_prompt(command);
        }
        let path = match self.typed.trim() {
            "" => self.offered_path().into(),
            typed => expand_home(typed),
        };
        let replaces = match &self.filing.own_file {
            Some(own) if own.path == path => Replaces::Only(own.content.clone()),
            _ => Replaces::Nothing,
        };
        self.request_save(path, replaces);
    }

    pub(super) fn on_confirm_replace(&mut self, path: PathBuf, command: Command) {
        match command {
            Command::Type('y' | 'Y') => self.request_save(path, Replaces::Anything),
            Command::Type('n' | 'N') => self.set_focus(Focus::FileName),
            Command::Cancel => self.set_focus(Focus::Move),
            _ => {}
        }
    }

    fn request_save(&mut self, path: PathBuf, replaces: Replaces) {
        self.filing.request = Some(SaveRequest {
            path,
            text: self.text_to_save(),
            replaces,
            is_automatic: false,
        });
    }

    pub(super) fn request_automatic_save(&mut self) {
        let own = self
            .filing
            .own_file
            .clone()
            .filter(|_| self.has_unsaved_changes());
        self.filing.request = own.map(|own| SaveRequest {
            path: own.path,
            text: self.text_to_save(),
            replaces: Replaces::Only(own.content),
            is_automatic: true,
        });
    }

    /// Has `save` carry out the request that is waiting, if there is one.
    pub fn save_if_requested(&mut self, save: impl FnOnce(&SaveRequest) -> Result<SaveOutcome>) {
        let Some(request) = self.filing.request.take() else {
            return;
        };
        match save(&request) {
            Ok(SaveOutcome::Saved) => self.on_saved(request),
            Ok(SaveOutcome::NameIsTaken) if request.is_automatic => {
                let name = Name::of(&request.path);
                self.warn(format!(
                    "Not saved: something else has changed {name}. {SAVE_ELSEWHERE}"
                ));
            }
            Ok(SaveOutcome::NameIsTaken) => self.set_focus(Focus::ConfirmReplace(request.path)),
            Err(error) if request.is_automatic => {
                self.warn(format!("Not saved: {error:#}. {SAVE_ELSEWHERE}"))
            }
            Err(error) => self.warn(format!("{error:#}")),
        }
    }

    fn on_saved(&mut self, request: SaveRequest) {
        if !request.is_automatic {
            let what = if self.game.is_set_up() {
                "last position"
            } else {
                "game"
            };
            self.inform(format!(
                "The {what} is saved in {}.",
                Name::of(&request.path)
            ));
            self.set_focus(Focus::Move);
            self.has_quit = self.filing.quits_once_saved;
        }
        self.filing.saved_text = request.text.clone();
        self.filing.last_saved = Some(request.path.clone());
        self.filing.own_file = Some(OwnFile {
            path: request.path,
            content: request.text.into(),
        });
    }
}

/// No shell sees a name that is typed here, so its `~` has not been expanded.
fn expand_home(name: &str) -> PathBuf {
    match (name.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}
