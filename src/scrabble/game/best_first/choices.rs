//! The ways to choose the tiles of a play from one rack, with all that is known of each before the
//! board is looked at.

use std::ops::BitAnd;

use crate::scrabble::game::{Position, Subrack};
use crate::scrabble::tiles::{LetterSet, RackTile, STANDARD_RACK_SIZE, Score};
use crate::scrabble::words::{AnagramIndex, Fingerprint};

const MAX_CHOICES: usize = 1 << STANDARD_RACK_SIZE;

/// A choice's worth is stored for each word factor up to this one. Higher factors are rare, so they
/// get only an upper bound.
const TABULATED_FACTORS: usize = 3;

/// The tables distinguish choices down to this many points below the best one.
const TABULATED_POINTS: usize = 96;

/// A bit for each of some tiles, in the order of the rack. Unlike a [`Subrack`], it may hold any of
/// several equal tiles.
#[derive(Clone, Copy, Default)]
pub struct TileMask(u8);

impl TileMask {
    pub const ALL: Self = Self((MAX_CHOICES - 1) as u8);

    fn index(self) -> usize {
        // The remainder changes nothing, but spares a bounds check.
        usize::from(self.0) % MAX_CHOICES
    }
}

/// Some tiles to play.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    /// The fingerprint of the tiles that are not blanks.
    pub fingerprint: Fingerprint,
    pub blanks: u8,
    size: u8,
    /// The sum of the tiles' values.
    points: Score,
    highest_value: Score,
}

/// A set of choices, with a bit for each one's mask.
#[derive(Clone, Copy, Default)]
pub struct ChoiceSet(u128);

impl ChoiceSet {
    /// The choices that hold at least one of `tiles`.
    pub fn with_any_of(tiles: TileMask) -> Self {
        static SETS: [ChoiceSet; MAX_CHOICES] = {
            let mut sets = [ChoiceSet(0); MAX_CHOICES];
            let mut pair = 0;
            while pair < MAX_CHOICES * MAX_CHOICES {
                let (tiles, choice) = (pair / MAX_CHOICES, pair % MAX_CHOICES);
                sets[tiles].0 |= ((tiles & choice != 0) as u128) << choice;
                pair += 1;
            }
            sets
        };
        SETS[tiles.index()]
    }

    fn insert(&mut self, mask: TileMask) {
        self.0 |= 1 << mask.index();
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn masks(self) -> impl Iterator<Item = TileMask> {
        // With a known length, the masks can be added to a list without a check for each.
        let mut bits = self.0;
        (0..bits.count_ones()).map(move |_| {
            let first = TileMask(bits.trailing_zeros() as u8);
            bits &= bits - 1;
            first
        })
    }
}

impl BitAnd for ChoiceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// What a choice brings to a play under each word factor from 1 up: its points times that factor,
/// any bingo bonus, and the value of its leave.
type Worths = [Score; TABULATED_FACTORS];

/// Some choices, and the most that any of them brings to a play.
#[derive(Clone, Copy)]
pub struct Group {
    pub choices: ChoiceSet,
    max_points: Score,
    max_worths: Worths,
}

impl Group {
    const EMPTY: Self = Self {
        choices: ChoiceSet(0),
        max_points: 0,
        // This is below any worth, and adding a score to it cannot overflow.
        max_worths: [Score::MIN / 2; TABULATED_FACTORS],
    };

    fn add(&mut self, mask: TileMask, points: Score, worths: Worths) {
        self.choices.insert(mask);
        self.max_points = self.max_points.max(points);
        self.max_worths = std::array::from_fn(|index| self.max_worths[index].max(worths[index]));
    }

    pub fn max_worth(&self, word_factor: Score) -> Score {
        let (index, rest) = split_factor(word_factor);
        self.max_worths[index] + rest * self.max_points
    }
}

/// The index in [`Worths`] that is nearest to `word_factor`, and how much of the factor is left.
fn split_factor(word_factor: Score) -> (usize, Score) {
    let tabulated = word_factor.min(TABULATED_FACTORS as Score);
    (tabulated as usize - 1, word_factor - tabulated)
}

/// Every choice of one rack, sorted into the groups and sets that the search asks for.
pub struct Choices {
    /// Indexed by a [`TileMask`].
    table: [Choice; MAX_CHOICES],
    whole: Subrack,
    /// For each tile of the rack, the letters that it can play.
    letters_of_tiles: [LetterSet; STANDARD_RACK_SIZE],
    pub playable_letters: LetterSet,
    rack_size: usize,
    /// For each size, the choices that may spell a word by themselves, and then all the choices.
    groups: [[Group; 2]; STANDARD_RACK_SIZE + 1],
    /// The worths of the best choice of all.
    best_worths: Worths,
    /// For each word factor and each `n`, the choices that are worth at most `n` points less than
    /// the best one. The last set has them all.
    within_points_of_best: [[ChoiceSet; TABULATED_POINTS]; TABULATED_FACTORS],
    pub with_blank: ChoiceSet,
}

impl Choices {
    pub fn new(
        position: &Position,
        index: &AnagramIndex,
        leave_value: impl Fn(Subrack) -> Score,
    ) -> Self {
        let rack = position.rack();
        let mut choices = Self {
            table: [Choice::default(); MAX_CHOICES],
            whole: Subrack::whole(rack),
            letters_of_tiles: [LetterSet::EMPTY; STANDARD_RACK_SIZE],
            playable_letters: LetterSet::EMPTY,
            rack_size: 0,
            groups: [[Group::EMPTY; 2]; STANDARD_RACK_SIZE + 1],
            best_worths: Worths::default(),
            within_points_of_best: [[ChoiceSet(0); TABULATED_POINTS]; TABULATED_FACTORS],
            with_blank: ChoiceSet(0),
        };
        for tile in rack.tiles() {
            choices.add_tile(tile, position, index);
        }

        let mut all_worths = Vec::with_capacity(MAX_CHOICES);
        for kept in Subrack::all(rack) {
            let mask = TileMask((choices.whole.0 ^ kept.0) as u8);
            let Choice { size, points, .. } = *choices.get(mask);
            let rest = leave_value(kept) + position.rules.bonus(size.into());
            let worths = std::array::from_fn(|index| (index as Score + 1) * points + rest);
            choices.add_to_groups(mask, worths, index);
            all_worths.push((mask, worths));
        }
        choices.tabulate(&all_worths);
        choices
    }

