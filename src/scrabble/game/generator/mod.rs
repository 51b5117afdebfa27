//! The full move generator, which finds every play of a rack. It follows Appel and Jacobson's
//! method ("The World's Fastest Scrabble Program", 1988).
//!
//! Every play covers an *anchor*, which is an empty square beside a tile, and is found from the
//! first anchor that it covers. The generator takes a prefix that reaches that anchor, and extends
//! it to the right through the DAWG, the graph of all words of two letters or more. On an empty
//! square it tries each letter that the DAWG, the rack and the square's *cross-checks* all allow.
//! Those are the letters that also make a legal word in the other direction. Each word that it
//! completes goes to a [`PlayListener`].
//!
//! There are two differences from the paper.
//!
//! - The empty squares before a first anchor allow any letter. So the prefixes that the rack can
//!   spell are the same at every anchor, and are listed once, when the generator is made.
//! - While a word grows, a blank is used only where the rack lacks the real letter. The other ways
//!   to use the blanks are tried once the word is known to fit.

use super::board::{Lane, Start, mask_of, offsets_in};
use super::moves::Play;
use super::position::Position;
use super::slots::{Slot, Slots};
use super::subrack::Subrack;
use crate::scrabble::tiles::{
    BOARD_SIZE, Letter, LetterSet, Rack, RackTile, Score, Word, WordBuilder,
};
use crate::scrabble::words::{Dawg, Lexicon, Node};

/// Receives the plays that a generator finds, and tells it which ones it may skip.
pub trait PlayListener {
    /// The lowest score that is of interest in a play that leaves the tiles `kept` on the rack.
    fn min_score(&self, kept: Subrack) -> Score;

    /// Whether plays with this main word are of interest.
    fn accepts_word(&self, _: Word) -> bool {
        true
    }

    fn on_play(&mut self, play: Play, kept: Subrack);
}

/// A word that is being built: its letters so far, their node in the DAWG, and the unused tiles.
#[derive(Clone, Copy)]
struct PartialWord {
    letters: WordBuilder,
    node: Node,
    remaining: Subrack,
}

/// The start of a word that the rack can spell by itself. Its last letter goes on an anchor.
struct Prefix {
    partial: PartialWord,
    /// How many free squares it needs before the anchor.
    squares_before_anchor: u8,
    /// The letters that the DAWG and the remaining tiles allow next.
    next_letters: LetterSet,
}

/// Finds the plays of one rack, in any position.
pub struct Generator<'a> {
    dawg: &'a Dawg,
    /// For each letter, the tiles that can play it: its own, and the blanks. A rack lists its
    /// blanks last, so the first of these that remains is a blank only if no real tile does.
    tiles_for_letter: [Subrack; Letter::MAX_KINDS],
    blanks: Subrack,
    /// For each subrack, the letters that its tiles can play.
    playable_letters: Vec<LetterSet>,
    /// The word of no letters, with the whole rack remaining.
    empty_word: PartialWord,
    /// For each letter, the prefixes that end in it, the shortest first.
    prefixes_by_last_letter: [Vec<Prefix>; Letter::MAX_KINDS],
}

impl<'a> Generator<'a> {
    pub fn new(lexicon: &'a Lexicon, rack: Rack) -> Self {
        let mut tiles_for_letter = [Subrack::EMPTY; Letter::MAX_KINDS];
        let mut blanks = Subrack::EMPTY;
        let mut playable_letters = vec![LetterSet::EMPTY];
        for (bit, tile) in rack.tiles().enumerate() {
            let letters = match tile {
                RackTile::Letter(letter) => letter.into(),
                RackTile::Blank => {
                    blanks.0 |= 1 << bit;
                    LetterSet::ALL
                }
            };
            for letter in letters.letters() {
                tiles_for_letter[letter.index()].0 |= 1 << bit;
            }
            // The table doubles, and its new half is the subracks that hold this tile.
            playable_letters.extend_from_within(..);
            for playable in &mut playable_letters[1 << bit..] {
                *playable = *playable | letters;
            }
        }

        let mut generator = Self {
            dawg: &lexicon.dawg,
            tiles_for_letter,
            blanks,
            playable_letters,
            empty_word: PartialWord {
                letters: WordBuilder::default(),
                node: lexicon.dawg.root,
                remaining: Subrack::whole(rack),
            },
            prefixes_by_last_letter: std::array::from_fn(|_| Vec::new()),
        };
        generator.list_prefixes();
        generator
    }

