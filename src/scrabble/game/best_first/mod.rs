//! The best-first move generator, which finds the few best plays of a rack without finding the rest.
//! A simulation spends nearly all its time here.
//!
//! A *span* is a run of squares that a play's main word could fill exactly. A play is *worth* its
//! score plus the value of the tiles that it keeps. The search has three steps.
//!
//! 1. `spans` lists the spans, each with an upper bound on what a play there can be worth.
//! 2. The spans are tried from the highest bound down, until no bound reaches the best plays found.
//! 3. In a span, each subrack that could be worth enough is looked up in the index of anagrams,
//!    together with the tiles that are on the span already.
//!
//! It finds the same best plays as the [`Generator`](super::Generator), which grows every word
//! letter by letter, and is the quicker way to find them all.

mod choices;
mod spans;

use std::collections::BinaryHeap;
use std::iter::successors;

use foldhash::{HashMap, HashMapExt};

use self::choices::{Choice, ChoiceSet, Choices};
use self::spans::Span;
use super::generator::PlayListener;
use super::moves::Play;
use super::position::Position;
use super::slots::Slot;
use super::subrack::Subrack;
use crate::scrabble::tiles::{LetterCounts, LetterSet, Score, Word};
use crate::scrabble::words::{AnagramIndex, Fingerprint};

/// On most boards the spans that are tried run through no more different sets of tiles than this.
const USUAL_RUN_COUNT: usize = 100;

/// A listener that wants only the plays that are worth the most.
pub trait BestPlayListener: PlayListener {
    /// What keeping these tiles adds to a play's worth, rounded up to whole points.
    fn leave_value(&self, kept: Subrack) -> Score;

    /// The lowest worth that is still of interest, rounded down. It may rise but never fall.
    fn min_worth(&self) -> Score;
}

/// Gives `listener` each play that it may want, once. The mover holds at most seven tiles.
pub fn best_plays(position: &Position, index: &AnagramIndex, listener: &mut impl BestPlayListener) {
    let choices = Choices::new(position, index, |kept| listener.leave_value(kept));
    let spans = spans::list(position, index, &choices, listener.min_worth());
    let bounds = spans.iter().map(|span| span.bound);
    let mut queue: BinaryHeap<(Score, u16)> = bounds.zip(0..).collect();

    let mut search = Search {
        position,
        index,
        choices: &choices,
        spelling_nothing: HashMap::with_capacity(USUAL_RUN_COUNT),
        listener,
    };
    while let Some((bound, number)) = queue.pop()
        && bound >= search.listener.min_worth()
    {
        search.try_span(&spans[usize::from(number)]);
    }
}

struct Search<'a, L> {
    position: &'a Position<'a>,
    index: &'a AnagramIndex,
    choices: &'a Choices,
    /// For the fingerprint of some tiles on the board, the choices that are known to spell no word
    /// with them. Many spans run through the same tiles.
    spelling_nothing: HashMap<Fingerprint, ChoiceSet>,
    listener: &'a mut L,
}

impl<L: BestPlayListener> Search<'_, L> {
    /// Tries each choice of tiles that could be worth enough in `span`.
    fn try_span(&mut self, span: &Span) {
        let known = self.spelling_nothing.get(&span.fingerprint);
        let mut spelling_nothing = known.copied().unwrap_or(ChoiceSet::NONE);
        let mut min_worth = self.listener.min_worth();
        for number in span.choices.without(spelling_nothing).numbers() {
            let choice = self.choices.get(number);
            if span.bound_for(choice) < min_worth {
                continue;
            }
            if self.try_choice(span, choice) {
                min_worth = self.listener.min_worth();
            } else {
                spelling_nothing.insert(number);
            }
        }
        self.spelling_nothing
            .insert(span.fingerprint, spelling_nothing);
    }

    /// Tries the anagrams of `choice` and the tiles on `span`. Returns whether there are any.
    fn try_choice(&mut self, span: &Span, choice: &Choice) -> bool {
        let index = self.index;
        let may_be_word = index.bloom_filter();
        let mut has_anagram = false;
        for blanks in index.blank_choices(choice.blanks.into()) {
            let fingerprint = span.fingerprint + choice.fingerprint + blanks.fingerprint;
            if !may_be_word(fingerprint) {
                continue;
            }
            let slots = &self.position.slots(span.start.lane)[span.offsets()];
            for word in index.words_with(fingerprint) {
                has_anagram = true;
                if fits(word, slots) {
                    self.on_word(word, span, slots, choice, blanks.letters);
                }
            }
        }
        has_anagram
    }

    /// Reports each way to lay `word` on `span` with the tiles of `choice`, whose blanks stand for
    /// the letters `blanks`.
    fn on_word(&mut self, word: Word, span: &Span, slots: &[Slot], choice: &Choice, blanks: Word) {
        let position = self.position;
        let score = |blank_mask| Play::new(word, span.start, blank_mask, slots, position.rules);
        let min_score = self.listener.min_score(choice.kept);
        let unblanked = score(0);
        if unblanked.score < min_score
            || !self.listener.accepts_word(word)
            || position.is_listed_across(unblanked, |across| self.listener.accepts_word(across))
        {
            return;
        }

        // Other letters may have the same fingerprint.
        let blank_letters: LetterCounts = blanks.letters().sum();
        let used = position.rack().without(choice.kept.tiles(position.rack()));
        if letters_at(word, unblanked.new_mask) != used.letters + blank_letters {
            return;
        }

        let may_be_blank = unblanked.new_mask & places_of(blanks.letters().collect(), word);
        for blank_mask in submasks(may_be_blank) {
            if letters_at(word, blank_mask) == blank_letters {
                let play = score(blank_mask);
                if play.score >= min_score {
                    self.listener.on_play(play, choice.kept);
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
