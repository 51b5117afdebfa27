//! What the turns of the record have lost, as far as they have been judged.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::{State, USER};
use crate::scrabble::game::RecordedTurn;
use crate::scrabble::strategy::review::Judgement;
use crate::top::highest_first;

impl State<'_> {
    /// The judgement of a turn, by the measure that the user has chosen.
    pub fn judgement(&self, index: usize) -> Option<&Judgement> {
        let seat = self.game.turns().get(index)?.seat;
        let is_shown = self.header.stamp.unjudged_seat() != Some(seat);
        self.analysis
            .judgement(index, self.ranking)
            .filter(|_| is_shown)
    }

    pub fn has_judged_turn(&self) -> bool {
        (0..self.game.turns().len()).any(|index| self.judgement(index).is_some())
    }

    /// The indices of the turns that lost anything, with the worst first. In a game against the
    /// program only the user's count.
    pub fn worst_turns(&self) -> Vec<usize> {
        let with_loss = |index| Some((index, self.judgement(index)?.ranked_loss()));
        let counts =
            |turn: &RecordedTurn| self.header.stamp.opponent.is_none() || turn.seat == USER;
        let losses = self
            .game
            .turns()
            .iter()
            .positions(counts)
            .filter_map(with_loss);
        let losing = losses.filter(|&(_, loss)| loss > 0.0);
        let sorted = losing.sorted_by_key(|&(_, loss)| highest_first(loss));
        sorted.map(|(index, _)| index).collect()
    }

    /// Shows the worst turn. If this was the last command too, it shows the next worst.
    pub(super) fn find_worst_turn(&mut self) -> Result<()> {
        let turns = self.worst_turns();
        let last_found = turns.iter().position(|&turn| turn == self.turn);
        let place = last_found
            .filter(|_| self.has_just_found_turn)
            .map_or(0, |place| (place + 1) % turns.len());
        let turn = turns.get(place);
        self.show_turn(*turn.context("No turn has been found to lose anything.")?);
        self.inform(match place {
            0 => "This turn lost the most.".into(),
            _ => format!("This is number {} among the worst turns.", place + 1),
        });
        Ok(())
    }
}