    /// Lists the prefixes breadth first, so that the shorter ones come first.
    fn list_prefixes(&mut self) {
        let mut shorter = vec![self.empty_word];
        for squares_before_anchor in 0..BOARD_SIZE as u8 {
            let mut longer = Vec::new();
            for &start in &shorter {
                for letter in self.next_letters(start).letters() {
                    let partial = self.add_from_rack(start, letter);
                    let prefix = Prefix {
                        partial,
                        squares_before_anchor,
                        next_letters: self.next_letters(partial),
                    };
                    self.prefixes_by_last_letter[letter.index()].push(prefix);
                    longer.push(partial);
                }
            }
            if longer.is_empty() {
                break;
            }
            shorter = longer;
        }
    }

    /// Gives `listener` each play once.
    pub fn plays(&self, position: &Position, listener: &mut impl PlayListener) {
        for lane in Lane::all() {
            self.plays_in(position, lane, listener);
        }
    }

    /// Gives `listener` the plays whose main word is in `lane`.
    pub fn plays_in(&self, position: &Position, lane: Lane, listener: &mut impl PlayListener) {
        let slots = position.slots(lane);
        let mut search = LaneSearch {
            generator: self,
            position,
            lane,
            slots,
            listener,
        };
        // On a crowded board most anchors take none of the rack's letters.
        let on_rack = self.playable_letters[self.empty_word.remaining.index()];
        let is_open = |slot: &Slot| slot.is_anchor & slot.cross_checks.intersects(on_rack);
        for anchor in offsets_in(mask_of(slots, is_open)) {
            search.search_from(anchor);
        }
    }

    /// The letters that can follow `partial` in some word, and that its remaining tiles can play.
    fn next_letters(&self, partial: PartialWord) -> LetterSet {
        partial.node.next_letters() & self.playable_letters[partial.remaining.index()]
    }

    /// Adds one of the next letters, using a blank only if its real tile is gone.
    fn add_from_rack(&self, partial: PartialWord, letter: Letter) -> PartialWord {
        let tiles = self.tiles_for_letter[letter.index()];
        PartialWord {
            letters: partial.letters.with(letter),
            node: self.dawg.child(partial.node, letter),
            remaining: partial.remaining.without_first_of(tiles),
        }
    }
}

/// The search for the plays in one lane.
struct LaneSearch<'a, L> {
    generator: &'a Generator<'a>,
    position: &'a Position<'a>,
    lane: Lane,
    slots: &'a Slots,
    listener: &'a mut L,
}

