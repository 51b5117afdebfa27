//! Finds every play of a rack, by Appel and Jacobson's method (1988).
//!
//! A word grows from the first anchor that it covers. Before that anchor lie either tiles of
//! the board or free squares, which allow any letter. So the openings that a rack can lay on
//! free squares are the same at every anchor, and are worked out once.

use super::board::{Direction, Lane, Start};
use super::hand::Hand;
use super::moves::Play;
use super::position::Position;
use super::slots::Slots;
use crate::scrabble::tiles::{
    BOARD_SIZE, Letter, LetterSet, Rack, RackTile, Score, Word, WordBuilder,
};
use crate::scrabble::words::{Dawg, Node};

/// Takes the plays that a generator finds.
pub trait Listener {
    /// The least score that is of interest, in a play that leaves `kept`.
    fn floor(&self, kept: Hand) -> Score;

    fn wants(&self, _: Word) -> bool {
        true
    }

    fn take(&mut self, play: Play, kept: Hand);
}

/// The start of a word, and the tiles left for the rest of it.
#[derive(Clone, Copy)]
struct Stem {
    spelling: WordBuilder,
    node: Node,
    hand: Hand,
}

/// A stem laid wholly from the rack, with what an anchor asks of it.
struct Opening {
    stem: Stem,
    /// The letters before its last.
    lead: u8,
    /// The letters that the hand can add.
    onward: LetterSet,
}

pub struct Generator<'a> {
    lexicon: &'a Dawg,
    /// For each letter, the tiles that can play it.
    tiles_for: [u16; Letter::MAX_KINDS],
    blanks: u16,
    /// For each hand, the letters that it can play.
    playable: Vec<LetterSet>,
    empty: Stem,
    /// By their last letter, the shortest first.
    openings: [Vec<Opening>; Letter::MAX_KINDS],
}

impl<'a> Generator<'a> {
    pub fn new(lexicon: &'a Dawg, rack: Rack) -> Self {
        let (mut tiles_for, mut playable) = ([0; Letter::MAX_KINDS], vec![LetterSet::EMPTY]);
        for (tile, kind) in rack.tiles().enumerate() {
            let letters = match kind {
                RackTile::Letter(letter) => letter.into(),
                RackTile::Blank => LetterSet::ALL,
            };
            letters
                .letters()
                .for_each(|letter| tiles_for[letter.index()] |= 1 << tile);
            playable.extend_from_within(..);
            playable[1 << tile..]
                .iter_mut()
                .for_each(|set| *set = *set | letters);
        }
        let hand = Hand((playable.len() - 1) as u16);
        let empty = Stem {
            spelling: WordBuilder::default(),
            node: lexicon.root,
            hand,
        };
        let (blanks, openings) = (
            hand.0 & !(hand.0 >> rack.blanks),
            std::array::from_fn(|_| Vec::new()),
        );

        let mut generator = Self {
            lexicon,
            tiles_for,
            blanks,
            playable,
            empty,
            openings,
        };
        let mut stems = vec![empty];
        for lead in 0..BOARD_SIZE as u8 {
            stems = generator.add_openings(&stems, lead);
        }
        generator
    }

    /// Adds the openings that are one letter longer than `stems`, and returns their stems.
    fn add_openings(&mut self, stems: &[Stem], lead: u8) -> Vec<Stem> {
        let mut longer = Vec::new();
        for &shorter in stems {
            for letter in self.next(shorter).letters() {
                let stem = self.lay(shorter, letter);
                let onward = self.next(stem);
                self.openings[letter.index()].push(Opening { stem, lead, onward });
                longer.push(stem);
            }
        }
        longer
    }

    pub fn plays(&self, position: &Position, listener: &mut impl Listener) {
        Lane::all().for_each(|lane| self.plays_in(position, lane, listener));
    }

    pub fn plays_in(&self, position: &Position, lane: Lane, listener: &mut impl Listener) {
        let slots = position.slots(lane);
        let mut walk = Walk {
            generator: self,
            position,
            lane,
            slots,
            listener,
        };
        for anchor in (0..BOARD_SIZE).filter(|&at| slots[at].is_anchor) {
            let before = || slots[..anchor].iter().rev();
            let tiles = before().take_while(|slot| slot.tile.is_some()).count();
            if tiles == 0 {
                walk.open_at(anchor, before().take_while(|slot| !slot.is_anchor).count());
            } else if let Some((stem, _)) = walk.pass_tiles(self.empty, anchor - tiles) {
                walk.extend(stem, anchor);
            }
        }
    }

    fn next(&self, stem: Stem) -> LetterSet {
        stem.node.next_letters() & self.playable[usize::from(stem.hand.0)]
    }

    /// Spends a blank only for want of the real tile. Blanks are tried elsewhere once a word fits.
    fn lay(&self, stem: Stem, letter: Letter) -> Stem {
        let hand = stem.hand.spend(self.tiles_for[letter.index()]);
        Stem {
            spelling: stem.spelling.with(letter),
            node: self.lexicon.child(stem.node, letter),
            hand,
        }
    }
}

