//! Cards and decks. Suits play no part in the game of War, so a card is only its rank.
//!
//! A deck of up to 13 ranks names them `2` to `9`, `T`, `J`, `Q`, `K` and `A`, and also accepts the
//! numbers 2 to 14 for them. A deck with more ranks is *numbered*: it names them from 1 up.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

/// A card's place in the order of its deck's ranks, from 0 for the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    pub const LOWEST: Self = Self(0);
}

/// The symbols of the ranks, from the lowest up.
const SYMBOLS: &[u8; 13] = b"23456789TJQKA";

/// The rank that each byte stands for, in either case. This is a table because comparing with each
/// symbol in turn takes longer than playing the game.
const RANK_BY_SYMBOL: [Option<Rank>; 256] = {
    let mut table = [None; 256];
    let mut index = 0;
    while index < SYMBOLS.len() {
        let symbol = SYMBOLS[index];
        let rank = Some(Rank(index as u8));
        table[symbol as usize] = rank;
        table[symbol.to_ascii_lowercase() as usize] = rank;
        index += 1;
    }
    table
};

/// A deck with one card of each rank in each suit. It is written as ranks by suits, such as `13x4`,
/// and has from [`Deck::MIN_CARDS`] to [`Deck::MAX_CARDS`] cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deck {
    ranks: u8,
    suits: u8,
}

impl Deck {
    /// The standard deck of 52 cards.
    pub const STANDARD: Self = Self {
        ranks: 13,
        suits: 4,
    };
    /// One card for each player.
    const MIN_CARDS: usize = 2;
    /// Four standard decks.
    pub const MAX_CARDS: usize = 208;

    pub fn ranks(self) -> usize {
        self.ranks.into()
    }

    pub fn suits(self) -> usize {
        self.suits.into()
    }

    /// The number of cards.
    pub fn size(self) -> usize {
        self.ranks() * self.suits()
    }

    /// All the cards, from the lowest up.
    pub fn cards(self) -> Vec<Rank> {
        (0..self.ranks)
            .flat_map(|rank| repeat_n(Rank(rank), self.suits()))
            .collect()
    }

    /// Whether the deck has more ranks than there are symbols, and so numbers them from 1.
    pub fn is_numbered(self) -> bool {
        self.ranks() > SYMBOLS.len()
    }

    /// The rank that a symbol such as `7` or `k` stands for, if this deck has it.
    #[inline]
    pub fn rank_by_symbol(self, symbol: char) -> Option<Rank> {
        let rank = RANK_BY_SYMBOL.get(symbol as usize)?;
        rank.filter(|rank| rank.0 < self.ranks && !self.is_numbered())
    }

    /// The rank that a number such as 14, for an ace, stands for, if this deck has it.
    pub fn rank_by_number(self, number: usize) -> Option<Rank> {
        let lowest_number = if self.is_numbered() { 1 } else { 2 };
        let index = number.checked_sub(lowest_number)?;
        (index < self.ranks()).then_some(Rank(index as u8))
    }

    /// How a card of this deck is printed.
    pub fn name(self, Rank(index): Rank) -> String {
        if self.is_numbered() {
            (index + 1).to_string()
        } else {
            char::from(SYMBOLS[usize::from(index)]).into()
        }
    }

    /// The names that the cards may have, for an error message.
    pub fn describe_ranks(self) -> String {
        if self.ranks() == SYMBOLS.len() {
            return "2 to 9, T or 10, J, Q, K or A".into();
        }
        let lowest = self.name(Rank::LOWEST);
        let highest = self.name(Rank(self.ranks - 1));
        format!("{lowest} to {highest}")
    }

    fn parse(text: &str) -> Option<Self> {
        let (ranks, suits) = text.split_once(['x', 'X', '×'])?;
        let deck = Self {
            ranks: ranks.parse().ok()?,
            suits: suits.parse().ok()?,
        };
        let allowed_sizes = Self::MIN_CARDS..=Self::MAX_CARDS;
        allowed_sizes.contains(&deck.size()).then_some(deck)
    }
}

impl FromStr for Deck {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or("expected ranks and suits that make 2 to 208 cards, such as 13x8")
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.ranks, self.suits)
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::for_all;

    /// Decks with symbols and numbered decks, about as many of each.
    pub fn any_deck() -> impl Strategy<Value = Deck> {
        prop_oneof![(1..=13u8, 2..=16u8), (14..=208u8, 1..=1u8)]
            .prop_map(|(ranks, suits)| Deck { ranks, suits })
    }

    #[test]
    fn no_text_makes_the_parser_panic_or_gives_a_deck_of_a_wrong_size() {
        let texts = prop_oneof![".{0,8}", "[-+ ]?[0-9]{0,3}[xX×][0-9]{0,2}x?"];
        for_all(2000, texts, |text| {
            let size = text.parse().map(Deck::size);
            assert!(matches!(size, Ok(2..=208) | Err(_)));
        });
    }

    #[test]
    fn every_deck_of_2_to_208_cards_reads_back_and_no_other() {
        for ranks in 0..=u8::MAX {
            for suits in 0..=u8::MAX {
                let deck = Deck { ranks, suits };
                let expected = (2..=208).contains(&deck.size()).then_some(deck);
                assert_eq!(deck.to_string().parse().ok(), expected);
            }
        }
    }
}
