//! The moves of a turn in an endgame, each with a guess at its value and a bound on it.
//!
//! A move changes few lanes, and the racks only shrink. So the plays of a rack in a lane are
//! generated once, and met again all over the search.

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use itertools::Itertools;

use super::hashing::HashedPosition;
use super::passes::Passes;
use crate::scrabble::game::{Generator, Lane, Move, Play, PlayListener, Position, Subrack};
use crate::scrabble::tiles::{Rack, Score};

/// Beyond any value.
pub const UNBOUNDED: Score = 1 << 29;

/// The other player's ways to go out that each move is checked against.
const THREATS: usize = 5;

#[derive(Clone, Copy)]
pub struct Choice {
    pub guess: Score,
    /// The move is worth no more, for certain.
    pub most: Score,
    /// Tells a move from others, here or in a like position. A pass has 0.
    pub tag: u32,
    pub ends_game: bool,
    lane: u8,
    at: u32,
}

impl Choice {
    pub const TAG_BITS: u32 = 24;
}

struct Entry {
    play: Play,
    kept: Subrack,
    tag: u32,
}

/// The plays of one rack in one lane.
#[derive(Default)]
struct LanePlays {
    entries: Vec<Entry>,
    /// The best that uses every tile.
    out: Option<Play>,
    /// The best score, less the tiles left: counted once, and counted twice.
    gain: [Option<Score>; 2],
}

impl PlayListener for LanePlays {
    fn min_score(&self, _: Subrack) -> Score {
        0
    }

    fn on_play(&mut self, play: Play, kept: Subrack) {
        let hash = FixedState::default().hash_one((play.word, play.start, kept));
        self.entries.push(Entry {
            play,
            kept,
            tag: (hash >> (64 - Choice::TAG_BITS)) as u32 | 1,
        });
    }
}

/// A rack, with what is known of each of its hands.
struct Side<'a> {
    generator: Generator<'a>,
    key: u64,
    values: Vec<Score>,
    /// The hand that is kept by playing the tiles of this one.
    opposites: Vec<Subrack>,
}

pub struct Choices<'a> {
    sides: HashMap<Rack, Rc<Side<'a>>>,
    lanes: HashMap<u64, Rc<LanePlays>>,
    /// Roughly, the bytes that `lanes` holds, and the most that it may.
    bytes: usize,
    most_bytes: usize,
}

/// The mover's plays in every lane.
pub struct Turn<'a> {
    side: Rc<Side<'a>>,
    lanes: [Rc<LanePlays>; Lane::COUNT],
}

impl<'a> Choices<'a> {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            sides: HashMap::default(),
            lanes: HashMap::default(),
            bytes: 0,
            most_bytes,
        }
    }

    /// For the mover (0) or the other player (1).
    pub fn turn(&mut self, hashed: &HashedPosition<'a>, player: usize) -> Turn<'a> {
        let position = hashed.position();
        if self.bytes > self.most_bytes {
            self.bytes = 0;
            self.lanes.clear();
        }
        let rack = position.setup().racks[player];
        let side = self
            .sides
            .entry(rack)
            .or_insert_with(|| Rc::new(Side::new(rack, position)))
            .clone();
        let mut lanes = Lane::all();
        let lanes = std::array::from_fn(|_| {
            let lane = lanes.next().unwrap_or_default();
            let known = self
                .lanes
                .entry(hashed.lane_hash(lane) ^ side.key)
                .or_insert_with(|| {
                    let plays = side.plays(position, lane);
                    self.bytes += 200 + plays.entries.capacity() * size_of::<Entry>();
                    Rc::new(plays)
                });
            known.clone()
        });
        Turn { side, lanes }
    }
}

impl<'a> Side<'a> {
    fn new(rack: Rack, position: &Position<'a>) -> Self {
        let (mut values, mut opposites) = (
            vec![0; 1 << rack.len()],
            vec![Subrack::EMPTY; 1 << rack.len()],
        );
        for hand in Subrack::all(rack) {
            values[hand.index()] = position.rules.rack_value(hand.tiles(rack));
            opposites[hand.index()] = Subrack::from_tiles(rack.without(hand.tiles(rack)), rack);
        }
        let key = FixedState::default().hash_one(rack);
        Self {
            generator: Generator::new(position.lexicon, rack),
            key,
            values,
            opposites,
        }
    }

    fn value(&self) -> Score {
        self.values[self.values.len() - 1]
    }

    fn plays(&self, position: &Position, lane: Lane) -> LanePlays {
        let mut plays = LanePlays::default();
        self.generator.plays_in(position, lane, &mut plays);
        let entries = || plays.entries.iter();
        let gain = [1, 2].map(|times| {
            entries()
                .map(|each| each.play.score - times * self.values[each.kept.index()])
                .max()
        });
        let out = entries()
            .filter(|each| each.kept == Subrack::EMPTY)
            .map(|each| each.play)
            .max_by_key(|play| play.score);
        LanePlays { out, gain, ..plays }
    }
}

