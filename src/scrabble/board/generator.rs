//! Finds every word that fits on the board, by Appel and Jacobson's method (1988).
//!
//! A word grows from the first anchor that it covers. Before that anchor lie either tiles of
//! the board or free squares, which allow any letter. So the openings that a rack can lay on
//! free squares are the same at every anchor, and are worked out once.

use std::iter;

use super::grid::SIZE;
use super::lexicon::{Lexicon, Node};
use super::slots::Slots;
use crate::scrabble::letters::{Letter, LetterSet, Spelling, Word};
use crate::scrabble::rack::Rack;

/// The words that fit in a lane, each with the square after its last letter.
pub type Fits = Vec<(Word, usize)>;

/// The tiles not yet played, a bit each. The blanks have the highest bits.
#[derive(Clone, Copy)]
struct Hand(u16);

/// The start of a word, and the tiles left for the rest of it.
#[derive(Clone, Copy)]
struct Stem {
    spelling: Spelling,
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
    lexicon: &'a Lexicon,
    /// For each letter, the tiles that can play it.
    tiles_for: [u16; 26],
    /// For each hand, the letters that it can play.
    playable: Vec<LetterSet>,
    empty: Stem,
    /// By their last letter, the shortest first.
    openings: [Vec<Opening>; 26],
}

impl<'a> Generator<'a> {
    pub fn new(lexicon: &'a Lexicon, rack: Rack) -> Self {
        let real = rack.letters.letters().map(LetterSet::from);
        let (mut tiles_for, mut playable) = ([0; 26], vec![LetterSet::EMPTY]);
        for (tile, letters) in real.chain(iter::repeat_n(LetterSet::ALL, rack.blanks)).enumerate() {
            letters.letters().for_each(|letter| tiles_for[letter.index()] |= 1 << tile);
            playable.extend_from_within(..);
            playable[1 << tile..].iter_mut().for_each(|set| *set = *set | letters);
        }
        let hand = Hand((playable.len() - 1) as u16);
        let empty = Stem { spelling: Spelling::default(), node: lexicon.root, hand };

        let mut generator =
            Self { lexicon, tiles_for, playable, empty, openings: Default::default() };
        let mut stems = vec![empty];
        for lead in 0..SIZE as u8 {
            stems = generator.add_openings(&stems, lead);
        }
        generator
    }

    /// Adds the openings that are one letter longer than `stems`, and returns their stems.
    fn add_openings(&mut self, stems: &[Stem], lead: u8) -> Vec<Stem> {
        let mut longer = Vec::new();
        for &shorter in stems {
            for letter in self.next(shorter).letters() {
                let Some(stem) = self.lay(shorter, letter) else { continue };
                let onward = self.next(stem);
                self.openings[letter.index()].push(Opening { stem, lead, onward });
                longer.push(stem);
            }
        }
        longer
    }

    pub fn fit_words(&self, slots: &Slots) -> Fits {
        let mut fits = Vec::new();
        for anchor in (0..SIZE).filter(|&at| slots[at].is_anchor) {
            let before = || slots[..anchor].iter().rev();
            let tiles = before().take_while(|slot| slot.tile.is_some()).count();
            if tiles == 0 {
                let room = before().take_while(|slot| !slot.is_anchor).count();
                self.open_at(slots, anchor, room, &mut fits);
            } else if let Some((stem, _)) = self.pass_tiles(slots, self.empty, anchor - tiles) {
                self.extend(slots, stem, anchor, &mut fits);
            }
        }
        fits
    }

    /// Tries each opening that ends on `anchor` and starts at most `room` squares before it.
    fn open_at(&self, slots: &Slots, anchor: usize, room: usize, fits: &mut Fits) {
        let (allowed, beyond) = (slots[anchor].allowed, slots.get(anchor + 1));
        let (tile, free) = (beyond.and_then(|slot| slot.tile), beyond.map(|slot| slot.allowed));
        for last in (allowed & self.playable[usize::from(self.empty.hand.0)]).letters() {
            let openings = self.openings[last.index()].iter();
            for opening in openings.take_while(|opening| usize::from(opening.lead) <= room) {
                // Most fail here, without a look at the lexicon.
                let goes_on = match tile {
                    Some(tile) => opening.stem.node.next.contains(tile.letter),
                    None => {
                        opening.stem.node.is_word | opening.onward.meets(free.unwrap_or_default())
                    }
                };
                if goes_on {
                    self.go_on(slots, opening.stem, anchor + 1, fits);
                }
            }
        }
    }

    /// Tries each tile on the empty square `at`.
    fn extend(&self, slots: &Slots, stem: Stem, at: usize, fits: &mut Fits) {
        for letter in (self.next(stem) & slots[at].allowed).letters() {
            if let Some(stem) = self.lay(stem, letter) {
                self.go_on(slots, stem, at + 1, fits);
            }
        }
    }

    /// Continues a stem that has covered its anchor and ends before `at`.
    #[inline(always)]
    fn go_on(&self, slots: &Slots, stem: Stem, at: usize, fits: &mut Fits) {
        let Some((stem, end)) = self.pass_tiles(slots, stem, at) else { return };
        if stem.node.is_word {
            fits.push((stem.spelling.word(), end));
        }
        if slots.get(end).is_some_and(|slot| self.next(stem).meets(slot.allowed)) {
            self.extend(slots, stem, end, fits);
        }
    }

    /// Follows the board's tiles from `at` to the next empty square or the edge.
    fn pass_tiles(&self, slots: &Slots, mut stem: Stem, mut at: usize) -> Option<(Stem, usize)> {
        while let Some(tile) = slots.get(at).and_then(|slot| slot.tile) {
            (stem, at) = (self.spell(stem, tile.letter)?, at + 1);
        }
        Some((stem, at))
    }

    fn next(&self, stem: Stem) -> LetterSet {
        stem.node.next & self.playable[usize::from(stem.hand.0)]
    }

    /// Spends a blank only for want of the real tile. Scoring tries blanks everywhere else.
    fn lay(&self, stem: Stem, letter: Letter) -> Option<Stem> {
        let tiles = stem.hand.0 & self.tiles_for[letter.index()];
        let hand = Hand(stem.hand.0 ^ (tiles & tiles.wrapping_neg()));
        self.spell(Stem { hand, ..stem }, letter)
    }

    fn spell(&self, stem: Stem, letter: Letter) -> Option<Stem> {
        let node = self.lexicon.child(stem.node, letter)?;
        Some(Stem { spelling: stem.spelling.then(letter), node, ..stem })
    }
}
