//! Lists the moves of an endgame position, each with an estimate of its value and an upper bound on
//! it. No move is made for this: both come from the plays that the two racks have on this board.
//!
//! The search tries moves in the order of their estimates, and takes the estimates as their values
//! where it looks no deeper. It skips a move whose bound shows that it cannot matter.
//!
//! Every value is a *spread*: the points that the mover gains on the opponent. A player who uses
//! their last tile *goes out*, which ends the game and gains twice the points of the tiles that the
//! other still holds. A *lane* is a row or a column.

use itertools::Itertools;

use super::lane_cache::{LanePlays, RackPlays, RackTables};
use super::line::final_spread;
use super::passes::Passes;
use super::table::MoveTag;
use crate::scrabble::game::{Ending, Lane, Move, Position, Subrack};
use crate::scrabble::tiles::{RackTile, Score};

/// Greater than any value of a game, and small enough that adding scores to it cannot overflow.
pub const INFINITY: Score = 1 << 29;

/// How many of the opponent's ways to go out each move is checked against.
const MAX_THREATS: usize = 5;

/// Taken off the estimate of a pass. It is a rough price for losing a turn, so that a pass is tried
/// after the plays that seem as good.
const PASS_PENALTY: Score = 10;

/// A move that the search may try. Values are the mover's spread from here to the end of the game.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub estimate: Score,
    /// The move is certainly worth no more. It is at least [`INFINITY`] if nothing is known.
    pub upper_bound: Score,
    /// If so, the estimate is the exact value.
    pub ends_game: bool,
    pub tag: MoveTag,
    source: Source,
}

/// Where a candidate's move is found. A whole [`Move`] would make candidates slow to sort.
#[derive(Clone, Copy)]
enum Source {
    Pass,
    Play { lane: Lane, index: u32 },
}

impl Candidate {
    pub fn is_pass(self) -> bool {
        matches!(self.source, Source::Pass)
    }

    /// `own` must be the plays that the candidate was listed from.
    pub fn to_move(self, own: &RackPlays) -> Move {
        match self.source {
            Source::Pass => Move::Pass,
            Source::Play { lane, index } => {
                Move::Place(own.lanes[lane.index()].plays[index as usize].play)
            }
        }
    }
}

/// Visits every play of the mover, and last the pass. `bag` has any tiles that are still to be
/// drawn.
#[inline]
pub fn for_each(
    own: &RackPlays,
    opponent: &RackPlays,
    position: &Position,
    bag: &[RackTile],
    passes: Passes,
    mut visit: impl FnMut(Candidate),
) {
    let estimator = Estimator::new(own, opponent, position, bag);
    for (lane, in_lane) in Lane::all().zip(&own.lanes) {
        for (index, cached) in (0..).zip(&in_lane.plays) {
            let rest = estimator.after(cached.kept, lane, cached.play.filled_squares());
            visit(Candidate {
                estimate: cached.play.score + rest.estimate,
                upper_bound: cached.play.score + rest.upper_bound,
                ends_game: cached.kept == Subrack::EMPTY && bag.is_empty(),
                tag: cached.tag,
                source: Source::Play { lane, index },
            });
        }
    }

    let ending = final_spread(position, passes, Move::Pass);
    let rest = ending.map_or_else(|| estimator.after_pass(), Outlook::at_best);
    visit(Candidate {
        estimate: rest.estimate,
        upper_bound: rest.upper_bound,
        ends_game: ending.is_some(),
        tag: MoveTag::PASS,
        source: Source::Pass,
    });
}

/// The mover's spread from just after a move to the end of the game.
struct Outlook {
    estimate: Score,
    upper_bound: Score,
}

impl Outlook {
    /// For a spread that the mover cannot beat: either the game is over, or the opponent can end it
    /// so. It serves as the estimate too.
    fn at_best(spread: Score) -> Self {
        Self {
            estimate: spread,
            upper_bound: spread,
        }
    }

    fn about(estimate: Score) -> Self {
        Self {
            estimate,
            upper_bound: INFINITY,
        }
    }
}

/// A play with which the opponent can go out on the next turn, unless it is blocked.
struct Threat {
    score: Score,
    /// A move that fills none of these squares leaves the play as it is.
    squares_to_keep_free: [u16; Lane::COUNT],
}

/// The two best scores of the plays that keep some subrack, which are in different lanes.
#[derive(Clone, Copy, Default)]
struct BestScores {
    best: Option<Score>,
    best_lane: Lane,
    in_another_lane: Option<Score>,
}

