//! What a player can do with a turn.

use super::board::{Square, Start};
use super::slots::Slot;
use crate::scrabble::tiles::{Rack, Rules, Score, Tile, Word};

/// Moves that are otherwise equal are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    Place(Play),
    Exchange(Rack),
    Pass,
}

impl Move {
    pub fn score(self) -> Score {
        self.play().map_or(0, |play| play.score)
    }

    pub fn play(self) -> Option<Play> {
        if let Self::Place(play) = self {
            Some(play)
        } else {
            None
        }
    }

    /// The tiles that leave the rack.
    pub fn spent(self) -> Rack {
        match self {
            Self::Place(play) => play.new_tiles().map(|(_, tile)| tile.on_rack()).sum(),
            Self::Exchange(tiles) => tiles,
            Self::Pass => Rack::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    /// The whole word, with the tiles that were on the board already.
    pub word: Word,
    pub start: Start,
    /// A bit for each letter of the word that is a blank, and for each that is newly laid.
    pub(super) blanks: u16,
    pub(super) new: u16,
    pub score: Score,
}

/// Why tiles cannot be laid as a player asks.
#[derive(Debug, PartialEq)]
pub enum Misfit {
    OffTheBoard,
    /// The square was said to hold a tile.
    Empty(Square),
    Taken(Square),
    NoNewTile,
    NoWord,
    Apart,
}

impl Play {
    /// Scores `word` on the `slots` that it covers. Of its new tiles, `blanks` are blanks.
    #[inline]
    pub(super) fn new(
        word: Word,
        start: Start,
        mut blanks: u16,
        slots: &[Slot],
        rules: &Rules,
    ) -> Self {
        let (mut main_word, mut factor, mut cross_words, mut new) = (0, 1, 0, 0u16);
        for (at, (letter, slot)) in word.letters().zip(slots).enumerate() {
            // An old tile has no premium and no cross-word, so it needs no branch of its own.
            blanks |= u16::from(slot.tile.is_some_and(|tile| tile.is_blank)) << at;
            new |= u16::from(slot.tile.is_none()) << at;
            let tile = Tile {
                letter,
                is_blank: blanks >> at & 1 == 1,
            };
            let value = rules.tile_value(tile) * Score::from(slot.premium.letter);
            main_word += value;
            factor *= Score::from(slot.premium.word);
            cross_words += slot.cross_value().map_or(0, |others| {
                (others + value) * Score::from(slot.premium.word)
            });
        }
        Self {
            word,
            start,
            blanks,
            new,
            score: main_word * factor + cross_words + rules.bonus(new.count_ones() as usize),
        }
    }

    /// Every tile of the word, old and new.
    pub fn tiles(self) -> impl Iterator<Item = (Square, Tile)> {
        self.word.letters().enumerate().map(move |(at, letter)| {
            (
                self.start.lane.square(self.start.at() + at),
                Tile {
                    letter,
                    is_blank: self.blanks >> at & 1 == 1,
                },
            )
        })
    }

    /// A bit for each square of its lane that the play fills.
    pub fn laid(self) -> u16 {
        self.new << self.start.at()
    }

    pub fn new_tiles(self) -> impl Iterator<Item = (Square, Tile)> {
        self.tiles()
            .enumerate()
            .filter(move |(at, _)| self.new >> at & 1 == 1)
            .map(|(_, tile)| tile)
    }
}
