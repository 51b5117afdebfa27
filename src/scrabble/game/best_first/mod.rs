//! The best-first move generator, which finds the few best plays of a rack without finding the
//! rest. A simulation spends nearly all its time here.
//!
//! A *span* is a run of squares that a play's main word could fill exactly. A play is *worth* its
//! score plus the value of the tiles that it keeps. The search has three steps.
//!
//! 1. Each span gets an upper bound on what a play there can be worth, from the rack's `choices` of
//!    tiles and from its `squares`.
//! 2. The spans are tried from the highest bound down, unless the best plays so far are above it.
//! 3. In a span, each choice that could be worth enough is looked up in the index of anagrams,
//!    together with the tiles that are on the span already.
//!
//! It finds the same best plays as the [`Generator`](super::Generator), which grows every word
//! letter by letter. That one is the quicker when all the plays are wanted.

mod choices;
mod spans;
mod squares;

use std::iter::successors;

use self::choices::{ChoiceSet, Choices, TileMask};
use self::spans::{Span, SpanLocation, SpanQueue};
use self::squares::LaneSquares;
use super::board::Start;
use super::generator::PlayListener;
use super::moves::Play;
use super::position::Position;
use super::slots::Slot;
use super::subrack::Subrack;
use crate::scrabble::tiles::{LetterCounts, LetterSet, Score, Word};
use crate::scrabble::words::{AnagramIndex, Fingerprint, WordIndex};

/// The index is too large for the processor's cache. So queries are gathered, and this many are
/// looked up together, which lets them all wait for memory at once.
const BATCH_SIZE: usize = 64;

/// A listener that wants only the plays that are worth the most.
pub trait BestPlayListener: PlayListener {
    /// What keeping these tiles adds to a play's worth, rounded up to whole points.
    fn leave_value(&self, kept: Subrack) -> Score;

    /// The lowest worth that is still of interest, rounded down. It may rise but never fall.
    fn min_worth(&self) -> Score;
}

/// Gives `listener` each play that it may want, once. The mover holds at most seven tiles.
pub fn best_plays(position: &Position, index: &WordIndex, listener: &mut impl BestPlayListener) {
    let choices = Choices::new(position, &index.anagrams, |kept| listener.leave_value(kept));
    let lanes = squares::open_lanes(position, index, &choices);
    let mut queue = SpanQueue::new(&lanes, &choices, listener.min_worth());
    let mut search = Search {
        position,
        index: &index.anagrams,
        choices: &choices,
        lanes: &lanes,
        min_worth: listener.min_worth(),
        listener,
    };
    let mut batch = Vec::with_capacity(4 * BATCH_SIZE);
    while let Some(span) = queue.pop(search.min_worth) {
        search.add_queries(span, &mut batch);
        if batch.len() >= BATCH_SIZE {
            search.look_up(&mut batch);
        }
    }
    search.look_up(&mut batch);
}

/// Some tiles to look up in the index of anagrams: those on a span, and a choice from the rack.
#[derive(Clone, Copy)]
struct Query {
    fingerprint: Fingerprint,
    location: SpanLocation,
    tiles: TileMask,
    /// Which of the index's choices of letters the blanks stand for.
    blank_choice: u16,
}

struct Search<'a, L> {
    position: &'a Position<'a>,
    index: &'a AnagramIndex,
    choices: &'a Choices,
    lanes: &'a [LaneSquares],
    /// What the listener last said.
    min_worth: Score,
    listener: &'a mut L,
}

/// Where a word is to go.
#[derive(Clone, Copy)]
struct Place<'a> {
    start: Start,
    slots: &'a [Slot],
}

