//! The best moves of a position, by their score and the worth of what they keep.

use std::cmp::Reverse;
use std::ops::{Add, Sub};

use crate::scrabble::game::{Generator, Move, Play, PlayListener, Position, Square, Subrack};
use crate::scrabble::tiles::{Score, Word};
use crate::top::Top;

/// What a move is worth in the long run, in hundredths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equity(pub i64);

impl Equity {
    pub fn of_points(points: f64) -> Self {
        Self((points * 100.0).round() as i64)
    }

    pub fn points(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl From<Score> for Equity {
    fn from(score: Score) -> Self {
        Self(i64::from(score) * 100)
    }
}

impl Add for Equity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Equity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// The best comes first, and ties in a fixed order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    equity: Reverse<Equity>,
    pub made: Move,
}

impl Ranked {
    pub fn new(made: Move, equity: Equity) -> Self {
        Self {
            equity: Reverse(equity),
            made,
        }
    }

    pub fn equity(self) -> Equity {
        self.equity.0
    }

    pub fn at_most(self, equity: Equity) -> Self {
        Self::new(self.made, self.equity().min(equity))
    }
}

/// Which moves are asked for.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    pub top: usize,
    pub word: Option<&'a (dyn Fn(Word) -> bool + Sync)>,
    pub through: Option<Square>,
}

impl Wish<'_> {
    pub const BEST: Self = Self {
        top: 1,
        word: None,
        through: None,
    };

    /// A move without a word fits no wish about words.
    fn allows_any(&self) -> bool {
        self.word.is_none() && self.through.is_none()
    }
}

pub fn by_score(position: &Position, wish: Wish) -> Vec<Ranked> {
    rank(
        position,
        wish,
        &vec![Equity(0); 1 << position.rack().len()],
        [],
    )
}

/// Ranks every play, and the moves that lay no tile and keep one of `also_kept`, which each
/// have their own worth. `worth` has what each hand is worth if a play keeps it.
pub fn rank(
    position: &Position,
    wish: Wish,
    worth: &[Equity],
    also_kept: impl IntoIterator<Item = (Subrack, Equity)>,
) -> Vec<Ranked> {
    let (rack, mut ranking) = (
        position.rack(),
        Ranking {
            wish,
            worth,
            top: Top::new(wish.top),
        },
    );
    for (kept, equity) in also_kept.into_iter().filter(|_| wish.allows_any()) {
        if ranking.top.bar().is_none_or(|bar| equity >= bar.equity()) {
            let spent = rack.without(kept.tiles(rack));
            ranking.top.offer(
                Ranked::new(
                    if spent.is_empty() {
                        Move::Pass
                    } else {
                        Move::Exchange(spent)
                    },
                    equity,
                ),
                || (),
            );
        }
    }
    Generator::new(position.lexicon, rack).plays(position, &mut ranking);
    ranking.top.into_ranks()
}

struct Ranking<'a> {
    wish: Wish<'a>,
    worth: &'a [Equity],
    top: Top<Ranked, ()>,
}

impl PlayListener for Ranking<'_> {
    fn min_score(&self, kept: Subrack) -> Score {
        self.top.bar().map_or(0, |bar| {
            ((bar.equity() - self.worth[kept.index()]).0 / 100) as Score
        })
    }

    fn accepts_word(&self, word: Word) -> bool {
        self.wish.word.is_none_or(|wants| wants(word))
    }

    fn on_play(&mut self, play: Play, kept: Subrack) {
        if self
            .wish
            .through
            .is_none_or(|wanted| play.tiles().any(|(square, _)| square == wanted))
        {
            self.top.offer(
                Ranked::new(
                    Move::Place(play),
                    self.worth[kept.index()] + play.score.into(),
                ),
                || (),
            );
        }
    }
}
