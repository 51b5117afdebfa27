//! The list of the best moves or of a word's places, and the keys that work on it.

use anyhow::{Result, bail};
use itertools::{Itertools, chain};

use super::{Focus, State};
use crate::scrabble::game::{Move, SeenMove};
use crate::scrabble::report::warnings;
use crate::scrabble::screen::keys::{Arrow, Command};
use crate::scrabble::strategy::RankedMove;

impl State<'_> {
    pub(super) fn can_list_best_moves(&self) -> bool {
        self.check_that_moves_are_open().is_ok()
            && !self.is_editing()
            && !self.needs_rack()
            && self.position().surplus_tile().is_none()
    }

    /// An endgame needs the whole rack, because the opponent is given all the other tiles.
    fn needs_rack(&self) -> bool {
        let is_endgame = self.bag_size() == 0;
        self.rack().is_empty() || (is_endgame && self.unknown_tiles() > 0)
    }

    /// Whether the player to move after the last recorded turn holds the tiles that they kept, and
    /// others that nobody has named. Advice for the kept ones alone would mislead.
    pub(super) fn has_unnamed_draw(&self) -> bool {
        self.recorded_turn().is_none() && !self.rack().is_empty() && self.unknown_tiles() > 0
    }

    pub(super) fn ask_for_draw(&mut self) -> Result<()> {
        self.check_that_moves_are_open()?;
        self.set_focus(Focus::Rack);
        self.typed.push('+');
        Ok(())
    }

    /// Opens the list, or first asks for the rack if too little of it is known.
    pub(super) fn list_best_moves(&mut self) -> Result<()> {
        self.check_that_moves_are_open()?;
        if let Some(surplus) = warnings::about_surplus(&self.position()) {
            bail!(surplus);
        }
        // Whoever has read a verdict wants to see its best move, whichever then leads the list.
        let chosen = self.judgement(self.turn).map(|judgement| judgement.best);
        self.set_focus(match self.needs_rack() {
            true => Focus::Rack,
            false => Focus::BestMoves { chosen },
        });
        Ok(())
    }

    pub fn chosen_move(&self) -> Option<RankedMove> {
        match &self.focus {
            Focus::BestMoves { chosen } => chosen.or(self.analysis.advice().moves.first().copied()),
            Focus::Choices { moves, chosen } => chosen.or(moves.first().copied()),
            _ => None,
        }
    }

    /// The recorded move of the turn on show, as the list would write it. An exchange of unnamed
    /// tiles cannot be listed.
    pub fn played_move(&self) -> Option<Move> {
        match self.recorded_turn()?.seen_move() {
            SeenMove::Whole(mv) => Some(self.game.position(self.turn).as_listed(mv)),
            SeenMove::HiddenExchange(_) => None,
        }
    }

    /// The best moves so far, and the one that was played. The chosen one stays in the list even if
    /// a search has dropped it, so that Enter always plays the move that is on the board.
    pub fn listed_moves(&self) -> Vec<RankedMove> {
        if let Focus::Choices { moves, .. } = &self.focus {
            return moves.clone();
        }
        let advice = self.analysis.advice();
        let moves = chain!(advice.moves.clone(), advice.played, self.chosen_move());
        moves.unique_by(|ranked| ranked.mv).collect()
    }

    pub(super) fn on_list(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Arrow(Arrow::Up | Arrow::Left) => self.choose_neighbour(-1),
            Command::Arrow(Arrow::Down | Arrow::Right) => self.choose_neighbour(1),
            Command::Confirm => {
                if let Some(chosen) = self.chosen_move() {
                    self.play(SeenMove::Whole(chosen.mv))?;
                }
            }
            Command::ListBestMoves if matches!(self.focus, Focus::BestMoves { .. }) => {
                self.set_focus(Focus::Move);
            }
            // Any other key closes the list, and then does what it always does.
            _ => {
                self.set_focus(Focus::Move);
                self.on_move_prompt(command)?;
            }
        }
        Ok(())
    }

    fn choose_neighbour(&mut self, distance: isize) {
        let moves = self.listed_moves();
        let chosen = self.chosen_move().map(|chosen| chosen.mv);
        let row = moves.iter().position(|listed| Some(listed.mv) == chosen);
        let row = row.unwrap_or_default();
        if let Some(&neighbour) = moves.get(row.saturating_add_signed(distance))
            && let Focus::BestMoves { chosen } | Focus::Choices { chosen, .. } = &mut self.focus
        {
            *chosen = Some(neighbour);
        }
    }
}