    /// The Bloom filter may let a choice that spells nothing through, which only loosens a bound.
    fn add_to_groups(&mut self, mask: TileMask, worths: Worths, index: &AnagramIndex) {
        let choice = *self.get(mask);
        let [spelling_words, of_size] = &mut self.groups[usize::from(choice.size)];
        of_size.add(mask, choice.points, worths);

        let may_be_word = index.bloom_filter();
        let mut blanks = index.blank_choices(choice.blanks.into()).iter();
        if blanks.any(|blanks| may_be_word(choice.fingerprint + blanks.fingerprint)) {
            spelling_words.add(mask, choice.points, worths);
        }
    }

    /// Fills in `best_worths` and `within_points_of_best`.
    fn tabulate(&mut self, all_worths: &[(TileMask, Worths)]) {
        for (index, sets) in self.within_points_of_best.iter_mut().enumerate() {
            let of_sizes = self
                .groups
                .iter()
                .map(|[_, of_size]| of_size.max_worths[index]);
            self.best_worths[index] = of_sizes.fold(Score::MIN, Score::max);
            for &(mask, worths) in all_worths {
                let behind = (self.best_worths[index] - worths[index]) as usize;
                sets[behind.min(TABULATED_POINTS - 1)].insert(mask);
            }
            let mut so_far = 0;
            for set in sets {
                so_far |= set.0;
                set.0 = so_far;
            }
        }
    }

    /// Doubles the part of the table that is in use. Its new half is the choices that hold `tile`.
    fn add_tile(&mut self, tile: RackTile, position: &Position, index: &AnagramIndex) {
        let (letters, fingerprint) = match tile {
            RackTile::Letter(letter) => (letter.into(), index.fingerprint([letter])),
            RackTile::Blank => (LetterSet::ALL, Fingerprint::default()),
        };
        let value = position.rules.rack_value(tile.into());
        self.letters_of_tiles[self.rack_size] = letters;
        if tile == RackTile::Blank {
            self.with_blank.0 |= ChoiceSet::with_any_of(TileMask(1 << self.rack_size)).0;
        }
        self.playable_letters = self.playable_letters | letters;

        let (without_tile, with_tile) = self.table.split_at_mut(1 << self.rack_size);
        for (old, new) in without_tile.iter().zip(with_tile) {
            *new = Choice {
                fingerprint: old.fingerprint + fingerprint,
                blanks: old.blanks + u8::from(tile == RackTile::Blank),
                size: old.size + 1,
                points: old.points + value,
                highest_value: old.highest_value.max(value),
            };
        }
        self.rack_size += 1;
    }

    pub fn rack_size(&self) -> usize {
        self.rack_size
    }

    pub fn get(&self, mask: TileMask) -> &Choice {
        &self.table[mask.index()]
    }

    /// The tiles that are left on the rack when those of `mask` are played.
    pub fn kept(&self, mask: TileMask) -> Subrack {
        Subrack(self.whole.0 ^ u16::from(mask.0))
    }

    /// The choices of `size` tiles for a word of `length` letters. If no letter comes from the
    /// board, they must spell a word by themselves.
    pub fn group(&self, size: usize, length: usize) -> &Group {
        &self.groups[size][usize::from(size < length)]
    }

    /// The choices that may bring `min_worth` to a word with this factor.
    pub fn worth_at_least(&self, min_worth: Score, word_factor: Score) -> ChoiceSet {
        let (index, rest) = split_factor(word_factor);
        let max_points = self.get(TileMask(self.whole.0 as u8)).points;
        let slack = (self.best_worths[index] + rest * max_points).saturating_sub(min_worth);
        self.within_points_of_best[index][slack.clamp(0, TABULATED_POINTS as Score - 1) as usize]
    }

    /// The tiles that can play one of `letters`.
    pub fn fitting(&self, letters: LetterSet) -> TileMask {
        let tiles = self.letters_of_tiles.iter().enumerate();
        let bits = tiles.map(|(bit, playable)| u8::from(playable.intersects(letters)) << bit);
        TileMask(bits.sum())
    }

    pub fn highest_value(&self, tiles: TileMask) -> Score {
        self.get(TileMask(tiles.0 & self.whole.0 as u8))
            .highest_value
    }
}
