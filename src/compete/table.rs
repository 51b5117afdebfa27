//! The rules of one round.

use std::fmt;

use itertools::Itertools;

use super::card::Rank;
use super::deal::Deal;
use super::pile::Pile;
use super::rules::{Pickup, Rules};
use crate::random::Random;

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
    /// Only a shuffled pickup has, and needs, one.
    random: Option<Box<Random>>,
}

impl Table {
    pub fn new(deal: &Deal, rules: Rules) -> Self {
        let [one, two] = deal.piles().map(|cards| cards.iter().copied().collect());
        let random = (rules.pickup == Pickup::Shuffled).then(|| Box::new(Random::new(rules.seed)));
        Self {
            one,
            two,
            discard: Pile::new(),
            random,
        }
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
            self.take_trick(one, two, rules.pickup);
        }
    }

    #[cold]
    #[inline(always)]
    fn break_tie(&mut self, mut tied: Rank, rules: Rules, mut watch: impl FnMut(Pair)) {
        loop {
            self.discard(tied, tied);
            for _ in 0..usize::from(rules.face_down)
                .min(self.one.len())
                .min(self.two.len())
            {
                let (one, two) = (self.one.turn(), self.two.turn());
                self.discard(one, two);
                watch(Pair::FaceDown);
            }
            if self.is_over() {
                return self.award_discard(self.winner());
            }
            let (one, two) = self.turn(&mut watch);
            if one != two {
                let taker = if one > two { Player::One } else { Player::Two };
                if rules.pickup == Pickup::Compete {
                    self.award_discard(Some(taker));
                    return self.take_trick(one, two, rules.pickup);
                }
                self.discard(one, two);
                self.rearrange_discard(taker, rules.pickup);
                return self.award_discard(Some(taker));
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

    /// Whether, when `taker` takes, what player 1 laid goes under before what player 2 did.
    #[inline(always)]
    fn is_player_one_first(&mut self, taker: Player, pickup: Pickup) -> bool {
        match pickup {
            Pickup::Compete | Pickup::WinnerFirst => taker == Player::One,
            Pickup::LoserFirst => taker == Player::Two,
            Pickup::Player1First => true,
            Pickup::Shuffled => self
                .random
                .as_mut()
                .is_some_and(|random| random.below(2) == 0),
        }
    }

    /// The higher card's player takes both.
    #[inline(always)]
    fn take_trick(&mut self, one: Rank, two: Rank, pickup: Pickup) {
        let (a, b) = if self.is_player_one_first(Player::One, pickup) {
            (one, two)
        } else {
            (two, one)
        };
        let (c, d) = if self.is_player_one_first(Player::Two, pickup) {
            (one, two)
        } else {
            (two, one)
        };
        self.one.put_under_if(one > two, a, b);
        self.two.put_under_if(two > one, c, d);
    }

    /// The discard pile holds the round's cards in pairs, player 1's first.
    #[inline(never)]
    fn rearrange_discard(&mut self, taker: Player, pickup: Pickup) {
        let (first, laid) = (
            usize::from(!self.is_player_one_first(taker, pickup)),
            &self.discard,
        );
        let mut cards = [first, 1 - first]
            .into_iter()
            .flat_map(|player| laid.cards().skip(player).step_by(2))
            .collect_vec();
        if let Some(random) = &mut self.random {
            let all = cards.len();
            random.shuffle_start(&mut cards, all);
        }
        self.discard = cards.into_iter().collect();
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

    use super::super::card::Deck;
    use super::super::deal::tests::{any_deal, deal};
    use super::*;
    use crate::testing::seeded;

    pub fn any_rules() -> impl Strategy<Value = Rules> {
        let pickups = proptest::sample::select(<Pickup as clap::ValueEnum>::value_variants());
        (0..4u8, pickups).prop_map(|(face_down, pickup)| Rules {
            face_down,
            pickup,
            seed: 1,
        })
    }

    fn after_one_round_by(one: &str, two: &str, rules: Rules) -> String {
        let mut table = Table::new(&deal(one, two), rules);
        table.play_round(rules, drop);
        let shown = |pile: &Pile| {
            format!(
                "[{}]",
                pile.cards().map(|card| Deck::USUAL.name(card)).join(" ")
            )
        };
        format!("{} {}", shown(&table.one), shown(&table.two))
    }

    fn after_one_round(one: &str, two: &str, face_down: u8) -> String {
        after_one_round_by(
            one,
            two,
            Rules {
                face_down,
                ..Rules::default()
            },
        )
    }

    #[test]
    fn each_pickup_has_its_own_order() {
        for (pickup, expected) in [
            (
                Pickup::WinnerFirst,
                [
                    "[] [5 3 K 5 2 4]",
                    "[5 3 K 5 2 4] []",
                    "[] [K 2]",
                    "[K 2] []",
                ],
            ),
            (
                Pickup::LoserFirst,
                [
                    "[] [5 2 4 5 3 K]",
                    "[5 2 4 5 3 K] []",
                    "[] [2 K]",
                    "[2 K] []",
                ],
            ),
            (
                Pickup::Player1First,
                [
                    "[] [5 2 4 5 3 K]",
                    "[5 3 K 5 2 4] []",
                    "[] [2 K]",
                    "[K 2] []",
                ],
            ),
        ] {
            let deals = [("524", "53K"), ("53K", "524"), ("2", "K"), ("K", "2")];
            assert_eq!(
                deals.map(|(one, two)| after_one_round_by(
                    one,
                    two,
                    Rules {
                        face_down: 1,
                        pickup,
                        seed: 0
                    }
                )),
                expected
            );
        }
        let shuffled = |one, two| {
            let rules = (0..999).map(|game| {
                Rules {
                    pickup: Pickup::Shuffled,
                    ..Rules::default()
                }
                .for_game(game)
            });
            rules
                .map(|rules| after_one_round_by(one, two, rules))
                .counts()
        };
        let [trick, tie] = [shuffled("2", "K"), shuffled("52", "5K")];
        assert_eq!([trick.len(), tie.len()], [2, 12]);
        // The standard deviation is 16.
        assert!((440..560).contains(&trick["[] [2 K]"]));
    }

    #[test]
    fn the_taker_gets_the_discard_pile_then_the_higher_card_then_the_lower() {
        assert_eq!(after_one_round("29", "K8", 0), "[9] [8 K 2]");
        assert_eq!(after_one_round("57A9", "5738", 0), "[9 5 5 7 7 A 3] [8]");
    }

    #[test]
    fn cards_go_face_down_in_pairs_while_both_players_have_them() {
        assert_eq!(
            after_one_round("52349", "56788", 2),
            "[9] [8 5 5 2 6 3 7 8 4]"
        );
        assert_eq!(after_one_round("52", "5A", 3), "[] []");
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn no_card_is_made_or_lost(deal in any_deal(), rules in any_rules()) {
            let mut table = Table::new(&deal, rules);
            for _ in 0..200 {
                table.play_round(rules, drop);
                let cards = chain!(table.one.cards(), table.two.cards(), table.discard.cards());
                prop_assert!(cards.sorted().eq(deal.piles().concat().into_iter().sorted()));
                let both_out = table.one.is_empty() && table.two.is_empty();
                prop_assert_eq!(table.discard.is_empty(), !both_out);
                if table.is_over() {
                    break;
                }
            }
        }
    }
}
