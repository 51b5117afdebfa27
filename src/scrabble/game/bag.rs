//! The bag that a game's tiles are drawn from.

use crate::random::Random;
use crate::scrabble::tiles::{Rack, RackTile, TileCounts};

/// The tiles that are still to be drawn. Its seed fixes every draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Bag {
    tiles: Vec<RackTile>,
    random: Random,
}

impl Bag {
    pub fn new(tiles: TileCounts, seed: u64) -> Self {
        Self {
            tiles: tiles.tiles().collect(),
            random: Random::new(seed),
        }
    }

    /// The tiles in the bag. Their order says nothing of which will be drawn next.
    pub fn tiles(&self) -> &[RackTile] {
        &self.tiles
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Takes `count` tiles at random, or all of them if there are fewer.
    pub fn draw(&mut self, count: usize) -> Vec<RackTile> {
        let mut drawn = Vec::new();
        for _ in 0..count.min(self.len()) {
            let index = self.random.below(self.len());
            drawn.push(self.tiles.swap_remove(index));
        }
        drawn
    }

    pub fn put_back(&mut self, tiles: Rack) {
        self.tiles.extend(tiles.tiles());
    }
}
