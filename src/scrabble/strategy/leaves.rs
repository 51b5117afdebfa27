//! What the tiles that a move keeps are worth.

use foldhash::HashMap;

use super::ranking::Equity;
use crate::scrabble::game::Subrack;
use crate::scrabble::tiles::{LetterSet, Rack, RackTile, STANDARD_RACK_SIZE};

/// Up to seven tiles as one integer, a byte each in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leave(u64);

impl Leave {
    const BLANK: u8 = u8::MAX;

    pub fn new(rack: Rack) -> Option<Self> {
        (rack.len() <= STANDARD_RACK_SIZE).then(|| rack.tiles().fold(Self::default(), Self::then))
    }

    fn then(self, kind: RackTile) -> Self {
        Self(
            self.0 << 8
                | u64::from(match kind {
                    RackTile::Letter(letter) => letter.index() as u8 + 1,
                    RackTile::Blank => Self::BLANK,
                }),
        )
    }

    pub fn rack(self) -> Rack {
        let letter = |byte: u8| {
            LetterSet::ALL
                .letters()
                .nth(usize::from(byte) - 1)
                .map_or(RackTile::Blank, RackTile::Letter)
        };
        self.0
            .to_le_bytes()
            .into_iter()
            .take_while(|&byte| byte != 0)
            .map(letter)
            .sum()
    }

    /// Each distinct part of `rack` that has up to `most` tiles.
    pub fn parts(rack: Rack, most: usize) -> Vec<(Subrack, Self)> {
        let (mut parts, mut previous) = (Vec::with_capacity(1 << STANDARD_RACK_SIZE), None);
        parts.push((Subrack::EMPTY, Self::default()));
        for (at, kind) in rack.tiles().enumerate() {
            let is_twin = previous.replace(kind) == Some(kind);
            for earlier in 0..parts.len() {
                let (hand, leave): (Subrack, Self) = parts[earlier];
                if leave.0 >> (8 * (most - 1)) == 0 {
                    parts.push((Subrack(hand.0 | 1 << at), leave.then(kind)));
                }
            }
            // Of equal tiles, a hand keeps the last ones.
            if is_twin {
                parts.retain(|(hand, _)| hand.0 >> (at - 1) & 3 != 1);
            }
        }
        parts
    }
}

/// The numbers of vowels and of consonants in a leave.
pub type Balance = [usize; 2];

#[derive(Clone, Debug, PartialEq)]
pub enum Leaves {
    /// Each leave has a value of its own, or else is worth 0.
    Listed(HashMap<Leave, Equity>),
    Learnt(Model),
}

/// A leave is worth the sum of the terms that it contains, and that of its balance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub terms: HashMap<Leave, Equity>,
    pub vowels: LetterSet,
    pub balances: Box<[[Equity; STANDARD_RACK_SIZE + 1]; STANDARD_RACK_SIZE + 1]>,
}

/// No game teaches what keeping a whole rack is worth. It is put below any new draw.
const STANDING_STILL: Equity = Equity(-500);

impl Model {
    pub fn balance(&self, rack: Rack) -> Balance {
        let vowels = rack
            .letters
            .letters()
            .filter(|&letter| self.vowels.contains(letter))
            .count();
        [vowels, rack.len() - rack.blanks - vowels]
    }
}

impl Leaves {
    /// For each hand of `rack`, what it is worth if it is kept.
    pub fn worth(&self, rack: Rack) -> Vec<Equity> {
        let (Self::Listed(values) | Self::Learnt(Model { terms: values, .. })) = self;
        let mut worth = vec![Equity(0); 1 << rack.len()];
        for (hand, leave) in Leave::parts(rack, STANDARD_RACK_SIZE) {
            worth[hand.index()] = values.get(&leave).copied().unwrap_or_default();
        }
        let Self::Learnt(model) = self else {
            return worth;
        };

        let mut balances = vec![[0, 0]];
        for (at, kind) in rack.tiles().enumerate() {
            for pair in worth.chunks_mut(2 << at) {
                let (without, with) = pair.split_at_mut(1 << at);
                with.iter_mut()
                    .zip(without)
                    .for_each(|(with, without)| *with = *with + *without);
            }
            let [vowel, consonant] = model.balance(kind.into());
            (0..1 << at).for_each(|without| {
                balances.push([
                    balances[without][0] + vowel,
                    balances[without][1] + consonant,
                ])
            });
        }
        for (worth, balance) in worth.iter_mut().zip(balances) {
            let [vowels, consonants] = if rack.len() > STANDARD_RACK_SIZE {
                shrunk(balance)
            } else {
                balance
            };
            *worth = *worth + model.balances[vowels][consonants];
        }
        if let Some(whole) = worth.last_mut() {
            *whole = *whole.min(&mut Equity(0)) + STANDING_STILL;
        }
        worth
    }
}

/// Games teach nothing of a leave of over six tiles, so it counts as six in the same proportion.
fn shrunk([vowels, consonants]: Balance) -> Balance {
    let (all, most) = (vowels + consonants, STANDARD_RACK_SIZE - 1);
    let share = if all > most {
        (vowels * most + all / 2) / all
    } else {
        vowels
    };
    [share, all.min(most) - share]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::testing::rack;

    #[test]
    fn a_long_leave_has_the_balance_of_a_like_one_of_six() {
        assert_eq!(
            [[2, 4], [1, 2], [2, 5], [9, 0]].map(shrunk),
            [[2, 4], [1, 2], [2, 4], [6, 0]]
        );
    }

    #[test]
    fn a_leave_is_worth_each_term_that_it_contains_once() {
        let terms = [("E", 1), ("EE", 10), ("ER", 100), ("EE?", 1000), ("Q", 5)];
        let terms = terms.map(|(tiles, value)| (Leave::new(rack(tiles)).unwrap(), Equity(value)));
        let mut model = Model {
            terms: terms.into_iter().collect(),
            vowels: rack("AE").letters.letters().collect(),
            ..Model::default()
        };
        model.balances[2][1] = Equity(10_000);

        let whole = rack("EEERQ?");
        let values = |leaves: Leaves| {
            ["", "E", "EE", "ER", "EER", "EEE?"]
                .map(|kept| leaves.worth(whole)[Subrack::from_tiles(rack(kept), whole).index()].0)
        };
        assert_eq!(
            values(Leaves::Listed(model.terms.clone())),
            [0, 1, 10, 100, 0, 0]
        );
        assert_eq!(values(Leaves::Learnt(model)), [0, 1, 11, 101, 10_111, 1011]);
    }
}
