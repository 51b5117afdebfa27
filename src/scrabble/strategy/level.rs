//! The levels at which the program plays against a person.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::advice::Advice;
use super::budget::Budget;
use super::ranking::{self, MoveFilter};
use super::win::WinRanker;
use crate::scrabble::game::{Move, Position};
use crate::scrabble::tiles::{Rack, Score, Word};
use crate::scrabble::words::lookup::combinations;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Level {
    One = 1,
    #[default]
    Two,
    Three,
    Four,
    Five,
}

/// How a casual player holds back.
struct Handicap {
    /// The most letters in a main word.
    max_length: usize,
    /// The score that it looks for in each turn, give or take a third.
    target: Score,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::One, Self::Two, Self::Three, Self::Four, Self::Five];

    /// Whether it is meant for beginners, and so keeps to common words where those are known.
    pub fn is_easy(self) -> bool {
        matches!(self, Self::One | Self::Two)
    }

    /// Chooses a move fairly: it never sees the bag, and ignores the other rack of `position`.
    pub fn choose(self, position: &Position, win_ranker: &WinRanker, budget: &Budget) -> Move {
        let mut position = position.clone();
        position.set_opponent_rack(Rack::default());
        let equity_ranker = &win_ranker.equity_ranker;
        let casually = |max_length, target| Handicap { max_length, target }.choose(&position);
        let best = |advice: Advice| advice.moves.first().map(|best| best.mv);
        // With common words a player has less choice, and must aim higher to be as strong.
        let has_only_common_words = position.lexicon.is_narrowed();
        let choice = match self {
            Self::One if has_only_common_words => casually(4, 19),
            Self::Two if has_only_common_words => casually(7, 34),
            Self::One => casually(4, 17),
            Self::Two => casually(5, 26),
            Self::Three => casually(8, 45),
            Self::Four => best(equity_ranker.advise(&position, MoveFilter::BEST, None, budget)),
            Self::Five => best(win_ranker.advise(&position, MoveFilter::BEST, None, budget)),
        };
        // A casual player who sees no short word takes a longer one, or exchanges, or passes.
        choice.unwrap_or_else(|| equity_ranker.quick_move(&position).mv)
    }
}

impl Handicap {
    /// Of the plays that score about right, the one whose word is the likeliest to be drawn. Most
    /// lists do not say which words are well known, but those mostly have common letters.
    fn choose(&self, position: &Position) -> Option<Move> {
        let is_short = |word: Word| word.len() <= self.max_length;
        let filter = MoveFilter {
            word: Some(&is_short),
            ..MoveFilter::ALL
        };
        let tolerance = self.target.unsigned_abs() / 3;
        let ranked = ranking::by_score(position, filter).into_iter();
        let play = ranked
            .filter_map(|ranked| ranked.mv.play())
            .min_set_by_key(|play| play.score.abs_diff(self.target).saturating_sub(tolerance))
            .into_iter()
            .max_by_key(|play| combinations(play.word, &position.rules.distribution))?;
        Some(Move::Place(play))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level = Self::ALL
            .into_iter()
            .find(|level| level.to_string() == text);
        level.ok_or("expected a level from 1 to 5")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::game::Game;
    use crate::scrabble::strategy::Limit;
    use crate::scrabble::testing::{english_lexicon, english_rules, rack, win_ranker};

    #[test]
    fn no_level_looks_at_the_other_rack() {
        let game = Game::new(english_rules(), english_lexicon(), 1);
        for level in Level::ALL {
            let choices = ["", "??ERSTZ", "UUVVWWQ"].map(|tiles| {
                let mut position = game.position().clone();
                position.set_opponent_rack(rack(tiles));
                level.choose(
                    &position,
                    &win_ranker(0),
                    &Budget::start(Limit::Iterations(100)),
                )
            });
            assert!(choices.iter().all_equal(), "{level}");
        }
    }
}
