//! Solves endgames. Once the bag is empty the opponent holds all the unseen tiles, so nothing is
//! hidden and the game can be searched like chess.
//!
//! A move's value is its *spread*: the points that its player gains on the opponent from here to
//! the end, if both play their best. The search stops at a given depth and estimates the rest, and
//! keeps track of whether a value rests on an estimate. One that does not is *proved*.
//!
//! | File | Job |
//! |---|---|
//! | `deepening` | Iterative deepening over the root moves, on one thread or several |
//! | `search` | The alpha-beta search of one thread |
//! | `table` | The transposition table, which the threads share |
//! | `coordination` | How the threads share out the moves, and stop each other |
//! | `candidates` | A position's moves, each with an estimate and an upper bound |
//! | `lane_cache` | The plays of each rack in each lane, generated once |
//! | `hashing` | The keys of the table and the cache |
//! | `passes` | When passing ends the game |
//! | `probe` | Searching the many endgames of a pre-endgame |
//! | `line` | Playing a line out to the end, without a search |

mod candidates;
mod coordination;
mod deepening;
mod hashing;
mod lane_cache;
mod line;
mod passes;
mod probe;
mod search;
mod table;

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use foldhash::HashMap;
use itertools::Itertools;

use self::deepening::Deepening;
use self::hashing::HashedPosition;
use self::lane_cache::LaneCache;
pub use self::line::greedy_move;
use self::passes::Passes;
pub use self::probe::{Prober, Probes};
pub use self::search::Deal;
use super::advice::{Advice, EndgameResult, Proof};
use super::budget::{Deadline, Limit};
use super::equity::Equity;
use super::ranking::{self, MoveFilter, RankedMove};
use crate::scrabble::game::{Move, Position};
use crate::scrabble::tiles::{Rack, STANDARD_RACK_SIZE, Score};

/// The share of the budget that the best move may take, if other moves are to be valued after it.
const SHARE_OF_BEST_MOVE: f64 = 0.7;

/// The share that may be used up once a played move has been valued too, if more are to follow.
const SHARE_WITH_PLAYED_MOVE: f64 = 0.85;

/// Solves endgames within a limit of work and threads.
///
/// Each call of [`EndgameSolver::advise`] makes and owns all that its search needs, so any number
/// may run side by side.
#[derive(Clone, Copy)]
pub struct EndgameSolver {
    /// The limit for each position. With no time, the moves get only their estimates.
    pub limit: Limit,
    /// With 1, the search runs on the caller's thread and starts no other.
    pub threads: NonZeroUsize,
}

impl EndgameSolver {
    /// What several threads find depends on their timing, so a limit that promises the same answer
    /// on every run gets only one.
    pub fn threads(&self) -> NonZeroUsize {
        match self.limit {
            Limit::Time(_) => self.threads,
            Limit::Iterations(_) => NonZeroUsize::MIN,
        }
    }

    /// Finds the moves that `filter` asks for, and values the move that was `played`, if any. The
    /// bag of `position` must be empty.
    pub fn advise(
        &self,
        position: &Position,
        filter: MoveFilter,
        played: Option<Move>,
        deadline: Deadline,
    ) -> Advice {
        let position = with_both_racks(position);
        let mut advice = estimate(&position, filter, played);

        let mut result = match advice.moves.first() {
            Some(_) if is_searchable(&position) && !deadline.has_passed() => {
                self.search(&position, &mut advice, filter.count, deadline)
            }
            _ => EndgameResult {
                proof: Proof::Nothing,
                line: Vec::new(),
                steps: 0,
            },
        };
        complete_line(&position, &mut advice, &mut result);
        advice.moves.truncate(filter.count);
        advice.endgame = Some(result);
        advice
    }

    /// Replaces the estimates in `advice` by the results of a search. It finds the best move first,
    /// and spends what is left on the played move and on the rest of the best `count`.
    fn search(
        &self,
        position: &Position,
        advice: &mut Advice,
        count: usize,
        deadline: Deadline,
    ) -> EndgameResult {
        let deepening = Deepening::new(position, self.threads());
        let wants_runners_up = count > 1 && advice.moves.len() > 1;

        let first_deadline = if wants_runners_up || advice.played.is_some() {
            deadline.part(SHARE_OF_BEST_MOVE)
        } else {
            deadline
        };
        let passes = Passes::for_best_move(position);
        let first = deepening.run(&advice.moves, 1, passes, first_deadline);
        let best = first.moves[0];
        advice.moves = first.moves;

        let passes = Passes::for_any_move(position);
        let mut are_others_proved = true;
        match &mut advice.played {
            Some(played) if played.mv == best.mv => *played = best,
            Some(played) => {
                let share = if wants_runners_up {
                    SHARE_WITH_PLAYED_MOVE
                } else {
                    1.0
                };
                let alone = deepening.run(&[*played], 1, passes, deadline.part(share));
                are_others_proved &= alone.is_proved;
                *played = alone.moves[0];
            }
            None => {}
        }
        if wants_runners_up {
            let others = deepening.run(&advice.moves[1..], count - 1, passes, deadline);
            are_others_proved &= others.is_proved;
            // They may have been searched less deeply than the move that was found to beat them.
            let capped = others.moves.iter().map(|mv| mv.capped_at(best.equity()));
            advice.moves = std::iter::once(best).chain(capped).collect();
            reconcile_played_move(advice);
        }

        let proof = match (first.is_proved, are_others_proved) {
            (false, _) => Proof::Nothing,
            (true, false) => Proof::BestMove,
            (true, true) => Proof::AllMoves,
        };
        EndgameResult {
            proof,
            line: first.line,
            steps: first.next_depth,
        }
    }
}

