//! The values of leaves. A *leave* is the tiles that a move keeps on the rack.
//!
//! Values come either from a table with a line for each leave, as other programs export, or from
//! our own much smaller [`Model`], which adds up the values of a leave's parts.

use std::ops::Add;

use foldhash::HashMap;

use super::equity::Equity;
use crate::scrabble::game::Subrack;
use crate::scrabble::tiles::{LetterSet, Rack, RackTile, STANDARD_RACK_SIZE};

/// Up to seven tiles, packed into an integer that is quick to hash.
///
/// Each tile is a byte, in the order of [`Rack::tiles`], with the last in the lowest byte. A letter
/// is its index plus one, so that an unused byte is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leave(u64);

impl Leave {
    const BLANK_BYTE: u8 = u8::MAX;

    /// Returns `None` for more than seven tiles.
    pub fn new(rack: Rack) -> Option<Self> {
        let fits = rack.len() <= STANDARD_RACK_SIZE;
        fits.then(|| rack.tiles().fold(Self::default(), Self::with))
    }

    /// Adds a tile that does not come before any that the leave has.
    fn with(self, tile: RackTile) -> Self {
        let byte = match tile {
            RackTile::Letter(letter) => letter.index() as u8 + 1,
            RackTile::Blank => Self::BLANK_BYTE,
        };
        Self(self.0 << 8 | u64::from(byte))
    }

    fn len(self) -> usize {
        size_of::<Self>() - self.0.leading_zeros() as usize / 8
    }

    pub fn rack(self) -> Rack {
        let tile = |byte| match byte {
            0 => None,
            Self::BLANK_BYTE => Some(RackTile::Blank),
            _ => {
                let letter = LetterSet::ALL.letters().nth(usize::from(byte) - 1)?;
                Some(RackTile::Letter(letter))
            }
        };
        self.0.to_le_bytes().into_iter().map_while(tile).sum()
    }

    /// Lists each distinct part of `rack` that has up to `max_tiles`, as a subrack and as a leave.
    pub fn parts_of(rack: Rack, max_tiles: usize) -> Vec<(Subrack, Self)> {
        let mut parts = Vec::with_capacity(1 << STANDARD_RACK_SIZE);
        parts.push((Subrack::EMPTY, Self::default()));
        let mut previous_tile = None;
        for (bit, tile) in rack.tiles().enumerate() {
            for index in 0..parts.len() {
                let (subrack, leave) = parts[index];
                if leave.len() < max_tiles {
                    parts.push((Subrack(subrack.0 | 1 << bit), leave.with(tile)));
                }
            }
            // Of equal tiles a subrack holds the last, so one with only the earlier is a repeat.
            if previous_tile == Some(tile) {
                parts.retain(|(subrack, _)| subrack.0 >> (bit - 1) & 0b11 != 0b01);
            }
            previous_tile = Some(tile);
        }
        parts
    }
}

/// The numbers of vowels and of consonants in a leave. A blank is neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Balance {
    pub vowels: usize,
    pub consonants: usize,
}

impl Balance {
    /// Scales a balance of over six tiles down to six, in the same proportion. Learning never sees
    /// a longer leave, but a rack of over seven tiles can have one.
    fn scaled_to_six(self) -> Self {
        const SIX: usize = STANDARD_RACK_SIZE - 1;
        let total = self.vowels + self.consonants;
        if total <= SIX {
            return self;
        }
        let vowels = (self.vowels * SIX + total / 2) / total;
        Self {
            vowels,
            consonants: SIX - vowels,
        }
    }
}

impl Add for Balance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            vowels: self.vowels + other.vowels,
            consonants: self.consonants + other.consonants,
        }
    }
}

/// A value for every leave.
#[derive(Debug, PartialEq)]
pub enum LeaveValues {
    /// The whole value of each leave. One that is not listed is worth 0.
    Listed(HashMap<Leave, Equity>),
    Learnt(Model),
}

impl LeaveValues {
    /// The value of keeping each subrack of `rack`, indexed by [`Subrack::index`].
    pub fn of_subracks(&self, rack: Rack) -> Vec<Equity> {
        match self {
            Self::Listed(values) => look_up_subracks(values, rack),
            Self::Learnt(model) => model.of_subracks(rack),
        }
    }

    /// What is listed for one tile by itself, without the value of its balance.
    pub fn of_single_tile(&self, tile: RackTile) -> Equity {
        let (Self::Listed(values) | Self::Learnt(Model { terms: values, .. })) = self;
        let leave = Leave::default().with(tile);
        values.get(&leave).copied().unwrap_or_default()
    }
}

/// Makes a table, indexed by subrack, of what `values` lists. Every other entry is 0.
fn look_up_subracks(values: &HashMap<Leave, Equity>, rack: Rack) -> Vec<Equity> {
    let mut table = vec![Equity::ZERO; Subrack::table_size(rack)];
    for (subrack, leave) in Leave::parts_of(rack, STANDARD_RACK_SIZE) {
        table[subrack.index()] = values.get(&leave).copied().unwrap_or_default();
    }
    table
}

