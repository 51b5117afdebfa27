//! The ways to choose the tiles of a play from one rack, with all that is known of each before the
//! board is looked at.

use std::iter;
use std::ops::BitAnd;

use crate::scrabble::game::{Position, Subrack};
use crate::scrabble::tiles::{LetterSet, RackTile, STANDARD_RACK_SIZE, Score};
use crate::scrabble::words::{AnagramIndex, Fingerprint};

const MAX_CHOICES: usize = 1 << STANDARD_RACK_SIZE;

/// Some tiles to play. Its *number* has a bit for each of them, in the order of the rack.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The other tiles of the rack.
    pub kept: Subrack,
    pub leave_value: Score,
    /// The fingerprint of the tiles that are not blanks.
    pub fingerprint: Fingerprint,
    pub blanks: u8,
    size: u8,
    /// The sum of the tiles' values.
    pub points: Score,
    pub highest_value: Score,
}

/// A set of choices, with a bit for each one's number.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ChoiceSet(u128);

impl ChoiceSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    /// For each tile of a rack, the choices that hold it.
    const WITH_TILE: [Self; STANDARD_RACK_SIZE] = {
        let mut sets = [Self::NONE; STANDARD_RACK_SIZE];
        let mut tile = 0;
        while tile < sets.len() {
            let mut number = 0;
            while number < MAX_CHOICES {
                sets[tile].0 |= (number as u128 >> tile & 1) << number;
                number += 1;
            }
            tile += 1;
        }
        sets
    };

    pub fn insert(&mut self, number: usize) {
        self.0 |= 1 << number;
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn numbers(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let first = self.0.trailing_zeros() as usize;
            self.0 &= self.0.checked_sub(1)?;
            Some(first)
        })
    }
}

impl BitAnd for ChoiceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Some choices of one size, and the most that any of them brings to a play.
#[derive(Clone, Copy, Default)]
pub struct Group {
    pub choices: ChoiceSet,
    pub most_points: Score,
    /// The highest sum of a choice's points and the value of its leave.
    pub most_worth: Score,
}

impl Group {
    const EMPTY: Self = Self {
        choices: ChoiceSet::NONE,
        most_points: 0,
        most_worth: Score::MIN,
    };

    fn add(&mut self, number: usize, choice: &Choice) {
        self.choices.insert(number);
        self.most_points = self.most_points.max(choice.points);
        self.most_worth = self.most_worth.max(choice.points + choice.leave_value);
    }
}

/// What a rack can put on one empty square.
#[derive(Clone, Copy, Default)]
pub struct Fillers {
    /// The choices that hold a tile for the square.
    pub choices: ChoiceSet,
    /// The highest value of such a tile.
    pub highest_value: Score,
}

pub struct Choices {
    /// Indexed by a choice's number.
    table: Vec<Choice>,
    /// For each tile of the rack, the letters that it can play, and its value.
    tiles: Vec<(LetterSet, Score)>,
    /// Every distinct choice, by its size.
    pub all: [Group; STANDARD_RACK_SIZE + 1],
    /// Those that may spell a word with no help from the board, by their size.
    pub spelling_words: [Group; STANDARD_RACK_SIZE + 1],
}

impl Choices {
    pub fn new(
        position: &Position,
        index: &AnagramIndex,
        leave_value: impl Fn(Subrack) -> Score,
    ) -> Self {
        let rack = position.rack();
        let mut choices = Self {
            table: Vec::with_capacity(MAX_CHOICES),
            tiles: Vec::with_capacity(STANDARD_RACK_SIZE),
            all: [Group::EMPTY; STANDARD_RACK_SIZE + 1],
            spelling_words: [Group::EMPTY; STANDARD_RACK_SIZE + 1],
        };
        let whole = Subrack::whole(rack);
        choices.table.push(Choice {
            kept: whole,
            leave_value: 0,
            fingerprint: Fingerprint::default(),
            blanks: 0,
            size: 0,
            points: 0,
            highest_value: 0,
        });
        for tile in rack.tiles() {
            choices.add_tile(tile, position, index);
        }

        let may_be_word = index.bloom_filter();
        for kept in Subrack::all(rack) {
            let number = whole.index() ^ kept.index();
            let choice = &mut choices.table[number];
            choice.leave_value = leave_value(kept);
            let size = usize::from(choice.size);
            choices.all[size].add(number, choice);
            let mut blanks = index.blank_choices(choice.blanks.into()).iter();
            if blanks.any(|blanks| may_be_word(choice.fingerprint + blanks.fingerprint)) {
                choices.spelling_words[size].add(number, choice);
            }
        }
        choices
    }

    /// Doubles the table. Its new half is the choices that hold `tile`.
    fn add_tile(&mut self, tile: RackTile, position: &Position, index: &AnagramIndex) {
        let (letters, value, fingerprint) = match tile {
            RackTile::Letter(letter) => {
                let value = position.rules.value(letter);
                (letter.into(), value, index.fingerprint([letter]))
            }
            RackTile::Blank => (LetterSet::ALL, 0, Fingerprint::default()),
        };
        self.tiles.push((letters, value));

        let bit = self.table.len();
        self.table.extend_from_within(..);
        for choice in &mut self.table[bit..] {
            choice.kept.0 ^= bit as u16;
            choice.fingerprint += fingerprint;
            choice.blanks += u8::from(tile == RackTile::Blank);
            choice.size += 1;
            choice.points += value;
            choice.highest_value = choice.highest_value.max(value);
        }
    }

    pub fn rack_size(&self) -> usize {
        self.tiles.len()
    }

    /// What the rack has for a square that allows these `letters`.
    pub fn fillers(&self, letters: LetterSet) -> Fillers {
        let mut fillers = Fillers::default();
        for (&(playable, value), with_tile) in self.tiles.iter().zip(ChoiceSet::WITH_TILE) {
            if playable.intersects(letters) {
                fillers.choices.0 |= with_tile.0;
                fillers.highest_value = fillers.highest_value.max(value);
            }
        }
        fillers
    }

    pub fn get(&self, number: usize) -> &Choice {
        &self.table[number]
    }
}
