//! Sums up the replies that a move meets in a simulation, to show what it opens.

use super::chance::SIGNIFICANT_ERRORS;
use crate::scrabble::game::{Lane, Move};

/// A lane is the usual one only if it has at least this share of the replies.
const MIN_SHARE_OF_USUAL_LANE: f64 = 0.25;

/// Fewer replies say too little of how their scores vary.
const MIN_COUNT_TO_COMPARE: u64 = 16;

/// The totals over some replies. They are whole numbers, so the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Replies {
    count: u64,
    bingos: u64,
    sum_of_scores: u64,
    sum_of_squares: u128,
    count_by_lane: [u32; Lane::COUNT],
}

impl Replies {
    pub fn add(&mut self, reply: Move) {
        let score = u64::from(reply.score().unsigned_abs());
        self.count += 1;
        self.bingos += u64::from(reply.is_bingo());
        self.sum_of_scores += score;
        self.sum_of_squares += u128::from(score * score);
        if let Some(play) = reply.play() {
            self.count_by_lane[play.start.lane.index()] += 1;
        }
    }

    /// Returns `None` if there has been no reply.
    pub fn summary(&self) -> Option<Reply> {
        let count = self.count as f64;
        let score = self.sum_of_scores as f64 / count;
        let variance = (self.sum_of_squares as f64 / count - score * score).max(0.0);
        let share_in = |lane: Lane| f64::from(self.count_by_lane[lane.index()]) / count;
        let commonest_lane = Lane::all().max_by_key(|lane| self.count_by_lane[lane.index()]);
        (self.count > 0).then(|| Reply {
            score,
            error: (self.count >= MIN_COUNT_TO_COMPARE).then(|| (variance / count).sqrt()),
            bingo_share: self.bingos as f64 / count,
            usual_lane: commonest_lane.filter(|&lane| share_in(lane) >= MIN_SHARE_OF_USUAL_LANE),
        })
    }
}

/// What the other player does after a move, on average.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reply {
    pub score: f64,
    /// The standard error of `score`, if there were enough replies to tell.
    pub error: Option<f64>,
    pub bingo_share: f64,
    pub usual_lane: Option<Lane>,
}

impl Reply {
    /// Whether this scores more than `other`, and by more than luck would explain.
    pub fn is_clearly_above(self, other: Self) -> bool {
        let error = self
            .error
            .zip(other.error)
            .map(|(own, others)| own.hypot(others));
        error.is_some_and(|error| self.score - other.score > SIGNIFICANT_ERRORS * error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::game::{Position, Setup};
    use crate::scrabble::testing::{english_lexicon, english_rules, play};

    fn summary_of(moves: &[(&str, usize)]) -> Option<Reply> {
        let position = Position::new(Setup::default(), english_rules(), english_lexicon());
        let mut replies = Replies::default();
        for &(text, count) in moves {
            let mv = if text == "pass" {
                Move::Pass
            } else {
                play(&position, text)
            };
            (0..count).for_each(|_| replies.add(mv));
        }
        replies.summary()
    }

    #[test]
    fn a_pass_counts_as_a_reply_of_no_points_in_no_lane() {
        // RETAINS scores 66.
        let reply = summary_of(&[("H8 RETAINS", 8), ("pass", 8)]).unwrap();
        assert_eq!((reply.score, reply.error), (33.0, Some(33.0 / 4.0)));
        assert_eq!(reply.bingo_share, 0.5);
        assert_eq!(reply.usual_lane.unwrap().square(0).to_string(), "H1");

        let mostly_passes = summary_of(&[("H8 RETAINS", 1), ("pass", 4)]).unwrap();
        assert_eq!(mostly_passes.usual_lane, None);
        assert_eq!(summary_of(&[]), None);
    }

    #[test]
    fn a_few_replies_are_never_clearly_above_others() {
        let passes = summary_of(&[("pass", 16)]).unwrap();
        let is_above = |count| {
            summary_of(&[("H8 AT", count)])
                .unwrap()
                .is_clearly_above(passes)
        };
        assert_eq!([is_above(15), is_above(16)], [false, true]);
    }
}
