//! The rules of one round.

use std::fmt;

use super::card::Rank;
use super::pile::Pile;

/// Two piles of the same size, top card first.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    cards: Vec<Rank>,
}

impl Deal {
    pub const LARGEST_PILE: usize = 104;

    /// Player 1 gets the first half of `cards`. None unless they make two piles of a legal size.
    pub fn new(cards: Vec<Rank>) -> Option<Self> {
        let legal = (1..=Self::LARGEST_PILE).contains(&(cards.len() / 2));
        (legal && cards.len().is_multiple_of(2)).then_some(Self { cards })
    }

    pub fn pile_size(&self) -> usize {
        self.cards.len() / 2
    }

    pub fn piles(&self) -> [&[Rank]; 2] {
        self.cards.split_at(self.pile_size()).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    One,
    Two,
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::One => "Player 1",
            Self::Two => "Player 2",
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// The cards that each player adds to the discard pile after a tie.
    pub face_down: u8,
}

/// One card from each player, player 1's first.
#[derive(Clone, Copy)]
pub enum Pair {
    FaceUp(Rank, Rank),
    FaceDown,
}

/// A position between two rounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub one: Pile,
    pub two: Pile,
    discard: Pile,
}

impl Table {
    pub fn new(deal: &Deal) -> Self {
        let [one, two] = deal.piles().map(|cards| cards.iter().copied().collect());
        let discard = Pile::new();
        Self { one, two, discard }
    }

    pub fn is_over(&self) -> bool {
        self.one.is_empty() || self.two.is_empty()
    }

    /// The player who alone still has cards.
    pub fn winner(&self) -> Option<Player> {
        match (self.one.is_empty(), self.two.is_empty()) {
            (false, true) => Some(Player::One),
            (true, false) => Some(Player::Two),
            _ => None,
        }
    }

    /// Plays a round of a game that is not over, and shows each pair of cards to `watch`.
    #[inline(always)]
    pub fn play_round(&mut self, rules: Rules, mut watch: impl FnMut(Pair)) {
        let (one, two) = self.turn(&mut watch);
        if one == two {
            self.break_tie(one, rules, watch);
        } else {
            self.take_trick(one, two);
        }
    }

    #[cold]
    #[inline(always)]
    fn break_tie(&mut self, mut tied: Rank, rules: Rules, mut watch: impl FnMut(Pair)) {
        loop {
            self.discard(tied, tied);
            for _ in 0..usize::from(rules.face_down).min(self.one.len()).min(self.two.len()) {
                let (one, two) = (self.one.turn(), self.two.turn());
                self.discard(one, two);
                watch(Pair::FaceDown);
            }
            if self.is_over() {
                return self.award_discard(self.winner());
            }
            let (one, two) = self.turn(&mut watch);
            if one != two {
                self.award_discard(Some(if one > two { Player::One } else { Player::Two }));
                return self.take_trick(one, two);
            }
            tied = one;
        }
    }

    #[inline(always)]
    fn turn(&mut self, watch: &mut impl FnMut(Pair)) -> (Rank, Rank) {
        let (one, two) = (self.one.turn(), self.two.turn());
        watch(Pair::FaceUp(one, two));
        (one, two)
    }

    /// The higher card's player takes both, the higher first.
    #[inline(always)]
    fn take_trick(&mut self, one: Rank, two: Rank) {
        self.one.put_under_if(one > two, one, two);
        self.two.put_under_if(two > one, two, one);
    }

    fn discard(&mut self, one: Rank, two: Rank) {
        self.discard.put_under(one);
        self.discard.put_under(two);
    }

    #[inline(always)]
    fn award_discard(&mut self, taker: Option<Player>) {
        if let Some(taker) = taker {
            while !self.discard.is_empty() {
                let (first, second) = (self.discard.turn(), self.discard.turn());
                self.one.put_under_if(taker == Player::One, first, second);
                self.two.put_under_if(taker == Player::Two, first, second);
            }
        }
    }
}

#[cfg(test)]
pub mod tests {
    use itertools::{Itertools, chain};
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn ranks(cards: &str) -> impl Iterator<Item = Rank> {
        cards.chars().map(|card| Rank::from_symbol(card).unwrap())
    }

    pub fn deal(one: &str, two: &str) -> Deal {
        Deal::new(chain(ranks(one), ranks(two)).collect()).unwrap()
    }

    /// Few ranks make ties common, and small piles make loops common.
    pub fn any_deal() -> impl Strategy<Value = Deal> {
        prop_oneof!["([2-4]{2}){1,8}", "([2-9TJQKA]{2}){1,8}", "([2-9TJQKA]{2}){26}"]
            .prop_map(|cards| deal(&cards, ""))
    }

    fn after_one_round(one: &str, two: &str, face_down: u8) -> String {
        let mut table = Table::new(&deal(one, two));
        table.play_round(Rules { face_down }, drop);
        format!("{:?} {:?}", table.one, table.two)
    }

    #[test]
    fn the_taker_gets_the_discard_pile_then_the_higher_card_then_the_lower() {
        assert_eq!(after_one_round("29", "K8", 0), "[9] [8 K 2]");
        assert_eq!(after_one_round("57A9", "5738", 0), "[9 5 5 7 7 A 3] [8]");
    }

    #[test]
    fn cards_go_face_down_in_pairs_while_both_players_have_them() {
        assert_eq!(after_one_round("52349", "56788", 2), "[9] [8 5 5 2 6 3 7 8 4]");
        assert_eq!(after_one_round("52", "5A", 3), "[] []");
    }

    #[test]
    fn a_deal_has_two_equal_piles_of_1_to_104_cards() {
        let legal = [0, 1, 2, 3, 208, 210].map(|cards| Deal::new(vec![Rank::TWO; cards]).is_some());
        assert_eq!(legal, [false, false, true, false, true, false]);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn no_card_is_made_or_lost(deal in any_deal(), face_down in 0..4u8) {
            let mut table = Table::new(&deal);
            for _ in 0..200 {
                table.play_round(Rules { face_down }, drop);
                let cards = chain!(table.one.cards(), table.two.cards(), table.discard.cards());
                prop_assert!(cards.sorted().eq(deal.cards.iter().copied().sorted()));
                let both_out = table.one.is_empty() && table.two.is_empty();
                prop_assert_eq!(table.discard.is_empty(), !both_out);
                if table.is_over() {
                    break;
                }
            }
        }
    }
}
