//! A game between two turns.

use super::board::{Board, Direction, Lane, Square, Start};
use super::moves::{Misfit, Move, Play};
use super::slots::{Slot, Slots, run_through, word_through};
use crate::scrabble::tiles::{
    BOARD_SIZE, Letter, Premium, Rack, RackTile, Rules, Score, Tile, TileCounts, Word,
};
use crate::scrabble::words::Dawg;

/// A position as it is written down. The player who is to move comes first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub board: Board,
    /// As much of each as is known.
    pub racks: [Rack; 2],
    pub scores: [Score; 2],
    /// The turns in a row that laid no tile.
    pub scoreless_turns: u32,
}

/// A setup with what follows from its board, which moves keep up to date.
#[derive(Clone)]
pub struct Position<'a> {
    pub rules: &'a Rules,
    pub lexicon: &'a Dawg,
    setup: Setup,
    off_board: TileCounts,
    lanes: Box<[Slots; Lane::COUNT]>,
    /// For each lane, a hash of how it differs from what it was when this position was made.
    keys: [u64; Lane::COUNT],
    /// What each slot held before a move changed it, and its lane's key then.
    trail: Vec<(Lane, usize, Slot, u64)>,
}

/// What it takes to take a move back.
pub struct Undo {
    made: Move,
    racks: [Rack; 2],
    scoreless_turns: u32,
    trail: usize,
}

