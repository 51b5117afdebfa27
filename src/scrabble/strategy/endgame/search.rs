//! One thread's alpha-beta search of an endgame.
//!
//! It is a fail-soft negamax search: every value is the spread for the player who is to move, and a
//! value outside the window is returned as a bound. It uses four standard refinements.
//!
//! - A transposition table remembers results, and the best move of each position.
//! - Principal variation search tries all moves but the first with a null window, which only asks
//!   whether they are better, and searches again those that are.
//! - The killer heuristic favours the move that last caused a cut-off at the same depth.
//! - Futility pruning leaves out the moves whose estimates are far too low to matter. So the time
//!   goes to the close lines, and a proof waits for a depth at which nothing is left out.
//!
//! For a pre-endgame the bag may still have a tile or two. Both players then know their order.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::candidates::{self, Candidate, INFINITY};
use super::coordination::Coordination;
use super::hashing::HashedPosition;
use super::lane_cache::{LaneCache, RackPlays};
use super::line::final_spread;
use super::passes::Passes;
use super::table::{Bound, Depth, MAX_DEPTH, MoveTag, TableEntry, TranspositionTable};
use crate::scrabble::game::{Ending, Move, Position};
use crate::scrabble::strategy::budget::Deadline;
use crate::scrabble::tiles::{Rack, RackTile, Score};

/// The points that are added to a killer move's estimate when moves are put in order.
const KILLER_BONUS: Score = 12;

/// The points by which a move may seem to fall short and still be searched, before [`may_beat`]
/// doubles them for each turn of depth.
const FUTILITY_MARGIN: Score = 2;

/// A move with fewer turns below it is searched too quickly to be worth claiming.
const MIN_DEPTH_TO_CLAIM: u8 = 2;

/// The result of searching a position or a move.
#[derive(Debug)]
pub struct Evaluation {
    /// The points that the mover gains on the opponent from here. If it is outside the window of
    /// the search, it is only a bound.
    pub spread: Score,
    /// Whether it rests on no estimate.
    pub is_proved: bool,
    /// The principal variation, from its last move back to its first. It is not kept under a null
    /// window.
    pub reversed_line: Vec<Move>,
}

impl Evaluation {
    fn proved(spread: Score) -> Self {
        Self {
            spread,
            is_proved: true,
            reversed_line: Vec::new(),
        }
    }
}

/// Only values above `alpha` and below `beta` need to be exact.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The null window that asks only whether a value is above `alpha`.
    fn null(self) -> Self {
        let beta = self.alpha + 1;
        Self { beta, ..self }
    }

    fn is_null(self) -> bool {
        self.beta <= self.alpha + 1
    }

    /// The same window as the opponent sees it, after a move that scores `score`.
    fn after(self, score: Score) -> Self {
        Self {
            alpha: score - self.beta,
            beta: score - self.alpha,
        }
    }

    /// What a search with this window has learnt, if it returns `spread`.
    fn bound_of(self, spread: Score) -> Bound {
        if spread <= self.alpha {
            Bound::Upper
        } else if spread >= self.beta {
            Bound::Lower
        } else {
            Bound::Exact
        }
    }

    /// Whether a stored entry shows that the value is outside the window.
    fn is_settled_by(self, entry: TableEntry) -> bool {
        match entry.bound {
            Bound::Lower => entry.value >= self.beta,
            Bound::Upper => entry.value <= self.alpha,
            Bound::Exact => self.bound_of(entry.value) != Bound::Exact,
        }
    }
}

/// Whether a move is expected to be the best so far, which decides the window that it gets first.
#[derive(Clone, Copy, PartialEq)]
pub enum Expectation {
    Best,
    Worse,
}

/// The search ran out of time, or another thread finished the step first.
#[derive(Debug)]
pub struct Stopped;

/// What all the threads of one search share.
pub struct Shared {
    pub table: TranspositionTable,
    pub coordination: Coordination,
}

impl Shared {
    /// Makes a table of 2 to the power `table_bits` entries, with no move claimed.
    pub fn new(table_bits: usize) -> Self {
        Self {
            table: TranspositionTable::new(table_bits),
            coordination: Coordination::new(),
        }
    }
}

/// The best that has been found among the moves of one position.
struct BestSoFar {
    evaluation: Evaluation,
    tag: Option<MoveTag>,
}

/// A position that is being searched.
#[derive(Clone, Copy)]
struct Node {
    key: u64,
    /// How many more turns are played before estimates are taken.
    depth: u8,
    window: Window,
    /// The move that the table remembers as the best.
    table_move: Option<MoveTag>,
}

impl Node {
    /// If not, the candidate's estimate is taken as its value.
    fn deserves_search(self, candidate: Candidate, alpha: Score) -> bool {
        let is_promising = Some(candidate.tag) == self.table_move
            || may_beat(candidate.estimate, alpha, self.depth);
        candidate.ends_game || (self.depth > 0 && is_promising)
    }
}

