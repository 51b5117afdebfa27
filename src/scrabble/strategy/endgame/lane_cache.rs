//! Caches the plays of each rack in each lane, for one thread of the endgame search.
//!
//! A move changes few lanes, and the racks only shrink. So the search meets the same rack in the
//! same lane again and again, and generates its plays only the first time.

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};

use super::hashing::HashedPosition;
use super::table::MoveTag;
use crate::scrabble::game::{Generator, Lane, Play, PlayListener, Position, Subrack};
use crate::scrabble::tiles::{Rack, Score};

/// Roughly what a lane takes in the cache, besides its plays.
const BYTES_PER_LANE: usize = 200;

pub struct LaneCache<'a> {
    racks: HashMap<Rack, Rc<RackTables<'a>>>,
    /// The key is the exclusive or of the hashes of the lane and the rack.
    lanes: HashMap<u64, Rc<LanePlays>>,
    /// Roughly what `lanes` takes. It is emptied when this passes `max_bytes`.
    bytes: usize,
    max_bytes: usize,
    /// A lane's plays are gathered here, so that their own list is allocated once and fits exactly.
    buffer: Vec<CachedPlay>,
}

/// All the plays of one rack on one board.
pub struct RackPlays<'a> {
    pub rack: Rc<RackTables<'a>>,
    /// Indexed by [`Lane::index`].
    pub lanes: [Rc<LanePlays>; Lane::COUNT],
}

/// What is worked out once for a rack, whatever the board.
pub struct RackTables<'a> {
    generator: Generator<'a>,
    hash: u64,
    pub whole: Subrack,
    /// For each subrack, the points of its tiles.
    values: Vec<Score>,
    /// For each subrack, the subrack of all the other tiles.
    complements: Vec<Subrack>,
}

/// The plays of one rack in one lane.
pub struct LanePlays {
    pub plays: Vec<CachedPlay>,
    /// The highest-scoring play that uses every tile, and so goes out.
    pub best_out: Option<Play>,
    /// The best of the plays' scores, each less the points of the tiles that it keeps.
    pub best_less_leave: Option<Score>,
    /// The same, with those points counted twice.
    pub best_less_double_leave: Option<Score>,
}

#[derive(Clone)]
pub struct CachedPlay {
    pub play: Play,
    pub kept: Subrack,
    pub tag: MoveTag,
}

impl<'a> LaneCache<'a> {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            racks: HashMap::default(),
            lanes: HashMap::with_capacity(2 * Lane::COUNT),
            bytes: 0,
            max_bytes,
            buffer: Vec::new(),
        }
    }

    /// The plays that `rack` has on the board of `hashed`, whoever is to move.
    pub fn plays(&mut self, hashed: &HashedPosition<'a>, rack: Rack) -> RackPlays<'a> {
        if self.bytes > self.max_bytes {
            self.lanes.clear();
            self.bytes = 0;
        }
        let new_tables = || Rc::new(RackTables::new(rack, hashed.position()));
        let rack = Rc::clone(self.racks.entry(rack).or_insert_with(new_tables));
        let lanes = Lane::map_all(|lane| self.lane_plays(hashed, &rack, lane));
        RackPlays { rack, lanes }
    }

    #[inline]
    fn lane_plays(
        &mut self,
        hashed: &HashedPosition,
        rack: &RackTables,
        lane: Lane,
    ) -> Rc<LanePlays> {
        let key = hashed.lane_hash(lane) ^ rack.hash;
        let cached = self.lanes.entry(key).or_insert_with(|| {
            let generated = LanePlays::generate(rack, hashed.position(), lane, &mut self.buffer);
            self.bytes += BYTES_PER_LANE + generated.plays.capacity() * size_of::<CachedPlay>();
            Rc::new(generated)
        });
        Rc::clone(cached)
    }
}

impl RackPlays<'_> {
    /// Yields the best play that goes out, from each lane that has one.
    pub fn outs(&self) -> impl Iterator<Item = Play> {
        self.lanes.iter().filter_map(|lane| lane.best_out)
    }
}

impl<'a> RackTables<'a> {
    fn new(rack: Rack, position: &Position<'a>) -> Self {
        Self {
            generator: Generator::new(position.lexicon, rack),
            hash: FixedState::default().hash_one(rack),
            whole: Subrack::whole(rack),
            values: Subrack::values(rack, position.rules),
            complements: Subrack::complements(rack),
        }
    }

    pub fn value(&self, subrack: Subrack) -> Score {
        self.values[subrack.index()]
    }

    pub fn complement(&self, subrack: Subrack) -> Subrack {
        self.complements[subrack.index()]
    }
}

impl LanePlays {
    fn generate(
        rack: &RackTables,
        position: &Position,
        lane: Lane,
        buffer: &mut Vec<CachedPlay>,
    ) -> Self {
        buffer.clear();
        rack.generator.plays_in(position, lane, buffer);
        let plays = buffer.clone();

        let best_less = |times: Score| {
            let net = |cached: &CachedPlay| cached.play.score - times * rack.value(cached.kept);
            plays.iter().map(net).max()
        };
        let outs = plays.iter().filter(|cached| cached.kept == Subrack::EMPTY);
        Self {
            best_out: outs.map(|cached| cached.play).max_by_key(|play| play.score),
            best_less_leave: best_less(1),
            best_less_double_leave: best_less(2),
            plays,
        }
    }
}

/// Collects every play.
impl PlayListener for Vec<CachedPlay> {
    fn min_score(&self, _: Subrack) -> Score {
        0
    }

    fn on_play(&mut self, play: Play, kept: Subrack) {
        let tag = MoveTag::of_play((play.word, play.start, kept));
        self.push(CachedPlay { play, kept, tag });
    }
}
