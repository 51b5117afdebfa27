//! One continuation: a game in which both players move quickly, and what it is worth when it stops.

use super::model::WinModel;
use super::playout::{Payoff, lead_of};
use super::timing::Timing;
use crate::scrabble::game::{BySeat, Game, Move, Seat};
use crate::scrabble::strategy::chance::{LikelyResult, result_of};
use crate::scrabble::strategy::{Equity, EquityRanker, RankedMove};

/// A real player would search, and do better than the quick move. Whoever starts an endgame gains
/// this many points by that, and is credited with them.
pub const GAIN_OF_SEARCH: f64 = 6.0;

/// With tiles in the bag the gain of each move is less, and from this many on it is neglected.
const BAG_WITHOUT_GAIN: f64 = 16.0;

pub struct Continuation<'a> {
    pub game: Game<'a>,
    timing: Timing,
    /// The value of the tiles that each player kept. The tiles that were then drawn are only luck.
    leave_values: BySeat<Equity>,
    /// The points that each player would have gained by searching.
    credits: BySeat<f64>,
    is_endgame_credited: bool,
}

impl<'a> Continuation<'a> {
    pub fn new(game: Game<'a>, timing: Timing) -> Self {
        Self {
            game,
            timing,
            leave_values: BySeat::default(),
            credits: BySeat::default(),
            is_endgame_credited: false,
        }
    }

    pub fn play(&mut self, ranked: RankedMove) {
        self.leave_values[self.game.to_move()] = ranked.equity() - ranked.mv.score().into();
        self.game.play(ranked.mv);
    }

    /// Makes the quick move, and returns it.
    pub fn play_quickly(&mut self, equity_ranker: &EquityRanker) -> Move {
        let seat = self.game.to_move();
        let bag_size = self.game.bag().len();
        let quick = self.quick_move(equity_ranker);
        self.play(quick);

        // No search is needed to find a move that ends the game.
        if self.game.outcome().is_none() && !self.is_endgame_credited {
            let share = (1.0 - bag_size as f64 / BAG_WITHOUT_GAIN).max(0.0);
            self.credits[seat] += share * GAIN_OF_SEARCH;
            self.is_endgame_credited = bag_size == 0;
        }
        quick.mv
    }

    /// The best move by equity and timing, unless a pass would end the game and win it whatever the
    /// other rack holds.
    pub fn quick_move(&self, equity_ranker: &EquityRanker) -> RankedMove {
        let position = self.game.position();
        let bag_size = self.game.bag().len();
        let pass_wins = position.scoreless_turns_left() <= 1
            && lead_of(position) > position.rules.rack_value(position.rack());
        if pass_wins {
            RankedMove::new(Move::Pass, Equity::ZERO)
        } else if Timing::matters(bag_size, position.rack().len()) {
            equity_ranker.best_with_bonus(position, |placed| self.timing.of_play(bag_size, placed))
        } else {
            equity_ranker.quick_move(position)
        }
    }

    /// The lead of the player who is to move, with the credits and the values of both leaves.
    pub fn lead_with_leaves(&self) -> f64 {
        let seat = self.game.to_move();
        let leaves = self.leave_values[seat] - self.leave_values[seat.other()];
        f64::from(lead_of(self.game.position())) + self.net_credit(seat) + leaves.points()
    }

    /// The lead with which `seat` has finished, with the credits, once the game is over.
    pub fn final_spread(&self, seat: Seat) -> Option<f64> {
        Some(f64::from(self.game.outcome()?.spread(seat)) + self.net_credit(seat))
    }

    fn net_credit(&self, seat: Seat) -> f64 {
        self.credits[seat] - self.credits[seat.other()]
    }

    pub fn payoff(&self, model: WinModel) -> Payoff {
        if let Some(spread) = self.final_spread(Seat::First) {
            // A search might have turned a close result.
            let win = match self.credits == BySeat::default() {
                true => result_of(spread),
                false => LikelyResult::after_search(spread, 0).win,
            };
            return Payoff { win, spread };
        }
        let bag_size = self.game.bag().len();
        let lead = self.lead_with_leaves() - self.timing.of_leaving(bag_size).points();
        let for_mover = model.expected_spread(lead);
        let spread = match self.game.to_move() {
            Seat::First => for_mover,
            Seat::Second => -for_mover,
        };
        let win = model.chance(spread, bag_size);
        Payoff { win, spread }
    }
}
