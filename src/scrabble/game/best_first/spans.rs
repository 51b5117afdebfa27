//! Lists the spans of a board: the runs of squares that a play's main word could fill exactly.
//!
//! A play's score is split into three parts, so that a bound on it takes only a few steps.
//!
//! | Part | Holds |
//! |---|---|
//! | Fixed | The tiles on the board, in the main word and the cross-words, and the bingo bonus |
//! | Plain | The points of the new tiles, times the main word's factor |
//! | Extra | What new tiles earn again, on a letter premium or in a cross-word |
//!
//! Only the extra part depends on which tile goes where. Its bound puts the most valuable tile that
//! fits on every such square.

use std::ops::Range;

use super::choices::{Choice, ChoiceSet, Choices, Fillers};
use crate::scrabble::game::slots::Slots;
use crate::scrabble::game::{Lane, Position, Slot, Start};
use crate::scrabble::tiles::{BOARD_SIZE, LetterSet, Score};
use crate::scrabble::words::{AnagramIndex, Fingerprint};

/// Room for the spans of most boards.
const USUAL_SPAN_COUNT: usize = 512;

pub struct Span {
    pub start: Start,
    length: u8,
    /// The fingerprint of the tiles that are on the span already.
    pub fingerprint: Fingerprint,
    /// The choices that have the right size, and a tile for each square.
    pub choices: ChoiceSet,
    /// No play here is worth more.
    pub bound: Score,
    fixed_points: Score,
    word_factor: Score,
    extra: Extra,
}

impl Span {
    pub fn offsets(&self) -> Range<usize> {
        self.start.offset()..self.start.offset() + usize::from(self.length)
    }

    /// No play of these tiles here is worth more.
    pub fn bound_for(&self, choice: &Choice) -> Score {
        let extra = self
            .extra
            .points
            .min(self.extra.times * choice.highest_value);
        self.fixed_points + self.word_factor * choice.points + extra + choice.leave_value
    }
}

/// The extra part of a score.
#[derive(Clone, Copy, Default)]
struct Extra {
    /// How many more times a new tile is counted, summed over the squares.
    times: Score,
    /// The most that this can come to.
    points: Score,
}

impl Extra {
    fn add(&mut self, times: Score, highest_value: Score) {
        self.times += times;
        self.points += times * highest_value;
    }
}

/// Lists the spans in which a play may be worth `min_worth`.
pub fn list(
    position: &Position,
    index: &AnagramIndex,
    choices: &Choices,
    min_worth: Score,
) -> Vec<Span> {
    let mut lister = Lister {
        position,
        index,
        choices,
        min_worth,
        spans: Vec::with_capacity(USUAL_SPAN_COUNT),
    };
    let any_tile = choices.fillers(LetterSet::ALL);
    for lane in Lane::all() {
        let slots = position.slots(lane);
        let Some(last_anchor) = slots.iter().rposition(|slot| slot.is_anchor) else {
            continue;
        };
        let fillers = slots.each_ref().map(|slot| match slot.cross_score() {
            Some(_) => choices.fillers(slot.cross_checks),
            None => any_tile,
        });
        for offset in 0..=last_anchor {
            if offset == 0 || slots[offset - 1].tile.is_none() {
                lister.add_spans_from(Start::new(lane, offset), slots, &fillers);
            }
        }
    }
    lister.spans
}

struct Lister<'a> {
    position: &'a Position<'a>,
    index: &'a AnagramIndex,
    choices: &'a Choices,
    min_worth: Score,
    spans: Vec<Span>,
}

/// The sums over the squares of a span, as it grows to the right.
struct Run {
    empty_squares: usize,
    has_anchor: bool,
    has_tile: bool,
    fingerprint: Fingerprint,
    choices: ChoiceSet,
    word_factor: Score,
    /// These two are still to be multiplied by the word factor.
    main_word_points: Score,
    main_word_extra: Extra,
    cross_word_points: Score,
    cross_word_extra: Extra,
}

