//! One thread's alpha-beta search, which knows whether each value rests on a guess.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use foldhash::quality::FixedState;

use super::choices::{Choice, Choices, UNBOUNDED};
use super::hashing::HashedPosition;
use super::line::final_gain;
use super::passes::Passes;
use super::table::{Record, Table};
use crate::scrabble::game::{Move, Position};
use crate::scrabble::tiles::Score;

/// The points that the mover gains on the other player from here. Outside the window of its
/// search it is only a bound.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub points: Score,
    pub is_proved: bool,
    /// The best moves, from the last back to the first.
    pub line: Vec<Move>,
}

/// The values above `floor` and below `ceiling` are of interest.
#[derive(Clone, Copy)]
pub struct Window {
    pub floor: Score,
    pub ceiling: Score,
}

impl Window {
    fn is_wide(self) -> bool {
        self.ceiling > self.floor + 1
    }
}

pub struct Search<'a> {
    position: HashedPosition<'a>,
    passes: Passes,
    pub table: &'a Table,
    pub deadline: Instant,
    choices: Choices<'a>,
    /// For each depth, the tag of the last move that was too good to allow.
    killers: [u32; Record::PROVED as usize],
}

impl<'a> Search<'a> {
    pub fn new(
        position: Position<'a>,
        passes: Passes,
        table: &'a Table,
        deadline: Instant,
        most_bytes: usize,
    ) -> Self {
        Self {
            position: HashedPosition::new(position),
            passes,
            table,
            deadline,
            choices: Choices::new(most_bytes),
            killers: [u32::MAX; Record::PROVED as usize],
        }
    }

    /// The value of a move, with `depth` more turns before guesses are taken. A move that
    /// `is_likely` to be best gets the whole window at once. None if the search was stopped.
    pub fn try_move(
        &mut self,
        made: Move,
        depth: u8,
        window: Window,
        is_likely: bool,
    ) -> Option<Value> {
        if let Some(points) = final_gain(self.position.position(), self.passes, made) {
            return Some(Value {
                points,
                is_proved: true,
                line: vec![made],
            });
        }

        let score = made.score();
        let undo = self.position.make(made);
        let passes = self.passes;
        self.passes = passes.after(made);
        let mut within = |ceiling| {
            self.search(
                depth,
                Window {
                    floor: score - ceiling,
                    ceiling: score - window.floor,
                },
            )
        };
        let mut reply = within(if is_likely {
            window.ceiling
        } else {
            window.floor + 1
        });
        let is_inside =
            |reply: &Value| (window.floor + 1..window.ceiling).contains(&(score - reply.points));
        if !is_likely && reply.as_ref().is_some_and(is_inside) {
            reply = within(window.ceiling);
        }
        self.position.unmake(undo);
        self.passes = passes;
        let Value {
            points,
            is_proved,
            mut line,
        } = reply?;
        line.extend(window.is_wide().then_some(made));
        Some(Value {
            points: score - points,
            is_proved,
            line,
        })
    }

    fn search(&mut self, depth: u8, window: Window) -> Option<Value> {
        // With two blanks one position may take many milliseconds, so the clock is read at each.
        if self.table.is_stopped.load(Relaxed) || Instant::now() > self.deadline {
            return None;
        }
        let setup = self.position.position().setup();
        let key =
            self.position.board_hash() ^ FixedState::default().hash_one((setup.racks, self.passes));
        let known = self.table.get(key);
        // A wide window is on the best line, which a record would cut short.
        if let Some(known) = known.filter(|known| known.depth >= depth && !window.is_wide())
            && (known.is_least && known.points >= window.ceiling
                || known.is_most && known.points <= window.floor)
        {
            return Some(Value {
                points: known.points,
                is_proved: known.depth == Record::PROVED,
                line: Vec::new(),
            });
        }

        let (best, tag) = self.try_all(key, known.map(|known| known.tag), depth, window)?;
        let (is_least, is_most) = (best.points > window.floor, best.points < window.ceiling);
        let depth = if best.is_proved {
            Record::PROVED
        } else {
            depth
        };
        self.table.put(
            key,
            Record {
                points: best.points,
                is_least,
                is_most,
                depth,
                tag,
            },
        );
        Some(best)
    }

    /// The best value, and its move's tag.
    fn try_all(
        &mut self,
        key: u64,
        hint: Option<u32>,
        depth: u8,
        mut window: Window,
    ) -> Option<(Value, u32)> {
        let turn = self.choices.turn(&self.position, 0);
        let caught = 2 * self
            .position
            .position()
            .rules
            .rack_value(self.position.position().setup().racks[1]);
        if let Some(out) = turn
            .best_out()
            .filter(|out| out.score + caught >= window.ceiling)
        {
            return Some((
                Value {
                    points: out.score + caught,
                    is_proved: true,
                    line: Vec::new(),
                },
                0,
            ));
        }

        // The moves that cannot reach the window are settled here.
        let (mut best, mut best_tag) = (
            Value {
                points: -UNBOUNDED,
                is_proved: true,
                line: Vec::new(),
            },
            0,
        );
        let (other, mut open) = (self.choices.turn(&self.position, 1), Vec::new());
        turn.each_choice(
            &other,
            self.position.position(),
            self.passes,
            |choice| match choice {
                Choice { most, .. } if most <= window.floor => best.points = best.points.max(most),
                Choice {
                    guess,
                    ends_game: false,
                    tag,
                    ..
                } if depth == 0 => {
                    best.is_proved = false;
                    if guess > best.points {
                        (best.points, best_tag) = (guess, tag);
                    }
                }
                _ => open.push(choice),
            },
        );

        let killer = self.killers[usize::from(depth)];
        let urgency = |choice: &Choice| {
            let favour = if Some(choice.tag) == hint {
                UNBOUNDED
            } else {
                12 * Score::from(choice.tag == killer)
            };
            -(choice.guess + favour)
        };
        // A pass that is forced costs no depth.
        let deeper = if open.len() == 1 && open[0].tag == 0 {
            depth
        } else {
            depth.saturating_sub(1)
        };
        let (count, mut at) = (open.len(), 0);
        while at < open.len() {
            // The first move is usually enough, so the others are sorted only if it is not.
            match at {
                0 => drop(open.select_nth_unstable_by_key(0, urgency)),
                1 => open[1..].sort_unstable_by_key(urgency),
                _ => {}
            }
            let (choice, is_first) = (open[at], at == 0);
            at += 1;
            if choice.most <= window.floor {
                continue;
            }
            // A move that another thread has taken waits until last, when its record may be in.
            let claim =
                (!is_first && at <= count && depth >= 2).then_some(key ^ u64::from(choice.tag));
            if claim.is_some_and(|claim| !self.table.claim(claim)) {
                open.push(choice);
                continue;
            }
            let value = self.try_move(turn.get(choice), deeper, window, is_first);
            claim
                .into_iter()
                .for_each(|claim| self.table.release(claim));
            let value = value?;
            if value.points >= window.ceiling {
                self.killers[usize::from(depth)] = choice.tag;
                return Some((value, choice.tag));
            }
            let is_proved = best.is_proved && value.is_proved;
            window.floor = window.floor.max(value.points);
            if value.points > best.points {
                (best, best_tag) = (value, choice.tag);
            }
            best.is_proved = is_proved;
        }
        Some((best, best_tag))
    }
}
