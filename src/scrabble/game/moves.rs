//! The moves that a player can make, and how a play is scored.

use super::board::{Square, Start, offsets_in};
use super::slots::Slot;
use crate::scrabble::tiles::{Rack, Rules, STANDARD_RACK_SIZE, Score, Tile, Word};

/// What a player does with a turn. Moves of equal value are listed in the order of this type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    Place(Play),
    /// Swaps these tiles for new ones from the bag.
    Exchange(Rack),
    Pass,
}

impl Move {
    pub fn score(self) -> Score {
        self.play().map_or(0, |play| play.score)
    }

    pub fn play(self) -> Option<Play> {
        match self {
            Self::Place(play) => Some(play),
            Self::Exchange(_) | Self::Pass => None,
        }
    }

    /// The tiles that the move takes off the rack.
    pub fn tiles_used(self) -> Rack {
        match self {
            Self::Place(play) => play.new_tiles().map(|(_, tile)| tile.on_rack()).sum(),
            Self::Exchange(tiles) => tiles,
            Self::Pass => Rack::default(),
        }
    }

    /// Whether the move places seven tiles or more.
    pub fn is_bingo(self) -> bool {
        self.play()
            .is_some_and(|play| play.new_tile_count() >= STANDARD_RACK_SIZE)
    }
}

/// Tiles placed on the board, with their score. Only a position and the generator make these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Play {
    /// The whole main word, including the tiles that were on the board already.
    pub word: Word,
    pub start: Start,
    /// Bit `n` is set if the word's `n`th tile is a blank.
    pub(super) blank_mask: u16,
    /// Bit `n` is set if the word's `n`th tile is placed by this play.
    pub(super) new_mask: u16,
    pub score: Score,
}

/// Why tiles cannot be placed where a player asks.
#[derive(Debug, PartialEq)]
pub enum PlacementError {
    OffTheBoard,
    /// The word is said to run through a tile on this square, but the square is empty.
    NoTileToPlayThrough(Square),
    /// This square holds another letter.
    Occupied(Square),
    NoNewTile,
    /// A single tile forms no word in either direction.
    LoneTile,
    /// The word touches no tile, or on an empty board does not cover the centre.
    Unconnected,
}

impl Play {
    /// Scores `word` on `slots`, which begin with the word's first square. `blank_mask` says which
    /// of the new tiles are blanks.
    #[inline]
    pub(super) fn new(
        word: Word,
        start: Start,
        mut blank_mask: u16,
        slots: &[Slot],
        rules: &Rules,
    ) -> Self {
        let mut new_mask = 0u16;
        let mut main_word_points = 0;
        let mut main_word_factor = 1;
        let mut cross_word_points = 0;
        for (index, (letter, slot)) in word.letters().zip(slots).enumerate() {
            // An occupied slot has no premium and no cross-word, so old and new tiles are scored
            // by the same steps.
            blank_mask |= u16::from(slot.tile.is_some_and(|tile| tile.is_blank)) << index;
            new_mask |= u16::from(slot.tile.is_none()) << index;
            let is_blank = blank_mask >> index & 1 == 1;
            let letter_factor = Score::from(slot.premium.letter);
            let word_factor = Score::from(slot.premium.word);

            let points = rules.tile_value(Tile { letter, is_blank }) * letter_factor;
            main_word_points += points;
            main_word_factor *= word_factor;
            cross_word_points += slot
                .cross_score()
                .map_or(0, |others| (others + points) * word_factor);
        }
        let bonus = rules.bonus(new_mask.count_ones() as usize);
        Self {
            word,
            start,
            blank_mask,
            new_mask,
            score: main_word_points * main_word_factor + cross_word_points + bonus,
        }
    }

    /// Yields every tile of the main word, old and new, with its square.
    pub fn tiles(self) -> impl Iterator<Item = (Square, Tile)> {
        self.word.letters().enumerate().map(move |(index, letter)| {
            let square = self.start.lane.square(self.start.offset() + index);
            let is_blank = self.blank_mask >> index & 1 == 1;
            (square, Tile { letter, is_blank })
        })
    }

    /// Yields the tiles that the play places, with their squares.
    pub fn new_tiles(self) -> impl Iterator<Item = (Square, Tile)> {
        self.tiles()
            .enumerate()
            .filter(move |(index, _)| self.new_mask >> index & 1 == 1)
            .map(|(_, tile)| tile)
    }

    pub fn new_tile_count(self) -> usize {
        self.new_mask.count_ones() as usize
    }

    /// A bit for each offset in the play's lane at which it places a tile.
    pub fn filled_squares(self) -> u16 {
        self.new_mask << self.start.offset()
    }

    /// Yields each offset in the play's lane at which it places a tile.
    pub(super) fn filled_offsets(self) -> impl Iterator<Item = usize> {
        offsets_in(self.filled_squares())
    }
}