impl BestScores {
    fn add(&mut self, score: Score, lane: Lane) {
        let score = Some(score);
        if lane != self.best_lane {
            self.in_another_lane = self.in_another_lane.max(score.min(self.best));
        }
        if score > self.best {
            self.best = score;
            self.best_lane = lane;
        }
    }

    /// The best score outside `lane`, which a first move there would probably spoil.
    fn outside(self, lane: Lane) -> Option<Score> {
        if lane == self.best_lane {
            self.in_another_lane
        } else {
            self.best
        }
    }
}

/// Estimates the rest of the game after a move, as if the board stayed much as it is.
struct Estimator<'a> {
    own_rack: &'a RackTables<'a>,
    /// What the mover gains by going out, besides the score.
    going_out_spread: Score,
    /// The opponent's best ways to go out, the best first.
    threats: Vec<Threat>,
    /// The opponent's best score, less the points of the tiles that it keeps.
    reply: Score,
    /// The same if the mover then goes out, so that those tiles count twice.
    reply_before_going_out: Score,
    /// For each subrack of the mover, the best scores of the plays that keep it.
    best_scores: Vec<BestScores>,
    bag_size: usize,
    /// The points of the tiles in the bag.
    bag_value: Score,
}

impl<'a> Estimator<'a> {
    fn new(
        own: &'a RackPlays,
        opponent: &RackPlays,
        position: &Position,
        bag: &[RackTile],
    ) -> Self {
        let opponent_value = opponent.rack.value(opponent.rack.whole);
        let going_out_spread = Ending::WentOut { opponent_value }.spread();

        let outs = opponent.outs().sorted_unstable_by_key(|play| -play.score);
        let threats = outs.take(MAX_THREATS).map(|play| Threat {
            score: play.score,
            squares_to_keep_free: position.squares_to_keep_free(play),
        });
        // An opponent who has no play is expected to be caught with the whole rack, so then both
        // kinds of reply lose what the mover gains by going out.
        let best_reply = |of_lane: fn(&LanePlays) -> Option<Score>| {
            let replies = opponent.lanes.iter().filter_map(|lane| of_lane(lane));
            replies.max().unwrap_or(-going_out_spread)
        };

        let mut best_scores = vec![BestScores::default(); own.rack.whole.index() + 1];
        for (lane, in_lane) in Lane::all().zip(&own.lanes) {
            for cached in &in_lane.plays {
                best_scores[cached.kept.index()].add(cached.play.score, lane);
            }
        }
        Self {
            own_rack: &own.rack,
            going_out_spread,
            threats: threats.collect(),
            reply: best_reply(|lane| lane.best_less_leave),
            reply_before_going_out: best_reply(|lane| lane.best_less_double_leave),
            best_scores,
            bag_size: bag.len(),
            bag_value: position.rules.rack_value(bag.iter().copied().sum()),
        }
    }

    /// The outlook after a move that keeps `kept`, and fills the squares `filled` of `lane`.
    #[inline]
    fn after(&self, kept: Subrack, lane: Lane, filled: u16) -> Outlook {
        if kept == Subrack::EMPTY && self.bag_size == 0 {
            return Outlook::at_best(self.going_out_spread);
        }
        // This is exact for a move that empties the bag. No other is given a bound.
        let kept_value = self.own_rack.value(kept) + self.bag_value;

        // If the opponent can still go out, the mover can do no better than that.
        let survives = |threat: &&Threat| threat.squares_to_keep_free[lane.index()] & filled == 0;
        if let Some(threat) = self.threats.iter().find(survives) {
            let ending = Ending::WentOut {
                opponent_value: kept_value,
            };
            return match filled.count_ones() as usize >= self.bag_size {
                true => Outlook::at_best(-threat.score - ending.spread()),
                false => Outlook::about(-threat.score),
            };
        }

        // A play that keeps only the tiles of this move uses just the tiles that this move keeps.
        // So it would go out on the mover's next turn.
        let used = self.own_rack.complement(kept);
        Outlook::about(match self.best_scores[used.index()].outside(lane) {
            Some(going_out) => going_out - self.reply_before_going_out,
            // The few tiles that a bingo draws will probably go out next.
            None if kept == Subrack::EMPTY => -self.reply_before_going_out,
            None => -self.reply - kept_value,
        })
    }

    /// The outlook after a pass that does not end the game.
    fn after_pass(&self) -> Outlook {
        // A pass fills no square. It is given the top row as its lane, which at worst overlooks a
        // way to go out there, and so affects only the estimate.
        let mut outlook = self.after(self.own_rack.whole, Lane::default(), 0);
        if outlook.upper_bound == INFINITY {
            outlook.estimate -= PASS_PENALTY;
        }
        outlook
    }
}
