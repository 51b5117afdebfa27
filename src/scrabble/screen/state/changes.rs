//! Moving through the game, changing it, and undoing the changes.

use anyhow::{Context, Result, anyhow, ensure};

use super::saving::SavedGame;
use super::{Focus, State};
use crate::scrabble::game::{RecordedTurn, SeenMove, Transcript};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::report::warnings;
use crate::scrabble::screen::keys::Step;
use crate::scrabble::tiles::{Rack, RackTile};

/// Each change keeps a copy of the game, so the oldest are forgotten.
const MAX_UNDO_DEPTH: usize = 200;

const UNDO_HINT: &str = "Ctrl-Z undoes this.";

/// How things stood before a change.
pub(super) struct Checkpoint<'a> {
    game: Transcript<'a>,
    turn: usize,
    /// The game's file, if the change started a variation.
    saved: Option<SavedGame>,
}

impl<'a> State<'a> {
    pub(super) fn step(&mut self, step: Step) {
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

    /// Makes a move at the turn on show, in place of any that is recorded there.
    pub(super) fn play(&mut self, seen: SeenMove) -> Result<()> {
        if self.is_recorded(seen) {
            self.step(Step::Next);
            return Ok(());
        }
        let mut game = self.game.clone();
        let played = match self.opponent {
            Some(opponent) => game.play(seen, Some(opponent.seed)),
            None => game.replace(self.turn, seen),
        };
        played.map_err(|error| anyhow!(warnings::about_replay_error(error, game.rack_size())))?;
        if self.opponent.is_none() {
            self.say_what_is_kept(&game);
            self.change(game, self.turn + 1);
            return Ok(());
        }
        // The program's move leaves the prompt alone, since the user may be typing ahead.
        if !self.is_opponent_to_move() {
            self.show_turn(self.turn);
        }
        self.game = game;
        self.after_contest_change();
        Ok(())
    }

    /// Says what becomes of the later turns, if there are any, in the `changed` game.
    fn say_what_is_kept(&mut self, changed: &Transcript) {
        let end = changed.turns().len();
        if end < self.game.turns().len() {
            self.inform(format!(
                "The game now ends after turn {end}, as the next does not fit. {UNDO_HINT}"
            ));
        } else if end > self.turn + 1 {
            self.inform(format!(
                "The later turns still fit, and End goes past them. {UNDO_HINT}"
            ));
        }
    }

    /// Whether `seen` is what happened at the turn on show, however it is written.
    fn is_recorded(&self, seen: SeenMove) -> bool {
        let is_same = |recorded: &RecordedTurn| match seen {
            SeenMove::Whole(mv) => self.played_move() == Some(self.position().as_listed(mv)),
            SeenMove::HiddenExchange(_) => recorded.seen_move() == seen,
        };
        let recorded = self.recorded_turn();
        recorded.is_some_and(|recorded| is_same(recorded) && !recorded.is_withdrawn)
    }

    /// Gives the mover of the turn on show the tiles that `text` names.
    pub fn set_rack(&mut self, text: &str) -> Result<()> {
        let mut game = self.game.clone();
        game.set_rack(self.turn, self.read_rack(text)?);
        if game.turns().len() < self.game.turns().len() {
            self.inform(format!("The game now ends here. {UNDO_HINT}"));
        }
        self.change(game, self.turn);
        self.refresh();
        // Whoever gives a rack wants to know what to do with it.
        self.list_best_moves()
    }

    /// Says that the other player holds these `tiles` at the turn on show. This is not saved, and
    /// so is no change to undo.
    pub fn disclose(&mut self, tiles: Rack) {
        self.game.disclose(self.turn, tiles);
        self.refresh();
    }

    /// Reads a rack for the turn on show. After a `+`, the tiles join those that are known.
    fn read_rack(&self, text: &str) -> Result<Rack> {
        let (kept, tiles) = match text.trim().strip_prefix('+') {
            Some(tiles) => (self.rack(), tiles.trim()),
            None => (Rack::default(), text.trim()),
        };
        let rack_size = self.game.rack_size();
        let typed = TypedRack::parse(tiles, rack_size, self.alphabet())?.rack;

        // On a board that was set up, the first rack decides how many tiles each player holds.
        let most = match self.turn {
            0 => rack_size,
            turn => self.game.supply(turn).held[self.viewer()],
        };
        let count = kept.len() + typed.len();
        ensure!(
            count <= most,
            "That makes {count} tiles, and the rack has {most}."
        );

        let off_board = self.game.off_board(self.turn);
        let rack = kept + typed;
        let is_used_up = |&tile: &RackTile| rack.count(tile) > off_board.count(tile);
        match rack.tiles().find(is_used_up) {
            Some(tile) => Err(anyhow!(self.explain_used_up(tile))),
            None => Ok(rack),
        }
    }

    /// Replaces the game in a way that can be undone, and shows `turn`.
    pub(super) fn change(&mut self, game: Transcript<'a>, turn: usize) {
        if self.undo_stack.len() == MAX_UNDO_DEPTH {
            self.undo_stack.remove(0);
        }
        let saved = self.is_variation(&game).then(|| self.start_variation());
        self.undo_stack.push(Checkpoint {
            game: std::mem::replace(&mut self.game, game),
            turn: self.turn,
            saved,
        });
        self.show_turn(turn);
        self.request_automatic_save();
    }

    /// Whether the `changed` game must not take the place of the present one in its file.
    fn is_variation(&self, changed: &Transcript) -> bool {
        let drops_turns = changed.turns().len() < self.game.turns().len();
        let loses_something = match (self.game.is_set_up(), changed.is_set_up()) {
            (false, false) => drops_turns,
            // The file has only the last position, so mending that drops nothing from it.
            (true, true) => drops_turns && self.recorded_turn().is_some(),
            // A record and a position need files of different kinds.
            _ => true,
        };
        loses_something || self.game.is_over()
    }

    /// Undoes the last change. If there is none, it drops the last move of the record.
    pub(super) fn take_back(&mut self) -> Result<()> {
        if let Some(checkpoint) = self.undo_stack.pop() {
            self.game = checkpoint.game;
            self.show_turn(checkpoint.turn);
            if let Some(saved) = checkpoint.saved {
                self.end_variation(saved);
            }
        } else {
            let is_at_end = self.recorded_turn().is_none();
            let last_turn = self.turn.checked_sub(1).filter(|_| is_at_end);
            let last_turn = last_turn.context("There is nothing to take back.")?;
            if self.game.is_over() {
                self.start_variation();
            }
            self.game.truncate(last_turn);
            self.show_turn(last_turn);
        }
        self.request_automatic_save();
        Ok(())
    }
}
