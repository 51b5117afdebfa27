//! Zobrist hashing of the board, for the caches of the endgame search.
//!
//! Each lane has a hash that is the exclusive or of a hash of each of its slots, up to a constant.
//! So a move updates it from the few slots that it changes. The search keeps the plays of a lane
//! under that lane's hash, and the value of a position under the hash of all the rows.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::scrabble::game::{Lane, Move, Position, Slot, Undo};
use crate::scrabble::tiles::{BOARD_SIZE, Rack, RackTile};

/// A position with the hashes of its lanes.
///
/// A hash says how a lane differs from what it was when this value was made. So hashes can be
/// compared only among the positions that moves lead to from one starting position.
pub struct HashedPosition<'a> {
    position: Position<'a>,
    lane_hashes: [u64; Lane::COUNT],
}

/// What [`HashedPosition::unmake`] needs to take a move back.
pub struct HashedUndo {
    undo: Undo,
    lane_hashes: [u64; Lane::COUNT],
}

impl<'a> HashedPosition<'a> {
    pub fn new(position: Position<'a>) -> Self {
        Self {
            position,
            lane_hashes: Lane::map_all(|lane| FixedState::default().hash_one(lane)),
        }
    }

    pub fn position(&self) -> &Position<'a> {
        &self.position
    }

    /// Equal hashes mean the same lane with the same tiles, anchors and cross-checks.
    pub fn lane_hash(&self, lane: Lane) -> u64 {
        self.lane_hashes[lane.index()]
    }

    /// Equal hashes mean the same board. The rows alone hold every tile.
    pub fn board_hash(&self) -> u64 {
        let rows = &self.lane_hashes[..BOARD_SIZE];
        rows.iter().fold(0, |hash, row| hash ^ row)
    }

    /// The racks are in no lane's hash.
    pub fn set_racks(&mut self, [rack, opponent_rack]: [Rack; 2]) {
        self.position.set_rack(rack);
        self.position.set_opponent_rack(opponent_rack);
    }

    /// Gives the tiles that were `drawn` to the player who has just moved.
    pub fn refill(&mut self, drawn: &[RackTile]) {
        for &tile in drawn {
            let rack = self.position.opponent_rack() + tile.into();
            self.position.set_opponent_rack(rack);
        }
    }

    pub fn make(&mut self, mv: Move) -> HashedUndo {
        let lane_hashes = self.lane_hashes;
        let undo = self.position.make(mv);
        for change in self.position.changes_since(&undo) {
            let hash = |slot| slot_hash(change.lane, change.offset, slot);
            self.lane_hashes[change.lane.index()] ^= hash(&change.before) ^ hash(&change.after);
        }
        HashedUndo { undo, lane_hashes }
    }

    pub fn unmake(&mut self, undo: HashedUndo) {
        self.position.unmake(undo.undo);
        self.lane_hashes = undo.lane_hashes;
    }
}

/// Hashes a slot's place with everything in it that a move can change.
fn slot_hash(lane: Lane, offset: usize, slot: &Slot) -> u64 {
    // One integer is hashed more quickly than its fields. In each field 0 stands for `None`.
    let place = (lane.index() * BOARD_SIZE + offset) as u64;
    let cross_score = slot.cross_score().map_or(0, |score| 1 + score as u64);
    let letter = slot.tile.map_or(0, |tile| 1 + tile.letter.index() as u64);
    let is_blank = u64::from(slot.tile.is_some_and(|tile| tile.is_blank));
    let is_anchor = u64::from(slot.is_anchor);
    let packed = place << 32 | cross_score << 16 | letter << 2 | is_blank << 1 | is_anchor;
    FixedState::default().hash_one((slot.cross_checks, packed))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::scrabble::game::Setup;
    use crate::scrabble::testing::{english, play, word_list};
    use crate::scrabble::words::Lexicon;

    /// The hash of the board after `plays`, each of which is a square and a word.
    fn hash_after(plays: &[&str]) -> u64 {
        let rules = english();
        let lexicon = Lexicon::new(word_list(&["cat", "cats", "scat", "scats"]));
        let mut hashed = HashedPosition::new(Position::new(Setup::default(), &rules, &lexicon));
        let start_hash = hashed.board_hash();

        let mut undos = Vec::new();
        for text in plays {
            undos.push(hashed.make(play(hashed.position(), text)));
        }
        let hash = hashed.board_hash();
        for undo in undos.into_iter().rev() {
            hashed.unmake(undo);
        }
        assert_eq!(hashed.board_hash(), start_hash);
        hash
    }

    #[test]
    fn the_hash_depends_on_the_board_and_not_on_the_order_of_the_moves() {
        assert_eq!(
            hash_after(&["8G CAT", "8G CATS", "8F SCATS"]),
            hash_after(&["8G CAT", "8F SCAT", "8F SCATS"])
        );
        let others = ["8G CAT", "8G CaT", "8F CAT", "H7 CAT"];
        assert!(others.map(|text| hash_after(&[text])).iter().all_unique());
    }
}
