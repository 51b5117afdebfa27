//! A game against the program. The user has the first seat, every move is saved, and nothing is
//! shown that the user could not know.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};

use super::{State, USER};
use crate::scrabble::game::{Move, RecordedTurn};
use crate::scrabble::notation::stamp::Opponent;
use crate::scrabble::screen::keys::Command;
use crate::scrabble::screen::search::SearchRequest;
use crate::scrabble::tiles::Rack;

impl State<'_> {
    /// Goes on with the game against `opponent`.
    pub fn start_contest(&mut self, opponent: Opponent) {
        self.opponent = Some(opponent);
        // Merely resuming a game changes nothing in its file.
        self.count_as_saved();
        if !self.game.is_over() {
            self.header.stamp.opponent = Some(opponent);
            self.game.fill_racks(opponent.seed, Rack::default());
        }
        self.after_contest_change();
    }

    pub(super) fn is_opponent_to_move(&self) -> bool {
        self.opponent.is_some() && self.game.mover(self.turn) != USER && !self.game.is_over()
    }

    pub(super) fn search_for_reply(&self) -> Option<SearchRequest> {
        let level = self.opponent?.level;
        (self.is_opponent_to_move() && self.has_room_for_move()).then(|| SearchRequest::Reply {
            setup: self.game.position(self.turn).setup().clone(),
            level,
        })
    }

    /// A turn without the tiles that the program has exchanged, while the game goes on.
    pub fn as_seen<'t>(&self, turn: &'t RecordedTurn) -> Cow<'t, RecordedTurn> {
        match turn.mv {
            Move::Exchange(tiles) if self.opponent.is_some() && turn.seat != USER => {
                Cow::Owned(RecordedTurn {
                    hidden_exchange: Some(tiles.len()),
                    ..turn.clone()
                })
            }
            _ => Cow::Borrowed(turn),
        }
    }

    /// Obeys a command that means something else in a contest than in a record, and says whether
    /// `command` was one.
    pub(super) fn intercept(&mut self, command: Command, opponent: Opponent) -> Result<bool> {
        match command {
            Command::Confirm if self.game.is_over() => {
                self.opponent = None;
                self.show_turn(0);
            }
            Command::TakeBack => self.take_back_own_move(opponent)?,
            Command::Step(_) | Command::FindWorstTurn | Command::SetRack | Command::EditBoard => {
                bail!("That key is for the review, which comes after the game.");
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Drops the user's last move, and any reply to it.
    fn take_back_own_move(&mut self, opponent: Opponent) -> Result<()> {
        ensure!(
            !self.game.is_over(),
            "A finished game stays as it is, but its review lets you try other moves."
        );
        let own_turn = self.game.turns().iter().rposition(|turn| turn.seat == USER);
        self.game
            .truncate(own_turn.context("There is nothing to take back.")?);
        self.game.fill_racks(opponent.seed, Rack::default());
        self.show_turn(self.turn);
        self.inform("Your move is taken back, with any reply to it.".into());
        self.after_contest_change();
        Ok(())
    }

    pub(super) fn after_contest_change(&mut self) {
        self.turn = self.game.turns().len();
        self.request_automatic_save();
        self.refresh();
    }
}
