//! Ranks, the only thing about a card that matters in Compete, and decks of them.

use std::fmt;
use std::str::FromStr;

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
    pub const LOWEST: Self = Self(0);
}

/// From 2 to 208 cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deck {
    ranks: u8,
    suits: u8,
}

impl Deck {
    pub const USUAL: Self = Self {
        ranks: 13,
        suits: 4,
    };
    pub const MOST_CARDS: usize = 208;

    pub fn ranks(self) -> usize {
        self.ranks.into()
    }

    pub fn suits(self) -> usize {
        self.suits.into()
    }

    pub fn size(self) -> usize {
        self.ranks() * self.suits()
    }

    /// From the lowest up.
    pub fn cards(self) -> Vec<Rank> {
        (0..self.ranks)
            .flat_map(|rank| std::iter::repeat_n(Rank(rank), self.suits()))
            .collect()
    }

    /// Whether it has more ranks than there are symbols, and so numbers them from 1.
    pub fn is_numbered(self) -> bool {
        self.ranks() > SYMBOLS.len()
    }

    #[inline]
    pub fn by_symbol(self, symbol: char) -> Option<Rank> {
        BY_SYMBOL
            .get(symbol as usize)?
            .filter(|rank| rank.0 < self.ranks && !self.is_numbered())
    }

    pub fn by_number(self, number: usize) -> Option<Rank> {
        let rank = number.checked_sub(if self.is_numbered() { 1 } else { 2 })?;
        (rank < self.ranks()).then_some(Rank(rank as u8))
    }

    pub fn name(self, Rank(rank): Rank) -> String {
        if self.is_numbered() {
            (rank + 1).to_string()
        } else {
            char::from(SYMBOLS[usize::from(rank)]).into()
        }
    }

    /// Its cards, for a message.
    pub fn describe(self) -> String {
        match self.ranks {
            13 => "2 to 9, T or 10, J, Q, K or A".into(),
            ranks => format!(
                "{} to {}",
                self.name(Rank::LOWEST),
                self.name(Rank(ranks - 1))
            ),
        }
    }
}

impl FromStr for Deck {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(ranks, suits): (&str, &str)| {
            Some(Self {
                ranks: ranks.parse().ok()?,
                suits: suits.parse().ok()?,
            })
        };
        let deck = text
            .split_once(['x', 'X', '×'])
            .and_then(parse)
            .filter(|deck| (2..=Self::MOST_CARDS).contains(&deck.size()));
        deck.ok_or("expected ranks and suits that make 2 to 208 cards, such as 13x8")
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.ranks, self.suits)
    }
}
