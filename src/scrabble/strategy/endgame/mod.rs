//! The end of a game, when the bag is empty and so both racks are known.
//!
//! Going out gains twice the other rack. Two passes in a row end the game, and each player loses
//! their own tiles.

mod choices;
mod search;
mod table;

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Barrier, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use self::choices::{Choices, UNBOUNDED};
use self::search::{Search, Value, Window};
use self::table::{Record, Table};
use super::coach::{Advice, Verdict};
use super::ranking::{self, Equity, Ranked, Wish};
use crate::scrabble::game::{Hand, Move, Position};
use crate::scrabble::tiles::{Score, USUAL_SIZE};

/// The memory of a search: 32 MiB of records, and this for the plays that its threads remember.
const TABLE_BITS: usize = 21;
const REMEMBERED_BYTES: usize = 128 << 20;

pub fn advise(position: &Position, wish: Wish, played: Option<Move>, time: Duration) -> Advice {
    let mut position = position.clone();
    position.racks_mut()[1] = position.unseen().tiles().sum();
    let guesses = guesses(&position);
    let guess = |made: Move| {
        // A play that is not legal has no guess of its own.
        let known = guesses.iter().find(|known| known.made == made);
        known.copied().unwrap_or(Ranked::new(made, made.score().into()))
    };
    let mut moves = guesses.clone();
    if wish.word.is_some() || wish.through.is_some() {
        let wanted = ranking::by_score(&position, Wish { top: usize::MAX, ..wish });
        moves = wanted.into_iter().map(|wanted| guess(wanted.made)).sorted().collect();
    }
    let mut advice = Advice { moves, played: played.map(guess), verdict: None };

    let mut verdict = Verdict::default();
    let is_small = position.setup().racks.iter().all(|rack| (1..=USUAL_SIZE).contains(&rack.len()));
    if !time.is_zero() && is_small && !advice.moves.is_empty() {
        verdict = solve(&position, &mut advice, wish.top, time);
    }
    advice.moves.truncate(wish.top);
    if verdict.line.is_empty() {
        verdict.line.extend(advice.moves.first().map(|best| best.made));
    }
    play_out(&mut position, &mut verdict.line);
    Advice { verdict: Some(verdict), ..advice }
}

/// Every move, by the guess at its value.
fn guesses(position: &Position) -> Vec<Ranked> {
    let (mut choices, mut all) = (Choices::new(usize::MAX), Vec::new());
    let (turn, other) = (choices.turn(position, 0), choices.turn(position, 1));
    turn.each_choice(&other, position, |choice| {
        all.push(Ranked::new(turn.get(choice), choice.guess.into()))
    });
    all.sort_unstable();
    all
}

/// Continues a line to the end of the game, by the quickest of guesses.
fn play_out(position: &mut Position, line: &mut Vec<Move>) {
    let mut at = 0;
    while let Some(&made) = line.get(at) {
        let is_second_pass = made == Move::Pass && position.setup().zero_turns > 0;
        position.make(made);
        if is_second_pass || position.setup().racks[1].is_empty() {
            return;
        }
        at += 1;
        if at == line.len() {
            let (rack, rules) = (position.rack(), position.rules);
            let left = |hand: Hand| {
                if hand == Hand(0) { 20 } else { -2 * rules.rack_value(hand.of(rack)) }
            };
            let worth =
                (0..1 << rack.len()).map(|hand| Equity::from(left(Hand(hand)))).collect_vec();
            line.push(
                ranking::rank(position, Wish::BEST, &worth, [])
                    .first()
                    .map_or(Move::Pass, |best| best.made),
            );
        }
    }
}

/// Finds the best move first, and spends the time that is left on the others that are asked for.
fn solve(position: &Position, advice: &mut Advice, top: usize, time: Duration) -> Verdict {
    // Each search has all the cores, and its own time.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let began = Instant::now();
    let tiles: usize = position.setup().racks.iter().map(|rack| rack.len()).sum();
    let table = Table::new(TABLE_BITS.min(tiles + 10));
    let deepen = |moves: &[Ranked], top, share| {
        deepen(position, &table, moves, top, began + time.mul_f64(share))
    };

    let has_more = top.min(advice.moves.len()) > 1 || advice.played.is_some();
    let first = deepen(&advice.moves, 1, if has_more { 0.7 } else { 1.0 });
    let (best, mut is_all_proved) = (first.moves[0], first.is_proved);
    advice.moves = first.moves;
    if top > 1 && advice.moves.len() > 1 {
        let others = deepen(&advice.moves[1..], top - 1, 1.0);
        // They may have been searched less deeply than the move that was found to beat them.
        let capped = others
            .moves
            .iter()
            .map(|other| Ranked::new(other.made, other.equity().min(best.equity())));
        advice.moves = [best].into_iter().chain(capped).collect();
        is_all_proved &= others.is_proved;
    }
    if let Some(played) = advice.played {
        let own = (played.made != best.made).then(|| deepen(&[played], 1, 1.0));
        is_all_proved &= own.as_ref().is_none_or(|own| own.is_proved);
        advice.played = Some(own.map_or(best, |own| own.moves[0]));
    }
    Verdict { is_best_proved: first.is_proved, is_all_proved, line: first.line }
}