impl<L: PlayListener> LaneSearch<'_, L> {
    /// Finds the plays whose first anchor is `anchor`. They start either with the tiles just before
    /// it or, if there are none, with a prefix from the rack.
    fn search_from(&mut self, anchor: usize) {
        let slots = self.slots;
        let backwards = || slots[..anchor].iter().rev();
        let tiles_before = backwards().take_while(|slot| slot.tile.is_some()).count();
        if tiles_before == 0 {
            let free_squares = backwards().take_while(|slot| !slot.is_anchor).count();
            self.try_prefixes(anchor, free_squares);
        } else if let Some((partial, _)) =
            self.add_board_tiles(self.generator.empty_word, anchor - tiles_before)
        {
            self.extend_right(partial, anchor);
        }
    }

    /// Tries each prefix that can end on `anchor` and that fits in the `free_squares` before it.
    fn try_prefixes(&mut self, anchor: usize, free_squares: usize) {
        let generator = self.generator;
        let next_slot = self.slots.get(anchor + 1);
        let next_tile = next_slot.and_then(|slot| slot.tile);
        let next_cross_checks = next_slot.map_or(LetterSet::EMPTY, |slot| slot.cross_checks);
        let on_rack = generator.playable_letters[generator.empty_word.remaining.index()];

        for last_letter in (self.slots[anchor].cross_checks & on_rack).letters() {
            for prefix in &generator.prefixes_by_last_letter[last_letter.index()] {
                if usize::from(prefix.squares_before_anchor) > free_squares {
                    break;
                }
                // Most prefixes fail this test, which needs no read of the DAWG.
                let node = prefix.partial.node;
                let may_make_word = match next_tile {
                    Some(tile) => node.next_letters().contains(tile.letter),
                    None => node.is_word() | prefix.next_letters.intersects(next_cross_checks),
                };
                if may_make_word {
                    self.continue_at(prefix.partial, anchor + 1);
                }
            }
        }
    }

    /// Tries each possible letter on the empty square at `offset`.
    fn extend_right(&mut self, partial: PartialWord, offset: usize) {
        let letters = self.generator.next_letters(partial) & self.slots[offset].cross_checks;
        for letter in letters.letters() {
            self.continue_at(self.generator.add_from_rack(partial, letter), offset + 1);
        }
    }

    /// Continues a word that has covered its anchor, and whose next square is at `offset`.
    #[inline(always)]
    fn continue_at(&mut self, partial: PartialWord, offset: usize) {
        let Some((partial, end)) = self.add_board_tiles(partial, offset) else {
            return;
        };
        if partial.node.is_word() {
            self.on_word(partial.letters.finish(), end, partial.remaining);
        }
        if let Some(slot) = self.slots.get(end)
            && self
                .generator
                .next_letters(partial)
                .intersects(slot.cross_checks)
        {
            self.extend_right(partial, end);
        }
    }

    /// Adds the tiles on the board from `offset` up to the next empty square or the edge, and
    /// returns the offset after them too. Returns `None` if no word goes on with those tiles.
    fn add_board_tiles(
        &self,
        mut partial: PartialWord,
        mut offset: usize,
    ) -> Option<(PartialWord, usize)> {
        while let Some(tile) = self.slots.get(offset).and_then(|slot| slot.tile) {
            partial.node = self.generator.dawg.follow(partial.node, [tile.letter])?;
            partial.letters = partial.letters.with(tile.letter);
            offset += 1;
        }
        Some((partial, offset))
    }

    /// Handles a word that fits the board and ends just before the offset `end`.
    #[inline(never)]
    fn on_word(&mut self, word: Word, end: usize, kept: Subrack) {
        let start = Start::new(self.lane, end - word.len());
        // Scored as if no tile were a blank, the play has the highest score that it can have.
        let unblanked = self.score(word, start, 0);
        // If a blank is left over, using it would keep other tiles, which have another minimum.
        let may_be_wanted = kept.intersects(self.generator.blanks)
            || unblanked.score >= self.listener.min_score(kept);
        let accepts = |word| self.listener.accepts_word(word);
        if may_be_wanted && accepts(word) && !self.position.is_listed_across(unblanked, accepts) {
            if self.generator.blanks == Subrack::EMPTY {
                return self.listener.on_play(unblanked, kept);
            }
            let whole_rack = self.generator.empty_word.remaining;
            self.assign_tiles(unblanked, unblanked.new_mask, 0, whole_rack);
        }
    }

    #[inline]
    fn score(&self, word: Word, start: Start, blank_mask: u16) -> Play {
        let slots = &self.slots[start.offset()..];
        Play::new(word, start, blank_mask, slots, self.position.rules)
    }

    /// Tries a real tile and a blank for each new letter of a play, and reports every way that the
    /// rack allows. The masks have a bit for each letter of the word: `unassigned` for those that
    /// have no tile yet, and `blank_mask` for those that have been given a blank.
    fn assign_tiles(&mut self, unblanked: Play, unassigned: u16, blank_mask: u16, rest: Subrack) {
        // Once no bit is left, the index is past the end of any word, and the play is complete.
        let index = unassigned.trailing_zeros() as usize;
        let Some(letter) = unblanked.word.get(index) else {
            return self.report(unblanked, blank_mask, rest);
        };
        let later = unassigned & !(1 << index);
        let blanks = self.generator.blanks;
        let real_tiles = Subrack(self.generator.tiles_for_letter[letter.index()].0 & !blanks.0);
        if rest.intersects(real_tiles) {
            self.assign_tiles(
                unblanked,
                later,
                blank_mask,
                rest.without_first_of(real_tiles),
            );
        }
        if rest.intersects(blanks) {
            let blank_mask = blank_mask | 1 << index;
            self.assign_tiles(unblanked, later, blank_mask, rest.without_first_of(blanks));
        }
    }

    /// Gives the listener a play with its blanks in place, if it scores enough.
    #[inline]
    fn report(&mut self, unblanked: Play, blank_mask: u16, kept: Subrack) {
        let min_score = self.listener.min_score(kept);
        if unblanked.score < min_score {
            return;
        }
        let play = match blank_mask {
            0 => unblanked,
            _ => self.score(unblanked.word, unblanked.start, blank_mask),
        };
        if play.score >= min_score {
            self.listener.on_play(play, kept);
        }
    }
}

#[cfg(test)]
mod tests;
