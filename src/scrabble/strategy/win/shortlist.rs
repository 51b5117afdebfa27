//! Chooses the *candidates*: the moves that are worth looking ahead from.
//!
//! Most are the best by equity and timing. But those undervalue three kinds of move, and so the
//! best few of each are added: exchanges, short plays that *fish* for a tile, and plays that
//! *block* what the opponent is likely to have.

use std::cmp::Reverse;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;

use super::playout::Playouts;
use super::timing::Timing;
use crate::scrabble::game::{Lane, Move, Position};
use crate::scrabble::strategy::budget::Budget;
use crate::scrabble::strategy::{Equity, MoveFilter, RankedMove};
use crate::top;

/// The candidates come from this many of the best moves by equity. Few racks have more moves.
const POOL_SIZE: usize = 3000;

const BEST_BY_EQUITY: usize = 20;
const EXCHANGES: usize = 2;

/// This many plays of one tile are added, and as many of two.
const SHORT_PLAYS: usize = 3;

/// This many blocks are added for each of the [`BLOCK_WEIGHTS`].
const BLOCKS: usize = 3;

/// The factors by which the points that a play blocks are added to its equity. Each gives its own
/// best blocks: first the cheap ones, and then those that a player with a lead would pay for.
const BLOCK_WEIGHTS: [i64; 2] = [1, 4];

/// How many racks are dealt to the opponent, to find what could be blocked.
const THREAT_SAMPLES: u64 = 64;

/// Finding the threats takes a few milliseconds. With very long racks it takes more, and stops at
/// this share of the budget.
const MAX_SHARE_OF_THREATS: f64 = 0.25;

pub struct Shortlist {
    /// The moves that were asked for, the best by equity and timing first.
    pool: Vec<RankedMove>,
    /// The candidates, each once, in the order in which they are to be looked at.
    chosen: IndexSet<RankedMove, RandomState>,
    /// The played move, if it is not legal. It is valued like the others, but never advised.
    illegal: Option<Move>,
}

impl Shortlist {
    pub fn new(
        playouts: &Playouts,
        filter: MoveFilter,
        played: Option<Move>,
        budget: &Budget,
    ) -> Self {
        let position = &playouts.position;
        let count = filter.count.max(POOL_SIZE);
        let ranker = playouts.equity_ranker;
        let advice = ranker.by_leaves(position, MoveFilter { count, ..filter }, played);
        let mut pool = advice.moves;
        let bag_size = ranker.bag_size(position);
        let timing = |it: &RankedMove| {
            let placed = it.mv.play().map_or(0, |play| play.new_tile_count());
            Timing::LEARNT.of_play(bag_size, placed)
        };
        pool.sort_by_key(|it| Reverse(it.equity() + timing(it)));
        let mut chosen = IndexSet::default();
        chosen.extend(advice.played);
        chosen.extend(pool.iter().take(filter.count.max(BEST_BY_EQUITY)));

        let best_such = |count, is_such: &dyn Fn(Move) -> bool| {
            let such = pool.iter().filter(|ranked| is_such(ranked.mv));
            such.take(count).copied().collect_vec()
        };
        chosen.extend(best_such(EXCHANGES, &|mv| matches!(mv, Move::Exchange(_))));
        for tiles in [1, 2] {
            let is_short = |mv: Move| mv.play().is_some_and(|play| play.new_tile_count() == tiles);
            chosen.extend(best_such(SHORT_PLAYS, &is_short));
        }
        let others = pool.iter().copied().filter(|it| !chosen.contains(it));
        chosen.extend(best_blocks(others, &find_threats(playouts, budget)));
        // The pass's equity is so low that it may not be in the pool.
        if !filter.restricts_words() {
            let pass = playouts.equity_ranker.evaluate(position, Move::Pass);
            // One that ends the game may win it at once, and must not wait for the others.
            let ends_game = position.scoreless_turns_left() <= 1;
            chosen.insert_before(if ends_game { 0 } else { chosen.len() }, pass);
        }

        let is_legal = |&mv: &Move| is_legal(mv, position, bag_size);
        Self {
            pool,
            chosen,
            illegal: played.filter(|mv| !is_legal(mv)),
        }
    }

    /// Adds the whole pool after the most promising ones, for a method that can afford them.
    pub fn add_the_rest(&mut self) {
        self.chosen.extend(&self.pool);
    }

    pub fn moves(&self) -> Vec<RankedMove> {
        self.chosen.iter().copied().collect()
    }

    pub fn may_advise(&self, mv: Move) -> bool {
        self.illegal != Some(mv)
    }
}

/// A record may hold a word that the generators do not form, or an exchange that the bag was too
/// small for.
fn is_legal(mv: Move, position: &Position, bag_size: usize) -> bool {
    match mv {
        Move::Place(play) => position
            .words_formed(play)
            .all(|word| position.lexicon.dawg.contains(word)),
        Move::Exchange(tiles) => tiles.len() <= position.rules.limits.largest_exchange(bag_size),
        Move::Pass => true,
    }
}

/// A play that the opponent would make with some rack, if the board stayed as it is.
struct Threat {
    /// How much better it is than the opponent's usual move.
    excess: Equity,
    /// A move that fills one of these squares spoils the play.
    squares: [u16; Lane::COUNT],
}

fn find_threats(playouts: &Playouts, budget: &Budget) -> Vec<Threat> {
    let reply = |deal| {
        let mut game = playouts.deal(deal);
        game.play(Move::Pass);
        playouts.equity_ranker.quick_move(game.position())
    };
    let deals = (0..THREAT_SAMPLES).take_while(|_| budget.share_used() < MAX_SHARE_OF_THREATS);
    let replies = deals.map(reply).sorted().collect_vec();
    let (better_half, rest) = replies.split_at(replies.len() / 2);
    let threat = |reply: &RankedMove| {
        Some(Threat {
            excess: reply.equity() - rest.first()?.equity(),
            squares: playouts.position.squares_to_keep_free(reply.mv.play()?),
        })
    };
    better_half.iter().filter_map(threat).collect()
}

fn best_blocks(moves: impl Iterator<Item = RankedMove>, threats: &[Threat]) -> Vec<RankedMove> {
    let with_points_blocked = |ranked: RankedMove| {
        let play = ranked.mv.play()?;
        let is_spoilt =
            |threat: &&Threat| threat.squares[play.start.lane.index()] & play.filled_squares() != 0;
        let total: Equity = threats.iter().filter(is_spoilt).map(|it| it.excess).sum();
        (total > Equity::ZERO).then_some((ranked, total.0 / THREAT_SAMPLES as i64))
    };
    let blocks = moves.filter_map(with_points_blocked).collect_vec();
    let best_with = |weight: i64| {
        let rank = |(ranked, blocked): &(RankedMove, i64)| -(ranked.equity().0 + weight * blocked);
        top::best(blocks.iter().copied(), BLOCKS, rank)
    };
    let best = BLOCK_WEIGHTS.into_iter().flat_map(best_with);
    best.map(|(ranked, _)| ranked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::game::Setup;
    use crate::scrabble::testing::{english_lexicon, english_rules, rack};

    #[test]
    fn a_whole_rack_may_be_exchanged_while_the_bag_has_as_many_tiles() {
        let position = Position::new(Setup::default(), english_rules(), english_lexicon());
        let exchange = Move::Exchange(rack("iiiuuvv"));
        assert!(is_legal(exchange, &position, 7));
        assert!(!is_legal(exchange, &position, 6));
    }
}