/// Moves in order of their values, of which those past the `top` are only bounds.
#[derive(Clone, Default)]
struct Standing {
    moves: Vec<Ranked>,
    is_proved: bool,
    line: Vec<Move>,
    /// The next depth to search.
    depth: u8,
}

/// Searches a turn deeper at each step, until no guess is left or the time is up. All threads
/// search each step, sharing out the moves, and the first to finish it stops the others.
fn deepen(
    position: &Position,
    table: &Table,
    moves: &[Ranked],
    top: usize,
    deadline: Instant,
) -> Standing {
    let threads =
        rayon::current_num_threads().min(thread::available_parallelism().map_or(1, usize::from));
    let (standing, between_steps) = (
        Mutex::new(Standing { moves: moves.into(), ..Standing::default() }),
        Barrier::new(threads),
    );
    let lock = || standing.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let mut search = Search::new(position.clone(), table, deadline, REMEMBERED_BYTES / threads);
        for depth in 0..Record::PROVED - 1 {
            let last = lock().clone();
            table.is_stopped.store(false, Relaxed);
            between_steps.wait();
            if last.is_proved || last.depth < depth {
                return;
            }
            if let Some(next) = step(&mut search, &last, top)
                && !table.is_stopped.swap(true, Relaxed)
            {
                *lock() = next;
            }
            between_steps.wait();
        }
    };
    thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(work)));
        work();
    });
    lock().clone()
}

/// One step deeper. If the time runs out, a step that has valued its `top` moves still counts.
fn step(search: &mut Search, last: &Standing, top: usize) -> Option<Standing> {
    let mut waiting: VecDeque<_> = last
        .moves
        .iter()
        .enumerate()
        .map(|(at, ranked)| (at as u64, ranked.made, at >= top))
        .collect();
    let (mut leaders, mut others) = (Vec::<(Move, Value)>::new(), Vec::new());
    let mut is_proved = true;
    while let Some(&(number, made, may_wait)) = waiting.front() {
        let claim = (number << 8 | u64::from(last.depth)) + 1;
        if may_wait && !search.table.claim(claim) {
            waiting.pop_front();
            waiting.push_back((number, made, false));
            continue;
        }
        let floor = leaders.get(top - 1).map_or(-UNBOUNDED, |(_, value)| value.points);
        let value = search.try_move(
            made,
            last.depth,
            Window { floor, ceiling: UNBOUNDED },
            leaders.len() < top,
        );
        search.table.release(claim);
        let Some(value) = value else { break };
        waiting.pop_front();
        is_proved &= value.is_proved;
        let place = leaders.partition_point(|(_, leader)| leader.points >= value.points);
        leaders.insert(place, (made, value));
        others.extend(
            leaders
                .drain(top.min(leaders.len())..)
                .map(|(made, value)| Ranked::new(made, value.points.into())),
        );
    }
    if !waiting.is_empty() && leaders.len() < top {
        return None;
    }
    others.sort_unstable();
    let least: Score = leaders.last()?.1.points;
    let unsearched = waiting.iter().map(|&(at, made, _)| {
        Ranked::new(made, last.moves[at as usize].equity().min(least.into()))
    });
    let moves = leaders
        .iter()
        .map(|(made, value)| Ranked::new(*made, value.points.into()))
        .chain(others)
        .chain(unsearched)
        .collect();
    let line = leaders[0].1.line.iter().rev().copied().collect();
    Some(Standing {
        moves,
        is_proved: is_proved && waiting.is_empty(),
        line,
        depth: last.depth + u8::from(waiting.is_empty()),
    })
}

#[cfg(test)]
mod tests;