/// Whether a search to `depth` is to try a move with this `estimate`, which must beat `alpha` to
/// matter. The margin doubles with each turn, so a search that is deep enough tries every move.
pub fn may_beat(estimate: Score, alpha: Score, depth: u8) -> bool {
    let margin = FUTILITY_MARGIN.saturating_mul(Score::saturating_pow(2, depth.into()));
    estimate.saturating_add(margin) > alpha
}

/// Where each of the last tiles lies.
pub struct Deal {
    /// The mover's is first, and neither is empty.
    pub racks: [Rack; 2],
    pub bag: Vec<RackTile>,
    /// How many passes in a row are taken to end the game from here, if the rules allow as many.
    pub passes_to_end: u32,
}

pub struct EndgameSearch<'a> {
    hashed: HashedPosition<'a>,
    /// The tiles that are still to be drawn, the next one last. In an endgame there are none.
    bag: Vec<RackTile>,
    passes: Passes,
    /// How many positions have been searched.
    pub nodes: u64,
    pub shared: &'a Shared,
    deadline: Deadline<'a>,
    cache: LaneCache<'a>,
    /// For each depth, the last move that caused a cut-off.
    killers: [Option<MoveTag>; MAX_DEPTH as usize + 1],
}

impl<'a> EndgameSearch<'a> {
    pub fn new(
        position: Position<'a>,
        passes: Passes,
        shared: &'a Shared,
        deadline: Deadline<'a>,
        cache_bytes: usize,
    ) -> Self {
        Self {
            hashed: HashedPosition::new(position),
            bag: Vec::new(),
            passes,
            nodes: 0,
            shared,
            deadline,
            cache: LaneCache::new(cache_bytes),
            killers: [None; MAX_DEPTH as usize + 1],
        }
    }

    /// Values the position that `mv` leads to, for its mover, if the tiles there lie as in `deal`.
    pub fn search_after(
        &mut self,
        mv: Move,
        deal: &Deal,
        depth: u8,
        window: Window,
    ) -> Result<Evaluation, Stopped> {
        let undo = self.hashed.make(mv);
        self.hashed.set_racks(deal.racks);
        self.bag.clone_from(&deal.bag);
        self.passes = Passes::at_most(deal.passes_to_end, self.hashed.position());
        let evaluation = self.search_position(depth, window);
        self.hashed.unmake(undo);
        evaluation
    }

    /// Values a move for its own player, looking `depth` turns past it.
    pub fn search_move(
        &mut self,
        mv: Move,
        depth: u8,
        window: Window,
        expectation: Expectation,
    ) -> Result<Evaluation, Stopped> {
        let placed = mv.play().map_or(0, |play| play.new_tile_count());
        let drawn = self.bag.split_off(self.bag.len().saturating_sub(placed));
        if drawn.is_empty()
            && let Some(spread) = final_spread(self.hashed.position(), self.passes, mv)
        {
            return Ok(Evaluation {
                reversed_line: vec![mv],
                ..Evaluation::proved(spread)
            });
        }

        let passes_before = self.passes;
        let undo = self.hashed.make(mv);
        self.hashed.refill(&drawn);
        self.passes = passes_before.after(mv);
        let reply = self.search_reply(mv.score(), depth, window, expectation);
        self.hashed.unmake(undo);
        self.bag.extend(drawn);
        self.passes = passes_before;

        let mut evaluation = reply?;
        evaluation.spread = mv.score() - evaluation.spread;
        if !window.is_null() {
            evaluation.reversed_line.push(mv);
        }
        Ok(evaluation)
    }

    /// Values the position after a move of `score` points, for the opponent. `window` is the
    /// mover's.
    fn search_reply(
        &mut self,
        score: Score,
        depth: u8,
        window: Window,
        expectation: Expectation,
    ) -> Result<Evaluation, Stopped> {
        if expectation == Expectation::Worse {
            let reply = self.search_position(depth, window.null().after(score))?;
            if window.bound_of(score - reply.spread) != Bound::Exact {
                return Ok(reply);
            }
        }
        self.search_position(depth, window.after(score))
    }

    /// Values the present position, from the table if it can, and stores the result there.
    fn search_position(&mut self, depth: u8, window: Window) -> Result<Evaluation, Stopped> {
        // With two blanks one position may take many milliseconds, so the clock is read at each.
        if self.shared.coordination.is_stopped() || !self.deadline.allows_node() {
            return Err(Stopped);
        }
        self.nodes += 1;
        let off_board = (self.hashed.position().setup().racks, &self.bag, self.passes);
        let key = self.hashed.board_hash() ^ FixedState::default().hash_one(off_board);
        let stored = self.shared.table.get(key);
        // A wider window is on the principal variation, which an entry would cut short.
        if let Some(entry) = stored
            && window.is_null()
            && entry.depth >= Depth::Turns(depth)
            && window.is_settled_by(entry)
        {
            return Ok(Evaluation {
                spread: entry.value,
                is_proved: entry.depth == Depth::Proved,
                reversed_line: Vec::new(),
            });
        }

        let best = self.search_all_moves(Node {
            key,
            depth,
            window,
            table_move: stored.and_then(|entry| entry.best_move),
        })?;
        let entry = TableEntry {
            value: best.evaluation.spread,
            bound: window.bound_of(best.evaluation.spread),
            depth: match best.evaluation.is_proved {
                true => Depth::Proved,
                false => Depth::Turns(depth),
            },
            best_move: best.tag,
        };
        self.shared.table.put(key, entry);
        Ok(best.evaluation)
    }