impl<L: BestPlayListener> Search<'_, L> {
    /// Adds a query for each choice of tiles that could be worth enough in `span`.
    fn add_queries(&self, span: Span, batch: &mut Vec<Query>) {
        let choices = self.choices;
        let location = span.location;
        let squares = &location.lane(self.lanes).squares[location.offsets()];
        let needed = self.min_worth.saturating_sub(span.board_points);
        let mut wanted = choices.group(span.size.into(), squares.len()).choices
            & choices.worth_at_least(needed, span.word_factor);
        let mut on_board = Fingerprint::default();
        for square in squares {
            wanted = wanted & ChoiceSet::with_any_of(square.fitting);
            on_board += square.fingerprint;
        }

        let query = |tiles| Query {
            fingerprint: on_board + choices.get(tiles).fingerprint,
            location,
            tiles,
            blank_choice: 0,
        };
        let without_blank = wanted.without(choices.with_blank);
        batch.extend(without_blank.masks().map(query));
        for tiles in (wanted & choices.with_blank).masks() {
            self.add_blank_queries(query(tiles), choices.get(tiles).blanks, batch);
        }
    }

    /// Adds `query` with each choice of letters for its blanks that may make a word.
    fn add_blank_queries(&self, query: Query, blanks: u8, batch: &mut Vec<Query>) {
        let may_be_word = self.index.bloom_filter();
        for (blank_choice, letters) in (0..).zip(self.index.blank_choices(blanks.into())) {
            let fingerprint = query.fingerprint + letters.fingerprint;
            if may_be_word(fingerprint) {
                batch.push(Query {
                    fingerprint,
                    blank_choice,
                    ..query
                });
            }
        }
    }

    /// Tries the anagrams of every query, and empties the batch.
    fn look_up(&mut self, batch: &mut Vec<Query>) {
        let index = self.index;
        let may_be_word = index.bloom_filter();
        // Unlike `retain`, this has no branch that depends on what is read.
        let mut kept = 0;
        for place in 0..batch.len() {
            batch[kept] = batch[place];
            kept += usize::from(may_be_word(batch[place].fingerprint));
        }
        batch.truncate(kept);
        index.prefetch(batch.iter().map(|query| query.fingerprint));

        for query in batch.drain(..) {
            let lane = query.location.lane(self.lanes).lane;
            let place = Place {
                start: Start::new(lane, query.location.offsets().start),
                slots: &self.position.slots(lane)[query.location.offsets()],
            };
            for word in index.words_with(query.fingerprint) {
                if fits(word, place.slots) {
                    let blanks = index.blank_choices(self.choices.get(query.tiles).blanks.into());
                    let blanks = blanks[usize::from(query.blank_choice)].letters;
                    self.on_word(word, place, self.choices.kept(query.tiles), blanks);
                }
            }
        }
        self.min_worth = self.listener.min_worth();
    }

    /// Reports each way to lay `word` that leaves the tiles `kept`, with blanks for the letters
    /// `blanks`.
    fn on_word(&mut self, word: Word, place: Place, kept: Subrack, blanks: Word) {
        let position = self.position;
        let score =
            |blank_mask| Play::new(word, place.start, blank_mask, place.slots, position.rules);
        let min_score = self.listener.min_score(kept);
        let unblanked = score(0);
        if unblanked.score < min_score
            || !self.listener.accepts_word(word)
            || position.is_listed_across(unblanked, |across| self.listener.accepts_word(across))
        {
            return;
        }

        // Other letters may have the same fingerprint.
        let blank_letters: LetterCounts = blanks.letters().sum();
        let used = position.rack().without(kept.tiles(position.rack()));
        if letters_at(word, unblanked.new_mask) != used.letters + blank_letters {
            return;
        }

        let may_be_blank = unblanked.new_mask & places_of(blanks.letters().collect(), word);
        for blank_mask in submasks(may_be_blank) {
            if letters_at(word, blank_mask) == blank_letters {
                let play = score(blank_mask);
                if play.score >= min_score {
                    self.listener.on_play(play, kept);
                }
            }
        }
    }
}

/// Whether `word` fills `slots` exactly, agrees with their tiles, and forms only legal cross-words.
fn fits(word: Word, slots: &[Slot]) -> bool {
    let allows = |(letter, slot): (_, &Slot)| match slot.tile {
        Some(tile) => tile.letter == letter,
        None => slot.cross_checks.contains(letter),
    };
    word.letters().zip(slots).all(allows) && word.len() == slots.len()
}

/// The letters of `word` at the places that `mask` has a bit for.
fn letters_at(word: Word, mask: u16) -> LetterCounts {
    let places = word.letters().enumerate();
    let chosen = places.filter(|(place, _)| mask >> place & 1 == 1);
    chosen.map(|(_, letter)| letter).sum()
}

/// A bit for each place at which `word` has one of `letters`.
fn places_of(letters: LetterSet, word: Word) -> u16 {
    let places = word.letters().enumerate();
    places.fold(0, |mask, (place, letter)| {
        mask | u16::from(letters.contains(letter)) << place
    })
}

/// Yields each subset of the bits of `mask`, from the whole down to none.
fn submasks(mask: u16) -> impl Iterator<Item = u16> {
    successors(Some(mask), move |last| Some(last.checked_sub(1)? & mask))
}
