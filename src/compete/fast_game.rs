//! Plays a game under the default rules, with no branch on what the cards are.
//!
//! [`Position`](super::position::Position) plays every variant, and branches on each tie, which the
//! processor cannot predict. Here a tie is a step like any other. Each pair of cards is written
//! past the end of both piles, after any pairs that are already at stake, and the pile of the
//! higher card then grows to take them all in.

use std::hint::select_unpredictable;
use std::num::Wrapping;

use super::card::Rank;
use super::deal::Deal;
use super::position::Player;

/// A place in a [`Ring`]. It has as many values as the ring has places, so it wraps by itself.
type Index = Wrapping<u8>;

/// How a game ended.
#[derive(Debug, PartialEq)]
pub struct Finish {
    /// `None` if both players ran out of cards together.
    pub winner: Option<Player>,
    pub rounds: u32,
}

/// Plays `deal` to its end, or returns `None` if that takes more than `max_rounds`.
pub fn play(deal: &Deal, max_rounds: u32) -> Option<Finish> {
    let [(mut one, mut one_end), (mut two, mut two_end)] = deal.piles().map(Ring::new);
    // The players always turn a card together, so their top cards are at the same index.
    let mut top: Index = Wrapping(0);
    let mut at_stake: Index = Wrapping(0);
    let mut rounds = 0;

    while rounds < max_rounds {
        let ones_card = one.get(top);
        let twos_card = two.get(top);
        top += 1;

        one.set_pair(one_end + at_stake, [ones_card, twos_card]);
        two.set_pair(two_end + at_stake, [twos_card, ones_card]);
        at_stake += 2;

        let is_tie = ones_card == twos_card;
        one_end = select_unpredictable(ones_card > twos_card, one_end + at_stake, one_end);
        two_end = select_unpredictable(twos_card > ones_card, two_end + at_stake, two_end);
        at_stake = select_unpredictable(is_tie, at_stake, Wrapping(0));
        rounds += u32::from(!is_tie);

        if top == one_end || top == two_end {
            return Some(Finish {
                winner: Player::sole_holder(top != one_end, top != two_end),
                // A tie that nobody can go on with is a round too.
                rounds: rounds + u32::from(is_tie),
            });
        }
    }
    None
}

/// A ring buffer with room for the largest deck.
struct Ring([Rank; 256]);

impl Ring {
    /// A ring that starts with `pile`, and the index after its last card.
    fn new(pile: &[Rank]) -> (Self, Index) {
        let mut ring = Self([Rank::LOWEST; 256]);
        ring.0[..pile.len()].copy_from_slice(pile);
        (ring, Wrapping(pile.len() as u8))
    }

    fn get(&self, index: Index) -> Rank {
        self.0[usize::from(index.0)]
    }

    fn set_pair(&mut self, index: Index, [first, second]: [Rank; 2]) {
        self.0[usize::from(index.0)] = first;
        self.0[usize::from(index.0.wrapping_add(1))] = second;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::compete::card::Deck;
    use crate::compete::deal::tests::any_deal;
    use crate::compete::position::Position;
    use crate::compete::rules::Rules;
    use crate::testing::for_all;

    fn play_round_by_round(deal: &Deal, max_rounds: u32) -> Option<Finish> {
        let mut position = Position::new(deal, Rules::default());
        (1..=max_rounds).find_map(|rounds| {
            position.play_round(Rules::default(), |_| ());
            let winner = position.winner();
            position.is_over().then_some(Finish { winner, rounds })
        })
    }

    /// Deals of the largest deck, with few ranks so that ties run long, in piles of any two sizes.
    fn largest_deal() -> impl Strategy<Value = Deal> {
        let cards = Just("4x52".parse::<Deck>().unwrap().cards()).prop_shuffle();
        (cards, 1..Deck::MAX_CARDS).prop_map(|(cards, size)| Deal::new(cards, size).unwrap())
    }

    #[test]
    fn it_agrees_with_a_position_up_to_the_limit() {
        for_all(1000, prop_oneof![any_deal(), largest_deal()], |deal| {
            let expected = play_round_by_round(&deal, 3000);
            assert_eq!(play(&deal, 3000), expected);
            if let Some(Finish { rounds, .. }) = expected {
                assert_eq!(play(&deal, rounds), expected);
                assert_eq!(play(&deal, rounds - 1), None);
            }
        });
    }
}
