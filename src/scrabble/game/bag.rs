//! The bag that a game's tiles are drawn from.

use super::seat::Seat;
use crate::random::Random;
use crate::scrabble::tiles::{Rack, RackTile, TileCounts};

/// The tiles that are still to be drawn. Its seed fixes every draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Bag {
    tiles: Vec<RackTile>,
    order: Order,
    random: Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    /// Each tile is chosen as it is drawn.
    Random,
    /// The first seat draws from the start of the list, and the second from its end. So what one
    /// player draws does not depend on how many tiles the other has played.
    Stacked,
}

impl Bag {
    pub fn new(tiles: TileCounts, seed: u64) -> Self {
        Self {
            tiles: tiles.tiles().collect(),
            order: Order::Random,
            random: Random::new(seed),
        }
    }

    /// A bag in which the tiles lie in this order. `random` says where exchanged tiles go.
    pub fn stacked(tiles: Vec<RackTile>, random: Random) -> Self {
        Self {
            tiles,
            order: Order::Stacked,
            random,
        }
    }

    pub fn tiles(&self) -> &[RackTile] {
        &self.tiles
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Takes `count` tiles for `seat`, or all of them if there are fewer.
    pub fn draw(&mut self, count: usize, seat: Seat) -> Vec<RackTile> {
        let count = count.min(self.len());
        match (self.order, seat) {
            (Order::Stacked, Seat::First) => self.tiles.drain(..count).collect(),
            (Order::Stacked, Seat::Second) => self.tiles.split_off(self.len() - count),
            (Order::Random, _) => (0..count).map(|_| self.draw_at_random()).collect(),
        }
    }

    fn draw_at_random(&mut self) -> RackTile {
        let index = self.random.below(self.len());
        self.tiles.swap_remove(index)
    }

    pub fn put_back(&mut self, tiles: Rack) {
        for tile in tiles.tiles() {
            let index = match self.order {
                Order::Random => self.len(),
                Order::Stacked => self.random.below(self.len() + 1),
            };
            self.tiles.insert(index, tile);
        }
    }
}
