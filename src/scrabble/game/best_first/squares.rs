//! What each square of a lane means for one rack: which of its tiles fit, and what they could
//! score.

use std::ops::AddAssign;

use super::choices::{Choices, TileMask};
use crate::scrabble::game::board::{mask_of, offsets_in};
use crate::scrabble::game::slots::Slots;
use crate::scrabble::game::{Lane, Position, Slot};
use crate::scrabble::tiles::{BOARD_SIZE, Letter, LetterSet, Rules, Score, Tile};
use crate::scrabble::words::{Fingerprint, Side, WordIndex};

/// A square, with its share of a play's score in parts that a span can add up.
///
/// Every new tile counts once in the main word wherever it goes, and that is left to its choice.
/// What it earns again here, on a letter premium or in a cross-word, is bounded by taking it to be
/// the most valuable tile that fits.
#[derive(Clone, Copy, Default)]
pub struct ScoredSquare {
    /// The fingerprint of the tile that is here already, if any.
    pub fingerprint: Fingerprint,
    /// The tiles of the rack that may be placed here.
    pub fitting: TileMask,
    pub word_factor: u8,
    pub max_points: Points,
}

/// The points that one or more squares add to a play.
#[derive(Clone, Copy, Default)]
pub struct Points {
    /// These are still to be multiplied by the word factor.
    main_word: Score,
    cross_words: Score,
}

impl Points {
    pub fn total(self, word_factor: Score) -> Score {
        self.main_word * word_factor + self.cross_words
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.main_word += other.main_word;
        self.cross_words += other.cross_words;
    }
}

/// The squares of one lane. Each mask has a bit for each offset.
pub struct LaneSquares {
    pub lane: Lane,
    pub squares: [ScoredSquare; BOARD_SIZE],
    pub tiles: u16,
    pub anchors: u16,
    /// The empty squares that no tile of the rack fits.
    pub blocked: u16,
}

/// The lanes in which the rack can cover some anchor.
pub fn open_lanes(position: &Position, index: &WordIndex, choices: &Choices) -> Vec<LaneSquares> {
    let mut lanes = Vec::with_capacity(Lane::COUNT);
    let mut buffer = Vec::with_capacity(BOARD_SIZE);
    for lane in Lane::all() {
        let slots = position.slots(lane);
        let anchors = mask_of(slots, |slot| slot.is_anchor);
        if anchors == 0 {
            continue;
        }
        let tiles = mask_of(slots, |slot| slot.tile.is_some());
        let allowed = letters_allowed(slots, tiles, index, &mut buffer);
        let blocked = mask_of(&allowed, |&letters| {
            !letters.intersects(choices.playable_letters)
        });
        if anchors & !blocked == 0 {
            continue;
        }

        let mut squares = [ScoredSquare::default(); BOARD_SIZE];
        for offset in offsets_in(tiles) {
            if let Some(tile) = slots[offset].tile {
                squares[offset] = occupied_square(tile, position.rules, index);
            }
        }
        for offset in offsets_in(!tiles & !anchors) {
            squares[offset] = empty_square(&slots[offset], TileMask::ALL, choices);
        }
        for offset in offsets_in(anchors & !blocked) {
            squares[offset] =
                empty_square(&slots[offset], choices.fitting(allowed[offset]), choices);
        }
        lanes.push(LaneSquares {
            lane,
            squares,
            tiles,
            anchors,
            blocked,
        });
    }
    lanes
}

/// The letters that each square allows, by its cross-word and by the tiles beside it in the lane.
fn letters_allowed(
    slots: &Slots,
    tiles: u16,
    index: &WordIndex,
    run: &mut Vec<Letter>,
) -> [LetterSet; BOARD_SIZE] {
    let mut allowed = slots.each_ref().map(|slot| slot.cross_checks);
    // These are the first tiles of the runs of two or more.
    for first in offsets_in(tiles & tiles >> 1 & !(tiles << 1)) {
        run.clear();
        run.extend(
            slots[first..]
                .iter()
                .map_while(|slot| Some(slot.tile?.letter)),
        );
        let ends = [
            (first.wrapping_sub(1), Side::Before),
            (first + run.len(), Side::After),
        ];
        for (offset, side) in ends {
            if let Some(letters) = allowed.get_mut(offset) {
                *letters = *letters & index.neighbours.of(run, side);
            }
        }
    }
    allowed
}

fn occupied_square(tile: Tile, rules: &Rules, index: &WordIndex) -> ScoredSquare {
    let points = Points {
        main_word: rules.tile_value(tile),
        cross_words: 0,
    };
    ScoredSquare {
        fingerprint: index.anagrams.fingerprint([tile.letter]),
        fitting: TileMask::ALL,
        word_factor: 1,
        max_points: points,
    }
}

#[inline]
fn empty_square(slot: &Slot, fitting: TileMask, choices: &Choices) -> ScoredSquare {
    let letter_factor = Score::from(slot.premium.letter);
    let word_factor = Score::from(slot.premium.word);
    let value = choices.highest_value(fitting);
    let cross_word = |others| (others + letter_factor * value) * word_factor;
    ScoredSquare {
        fingerprint: Fingerprint::default(),
        fitting,
        word_factor: slot.premium.word,
        max_points: Points {
            main_word: (letter_factor - 1) * value,
            cross_words: slot.cross_score().map_or(0, cross_word),
        },
    }
}