/// A linear model of leaves. A leave is worth the sum of the terms that it contains, each counted
/// once, plus the value of its balance. So `EER` is worth `E + R + EE + ER + EER`, and the value of
/// two vowels with one consonant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub terms: HashMap<Leave, Equity>,
    pub vowels: LetterSet,
    /// The value of each balance, by its vowels and then by its consonants.
    pub balance_values: Box<[[Equity; STANDARD_RACK_SIZE + 1]; STANDARD_RACK_SIZE + 1]>,
}

/// Learning never sees a whole rack kept, because that is a pass. So a pass is given no credit for
/// its tiles, and this penalty, which puts it below exchanging them all.
const PASS_PENALTY: Equity = Equity(500);

impl Model {
    pub fn balance(&self, rack: Rack) -> Balance {
        let letters = rack.letters.letters();
        let is_vowel = |&letter: &_| self.vowels.contains(letter);
        let vowels = letters.clone().filter(is_vowel).count();
        Balance {
            vowels,
            consonants: letters.count() - vowels,
        }
    }

    pub fn balance_value(&self, balance: Balance) -> Equity {
        self.balance_values[balance.vowels][balance.consonants]
    }

    pub fn set_balance_value(&mut self, balance: Balance, value: Equity) {
        self.balance_values[balance.vowels][balance.consonants] = value;
    }

    fn of_subracks(&self, rack: Rack) -> Vec<Equity> {
        let mut values = look_up_subracks(&self.terms, rack);
        sum_over_subsets(&mut values);

        let is_long_rack = rack.len() > STANDARD_RACK_SIZE;
        for (value, mut balance) in values.iter_mut().zip(self.balances_of_subracks(rack)) {
            if is_long_rack {
                balance = balance.scaled_to_six();
            }
            *value = *value + self.balance_value(balance);
        }

        let pass = &mut values[Subrack::whole(rack).index()];
        *pass = Equity::ZERO.min(*pass) - PASS_PENALTY;
        values
    }

    /// The balance of each subrack of `rack`, indexed by [`Subrack::index`].
    fn balances_of_subracks(&self, rack: Rack) -> Vec<Balance> {
        let mut balances = Vec::with_capacity(Subrack::table_size(rack));
        balances.push(Balance::default());
        for tile in rack.tiles() {
            // The table doubles, and its new half is the subracks that hold this tile.
            let of_tile = self.balance(tile.into());
            for without_tile in 0..balances.len() {
                balances.push(balances[without_tile] + of_tile);
            }
        }
        balances
    }
}

/// Replaces each entry of a table that is indexed by bit masks with the sum of the entries of all
/// its submasks. This is the zeta transform, which takes one pass for each bit.
fn sum_over_subsets(table: &mut [Equity]) {
    for bit in 0..table.len().ilog2() {
        for block in table.chunks_mut(2 << bit) {
            let (without_bit, with_bit) = block.split_at_mut(1 << bit);
            for (sum, subset) in with_bit.iter_mut().zip(without_bit) {
                *sum = *sum + *subset;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::testing::rack;

    fn balance(vowels: usize, consonants: usize) -> Balance {
        Balance { vowels, consonants }
    }

    #[test]
    fn a_long_leave_has_the_balance_of_a_like_one_of_six() {
        assert_eq!(balance(1, 2).scaled_to_six(), balance(1, 2));
        assert_eq!(balance(2, 4).scaled_to_six(), balance(2, 4));
        assert_eq!(balance(2, 5).scaled_to_six(), balance(2, 4));
        assert_eq!(balance(9, 0).scaled_to_six(), balance(6, 0));
    }

    #[test]
    fn a_leave_is_worth_each_term_that_it_contains_once() {
        let mut model = Model {
            vowels: rack("AE").letters.letters().collect(),
            ..Model::default()
        };
        for (tiles, value) in [("E", 1), ("EE", 10), ("ER", 100), ("EE?", 1000), ("Q", 5)] {
            let term = Leave::new(rack(tiles)).unwrap();
            model.terms.insert(term, Equity(value));
        }
        model.set_balance_value(balance(2, 1), Equity(10_000));

        let whole = rack("EEERQ?");
        let listed = LeaveValues::Listed(model.terms.clone()).of_subracks(whole);
        let learnt = LeaveValues::Learnt(model).of_subracks(whole);
        for (kept, as_listed, as_learnt) in [
            ("", 0, 0),
            ("E", 1, 1),
            ("EE", 10, 11),
            ("ER", 100, 101),
            ("EER", 0, 10_111),
            ("EEE?", 0, 1011),
        ] {
            let index = Subrack::from_tiles(rack(kept), whole).index();
            assert_eq!(listed[index], Equity(as_listed), "{kept}");
            assert_eq!(learnt[index], Equity(as_learnt), "{kept}");
        }
    }
}