/// The search of one lane.
struct Walk<'a, L> {
    generator: &'a Generator<'a>,
    position: &'a Position<'a>,
    lane: Lane,
    slots: &'a Slots,
    listener: &'a mut L,
}

impl<L: Listener> Walk<'_, L> {
    /// Tries each opening that ends on `anchor` and starts at most `room` squares before it.
    fn open_at(&mut self, anchor: usize, room: usize) {
        let Self {
            generator, slots, ..
        } = *self;
        let (allowed, beyond) = (slots[anchor].allowed, slots.get(anchor + 1));
        let (tile, free) = (
            beyond.and_then(|slot| slot.tile),
            beyond.map(|slot| slot.allowed),
        );
        for last in (allowed & generator.playable[usize::from(generator.empty.hand.0)]).letters() {
            let openings = generator.openings[last.index()].iter();
            for Opening { stem, onward, .. } in
                openings.take_while(|opening| usize::from(opening.lead) <= room)
            {
                // Most fail here, without a look at the lexicon.
                let goes_on = match tile {
                    Some(tile) => stem.node.next_letters().contains(tile.letter),
                    None => stem.node.is_word() | onward.intersects(free.unwrap_or_default()),
                };
                if goes_on {
                    self.go_on(*stem, anchor + 1);
                }
            }
        }
    }

    /// Tries each tile on the empty square `at`.
    fn extend(&mut self, stem: Stem, at: usize) {
        for letter in (self.generator.next(stem) & self.slots[at].allowed).letters() {
            self.go_on(self.generator.lay(stem, letter), at + 1);
        }
    }

    /// Continues a stem that has covered its anchor and ends before `at`.
    #[inline(always)]
    fn go_on(&mut self, stem: Stem, at: usize) {
        let Some((stem, end)) = self.pass_tiles(stem, at) else {
            return;
        };
        if stem.node.is_word() {
            self.offer(stem.spelling.finish(), end, stem.hand);
        }
        if self
            .slots
            .get(end)
            .is_some_and(|slot| self.generator.next(stem).intersects(slot.allowed))
        {
            self.extend(stem, end);
        }
    }

    /// Follows the board's tiles from `at` to the next empty square or the edge.
    fn pass_tiles(&self, mut stem: Stem, mut at: usize) -> Option<(Stem, usize)> {
        while let Some(tile) = self.slots.get(at).and_then(|slot| slot.tile) {
            let node = self.generator.lexicon.follow(stem.node, [tile.letter])?;
            (stem, at) = (
                Stem {
                    spelling: stem.spelling.with(tile.letter),
                    node,
                    ..stem
                },
                at + 1,
            );
        }
        Some((stem, at))
    }

    #[inline(never)]
    fn offer(&mut self, word: Word, end: usize, kept: Hand) {
        let start = Start::new(self.lane, end - word.len());
        let play = Play::new(
            word,
            start,
            0,
            &self.slots[start.at()..end],
            self.position.rules,
        );
        // Blanks only lower a score. But one that is still in hand could change the leave.
        let may_do = kept.0 & self.generator.blanks != 0 || play.score >= self.listener.floor(kept);
        if may_do && self.listener.wants(word) && !self.is_listed_across(play) {
            self.place_blanks(play, play.new, 0, self.generator.empty.hand);
        }
    }

    /// One tile that makes a word both ways is one play, listed across if that word is wanted.
    fn is_listed_across(&self, play: Play) -> bool {
        let at = play.new.trailing_zeros() as usize;
        let across = |letter| {
            self.position
                .cross_word(self.lane, play.start.at() + at, letter)
        };
        self.lane.direction() == Direction::Down
            && play.new.is_power_of_two()
            && play
                .word
                .get(at)
                .and_then(across)
                .is_some_and(|word| self.listener.wants(word))
    }

    /// Offers each way for `hand` to lay the letters of `play` that are `undecided`.
    fn place_blanks(&mut self, play: Play, undecided: u16, blanks: u16, hand: Hand) {
        let at = undecided.trailing_zeros() as usize;
        let Some(letter) = play.word.get(at) else {
            let floor = self.listener.floor(hand);
            if play.score >= floor {
                let slots = &self.slots[play.start.at()..];
                let play = if blanks == 0 {
                    play
                } else {
                    Play::new(play.word, play.start, blanks, slots, self.position.rules)
                };
                if play.score >= floor {
                    self.listener.take(play, hand);
                }
            }
            return;
        };
        let real = self.generator.tiles_for[letter.index()] & !self.generator.blanks;
        for (tiles, blanks) in [(real, blanks), (self.generator.blanks, blanks | 1 << at)] {
            if hand.0 & tiles != 0 {
                self.place_blanks(play, undecided & (undecided - 1), blanks, hand.spend(tiles));
            }
        }
    }
}

#[cfg(test)]
mod tests;
