//! A queue of cards.

use std::fmt;

use super::card::Rank;

const PLACES: usize = 256;

/// A ring with room for both of the largest piles that can be dealt. Its size is a power of two,
/// so that an index wraps for free and needs no bounds check.
#[derive(Clone)]
pub struct Pile {
    /// Apart from the counters, so that the compiler can keep those in registers.
    ring: Box<[Rank; PLACES]>,
    /// The cards ever taken off, and ever put under.
    top: usize,
    end: usize,
}

impl Pile {
    pub fn new() -> Self {
        Self {
            ring: Box::new([Rank::LOWEST; PLACES]),
            top: 0,
            end: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.end - self.top
    }

    pub fn is_empty(&self) -> bool {
        self.top == self.end
    }

    /// From the top down.
    pub fn cards(&self) -> impl Iterator<Item = Rank> {
        (self.top..self.end).map(|at| self.ring[at % PLACES])
    }

    /// Takes the top card of a pile that is not empty.
    pub fn turn(&mut self) -> Rank {
        debug_assert!(!self.is_empty());
        self.top += 1;
        self.ring[(self.top - 1) % PLACES]
    }

    pub fn put_under(&mut self, card: Rank) {
        self.ring[self.end % PLACES] = card;
        self.end += 1;
    }

    /// Who takes a trick is a coin toss, which no processor predicts. So the cards are always
    /// written, and only the pile's end depends on `taken`.
    pub fn put_under_if(&mut self, taken: bool, first: Rank, second: Rank) {
        self.ring[self.end % PLACES] = first;
        self.ring[(self.end + 1) % PLACES] = second;
        self.end += 2 * usize::from(taken);
    }
}

impl PartialEq for Pile {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.cards().eq(other.cards())
    }
}

impl FromIterator<Rank> for Pile {
    fn from_iter<I: IntoIterator<Item = Rank>>(cards: I) -> Self {
        let mut pile = Self::new();
        cards.into_iter().for_each(|card| pile.put_under(card));
        pile
    }
}

impl fmt::Debug for Pile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.cards()).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::super::card::Deck;
    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn a_pile_is_a_queue(steps in vec((any::<bool>(), select(Deck::USUAL.cards())), 600)) {
            let (mut pile, mut queue) = (Pile::new(), VecDeque::new());
            for (taken, card) in steps {
                pile.put_under_if(taken, card, Rank::LOWEST);
                if taken {
                    queue.extend([card, Rank::LOWEST]);
                }
                if let Some(top) = queue.pop_front() {
                    prop_assert_eq!(pile.turn(), top);
                }
                prop_assert_eq!(&pile, &queue.iter().copied().collect());
                prop_assert_eq!(pile.cards().collect::<VecDeque<_>>(), queue.clone());
            }
        }
    }
}
