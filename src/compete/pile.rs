//! A pile of cards: a queue that is taken from at the top and added to at the bottom.

use std::fmt;

use super::card::Rank;
use crate::random::Random;

/// More than the cards of the largest deck. It is a power of two, so that an index wraps cheaply
/// and needs no bounds check.
const CAPACITY: usize = 256;

/// A queue of cards in a ring buffer.
#[derive(Clone)]
pub struct Pile {
    /// Boxed apart from the counters, so that the compiler can keep those in registers.
    ring: Box<[Rank; CAPACITY]>,
    /// The number of cards ever taken. Modulo [`CAPACITY`], it is the index of the top card.
    head: usize,
    /// The number of cards ever added. Modulo [`CAPACITY`], it is where the next one goes.
    tail: usize,
}

impl Pile {
    pub fn new() -> Self {
        Self {
            ring: Box::new([Rank::LOWEST; CAPACITY]),
            head: 0,
            tail: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.tail - self.head
    }

    pub fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    /// The cards, from the top down.
    pub fn cards(&self) -> impl Iterator<Item = Rank> {
        (self.head..self.tail).map(|index| self.ring[index % CAPACITY])
    }

    /// Takes the top card. The pile must not be empty.
    pub fn take_top(&mut self) -> Rank {
        debug_assert!(!self.is_empty());
        let card = self.ring[self.head % CAPACITY];
        self.head += 1;
        card
    }

    pub fn put_under(&mut self, card: Rank) {
        self.ring[self.tail % CAPACITY] = card;
        self.tail += 1;
    }

    pub fn shuffle(&mut self, random: &mut Random) {
        let count = self.len();
        // This brings the top card to the start of the ring, so that the cards are one slice.
        self.ring.rotate_left(self.head % CAPACITY);
        (self.head, self.tail) = (0, count);
        random.partial_shuffle(&mut self.ring[..count], count);
    }

    /// Puts two cards under the pile, in order, if `is_taker`.
    ///
    /// Who takes a round is as good as random, so a branch on it would often be mispredicted.
    /// Instead the cards are always written past the end, and only the length depends on
    /// `is_taker`.
    pub fn put_under_if(&mut self, is_taker: bool, [first, second]: [Rank; 2]) {
        self.ring[self.tail % CAPACITY] = first;
        self.ring[(self.tail + 1) % CAPACITY] = second;
        self.tail += 2 * usize::from(is_taker);
    }
}

/// Piles are equal if they hold the same cards in the same order, wherever in the ring those lie.
impl PartialEq for Pile {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.cards().eq(other.cards())
    }
}

impl FromIterator<Rank> for Pile {
    fn from_iter<I: IntoIterator<Item = Rank>>(cards: I) -> Self {
        let mut pile = Self::new();
        for card in cards {
            pile.put_under(card);
        }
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

    use super::*;
    use crate::compete::card::Deck;
    use crate::testing::for_all;

    #[test]
    fn a_pile_is_a_queue() {
        // Enough steps to go twice round the ring.
        let steps = vec((any::<bool>(), select(Deck::STANDARD.cards())), 600);
        for_all(50, steps, |steps| {
            let mut pile = Pile::new();
            let mut queue = VecDeque::new();
            for (is_taker, card) in steps {
                pile.put_under_if(is_taker, [card, Rank::LOWEST]);
                if is_taker {
                    queue.extend([card, Rank::LOWEST]);
                }
                if let Some(top) = queue.pop_front() {
                    assert_eq!(pile.take_top(), top);
                }
                assert_eq!(pile, queue.iter().copied().collect());
                assert_eq!(pile.cards().collect::<VecDeque<_>>(), queue);
            }
        });
    }
}
