//! Ranks moves by equity, by the method that suits the stage of the game.
//!
//! | Tiles in the bag | A move's equity |
//! |---|---|
//! | Seven or more | Its score, plus the value of its leave |
//! | One to six | The same, with the leave's value discounted |
//! | None | The result of the endgame search |

use super::advice::Advice;
use super::budget::Budget;
use super::endgame::{EndgameSolver, greedy_move};
use super::equity::Equity;
use super::leaves::LeaveValues;
use super::ranking::{self, MoveFilter, RankedMove};
use crate::scrabble::game::{Move, Position, Subrack};
use crate::scrabble::tiles::{STANDARD_RACK_SIZE, Score};

pub struct EquityRanker<'a> {
    pub leaves: &'a LeaveValues,
    pub endgame_solver: EndgameSolver,
    /// How many of the unseen tiles the opponent is taken to hold. The rest are in the bag.
    pub rack_size: usize,
}

/// How the value of a leave changes when the bag is nearly empty. There are few turns left for it
/// to pay off in, and its tiles may count against the player if the opponent goes out.
struct Discount {
    /// The share of the leave's value that remains.
    value_share: f64,
    /// The share of its tiles' points that is subtracted.
    penalty_share: f64,
}

impl Discount {
    const WHILE_BAG_HAS_TILES: Self = Self {
        value_share: 0.9,
        penalty_share: 0.1,
    };

    const ONCE_BAG_IS_EMPTY: Self = Self {
        value_share: 0.7,
        penalty_share: 0.3,
    };

    fn apply(&self, value: Equity, tile_points: Score) -> Equity {
        let penalty = self.penalty_share * f64::from(tile_points);
        Equity::of_points(self.value_share * value.points() - penalty)
    }
}

/// The value of keeping each subrack of the mover's rack, indexed by [`Subrack::index`]. Only a
/// play can empty the bag, because an exchange puts back as many tiles as it takes.
struct LeaveTables {
    after_play: Vec<Equity>,
    after_exchange: Vec<Equity>,
}

impl EquityRanker<'_> {
    pub fn is_endgame(&self, position: &Position) -> bool {
        self.bag_size(position) == 0
    }

    pub fn bag_size(&self, position: &Position) -> usize {
        position.bag_size(self.rack_size)
    }

    /// Finds the moves that `filter` asks for, and values the move that was `played`, if any. Only
    /// an endgame spends the `budget`.
    pub fn advise(
        &self,
        position: &Position,
        filter: MoveFilter,
        played: Option<Move>,
        budget: &Budget,
    ) -> Advice {
        if self.is_endgame(position) {
            self.endgame_solver
                .advise(position, filter, played, budget.deadline(1.0))
        } else {
            self.by_leaves(position, filter, played)
        }
    }

    /// The same while the bag has tiles, which needs no search.
    pub fn by_leaves(
        &self,
        position: &Position,
        filter: MoveFilter,
        played: Option<Move>,
    ) -> Advice {
        let bag_size = self.bag_size(position);
        let tables = self.leave_tables(position, bag_size);
        Advice {
            moves: tables.rank(position, filter, bag_size),
            played: played.map(|mv| tables.evaluate(mv, position)),
            ..Advice::default()
        }
    }

    /// The best move that can be found without a search. In an endgame its equity is its score.
    pub fn quick_move(&self, position: &Position) -> RankedMove {
        if self.is_endgame(position) {
            let mv = greedy_move(position);
            return RankedMove::new(mv, mv.score().into());
        }
        // The list cannot be empty, because a pass is always allowed.
        self.by_leaves(position, MoveFilter::BEST, None).moves[0]
    }

    /// The best move while the bag has tiles, if a play is worth a `bonus` for the number of tiles
    /// that it places. Its equity does not include that.
    pub fn best_with_bonus(
        &self,
        position: &Position,
        bonus: impl Fn(usize) -> Equity,
    ) -> RankedMove {
        let bag_size = self.bag_size(position);
        let rack_size = position.rack().len();
        let mut tables = self.leave_tables(position, bag_size);
        let bonuses: Vec<_> = (0..=rack_size).map(bonus).collect();
        for (kept, value) in tables.after_play.iter_mut().enumerate() {
            *value = *value + bonuses[rack_size - kept.count_ones() as usize];
        }
        let best = tables.rank(position, MoveFilter::BEST, bag_size)[0];
        let placed = best
            .mv
            .play()
            .map_or(Equity::ZERO, |play| bonuses[play.new_tile_count()]);
        RankedMove::new(best.mv, best.equity() - placed)
    }

    /// The equity of one move, while the bag has tiles.
    pub fn evaluate(&self, position: &Position, mv: Move) -> RankedMove {
        let tables = self.leave_tables(position, self.bag_size(position));
        tables.evaluate(mv, position)
    }

    fn leave_tables(&self, position: &Position, bag_size: usize) -> LeaveTables {
        let rack = position.rack();
        let mut after_play = self.leaves.of_subracks(rack);
        let mut after_exchange = after_play.clone();
        if bag_size < STANDARD_RACK_SIZE {
            let tile_points = Subrack::values(rack, position.rules);
            for kept in Subrack::all(rack) {
                let value = after_play[kept.index()];
                let points = tile_points[kept.index()];
                let discount_after_play = if rack.len() - kept.len() >= bag_size {
                    Discount::ONCE_BAG_IS_EMPTY
                } else {
                    Discount::WHILE_BAG_HAS_TILES
                };
                after_play[kept.index()] = discount_after_play.apply(value, points);
                after_exchange[kept.index()] = Discount::WHILE_BAG_HAS_TILES.apply(value, points);
            }
        }
        LeaveTables {
            after_play,
            after_exchange,
        }
    }
}

impl LeaveTables {
    fn rank(&self, position: &Position, filter: MoveFilter, bag_size: usize) -> Vec<RankedMove> {
        let rack = position.rack();
        // Keeping the whole rack is a pass, which is always allowed.
        let largest_exchange = position.rules.limits.largest_exchange(bag_size);
        let fewest_kept = rack.len().saturating_sub(largest_exchange);
        let exchanges = Subrack::all(rack)
            .filter(|kept| kept.len() >= fewest_kept)
            .map(|kept| (kept, self.after_exchange[kept.index()]));
        ranking::rank(position, filter, &self.after_play, exchanges)
    }

    fn evaluate(&self, mv: Move, position: &Position) -> RankedMove {
        let table = match mv {
            Move::Place(_) => &self.after_play,
            Move::Exchange(_) | Move::Pass => &self.after_exchange,
        };
        let rack = position.rack();
        let kept = Subrack::from_tiles(rack.without(mv.tiles_used()), rack);
        RankedMove::new(mv, table[kept.index()] + mv.score().into())
    }
}
