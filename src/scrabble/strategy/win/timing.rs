//! What it is worth to leave some number of tiles in the bag, which players call *timing*.
//!
//! Whoever empties the bag lets the other player move first in the endgame, with both racks known.
//! So it pays to leave a tile or two, and to deny the other player that choice. Equity sees none of
//! this.

use crate::scrabble::strategy::Equity;
use crate::scrabble::tiles::Score;

/// A larger bag gives no advantage to either player.
const BAG_SIZES: usize = 8;

/// For each size of the bag, the points for the player who leaves it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing([Score; BAG_SIZES]);

impl Timing {
    /// This is what the test below learns from English games. Every rule set uses it.
    pub const LEARNT: Self = Self([-7, 7, 3, 0, -2, -3, -1, 0]);

    /// Whether a rack of this size has a choice of timing.
    pub fn matters(bag_size: usize, rack_size: usize) -> bool {
        (1..BAG_SIZES + rack_size).contains(&bag_size)
    }

    pub fn of_leaving(self, bag_size: usize) -> Equity {
        self.0.get(bag_size).copied().unwrap_or(0).into()
    }

    /// The value of placing so many tiles, when the bag holds `bag_size`.
    pub fn of_play(self, bag_size: usize, placed: usize) -> Equity {
        self.of_leaving(bag_size.saturating_sub(placed))
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use itertools::Itertools;
    use rayon::prelude::*;

    use super::*;
    use crate::scrabble::game::Game;
    use crate::scrabble::strategy::win::continuation::Continuation;
    use crate::scrabble::testing::{english_lexicon, english_rules, win_ranker};

    const GAMES: u64 = 30_000;

    /// Each round plays by the timing that the last one found.
    const ROUNDS: usize = 3;

    /// The turns with a bag of under this size, and no timing, show what is usual.
    const MAX_USUAL_BAG: usize = 22;

    /// For each late turn of a game, the size of the bag and what the mover went on to gain.
    fn swings(timing: Timing, seed: u64) -> Vec<(usize, f64)> {
        let equity_ranker = win_ranker(0).equity_ranker;
        let game = Game::new(english_rules(), english_lexicon(), seed);
        let mut continuation = Continuation::new(game, timing);
        let mut turns = Vec::new();
        while continuation.game.outcome().is_none() {
            let game = &continuation.game;
            turns.push((
                game.bag().len(),
                game.to_move(),
                continuation.lead_with_leaves(),
            ));
            continuation.play_quickly(&equity_ranker);
        }
        // Only the first turn of an endgame follows from emptying the bag.
        let turns = turns
            .into_iter()
            .take_while_inclusive(|&(bag_size, ..)| bag_size > 0);
        let swing =
            |(bag_size, seat, lead)| Some((bag_size, continuation.final_spread(seat)? - lead));
        turns.filter_map(swing).collect()
    }

    fn learn(last: Timing) -> Timing {
        let games = (0..GAMES).into_par_iter();
        let swings: Vec<_> = games.flat_map_iter(|seed| swings(last, seed)).collect();
        let mean_for = |sizes: std::ops::Range<usize>| {
            let chosen = swings.iter().filter(|(size, _)| sizes.contains(size));
            chosen.clone().map(|(_, swing)| swing).sum::<f64>() / chosen.count() as f64
        };
        let usual = mean_for(BAG_SIZES..MAX_USUAL_BAG);
        Timing(array::from_fn(|size| {
            (usual - mean_for(size..size + 1)).round() as Score
        }))
    }

    #[test]
    #[ignore = "plays 90,000 games"]
    fn the_timing_is_what_its_games_give() {
        let learnt = (0..ROUNDS).fold(Timing::default(), |last, _| learn(last));
        assert_eq!(learnt, Timing::LEARNT);
    }
}
