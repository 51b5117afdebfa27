//! Leaving the screen without losing anything, and saying how to come back.

use super::{Focus, State};
use crate::escape::shell_word;
use crate::scrabble::screen::keys::Command;

impl State<'_> {
    /// Leaves, but first asks about any changes that could not be saved. A second request in a row
    /// is obeyed at once.
    pub(super) fn quit(&mut self) {
        self.keep_edits();
        if self.quit_after_waiting_save() {
            return;
        }
        if self.has_unsaved_changes() && self.focus != Focus::ConfirmQuit {
            self.set_focus(Focus::ConfirmQuit);
        } else {
            self.has_quit = true;
        }
    }

    /// Makes a board that is still being copied the game, so that it can be saved.
    pub fn keep_edits(&mut self) {
        if self.is_editing() {
            self.finish_editing(None);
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

    /// What is printed once the screen has closed, so that the user can find the game again.
    pub fn parting_words(&self) -> Option<String> {
        let name = shell_word(self.own_file_name()?.as_str());
        if self.has_unsaved_changes() {
            return Some(format!(
                "The last changes are not saved. An earlier state is in {name}"
            ));
        }
        let is_over = self.game.is_over();
        let purpose = if is_over { "open it" } else { "go on" };
        let mode = if self.opponent.is_some() && !is_over {
            "--play"
        } else if self.game.is_set_up() {
            "--interactive --board"
        } else {
            "--interactive --game"
        };
        let flags = &self.saving.resume_flags;
        Some(format!(
            "Saved. To {purpose}: wordgames scrabble {mode} {name}{flags}"
        ))
    }
}
