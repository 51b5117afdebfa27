//! The spans of a board: the runs of squares that a play's main word could fill exactly. They are
//! listed with their upper bounds, into a queue that gives the most promising first.

use std::ops::Range;

use super::choices::Choices;
use super::squares::{LaneSquares, Points};
use crate::scrabble::game::board::offsets_in;
use crate::scrabble::tiles::{BOARD_SIZE, Score};

/// The queue starts with this capacity, which is enough for most boards.
const USUAL_SPAN_COUNT: usize = 512;

/// Each bucket covers this many points of bound. The last one also takes all the higher bounds.
const POINTS_PER_BUCKET: Score = 4;
const BUCKET_COUNT: usize = 32;

#[derive(Clone, Copy)]
pub struct Span {
    pub location: SpanLocation,
    /// How many of its squares are empty.
    pub size: u8,
    pub word_factor: Score,
    /// The most that its squares add to what a choice of tiles brings.
    pub board_points: Score,
    /// No play here is worth more.
    pub bound: Score,
}

/// The location of a span: its lane, and its range of offsets there.
#[derive(Clone, Copy)]
pub struct SpanLocation {
    /// Its place in the list of open lanes.
    lane: u8,
    start: u8,
    end: u8,
}

impl SpanLocation {
    pub fn lane(self, lanes: &[LaneSquares]) -> &LaneSquares {
        &lanes[usize::from(self.lane)]
    }

    pub fn offsets(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

/// A bucket queue of spans. It gives them roughly from the highest bound down, which serves as well
/// as their exact order and takes a fraction of the time.
pub struct SpanQueue {
    /// Each span, with the index of the one that went into its bucket before it.
    spans: Vec<(Span, Option<u16>)>,
    /// The index of the last span in each bucket.
    last_spans: [Option<u16>; BUCKET_COUNT],
    /// All the buckets above this one are empty.
    highest_bucket: usize,
}

impl SpanQueue {
    /// Lists the spans in which a play may be worth `min_worth`.
    pub fn new(lanes: &[LaneSquares], choices: &Choices, min_worth: Score) -> Self {
        let mut queue = Self {
            spans: Vec::with_capacity(USUAL_SPAN_COUNT),
            last_spans: [None; BUCKET_COUNT],
            highest_bucket: BUCKET_COUNT - 1,
        };
        for (number, lane) in (0..).zip(lanes) {
            for anchor in offsets_in(lane.anchors & !lane.blocked) {
                for_each_span(lane, number, anchor, choices, |span| {
                    if span.bound >= min_worth {
                        queue.push(span);
                    }
                });
            }
        }
        queue
    }

    fn push(&mut self, span: Span) {
        let earlier = self.last_spans[bucket_of(span.bound)].replace(self.spans.len() as u16);
        self.spans.push((span, earlier));
    }

    /// Takes a span from the highest bucket that is left, unless none there can reach `min_worth`.
    #[inline]
    pub fn pop(&mut self, min_worth: Score) -> Option<Span> {
        loop {
            match self.last_spans[self.highest_bucket] {
                Some(index) => {
                    let (span, earlier) = self.spans[usize::from(index)];
                    self.last_spans[self.highest_bucket] = earlier;
                    if span.bound >= min_worth {
                        return Some(span);
                    }
                }
                None if self.highest_bucket > bucket_of(min_worth) => self.highest_bucket -= 1,
                None => return None,
            }
        }
    }
}

fn bucket_of(bound: Score) -> usize {
    (bound / POINTS_PER_BUCKET).clamp(0, BUCKET_COUNT as Score - 1) as usize
}

/// The most that some squares side by side can add to a score.
#[derive(Clone, Copy)]
struct Sums {
    empty_squares: usize,
    word_factor: Score,
    points: Points,
}

impl Sums {
    fn new() -> Self {
        Self {
            empty_squares: 0,
            word_factor: 1,
            points: Points::default(),
        }
    }

    fn add(&mut self, lane: &LaneSquares, offset: usize) {
        let square = &lane.squares[offset];
        self.empty_squares += usize::from(!has_bit(lane.tiles, offset));
        self.word_factor *= Score::from(square.word_factor);
        self.points += square.max_points;
    }
}

/// Visits each span whose first anchor is `anchor`. `number` is the lane's place in its list.
#[inline]
fn for_each_span(
    lane: &LaneSquares,
    number: u8,
    anchor: usize,
    choices: &Choices,
    mut visit: impl FnMut(Span),
) {
    let open_squares = (lane.blocked >> anchor).trailing_zeros() as usize;
    let limit = BOARD_SIZE.min(anchor + open_squares);

    // Before the anchor comes either a whole run of tiles, or any of the empty squares back to the
    // last anchor.
    let mut before = Sums::new();
    let mut start = anchor;
    while has_bit(lane.tiles << 1, start) {
        start -= 1;
        before.add(lane, start);
    }
    loop {
        let mut sums = before;
        for last in anchor..limit {
            sums.add(lane, last);
            if sums.empty_squares > choices.rack_size() {
                break;
            }
            // A word has two letters or more, and cannot end just before a tile.
            if last > start && !has_bit(lane.tiles >> 1, last) {
                let group = choices.group(sums.empty_squares, last + 1 - start);
                let board_points = sums.points.total(sums.word_factor);
                visit(Span {
                    bound: board_points + group.max_worth(sums.word_factor),
                    location: SpanLocation {
                        lane: number,
                        start: start as u8,
                        end: last as u8 + 1,
                    },
                    word_factor: sums.word_factor,
                    board_points,
                    size: sums.empty_squares as u8,
                });
            }
        }
        let is_full = before.empty_squares + 1 >= choices.rack_size();
        if start == 0 || has_bit(lane.anchors << 1, start) || is_full {
            return;
        }
        start -= 1;
        before.add(lane, start);
    }
}

fn has_bit(mask: u16, offset: usize) -> bool {
    mask >> offset & 1 == 1
}
