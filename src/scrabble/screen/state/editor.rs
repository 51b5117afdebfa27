//! Putting tiles down and taking them off freely, to copy a board.
//!
//! No series of moves need lead to such a board, so a new game starts from it.

use anyhow::{Result, bail, ensure};

use super::{Focus, State};
use crate::input::unexpected;
use crate::scrabble::game::{Board, Position, Setup};
use crate::scrabble::notation::scores;
use crate::scrabble::report::warnings;
use crate::scrabble::screen::keys::Command;
use crate::scrabble::tiles::{Score, Tile};

impl<'a> State<'a> {
    pub(super) fn edit_board(&mut self) {
        let board = Box::new(self.position().setup().board.clone());
        self.set_focus(Focus::Editor(board));
    }

    pub fn is_editing(&self) -> bool {
        matches!(self.focus, Focus::Editor(_) | Focus::Scores(_))
    }

    /// The position on show with the board that is being edited, if one is. A rack that needs a
    /// tile of that board is left out.
    pub(super) fn with_edited_board(&self, position: Position<'a>) -> Position<'a> {
        let (Focus::Editor(board) | Focus::Scores(board)) = &self.focus else {
            return position;
        };
        let setup = Setup {
            board: Board::clone(board),
            scores: position.setup().scores,
            ..Setup::default()
        };
        let mut edited = Position::new(setup, position.rules, position.lexicon);
        if edited.off_board().contains(position.rack()) {
            edited.set_rack(position.rack());
        }
        edited
    }

    pub(super) fn on_editor(&mut self, board: Box<Board>, command: Command) -> Result<()> {
        match command {
            Command::Type(' ') => self.turn_cursor(),
            Command::Type('.') => {
                self.put_at_cursor(None);
                self.advance_cursor(1);
            }
            Command::Type(_) => {
                self.edit_prompt(command);
                self.put_typed_tile()?;
            }
            Command::Backspace if self.typed.is_empty() => {
                self.advance_cursor(-1);
                self.put_at_cursor(None);
            }
            Command::Delete => self.put_at_cursor(None),
            Command::Arrow(arrow) => self.move_cursor(arrow),
            Command::Click(square) => self.click(square),
            Command::Confirm | Command::EditBoard => self.set_focus(Focus::Scores(board)),
            // One key must not throw away a board that took minutes to copy.
            Command::Cancel => self.finish_editing(None),
            Command::TakeBack => bail!("Backspace takes a tile off. After Esc, Ctrl-Z undoes all."),
            _ => self.edit_prompt(command),
        }
        Ok(())
    }

    fn put_at_cursor(&mut self, tile: Option<Tile>) {
        if let Focus::Editor(board) = &mut self.focus {
            board[self.cursor.square()] = tile;
        }
    }

    /// Puts down the tile at the prompt, unless more of it is to come. A `?` before a letter makes
    /// it a blank, and a digraph stands in brackets.
    fn put_typed_tile(&mut self) -> Result<()> {
        let name = self.typed.strip_prefix('?').unwrap_or(&self.typed);
        if name.is_empty() || (name.starts_with('[') && !name.ends_with(']')) {
            return Ok(());
        }
        let name = self
            .alphabet()
            .normalize(name.trim_matches(['[', ']']))
            .into_owned();
        let is_blank = std::mem::take(&mut self.typed).starts_with('?');
        let Some(letter) = self.alphabet().letter_spelt(&name) else {
            return Err(unexpected(&name, "a tile"));
        };
        let tile = Tile { letter, is_blank };

        let position = self.position();
        let replaced = position.setup().board[self.cursor.square()].map(Tile::on_rack);
        let is_left = position.off_board().count(tile.on_rack()) > 0;
        ensure!(
            is_left || replaced == Some(tile.on_rack()),
            self.explain_used_up(tile.on_rack())
        );
        self.put_at_cursor(Some(tile));
        self.advance_cursor(1);
        Ok(())
    }

    pub(super) fn on_scores_prompt(&mut self, board: Box<Board>, command: Command) -> Result<()> {
        match command {
            Command::Confirm if self.typed.is_empty() => self.finish_editing(None),
            Command::Confirm => {
                let scores = scores::parse(&self.typed).map_err(anyhow::Error::msg)?;
                self.finish_editing(Some(scores));
            }
            Command::Cancel => self.set_focus(Focus::Editor(board)),
            _ => self.edit_prompt(command),
        }
        Ok(())
    }

    /// Starts a new game from the edited board, unless neither it nor the scores have changed.
    pub(super) fn finish_editing(&mut self, scores: Option<[Score; 2]>) {
        let mut position = self.position();
        if let Some(scores) = scores {
            position.set_scores(scores);
        }
        let setup = position.setup();
        let before = self.game.position(self.turn);
        if (&setup.board, setup.scores) == (&before.setup().board, before.setup().scores) {
            return self.set_focus(Focus::Move);
        }
        let had_moves = !self.game.turns().is_empty();
        self.change(self.game.restarted(setup, self.viewer()), 0);
        if let Some(warning) = warnings::about_board(&position).into_iter().next() {
            self.warn(format!("Check the board: {}.", warning.message));
        } else if had_moves {
            self.inform(
                "A new game starts from this board. Ctrl-Z brings the old one back.".into(),
            );
        }
    }
}