impl Run {
    fn new(choices: ChoiceSet) -> Self {
        Self {
            empty_squares: 0,
            has_anchor: false,
            has_tile: false,
            fingerprint: Fingerprint::default(),
            choices,
            word_factor: 1,
            main_word_points: 0,
            main_word_extra: Extra::default(),
            cross_word_points: 0,
            cross_word_extra: Extra::default(),
        }
    }

    fn add_empty_square(&mut self, slot: &Slot, fillers: Fillers) {
        let letter_factor = Score::from(slot.premium.letter);
        let word_factor = Score::from(slot.premium.word);
        self.empty_squares += 1;
        self.has_anchor |= slot.is_anchor;
        self.choices = self.choices & fillers.choices;
        self.word_factor *= word_factor;
        self.main_word_extra
            .add(letter_factor - 1, fillers.highest_value);
        if let Some(cross_score) = slot.cross_score() {
            self.cross_word_points += cross_score * word_factor;
            self.cross_word_extra
                .add(letter_factor * word_factor, fillers.highest_value);
        }
    }
}

impl Lister<'_> {
    /// Adds the spans of every length that begin at `start`.
    fn add_spans_from(&mut self, start: Start, slots: &Slots, fillers: &[Fillers; BOARD_SIZE]) {
        let mut run = Run::new(self.choices_that_go_on(&slots[start.offset()..]));
        for offset in start.offset()..BOARD_SIZE {
            let slot = &slots[offset];
            if let Some(tile) = slot.tile {
                run.has_tile = true;
                run.fingerprint += self.index.fingerprint([tile.letter]);
                run.main_word_points += self.position.rules.tile_value(tile);
            } else {
                run.add_empty_square(slot, fillers[offset]);
                if run.empty_squares > self.choices.rack_size() || run.choices == ChoiceSet::NONE {
                    return;
                }
            }
            let may_end = slots.get(offset + 1).is_none_or(|next| next.tile.is_none());
            if run.has_anchor && may_end && offset > start.offset() {
                self.add_span(start, offset + 1 - start.offset(), &run);
            }
        }
    }

    /// The choices with a tile that can follow the tiles at the start of `slots` in some word.
    fn choices_that_go_on(&self, slots: &[Slot]) -> ChoiceSet {
        if slots[0].tile.is_none() {
            return ChoiceSet::ALL;
        }
        let dawg = &self.position.lexicon.dawg;
        let prefix = slots.iter().map_while(|slot| Some(slot.tile?.letter));
        match dawg.follow(dawg.root, prefix) {
            Some(node) => self.choices.fillers(node.next_letters()).choices,
            None => ChoiceSet::NONE,
        }
    }

    #[inline]
    fn add_span(&mut self, start: Start, length: usize, run: &Run) {
        let group = match run.has_tile {
            true => &self.choices.all[run.empty_squares],
            false => &self.choices.spelling_words[run.empty_squares],
        };
        let choices = run.choices & group.choices;
        if choices == ChoiceSet::NONE {
            return;
        }
        let word_factor = run.word_factor;
        let bonus = self.position.rules.bonus(run.empty_squares);
        let fixed_points = run.main_word_points * word_factor + run.cross_word_points + bonus;
        let extra = Extra {
            times: run.main_word_extra.times * word_factor + run.cross_word_extra.times,
            points: run.main_word_extra.points * word_factor + run.cross_word_extra.points,
        };
        // The group's worth has counted the plain points once.
        let plain_and_leave = group.most_worth + (word_factor - 1) * group.most_points;
        let bound = fixed_points + plain_and_leave + extra.points;
        if bound >= self.min_worth {
            self.spans.push(Span {
                start,
                length: length as u8,
                fingerprint: run.fingerprint,
                choices,
                bound,
                fixed_points,
                word_factor,
                extra,
            });
        }
    }
}