impl<'a> Position<'a> {
    pub fn new(setup: Setup, rules: &'a Rules, lexicon: &'a Dawg) -> Self {
        let lanes = Box::new([[Slot::new(None, Premium::NONE); BOARD_SIZE]; Lane::COUNT]);
        let mut position = Self {
            rules,
            lexicon,
            setup,
            off_board: rules.distribution,
            lanes,
            keys: [0; Lane::COUNT],
            trail: Vec::new(),
        };
        for lane in Lane::all() {
            position.lanes[lane.index()] =
                std::array::from_fn(|at| position.bare_slot(lane.square(at)));
        }
        for (lane, at) in itertools::iproduct!(Lane::all(), 0..BOARD_SIZE) {
            let slots = position.slots(lane);
            let has_tile = |at: usize| slots.get(at).is_some_and(|slot| slot.tile.is_some());
            if !has_tile(at) && has_tile(at.wrapping_sub(1)) | has_tile(at + 1) {
                position.survey(lane, at);
            }
        }
        position.trail.clear();
        position.keys = std::array::from_fn(|lane| {
            Slot::new(None, Premium::NONE).key(Lane::COUNT * BOARD_SIZE + lane)
        });
        position
            .setup
            .board
            .tiles()
            .for_each(|(_, tile)| position.off_board.remove_one(tile.on_rack()));

        if position.is_opening() {
            // On a board that mirrors its diagonal, each play down repeats one across.
            let is_mirrored = Square::all().all(|Square { row, column }| {
                rules.premium(row, column) == rules.premium(column, row)
            });
            for direction in [Direction::Across, Direction::Down]
                .into_iter()
                .take(2 - usize::from(is_mirrored))
            {
                let centre = Start::of(Square::CENTRE, direction);
                position.lanes[centre.lane.index()][centre.at()].is_anchor = true;
            }
        }
        position
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The mover's.
    pub fn rack(&self) -> Rack {
        self.setup.racks[0]
    }

    /// For tiles that are drawn, or become known.
    pub fn racks_mut(&mut self) -> &mut [Rack; 2] {
        &mut self.setup.racks
    }

    pub fn is_opening(&self) -> bool {
        self.off_board == self.rules.distribution
    }

    /// The tiles that the mover cannot see: the bag's and the other player's.
    pub fn unseen(&self) -> TileCounts {
        let mut unseen = self.off_board;
        self.rack().tiles().for_each(|kind| unseen.remove_one(kind));
        unseen
    }

    /// A kind of tile that the board and the racks have more of than the set does.
    pub fn surplus(&self) -> Option<RackTile> {
        let mut left = self.unseen();
        self.setup.racks[1]
            .tiles()
            .for_each(|kind| left.remove_one(kind));
        left.overdrawn()
    }

    /// Among the positions that moves lead to from this one, equal keys mean equal lanes.
    pub fn lane_key(&self, lane: Lane) -> u64 {
        self.keys[lane.index()]
    }

    /// Likewise for the whole board.
    pub fn key(&self) -> u64 {
        self.keys[..BOARD_SIZE]
            .iter()
            .fold(0, |all, lane| all ^ lane)
    }

    /// For each lane, a bit for each square that must stay empty if `play` is to stay as it is.
    pub fn room_for(&self, play: Play) -> [u16; Lane::COUNT] {
        let (mut room, lane, first) = ([0; Lane::COUNT], play.start.lane, play.start.at());
        let mut reserve = |lane: Lane, at: usize| {
            if at < BOARD_SIZE {
                let (crossing, along) = lane.crossing(at);
                room[lane.index()] |= 1 << at;
                room[crossing.index()] |= 1 << along;
            }
        };
        [first.wrapping_sub(1), first + play.word.len()]
            .into_iter()
            .for_each(|end| reserve(lane, end));
        for (crossing, along) in (first..BOARD_SIZE)
            .filter(|at| play.laid() >> at & 1 == 1)
            .map(|at| lane.crossing(at))
        {
            let run = run_through(self.slots(crossing), along);
            [run.start.wrapping_sub(1), along, run.end]
                .into_iter()
                .for_each(|at| reserve(crossing, at));
        }
        room
    }

    pub(super) fn slots(&self, lane: Lane) -> &Slots {
        &self.lanes[lane.index()]
    }

    /// The play that lays `tiles` from `start` on, whatever the rack holds and whatever words it
    /// makes. A tile that is there already may be given again, or as None, or left off either end.
    pub fn check(&self, start: Start, tiles: &[Option<Tile>]) -> Result<Play, Misfit> {
        let (lane, slots) = (start.lane, self.slots(start.lane));
        let covered = slots
            .get(start.at()..start.at() + tiles.len())
            .ok_or(Misfit::OffTheBoard)?;
        let mut after = *slots;
        for (at, (slot, tile)) in (start.at()..).zip(covered.iter().zip(tiles)) {
            match (slot.tile, tile) {
                (None, None) => return Err(Misfit::Empty(lane.square(at))),
                (Some(old), Some(new)) if old.letter != new.letter => {
                    return Err(Misfit::Taken(lane.square(at)));
                }
                (old, new) => after[at].tile = old.or(*new),
            }
        }
        let first = covered
            .iter()
            .position(|slot| slot.tile.is_none())
            .ok_or(Misfit::NoNewTile)?;
        let run = run_through(&after, start.at() + first);
        if run.len() == 1 {
            let (crossing, at) = lane.crossing(run.start);
            let is_crossed = covered[0].cross_value().is_some();
            return if is_crossed {
                self.check(Start::new(crossing, at), tiles)
            } else {
                Err(Misfit::NoWord)
            };
        }
        let joins = |at: usize| {
            slots[at].is_anchor || self.is_opening() && lane.square(at) == Square::CENTRE
        };
        if !run.clone().any(joins) {
            return Err(Misfit::Apart);
        }
        let laid = after[run.clone()].iter().filter_map(|slot| slot.tile);
        let blanks = laid
            .clone()
            .enumerate()
            .map(|(at, tile)| u16::from(tile.is_blank) << at)
            .sum();
        let word = laid.map(|tile| tile.letter).collect();
        Ok(Play::new(
            word,
            Start::new(lane, run.start),
            blanks,
            &slots[run],
            self.rules,
        ))
    }

    /// The words that a play would make: its own, and then those across it.
    pub fn words_made(&self, play: Play) -> impl Iterator<Item = Word> {
        let crossings = play
            .word
            .letters()
            .zip(play.start.at()..)
            .filter_map(move |(letter, at)| self.cross_word(play.start.lane, at, letter));
        [play.word].into_iter().chain(crossings)
    }

    pub(super) fn cross_word(&self, lane: Lane, at: usize, letter: Letter) -> Option<Word> {
        let (crossing, along) = lane.crossing(at);
        self.slots(lane)[at]
            .cross_value()
            .map(|_| word_through(self.slots(crossing), along, letter))
    }

    /// Makes a move whose tiles are on the rack, and passes the turn. No tile is drawn.
    pub fn make(&mut self, made: Move) -> Undo {
        let Setup {
            racks,
            scores,
            scoreless_turns,
            ..
        } = self.setup;
        let undo = Undo {
            made,
            racks,
            scoreless_turns,
            trail: self.trail.len(),
        };
        self.setup.racks = [racks[1], racks[0].without(made.spent())];
        self.setup.scores = [scores[1], scores[0].wrapping_add(made.score())];
        self.setup.scoreless_turns = if made.play().is_some() {
            0
        } else {
            scoreless_turns.saturating_add(1)
        };
        if let Some(play) = made.play() {
            self.lay(play);
        }
        undo
    }

    /// Takes back the last move that was made.
    pub fn unmake(
        &mut self,
        Undo {
            made,
            racks,
            scoreless_turns,
            trail,
        }: Undo,
    ) {
        let [other, mover] = self.setup.scores;
        self.setup.scores = [mover.wrapping_sub(made.score()), other];
        (self.setup.racks, self.setup.scoreless_turns) = (racks, scoreless_turns);
        for (square, tile) in made.play().into_iter().flat_map(Play::new_tiles) {
            self.setup.board[square] = None;
            self.off_board.add(tile.on_rack(), 1);
        }
        for (lane, at, slot, key) in self.trail.drain(trail..).rev() {
            (self.lanes[lane.index()][at], self.keys[lane.index()]) = (slot, key);
        }
    }

    fn lay(&mut self, play: Play) {
        let lane = play.start.lane;
        for (square, tile) in play.new_tiles() {
            self.setup.board[square] = Some(tile);
            self.off_board.remove_one(tile.on_rack());
            for start in
                [Direction::Across, Direction::Down].map(|direction| Start::of(square, direction))
            {
                self.change(start.lane, start.at(), self.bare_slot(square));
            }
        }
        let new = (0..play.word.len()).filter(|at| play.new >> at & 1 == 1);
        let crossings = new.map(|at| lane.crossing(play.start.at() + at));
        for (lane, at) in crossings.chain([(lane, play.start.at())]) {
            let run = run_through(self.slots(lane), at);
            for end in [run.start.wrapping_sub(1), run.end]
                .into_iter()
                .filter(|&end| end < BOARD_SIZE)
            {
                self.survey(lane, end);
            }
        }
    }

    fn bare_slot(&self, square: Square) -> Slot {
        Slot::new(
            self.setup.board[square],
            self.rules.premium(square.row, square.column),
        )
    }

    /// Brings an empty square up to date with the tiles beside it in `lane`.
    fn survey(&mut self, lane: Lane, at: usize) {
        let (crossing, along) = lane.crossing(at);
        let crossed =
            self.slots(crossing)[along].crossed_by(self.slots(lane), at, self.lexicon, self.rules);
        self.change(crossing, along, crossed);
        let mut beside = self.slots(lane)[at];
        if !std::mem::replace(&mut beside.is_anchor, true) {
            self.change(lane, at, beside);
        }
    }

    fn change(&mut self, lane: Lane, at: usize, slot: Slot) {
        let old = std::mem::replace(&mut self.lanes[lane.index()][at], slot);
        let (key, place) = (&mut self.keys[lane.index()], lane.index() * BOARD_SIZE + at);
        self.trail.push((lane, at, old, *key));
        *key ^= old.key(place) ^ slot.key(place);
    }
}

#[cfg(test)]
impl PartialEq for Position<'_> {
    fn eq(&self, other: &Self) -> bool {
        (&self.setup, self.off_board, &self.lanes) == (&other.setup, other.off_board, &other.lanes)
    }
}