    /// Settles what it can of a position without making any move, and then searches the rest.
    fn search_all_moves(&mut self, node: Node) -> Result<BestSoFar, Stopped> {
        let position = self.hashed.position();
        let own = self.cache.plays(&self.hashed, position.rack());

        // Going out may cause a cut-off before the opponent's plays are even generated.
        if self.bag.is_empty()
            && let Some(score) = own.outs().map(|play| play.score).max()
        {
            let opponent_value = position.rules.rack_value(position.opponent_rack());
            let spread = score + Ending::WentOut { opponent_value }.spread();
            if spread >= node.window.beta {
                let evaluation = Evaluation::proved(spread);
                return Ok(BestSoFar {
                    evaluation,
                    tag: None,
                });
            }
        }

        let opponent = self.cache.plays(&self.hashed, position.opponent_rack());
        let mut best = BestSoFar {
            evaluation: Evaluation::proved(-INFINITY),
            tag: None,
        };
        let mut to_search = Vec::new();
        candidates::for_each(
            &own,
            &opponent,
            position,
            &self.bag,
            self.passes,
            |candidate| {
                if candidate.upper_bound <= node.window.alpha {
                    best.evaluation.spread = best.evaluation.spread.max(candidate.upper_bound);
                } else if !node.deserves_search(candidate, node.window.alpha) {
                    best.evaluation.is_proved = false;
                    if candidate.estimate > best.evaluation.spread {
                        best.evaluation.spread = candidate.estimate;
                        best.tag = Some(candidate.tag);
                    }
                } else {
                    to_search.push(candidate);
                }
            },
        );
        self.search_candidates(node, &own, to_search, best)
    }

    /// The alpha-beta loop. It searches the most promising candidates first, until one is too good
    /// for the opponent to allow.
    fn search_candidates(
        &mut self,
        node: Node,
        own: &RackPlays,
        mut queue: Vec<Candidate>,
        mut best: BestSoFar,
    ) -> Result<BestSoFar, Stopped> {
        // A pass that is the only move left to search uses up no depth.
        let depth_after = match queue[..] {
            [only] if only.is_pass() => node.depth,
            _ => node.depth.saturating_sub(1),
        };
        let killer = self.killers[usize::from(node.depth)];
        let order = |candidate: &Candidate| -priority(candidate, node.table_move, killer);
        let original_len = queue.len();
        let mut window = node.window;

        // The queue grows while it is walked, as claimed moves are put off to its end.
        for index in 0.. {
            // The first move usually causes a cut-off, so the others are sorted only if it does
            // not.
            match index {
                _ if index == queue.len() => break,
                0 => _ = queue.select_nth_unstable_by_key(0, order),
                1 => queue[1..].sort_unstable_by_key(order),
                _ => {}
            }
            let candidate = queue[index];
            if candidate.upper_bound <= window.alpha {
                continue;
            }
            if !node.deserves_search(candidate, window.alpha) {
                best.evaluation.is_proved = false;
                continue;
            }

            // Every thread searches the first move, and no move is put off twice.
            let may_put_off =
                (1..original_len).contains(&index) && node.depth >= MIN_DEPTH_TO_CLAIM;
            let claim = node.key ^ u64::from(candidate.tag.bits());
            if may_put_off && !self.shared.coordination.try_claim(claim) {
                queue.push(candidate);
                continue;
            }
            let expectation = match index {
                0 => Expectation::Best,
                _ => Expectation::Worse,
            };
            let result = self.search_move(candidate.to_move(own), depth_after, window, expectation);
            if may_put_off {
                self.shared.coordination.release(claim);
            }

            let evaluation = result?;
            let tag = Some(candidate.tag);
            // A cut-off rests on this move alone, but any other result rests on them all.
            if evaluation.spread >= window.beta {
                self.killers[usize::from(node.depth)] = tag;
                return Ok(BestSoFar { evaluation, tag });
            }
            let are_all_proved = best.evaluation.is_proved && evaluation.is_proved;
            window.alpha = window.alpha.max(evaluation.spread);
            if evaluation.spread > best.evaluation.spread {
                best = BestSoFar { evaluation, tag };
            }
            best.evaluation.is_proved = are_all_proved;
        }
        Ok(best)
    }
}

/// How early a move should be tried. The table's move comes first, and the rest go by estimate.
fn priority(candidate: &Candidate, table_move: Option<MoveTag>, killer: Option<MoveTag>) -> Score {
    let bonus = match Some(candidate.tag) {
        tag if tag == table_move => INFINITY,
        tag if tag == killer => KILLER_BONUS,
        _ => 0,
    };
    candidate.estimate + bonus
}