/// The played move may be among the runners-up too, and must have one value. That of its own
/// search is the deeper.
fn reconcile_played_move(advice: &mut Advice) {
    let (Some(played), [best, runners_up @ ..]) = (&mut advice.played, &mut *advice.moves) else {
        return;
    };
    if let Some(listed) = runners_up.iter_mut().find(|it| it.mv == played.mv) {
        *played = played.capped_at(best.equity());
        *listed = *played;
        runners_up.sort_by_key(|ranked| Reverse(ranked.equity()));
    }
}

/// With the bag empty, the opponent holds all the unseen tiles.
pub fn with_both_racks<'a>(position: &Position<'a>) -> Position<'a> {
    let mut position = position.clone();
    position.set_opponent_rack(position.unseen().tiles().sum());
    position
}

/// If `mv` ends the game, the points that the mover gains by it. Both racks must be known.
pub fn final_spread_of(position: &Position, mv: Move) -> Option<Score> {
    line::final_spread(position, Passes::for_best_move(position), mv)
}

/// `mv`, and greedy play after it to the end of the game. Both racks must be known.
pub fn greedy_line(position: &Position, mv: Move) -> Vec<Move> {
    let mut moves = vec![mv];
    line::play_out(position, Passes::for_best_move(position), &mut moves);
    moves
}

/// With an empty rack the game is already over, and a long one has too many moves to search.
pub fn is_searchable(position: &Position) -> bool {
    let has_usual_size = |rack: &Rack| (1..=STANDARD_RACK_SIZE).contains(&rack.len());
    position.setup().racks.iter().all(has_usual_size)
}

/// Ranks every move that passes `filter`, however many it asks for, by its estimate.
fn estimate(position: &Position, filter: MoveFilter, played: Option<Move>) -> Advice {
    let all = estimate_all_moves(position);
    let played = played.map(|mv| match all.iter().find(|ranked| ranked.mv == mv) {
        Some(&ranked) => ranked,
        // A phony is not among them, and gets only its score.
        None => RankedMove::new(mv, mv.score().into()),
    });
    let moves = if filter.restricts_words() {
        estimate_wanted_plays(position, filter, &all)
    } else {
        all
    };
    Advice {
        moves,
        played,
        ..Advice::default()
    }
}

/// Gives each play that passes `filter` the estimate that it has among `all` the moves.
fn estimate_wanted_plays(
    position: &Position,
    filter: MoveFilter,
    all: &[RankedMove],
) -> Vec<RankedMove> {
    let estimates: HashMap<Move, Equity> = all.iter().map(|it| (it.mv, it.equity())).collect();
    let count = usize::MAX;
    let wanted = ranking::by_score(position, MoveFilter { count, ..filter });
    // A single tile is written down if the filter refuses the word that it forms across.
    let with_estimate = |RankedMove { mv, .. }| {
        Some(RankedMove::new(
            mv,
            *estimates.get(&position.as_listed(mv))?,
        ))
    };
    wanted
        .into_iter()
        .filter_map(with_estimate)
        .sorted()
        .collect()
}

fn estimate_all_moves(position: &Position) -> Vec<RankedMove> {
    let hashed = HashedPosition::new(position.clone());
    let mut cache = LaneCache::new(usize::MAX);
    let own = cache.plays(&hashed, position.rack());
    let opponent = cache.plays(&hashed, position.opponent_rack());
    let passes = Passes::for_best_move(position);

    let play_count: usize = own.lanes.iter().map(|lane| lane.plays.len()).sum();
    let mut moves = Vec::with_capacity(play_count + 1);
    candidates::for_each(&own, &opponent, position, &[], passes, |candidate| {
        let estimate = candidate.estimate.into();
        moves.push(RankedMove::new(candidate.to_move(&own), estimate));
    });
    moves.sort_unstable();
    moves
}

/// Continues the best line to the end of the game, and makes the values agree with it.
///
/// An estimate need not be what any line adds up to. So a best move that is not proved gets the
/// value of its line, and the other moves keep their distance from it.
fn complete_line(position: &Position, advice: &mut Advice, result: &mut EndgameResult) {
    let Some(&best) = advice.moves.first() else {
        return;
    };
    if result.line.is_empty() {
        result.line.push(best.mv);
    }
    let passes = Passes::for_best_move(position);
    let value_of_line = line::play_out(position, passes, &mut result.line);
    if result.proof != Proof::Nothing {
        return;
    }

    let correction = Equity::from(value_of_line) - best.equity();
    for ranked in advice.moves.iter_mut().chain(&mut advice.played) {
        // A move that ends the game has an exact value, and may now turn out to be the best.
        let equity = match line::final_spread(position, passes, ranked.mv) {
            Some(spread) => spread.into(),
            None => ranked.equity() + correction,
        };
        *ranked = RankedMove::new(ranked.mv, equity);
    }
    advice.moves.sort_by_key(|ranked| Reverse(ranked.equity()));
    if advice.moves[0].mv != best.mv {
        result.line = vec![advice.moves[0].mv];
    }
}

#[cfg(test)]
mod tests;
