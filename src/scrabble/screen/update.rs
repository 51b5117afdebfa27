//! Changes the state for each command. What a command means depends on the focus.

use anyhow::{Context, Result, anyhow};

use super::commentary;
use super::keys::{Arrow, Command, HELP, Step};
use super::referee::names_square;
use super::state::{Checkpoint, Focus, State};
use crate::scrabble::game::{Direction, SeenMove, Square, Start, Transcript};
use crate::scrabble::report::warnings;
use crate::scrabble::tiles::BOARD_SIZE;

/// Later characters are dropped. No move is nearly so long, and hardly any file's name.
const MAX_TYPED_BYTES: usize = 1000;

/// Each change keeps a copy of the game, so the oldest are forgotten.
const MAX_UNDO_DEPTH: usize = 200;

/// A page is wrapped and scrolled to fit the smallest screen.
const PAGE_WIDTH: usize = 78;
const PAGE_HEIGHT: usize = 22;

impl State<'_> {
    pub(super) fn update(&mut self, command: Command) {
        if command == Command::ReadAll && self.focus == Focus::Move {
            return self.open_page(&commentary::in_full(self));
        }
        self.notice = None;
        if let Err(error) = self.obey(command) {
            self.warn(format!("{error:#}"));
        }
        self.has_just_found_turn = command == Command::FindWorstTurn;
        self.refresh();
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match &self.focus {
            _ if command == Command::Quit => self.quit(),
            Focus::Move => self.on_move_prompt(command)?,
            Focus::BestMoves { .. } => self.on_best_moves(command)?,
            Focus::Rack => self.on_rack_prompt(command)?,
            Focus::Editor(board) => self.on_editor(board.clone(), command)?,
            Focus::Scores(board) => self.on_scores_prompt(board.clone(), command)?,
            Focus::FileName => self.on_file_name(command),
            Focus::ConfirmReplace(path) => self.on_confirm_replace(path.clone(), command),
            Focus::ConfirmQuit => self.on_confirm_quit(command),
            Focus::Page { .. } => self.on_page(command),
        }
        Ok(())
    }

    pub(super) fn on_move_prompt(&mut self, command: Command) -> Result<()> {
        if let Some(opponent) = self.opponent
            && self.intercept(command, opponent)?
        {
            return Ok(());
        }
        match command {
            Command::Type('?') if self.typed.is_empty() => self.open_page(HELP),
            // A space is needed only after a square.
            Command::Type(' ') if !names_square(&self.typed) => self.turn_cursor(),
            Command::Type(_) | Command::Backspace | Command::Clear | Command::Cancel => {
                self.edit_prompt(command);
            }
            Command::Confirm => {
                // If the move is refused, the reason is on the screen already.
                if let Some(Ok(seen)) = self.attempt().map(|attempt| attempt.ruling) {
                    self.play(seen)?;
                }
            }
            Command::Arrow(arrow) => self.move_cursor(arrow),
            Command::Click(square) => self.click(square),
            Command::Step(step) => self.step(step),
            Command::ListBestMoves => self.list_best_moves()?,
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
            Command::Delete | Command::ReadAll | Command::Quit => {}
        }
        Ok(())
    }

    fn on_rack_prompt(&mut self, command: Command) -> Result<()> {
        match command {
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

/// The cursor and the rack.
impl State<'_> {
    /// Moves the cursor by a square, and points it along that arrow's axis.
    pub(super) fn move_cursor(&mut self, arrow: Arrow) {
        let (direction, distance) = match arrow {
            Arrow::Left => (Direction::Across, -1),
            Arrow::Right => (Direction::Across, 1),
            Arrow::Up => (Direction::Down, -1),
            Arrow::Down => (Direction::Down, 1),
        };
        self.cursor = Start::of(self.cursor.square(), direction);
        self.slide_cursor(distance);
    }

    /// Moves the cursor along its lane, as far as the board allows.
    pub(super) fn slide_cursor(&mut self, distance: isize) {
        let offset = self.cursor.offset().saturating_add_signed(distance);
        self.put_cursor(Start::new(self.cursor.lane, offset.min(BOARD_SIZE - 1)));
    }

    pub(super) fn turn_cursor(&mut self) {
        let (lane, offset) = self.cursor.lane.crossing(self.cursor.offset());
        self.put_cursor(Start::new(lane, offset));
    }

    pub(super) fn click(&mut self, square: Square) {
        if square == self.cursor.square() {
            self.turn_cursor();
        } else {
            self.put_cursor(Start::of(square, self.cursor.lane.direction()));
        }
    }

    fn put_cursor(&mut self, start: Start) {
        self.cursor = start;
        self.has_moved_cursor = true;
    }

    fn shuffle(&mut self) {
        self.rack_order = self.rack_in_order();
        let count = self.rack_order.len();
        self.shuffler.partial_shuffle(&mut self.rack_order, count);
    }
}

/// Moving through the game, and changing it.
impl<'a> State<'a> {
    fn step(&mut self, step: Step) {
        let end = self.game.turns().len();
        self.show_turn(match step {
            Step::First => 0,
            Step::Previous => self.turn.saturating_sub(1),
            Step::Next => end.min(self.turn + 1),
            Step::Last => end,
        });
    }

    pub(super) fn show_turn(&mut self, turn: usize) {
        self.turn = turn;
        self.has_moved_cursor = false;
        self.set_focus(Focus::Move);
    }

    /// Makes a move at the turn on show. Unless it is the recorded one, it replaces what followed.
    pub(super) fn play(&mut self, seen: SeenMove) -> Result<()> {
        let recorded = self.recorded_turn();
        if recorded.is_some_and(|it| it.seen_move() == seen && !it.is_withdrawn) {
            self.step(Step::Next);
            return Ok(());
        }
        let mut game = self.game.clone();
        game.truncate(self.turn);
        game.play(seen, self.opponent.map(|opponent| opponent.seed))
            .map_err(|error| anyhow!(warnings::about_replay_error(error, game.rack_size())))?;
        if self.opponent.is_none() {
            self.change(game, self.turn + 1);
            return Ok(());
        }
        // The program's move leaves the prompt alone, since the user may be typing ahead.
        if !self.is_opponent_to_move() {
            self.set_focus(Focus::Move);
        }
        self.game = game;
        self.after_contest_change();
        Ok(())
    }

    /// Gives the mover of the turn on show the tiles that `text` names.
    pub fn set_rack(&mut self, text: &str) -> Result<()> {
        let mut game = self.game.clone();
        game.set_rack(self.turn, self.read_rack(text)?);
        self.change(game, self.turn);
        self.refresh();
        // Whoever gives a rack wants to know what to do with it.
        self.list_best_moves()
    }

    /// Replaces the game in a way that can be undone, and shows `turn`.
    pub(super) fn change(&mut self, game: Transcript<'a>, turn: usize) {
        if self.recorded_turn().is_some() && turn == game.turns().len() {
            self.inform("The game now ends here. Ctrl-Z brings the rest back.".into());
        }
        if self.undo_stack.len() == MAX_UNDO_DEPTH {
            self.undo_stack.remove(0);
        }
        self.undo_stack.push(Checkpoint {
            game: std::mem::replace(&mut self.game, game),
            turn: self.turn,
        });
        self.show_turn(turn);
    }

    /// Undoes the last change. If there is none, it drops the last move of the record.
    fn take_back(&mut self) -> Result<()> {
        if let Some(checkpoint) = self.undo_stack.pop() {
            self.game = checkpoint.game;
            self.show_turn(checkpoint.turn);
            return Ok(());
        }
        let is_at_end = self.recorded_turn().is_none();
        let last_turn = self.turn.checked_sub(1).filter(|_| is_at_end);
        let last_turn = last_turn.context("There is nothing to take back.")?;
        self.game.truncate(last_turn);
        self.show_turn(last_turn);
        Ok(())
    }
}
