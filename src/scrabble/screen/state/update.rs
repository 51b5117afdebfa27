//! Changes the state for each command. What a command means depends on the focus.

use anyhow::Result;

use super::{Focus, State};
use crate::scrabble::notation::phrase::Phrase;
use crate::scrabble::screen::keys::{self, Arrow, Command, HELP, Step};

/// Later characters are dropped. No move is nearly so long, and hardly any file's name.
const MAX_TYPED_BYTES: usize = 1000;

/// A page is wrapped and scrolled to fit the smallest screen.
const PAGE_WIDTH: usize = 78;
const PAGE_HEIGHT: usize = 22;

impl State<'_> {
    pub fn update(&mut self, command: Command) {
        // What is to be read in full includes the notices.
        if command != Command::ReadAll {
            self.notices.clear();
        }
        let result = self.obey(command);
        self.has_just_found_turn = command == Command::FindWorstTurn && result.is_ok();
        if let Err(error) = result {
            self.warn(format!("{error:#}"));
        }
        self.refresh();
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match &self.focus {
            _ if command == Command::Quit => self.quit(),
            Focus::Move => self.on_move_prompt(command)?,
            Focus::BestMoves { .. } | Focus::Choices { .. } => self.on_list(command)?,
            Focus::Rack => self.on_rack_prompt(command)?,
            Focus::Editor(board) => self.on_editor(board.clone(), command)?,
            Focus::Scores(board) => self.on_scores_prompt(board.clone(), command)?,
            Focus::FileName => self.on_file_name(command),
            Focus::ConfirmQuit => self.on_confirm_quit(command),
            Focus::Page { .. } => self.on_page(command),
        }
        Ok(())
    }

    pub(super) fn on_move_prompt(&mut self, command: Command) -> Result<()> {
        if command == Command::Confirm && self.obey_typed_command()? {
            return Ok(());
        }
        if let Some(opponent) = self.opponent
            && self.intercept(command, opponent)?
        {
            return Ok(());
        }
        match command {
            Command::Type('?') if self.typed.is_empty() => self.open_page(HELP),
            Command::Type(' ') => self.on_space(),
            Command::Type(_) | Command::Backspace | Command::Clear | Command::Cancel => {
                self.edit_prompt(command);
            }
            Command::Confirm => self.confirm_move()?,
            Command::Arrow(arrow) => self.move_cursor(arrow),
            Command::Click(square) => self.click(square),
            Command::Step(step) => self.step(step),
            Command::ListBestMoves if self.has_unnamed_draw() => self.ask_for_draw()?,
            Command::ListBestMoves => self.list_best_moves()?,
            Command::Hint => self.give_hint()?,
            Command::FindWorstTurn => self.find_worst_turn()?,
            Command::Shuffle => self.shuffle(),
            Command::TakeBack => self.take_back()?,
            Command::SetRack => {
                self.check_that_moves_are_open()?;
                self.set_focus(Focus::Rack);
            }
            Command::EditBoard => self.edit_board(),
            Command::Save => self.ask_for_name(false),
            Command::Help => self.open_page(HELP),
            Command::ReadAll => self.open_page(&self.remarks_in_full()),
            Command::Delete | Command::Quit => {}
        }
        Ok(())
    }

    /// Obeys the prompt if it has a command and not a move, and says whether it had.
    fn obey_typed_command(&mut self) -> Result<bool> {
        if let Some((command, _)) = keys::of_word(&self.typed) {
            self.typed.clear();
            self.obey(command)?;
        } else if let Some(Ok(names)) = self.typed_names() {
            self.name_players(names);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn confirm_move(&mut self) -> Result<()> {
        // If the move is refused, the reason is on the screen already.
        let Some(attempt) = self.attempt().filter(|attempt| !attempt.is_hopeless()) else {
            return Ok(());
        };
        match attempt.ruling {
            Ok(seen) => self.play(seen)?,
            Err(_) => self.set_focus(Focus::Choices {
                moves: attempt.places,
                chosen: None,
            }),
        }
        Ok(())
    }

    /// A space turns a word that lies at the cursor. It is kept too, in case more is to follow.
    fn on_space(&mut self) {
        if matches!(Phrase::of(&self.typed), Phrase::Unplaced(None, _)) {
            // After a word it may only be leading up to a direction, and says nothing of a square.
            let is_meant = self.has_moved_cursor || self.typed.is_empty();
            self.turn_cursor();
            self.has_moved_cursor = is_meant;
        }
        if !self.typed.is_empty() && !self.typed.ends_with(' ') {
            self.edit_prompt(Command::Type(' '));
        }
    }

    fn on_rack_prompt(&mut self, command: Command) -> Result<()> {
        match command {
            // No tile has been added, so the advice is for those that are known.
            Command::Confirm if self.typed == "+" => self.list_best_moves()?,
            Command::Confirm if !self.typed.is_empty() => self.set_rack(&self.typed.clone())?,
            Command::Confirm => self.set_focus(Focus::Move),
            _ => self.edit_prompt(command),
        }
        Ok(())
    }

    /// The arrows and the page keys scroll. Any other key closes the page.
    fn on_page(&mut self, command: Command) {
        let Focus::Page { lines, first } = &mut self.focus else {
            return;
        };
        let rows = match command {
            Command::Arrow(Arrow::Up) => -1,
            Command::Arrow(Arrow::Down) => 1,
            Command::Step(Step::Previous) => -(PAGE_HEIGHT as isize),
            Command::Step(Step::Next) => PAGE_HEIGHT as isize,
            _ => return self.set_focus(Focus::Move),
        };
        let last_first = lines.len().saturating_sub(PAGE_HEIGHT);
        *first = first.saturating_add_signed(rows).min(last_first);
    }

    fn shuffle(&mut self) {
        self.rack_order = self.rack_in_order();
        let count = self.rack_order.len();
        self.shuffler.partial_shuffle(&mut self.rack_order, count);
    }

    fn open_page(&mut self, text: &str) {
        let lines = textwrap::wrap(text, PAGE_WIDTH);
        let lines = lines.into_iter().map(String::from).collect();
        self.set_focus(Focus::Page { lines, first: 0 });
    }

    pub(super) fn set_focus(&mut self, focus: Focus) {
        self.focus = focus;
        self.typed.clear();
    }

    /// Obeys the commands that mean the same at every prompt, and ignores the others.
    pub(super) fn edit_prompt(&mut self, command: Command) {
        match command {
            Command::Type(character) if self.typed.len() < MAX_TYPED_BYTES => {
                self.typed.push(character);
            }
            Command::Backspace => {
                self.typed.pop();
            }
            Command::Clear => self.typed.clear(),
            Command::Cancel => self.set_focus(Focus::Move),
            _ => {}
        }
    }
}
