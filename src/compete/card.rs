//! Ranks, the only thing about a card that matters in Compete.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

const SYMBOLS: &[u8; 13] = b"23456789TJQKA";

/// A table, because comparing with each symbol in turn takes longer than playing the game.
const BY_SYMBOL: [Option<Rank>; 256] = {
    let mut table = [None; 256];
    let mut rank = 0;
    while rank < SYMBOLS.len() {
        table[SYMBOLS[rank] as usize] = Some(Rank(rank as u8));
        table[SYMBOLS[rank].to_ascii_lowercase() as usize] = Some(Rank(rank as u8));
        rank += 1;
    }
    table
};

impl Rank {
    pub const TWO: Self = Self(0);
    pub const TEN: Self = Self(8);

    pub fn from_symbol(symbol: char) -> Option<Self> {
        *BY_SYMBOL.get(symbol as usize)?
    }

    /// Four of each rank, from the twos to the aces.
    pub fn deck() -> [Self; 52] {
        std::array::from_fn(|card| Self(card as u8 / 4))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::from(SYMBOLS[usize::from(self.0)]).fmt(f)
    }
}
