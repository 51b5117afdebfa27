//! The best plays of a position.

use std::cmp::Reverse;

use crate::scrabble::game::{Generator, Hand, Listener, Play, Position, Square};
use crate::scrabble::tiles::{Score, Word};
use crate::top::Top;

/// The `top` plays whose words are `wanted`: the highest score first, and ties in a fixed order.
pub fn best(
    position: &Position,
    wanted: impl Fn(Word) -> bool,
    through: Option<Square>,
    top: usize,
) -> Vec<Play> {
    let mut ranking = Ranking { wanted, through, top: Top::new(top) };
    Generator::new(position.lexicon, position.rack()).plays(position, &mut ranking);
    ranking.top.into_sorted()
}

struct Ranking<Wanted> {
    wanted: Wanted,
    through: Option<Square>,
    top: Top<(Reverse<Score>, Play), Play>,
}

impl<Wanted: Fn(Word) -> bool> Listener for Ranking<Wanted> {
    fn floor(&self, _: Hand) -> Score {
        self.top.bar().map_or(0, |&(Reverse(score), _)| score)
    }

    fn wants(&self, word: Word) -> bool {
        (self.wanted)(word)
    }

    fn take(&mut self, play: Play, _: Hand) {
        if self.through.is_none_or(|wanted| play.tiles().any(|(square, _)| square == wanted)) {
            self.top.offer((Reverse(play.score), play), || play);
        }
    }
}