impl Turn<'_> {
    pub fn best_out(&self) -> Option<Play> {
        self.lanes
            .iter()
            .filter_map(|lane| lane.out)
            .max_by_key(|play| play.score)
    }

    pub fn get(&self, choice: Choice) -> Move {
        if choice.tag == 0 {
            Move::Pass
        } else {
            Move::Place(self.lanes[usize::from(choice.lane)].entries[choice.at as usize].play)
        }
    }

    /// Visits every move, the pass last. `other` is the other player's turn on the same board.
    #[inline]
    pub fn each_choice(
        &self,
        other: &Turn,
        position: &Position,
        passes: Passes,
        mut visit: impl FnMut(Choice),
    ) {
        let outlook = Outlook::new(self, other, position);
        for (lane, plays) in Lane::all().zip(&self.lanes) {
            for (at, &Entry { play, kept, tag }) in (0..).zip(&plays.entries) {
                let (guess, most) = outlook.after(kept, lane, play.filled_squares());
                let (guess, most, lane) =
                    (play.score + guess, play.score + most, lane.index() as u8);
                visit(Choice {
                    guess,
                    most,
                    tag,
                    ends_game: kept == Subrack::EMPTY,
                    lane,
                    at,
                });
            }
        }
        let ends_game = passes.next_ends_game();
        let whole = Subrack(self.side.values.len() as u16 - 1);
        let [guess, most] = match outlook.after(whole, Lane::default(), 0) {
            _ if ends_game => [other.side.value() - self.side.value(); 2],
            // A pass gives up the move that the guess counts on.
            (guess, UNBOUNDED) => [guess - 10, UNBOUNDED],
            (guess, most) => [guess, most],
        };
        visit(Choice {
            guess,
            most,
            tag: 0,
            ends_game,
            lane: 0,
            at: 0,
        });
    }
}

/// What the rest of the game holds after a move, if the board stayed much as it is.
struct Outlook<'a> {
    own: &'a Side<'a>,
    other_value: Score,
    /// The other player's best ways to go out: their scores, and the squares that each needs free.
    threats: Vec<(Score, [u16; Lane::COUNT])>,
    replies: [Score; 2],
    /// For each hand that is kept, the best scores that do so in two lanes, and the first's lane.
    bests: Vec<([Score; 2], Lane)>,
}

impl<'a> Outlook<'a> {
    fn new(own: &'a Turn, other: &Turn, position: &Position) -> Self {
        let outs = other
            .lanes
            .iter()
            .filter_map(|lane| lane.out)
            .sorted_unstable_by_key(|play| -play.score);
        let threats = outs
            .take(THREATS)
            .map(|play| (play.score, position.squares_to_keep_free(play)))
            .collect();
        let reply = |at: usize| {
            other
                .lanes
                .iter()
                .filter_map(|lane| lane.gain[at])
                .max()
                .unwrap_or(-other.side.value() * 2)
        };

        let mut bests = vec![([-1, -1], Lane::default()); own.side.values.len()];
        for (lane, plays) in Lane::all().zip(&own.lanes) {
            for Entry { play, kept, .. } in &plays.entries {
                let ([best, second], best_lane) = &mut bests[kept.index()];
                if play.score > *best {
                    *second = if *best_lane == lane { *second } else { *best };
                    (*best, *best_lane) = (play.score, lane);
                } else if *best_lane != lane {
                    *second = play.score.max(*second);
                }
            }
        }
        Self {
            own: &own.side,
            other_value: other.side.value(),
            threats,
            replies: [0, 1].map(reply),
            bests,
        }
    }

    /// A guess and a bound, for a move that keeps `kept` and fills the squares `laid` of `lane`.
    #[inline]
    fn after(&self, kept: Subrack, lane: Lane, laid: u16) -> (Score, Score) {
        if kept == Subrack::EMPTY {
            return (2 * self.other_value, 2 * self.other_value);
        }
        let left = self.own.values[kept.index()];
        if let Some((out, _)) = self
            .threats
            .iter()
            .find(|(_, room)| room[lane.index()] & laid == 0)
        {
            return (-out - 2 * left, -out - 2 * left);
        }
        let (scores, best_lane) = self.bests[self.own.opposites[kept.index()].index()];
        let guess = match scores[usize::from(best_lane == lane)] {
            ..0 => -self.replies[0] - left,
            going_out => going_out - self.replies[1],
        };
        (guess, UNBOUNDED)
    }
}
