//! Finds the best moves of a position by static evaluation: each move's score, plus a value for the
//! tiles that it keeps. Nothing here looks at the opponent's reply.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::equity::Equity;
use crate::scrabble::game::{
    BestPlayListener, Generator, Move, Play, PlayListener, Position, Square, Subrack, best_plays,
};
use crate::scrabble::tiles::{STANDARD_RACK_SIZE, Score, Word};
use crate::top::Top;

/// For more moves than this, the bounds of the best-first generator rule out too little.
const MAX_COUNT_FOR_BEST_FIRST: usize = 20;

/// A shorter rack has so few plays that finding them all is quicker.
const RACK_SIZES_FOR_BEST_FIRST: RangeInclusive<usize> = 6..=STANDARD_RACK_SIZE;

/// A move with its value. Sorting puts the best first, and ties in the fixed order of [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RankedMove {
    equity: Reverse<Equity>,
    pub mv: Move,
}

impl RankedMove {
    pub fn new(mv: Move, equity: Equity) -> Self {
        Self {
            equity: Reverse(equity),
            mv,
        }
    }

    pub fn equity(self) -> Equity {
        self.equity.0
    }

    /// The same move, with its equity lowered to `limit` if it is higher.
    pub fn capped_at(self, limit: Equity) -> Self {
        Self::new(self.mv, self.equity().min(limit))
    }
}

/// Which moves are asked for, and how many of them.
#[derive(Clone, Copy)]
pub struct MoveFilter<'a> {
    /// The number of moves, at least 1.
    pub count: usize,
    /// A test that a play's main word must pass.
    pub word: Option<&'a (dyn Fn(Word) -> bool + Sync)>,
    /// A square that a play's main word must cover.
    pub through: Option<Square>,
}

impl MoveFilter<'_> {
    pub const BEST: Self = Self {
        count: 1,
        word: None,
        through: None,
    };

    pub const ALL: Self = Self {
        count: usize::MAX,
        ..Self::BEST
    };

    /// Whether it asks anything of a move's word. If so, no exchange or pass gets through.
    pub fn restricts_words(&self) -> bool {
        self.word.is_some() || self.through.is_some()
    }
}

/// The plays with the highest scores, the best first.
pub fn by_score(position: &Position, filter: MoveFilter) -> Vec<RankedMove> {
    let leave_values = vec![Equity::ZERO; Subrack::table_size(position.rack())];
    rank(position, filter, &leave_values, [])
}

/// The best of all the plays and the given `exchanges`, the best first.
///
/// `leave_values` has, by [`Subrack::index`], the value of each subrack if a play keeps it. Each
/// exchange is the subrack that it keeps, and its equity. One that keeps every tile is a pass.
pub fn rank(
    position: &Position,
    filter: MoveFilter,
    leave_values: &[Equity],
    exchanges: impl IntoIterator<Item = (Subrack, Equity)>,
) -> Vec<RankedMove> {
    let rack = position.rack();
    let mut best = BestMoves {
        filter,
        leave_values,
        top: Top::new(filter.count),
    };
    if !filter.restricts_words() {
        for (kept, equity) in exchanges {
            // Working out the tiles costs more than this test, which most exchanges fail.
            if best.threshold().is_none_or(|threshold| equity >= threshold) {
                let exchanged = rack.without(kept.tiles(rack));
                let mv = match exchanged.is_empty() {
                    true => Move::Pass,
                    false => Move::Exchange(exchanged),
                };
                best.offer(mv, equity);
            }
        }
    }
    let suits_best_first =
        filter.count <= MAX_COUNT_FOR_BEST_FIRST && RACK_SIZES_FOR_BEST_FIRST.contains(&rack.len());
    let index = suits_best_first.then(|| position.lexicon.index_if_worthwhile());
    match index.flatten() {
        Some(index) => best_plays(position, index, &mut best),
        None => Generator::new(position.lexicon, rack).plays(position, &mut best),
    }
    best.top.into_sorted()
}

/// Keeps the best moves so far, and tells the generator to skip the plays that cannot join them.
struct BestMoves<'a> {
    filter: MoveFilter<'a>,
    leave_values: &'a [Equity],
    top: Top<RankedMove>,
}

impl BestMoves<'_> {
    /// The equity that a move must reach to be kept, once there are as many as are wanted.
    fn threshold(&self) -> Option<Equity> {
        self.top.cutoff().map(|worst| worst.equity())
    }

    fn offer(&mut self, mv: Move, equity: Equity) {
        self.top.offer(RankedMove::new(mv, equity));
    }
}

impl PlayListener for BestMoves<'_> {
    fn min_score(&self, kept: Subrack) -> Score {
        match self.threshold() {
            Some(threshold) => (threshold - self.leave_values[kept.index()]).whole_points(),
            None => 0,
        }
    }

    fn accepts_word(&self, word: Word) -> bool {
        self.filter.word.is_none_or(|accepts| accepts(word))
    }

    fn on_play(&mut self, play: Play, kept: Subrack) {
        let covers = |wanted| play.tiles().any(|(square, _)| square == wanted);
        if self.filter.through.is_none_or(covers) {
            let equity = self.leave_values[kept.index()] + play.score.into();
            self.offer(Move::Place(play), equity);
        }
    }
}

impl BestPlayListener for BestMoves<'_> {
    fn leave_value(&self, kept: Subrack) -> Score {
        self.leave_values[kept.index()].rounded_up()
    }

    fn min_worth(&self) -> Score {
        self.threshold().map_or(Score::MIN, Equity::rounded_down)
    }
}
