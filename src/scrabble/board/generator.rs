//! Finds every word that fits on the board, by Appel and Jacobson's method (1988).
//!
//! A word grows from the first anchor that it covers. Before that anchor lie either tiles of
//! the board or free squares, which allow any letter. So the stems that a rack can lay on free
//! squares are the same at every anchor, and are worked out once.

use std::iter;

use super::grid::SIZE;
use super::lexicon::{Lexicon, Node};
use super::slots::Slots;
use crate::scrabble::letters::{Letter, LetterSet, Word};
use crate::scrabble::rack::Rack;

/// The tiles not yet played, a bit each. The blanks have the highest bits.
#[derive(Clone, Copy)]
struct Hand(u16);

/// The start of a word, laid from the rack.
#[derive(Clone, Copy)]
struct Stem {
    node: Node,
    hand: Hand,
}

pub struct Generator<'a> {
    lexicon: &'a Lexicon,
    /// For each letter, the tiles that can play it.
    tiles_for: [u16; 26],
    /// For each hand, the letters that it can play.
    playable: Vec<LetterSet>,
    /// By length, from 0 up.
    stems: Vec<Vec<Stem>>,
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
        let empty = Stem { node: lexicon.root(), hand: Hand((playable.len() - 1) as u16) };

        let mut generator = Self { lexicon, tiles_for, playable, stems: Vec::new() };
        let longer = |stems: &Vec<Stem>| {
            let longer = stems.iter().flat_map(|&stem| generator.steps(stem, LetterSet::ALL));
            let longer: Vec<_> = longer.filter(|&stem| !generator.next(stem).is_empty()).collect();
            (!longer.is_empty()).then_some(longer)
        };
        generator.stems = iter::successors(Some(vec![empty]), longer).collect();
        generator
    }

    /// Hands each word that fits in a lane to `found`, with the square after its last letter.
    pub fn fit_words(&self, slots: &Slots, mut found: impl FnMut(Word, usize)) {
        for anchor in (0..SIZE).filter(|&at| slots[at].is_anchor) {
            let before = || slots[..anchor].iter().rev();
            let tiles = before().take_while(|slot| slot.tile.is_some()).count();
            if tiles > 0 {
                let Stem { node, hand } = self.stems[0][0];
                if let Some((node, _)) = self.pass_tiles(slots, node, anchor - tiles) {
                    self.extend(slots, Stem { node, hand }, anchor, &mut found);
                }
                continue;
            }
            let room = before().take_while(|slot| !slot.is_anchor).count();
            for &stem in self.stems.iter().take(room + 1).flatten() {
                self.extend(slots, stem, anchor, &mut found);
            }
        }
    }

    /// Tries each tile on the empty square `at`, and goes on from there.
    fn extend(&self, slots: &Slots, stem: Stem, at: usize, found: &mut impl FnMut(Word, usize)) {
        for Stem { node, hand } in self.steps(stem, slots[at].allowed) {
            let Some((node, end)) = self.pass_tiles(slots, node, at + 1) else { continue };
            if let Some(&word) = self.lexicon.word(node) {
                found(word, end);
            }
            if end < SIZE {
                self.extend(slots, Stem { node, hand }, end, found);
            }
        }
    }

    /// Follows the board's tiles from `at` to the next empty square or the edge.
    fn pass_tiles(&self, slots: &Slots, mut node: Node, mut at: usize) -> Option<(Node, usize)> {
        while let Some(tile) = slots.get(at).and_then(|slot| slot.tile) {
            (node, at) = (self.lexicon.child(node, tile.letter)?, at + 1);
        }
        Some((node, at))
    }

    fn next(&self, stem: Stem) -> LetterSet {
        stem.node.next & self.playable[usize::from(stem.hand.0)]
    }

    /// `stem` with each `allowed` letter that can come next.
    fn steps(&self, stem: Stem, allowed: LetterSet) -> impl Iterator<Item = Stem> {
        (self.next(stem) & allowed).letters().filter_map(move |letter| {
            let node = self.lexicon.child(stem.node, letter)?;
            Some(Stem { node, hand: self.without(stem.hand, letter) })
        })
    }

    /// Spends a blank only for want of the real tile. Scoring tries blanks everywhere else.
    fn without(&self, hand: Hand, letter: Letter) -> Hand {
        let tiles = hand.0 & self.tiles_for[letter.index()];
        Hand(hand.0 ^ (tiles & tiles.wrapping_neg()))
    }
}
