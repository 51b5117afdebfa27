//! A position: the state of a game between two turns, as the player who is to move sees it.
//!
//! A [`Setup`] is only what a file says. A [`Position`] adds the cross-checks and anchors that
//! follow from the board, and keeps them up to date as moves are made and unmade. It has no bag and
//! draws no tiles; a whole game is a [`Game`](super::Game).

use super::board::{Board, Direction, Lane, Square, Start, mask_of, offsets_in};
use super::moves::{Move, PlacementError, Play};
use super::slots::{Slot, Slots, ends_of, run_through, word_through};
use crate::scrabble::tiles::{
    BOARD_SIZE, Letter, Rack, RackTile, Rules, Score, Tile, TileCounts, Word,
};
use crate::scrabble::words::Lexicon;

/// A position as it is written down. Each pair has the mover first, and then the opponent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub board: Board,
    /// As much of each rack as is known.
    pub racks: [Rack; 2],
    /// The tiles of the opponent's rack that the mover has seen. A file may give all of that rack,
    /// but advice may use only these.
    pub shown: Rack,
    pub scores: [Score; 2],
    /// How many turns in a row have just been passes, or exchanges where the rules count those.
    pub scoreless_turns: u32,
}

/// A [`Setup`] under some rules and a word list, ready for moves to be generated and made.
#[derive(Clone)]
pub struct Position<'a> {
    pub rules: &'a Rules,
    pub lexicon: &'a Lexicon,
    setup: Setup,
    /// The tiles of the set that are not on the board.
    off_board: TileCounts,
    lanes: Box<[Slots; Lane::COUNT]>,
    /// Every change that moves have made to `lanes`, in order, so that they can be undone.
    history: Vec<SlotChange>,
}

/// One change that a move made to a slot.
#[derive(Clone, Copy)]
pub struct SlotChange {
    pub lane: Lane,
    pub offset: usize,
    pub before: Slot,
    pub after: Slot,
}

/// One of the words that a play forms, with its share of the score.
#[derive(Clone, Copy)]
pub struct ScoredWord {
    pub word: Word,
    pub score: Score,
}

/// What [`Position::unmake`] needs to take a move back.
pub struct Undo {
    mv: Move,
    racks: [Rack; 2],
    scoreless_turns: u32,
    history_len: usize,
}

impl<'a> Position<'a> {
    pub fn new(setup: Setup, rules: &'a Rules, lexicon: &'a Lexicon) -> Self {
        let mut lanes = Box::new([[Slot::EMPTY; BOARD_SIZE]; Lane::COUNT]);
        for (row, premiums) in rules.layout.iter().flatten().enumerate() {
            for (column, &premium) in premiums.iter().enumerate() {
                for place in Start::both_of(Square { row, column }) {
                    lanes[place.lane.index()][place.offset()].premium = premium;
                }
            }
        }
        let mut off_board = rules.distribution;
        for (square, tile) in setup.board.tiles() {
            off_board.remove_one(tile.on_rack());
            for place in Start::both_of(square) {
                lanes[place.lane.index()][place.offset()] = Slot::of_tile(tile);
            }
        }
        let mut position = Self {
            rules,
            lexicon,
            setup,
            off_board,
            lanes,
            history: Vec::new(),
        };
        if position.is_board_empty() {
            position.anchor_the_centre();
        } else {
            position.find_anchors();
        }
        position
    }

    /// Makes the centre the anchor of the first play.
    fn anchor_the_centre(&mut self) {
        let mut anchor = |direction| {
            let centre = Start::of(Square::CENTRE, direction);
            self.lanes[centre.lane.index()][centre.offset()].is_anchor = true;
        };
        anchor(Direction::Across);
        // If the premiums are symmetric about the diagonal, each play down repeats one across.
        let is_symmetric = Square::all().all(|Square { row, column }| {
            self.rules.premium(row, column) == self.rules.premium(column, row)
        });
        if !is_symmetric {
            anchor(Direction::Down);
        }
    }

    /// Marks every empty square beside a tile as an anchor, and works out its cross-checks.
    fn find_anchors(&mut self) {
        for lane in Lane::all() {
            let tiles = mask_of(self.slots(lane), |slot| slot.tile.is_some());
            for offset in offsets_in((tiles << 1 | tiles >> 1) & !tiles) {
                self.update_anchor(lane, offset);
                // These changes belong to no move, and are never undone.
                self.history.clear();
            }
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The mover's rack.
    pub fn rack(&self) -> Rack {
        self.setup.racks[0]
    }

    /// As much of the opponent's rack as is known.
    pub fn opponent_rack(&self) -> Rack {
        self.setup.racks[1]
    }

    pub fn set_rack(&mut self, rack: Rack) {
        self.setup.racks[0] = rack;
    }

    pub fn set_opponent_rack(&mut self, rack: Rack) {
        self.setup.racks[1] = rack;
    }

    /// Lets the mover see that the opponent holds these `tiles`, besides any that were shown.
    pub fn show(&mut self, tiles: Rack) {
        self.setup.shown = self.setup.shown.union(tiles);
    }

    pub fn set_scores(&mut self, scores: [Score; 2]) {
        self.setup.scores = scores;
    }

    /// How many more scoreless turns in a row would end the game.
    pub fn scoreless_turns_left(&self) -> u32 {
        let limits = self.rules.limits;
        if limits.goes_on_at_zero && !self.has_anyone_scored() {
            return u32::MAX;
        }
        limits
            .scoreless_turns
            .saturating_sub(self.setup.scoreless_turns)
    }

    /// This goes by the board, because a file may leave the scores out, and a search keeps only
    /// their difference.
    fn has_anyone_scored(&self) -> bool {
        let mut tiles = self.setup.board.tiles();
        tiles.any(|(_, tile)| self.rules.tile_value(tile) > 0)
    }

    pub fn is_board_empty(&self) -> bool {
        self.off_board == self.rules.distribution
    }

    /// The tiles of the set that are not on the board.
    pub fn off_board(&self) -> TileCounts {
        self.off_board
    }

    /// The tiles that the mover cannot see: those in the bag and on the opponent's rack.
    pub fn unseen(&self) -> TileCounts {
        let mut unseen = self.off_board;
        for tile in self.rack().tiles() {
            unseen.remove_one(tile);
        }
        unseen
    }

    /// How many of the unseen tiles are in the bag, if the opponent holds a full rack.
    pub fn bag_size(&self, rack_size: usize) -> usize {
        self.unseen().len().saturating_sub(rack_size)
    }

    /// A tile that the board and the racks together have more of than the set does.
    pub fn surplus_tile(&self) -> Option<RackTile> {
        let mut in_bag = self.unseen();
        for tile in self.opponent_rack().tiles() {
            in_bag.remove_one(tile);
        }
        in_bag.overdrawn()
    }

    pub(super) fn slots(&self, lane: Lane) -> &Slots {
        &self.lanes[lane.index()]
    }
}

/// Checking a play that the generator did not find.
impl Position<'_> {
    /// Fits `tiles` onto the board from `start` on, and returns the scored play. The position does
    /// not change, and neither the rack nor the word list is consulted.
    ///
    /// A tile that is on the board already may be given again, or as `None`, or be left off either
    /// end of `tiles`.
    pub fn place(&self, start: Start, tiles: &[Option<Tile>]) -> Result<Play, PlacementError> {
        let lane = start.lane;
        let before = self.slots(lane);
        let after = self.lane_with(start, tiles)?;
        let first_new = (0..BOARD_SIZE)
            .find(|&offset| before[offset].tile != after[offset].tile)
            .ok_or(PlacementError::NoNewTile)?;

        let run = run_through(&after, first_new);
        if run.len() == 1 {
            // A single tile may still form a word in the other direction.
            if before[first_new].cross_score().is_none() {
                return Err(PlacementError::LoneTile);
            }
            let (crossing, offset) = lane.crossing(first_new);
            return self.place(Start::new(crossing, offset), tiles);
        }

        // The first play may run either way, even where only one way has an anchor.
        let is_first_square =
            |offset| self.is_board_empty() && lane.square(offset) == Square::CENTRE;
        let connects = |offset: usize| before[offset].is_anchor || is_first_square(offset);
        if !run.clone().any(connects) {
            return Err(PlacementError::Unconnected);
        }

        let word_tiles = after[run.clone()].iter().filter_map(|slot| slot.tile);
        let word = word_tiles.clone().map(|tile| tile.letter).collect();
        let mut blank_mask = 0;
        for (index, tile) in word_tiles.enumerate() {
            blank_mask |= u16::from(tile.is_blank) << index;
        }
        let start = Start::new(lane, run.start);
        Ok(Play::new(word, start, blank_mask, &before[run], self.rules))
    }

    /// A copy of the lane of `start`, with `tiles` put on its empty squares.
    fn lane_with(&self, start: Start, tiles: &[Option<Tile>]) -> Result<Slots, PlacementError> {
        if start.offset() + tiles.len() > BOARD_SIZE {
            return Err(PlacementError::OffTheBoard);
        }
        let mut slots = *self.slots(start.lane);
        for (offset, &given) in (start.offset()..).zip(tiles) {
            let square = start.lane.square(offset);
            match (slots[offset].tile, given) {
                (None, None) => return Err(PlacementError::NoTileToPlayThrough(square)),
                (None, Some(new)) => slots[offset].tile = Some(new),
                (Some(old), Some(new)) if old.letter != new.letter => {
                    return Err(PlacementError::Occupied(square));
                }
                (Some(_), _) => {}
            }
        }
        Ok(slots)
    }

    /// Yields the words that a play would form: its main word, and then its cross-words.
    pub fn words_formed(&self, play: Play) -> impl Iterator<Item = Word> {
        let cross_words = (play.start.offset()..)
            .zip(play.word.letters())
            .filter_map(move |(offset, letter)| self.cross_word(play.start.lane, offset, letter));
        std::iter::once(play.word).chain(cross_words)
    }

    /// The same words with their scores. With the bonus, these add up to the play's.
    pub fn scored_words(&self, play: Play) -> Vec<ScoredWord> {
        let lane = play.start.lane;
        let score_cross_word = |(offset, (_, tile)): (usize, (Square, Tile))| {
            let slot = self.slots(lane)[offset];
            let points = self.rules.tile_value(tile) * Score::from(slot.premium.letter);
            Some(ScoredWord {
                word: self.cross_word(lane, offset, tile.letter)?,
                score: (slot.cross_score()? + points) * Score::from(slot.premium.word),
            })
        };
        let tiles = (play.start.offset()..).zip(play.tiles());
        let mut words: Vec<_> = tiles.filter_map(score_cross_word).collect();

        let cross_scores: Score = words.iter().map(|it| it.score).sum();
        let score = play.score - cross_scores - self.rules.bonus(play.new_tile_count());
        words.insert(
            0,
            ScoredWord {
                word: play.word,
                score,
            },
        );
        words
    }

    /// Yields the phonies of a play: the words that it would form and that are not in the list.
    pub fn phonies(&self, play: Play) -> impl Iterator<Item = Word> {
        self.words_formed(play)
            .filter(|&word| !self.lexicon.is_valid(word))
    }

    /// The cross-word that `letter` would form on the square at `offset` in `lane`, if any.
    fn cross_word(&self, lane: Lane, offset: usize, letter: Letter) -> Option<Word> {
        self.slots(lane)[offset].cross_score()?;
        let (crossing, crossing_offset) = lane.crossing(offset);
        Some(word_through(self.slots(crossing), crossing_offset, letter))
    }

    /// A single tile that forms a word in both directions is one play, which a generator finds
    /// twice. It is listed across, unless `accepts` refuses that word.
    pub(super) fn is_listed_across(&self, play: Play, accepts: impl Fn(Word) -> bool) -> bool {
        let lane = play.start.lane;
        if lane.direction() == Direction::Across || !play.new_mask.is_power_of_two() {
            return false;
        }
        let index = play.new_mask.trailing_zeros() as usize;
        let offset = play.start.offset() + index;
        play.word
            .get(index)
            .and_then(|letter| self.cross_word(lane, offset, letter))
            .is_some_and(accepts)
    }

    /// The same move as the generators list it. A player may write a single tile that forms a word
    /// in both directions either way, so a move must have this form to be found among theirs.
    pub fn as_listed(&self, mv: Move) -> Move {
        let is_written_down = |&play: &Play| self.is_listed_across(play, |_| true);
        let across = mv.play().filter(is_written_down).and_then(|play| {
            let (square, tile) = play.new_tiles().next()?;
            self.place(Start::of(square, Direction::Across), &[Some(tile)])
                .ok()
        });
        across.map_or(mv, Move::Place)
    }

    /// The squares that other plays must leave empty if `play` is to keep its words and its score.
    /// For each lane there is a bit for each offset, to compare with [`Play::filled_squares`].
    pub fn squares_to_keep_free(&self, play: Play) -> [u16; Lane::COUNT] {
        let mut squares = [0; Lane::COUNT];
        let mut add = |lane: Lane, offset: usize| {
            let (crossing, crossing_offset) = lane.crossing(offset);
            squares[lane.index()] |= 1 << offset;
            squares[crossing.index()] |= 1 << crossing_offset;
        };

        let lane = play.start.lane;
        let main_word = play.start.offset()..play.start.offset() + play.word.len();
        for end in ends_of(main_word) {
            add(lane, end);
        }
        for offset in play.filled_offsets() {
            add(lane, offset);
            let (crossing, crossing_offset) = lane.crossing(offset);
            for end in ends_of(run_through(self.slots(crossing), crossing_offset)) {
                add(crossing, end);
            }
        }
        squares
    }
}

/// Making and unmaking moves.
impl Position<'_> {
    /// Makes a move that is known to fit, and gives the turn to the opponent. No tile is drawn.
    pub fn make(&mut self, mv: Move) -> Undo {
        let undo = Undo {
            mv,
            racks: self.setup.racks,
            scoreless_turns: self.setup.scoreless_turns,
            history_len: self.history.len(),
        };

        let [rack, opponent_rack] = self.setup.racks;
        self.setup.racks = [opponent_rack, rack.without(mv.tiles_used())];
        // A file may give any score. Wrapping cannot panic, and can be undone exactly.
        let [score, opponent_score] = self.setup.scores;
        self.setup.scores = [opponent_score, score.wrapping_add(mv.score())];

        let count = self.setup.scoreless_turns;
        self.setup.scoreless_turns = match mv {
            Move::Place(play) => {
                self.put_on_board(play);
                0
            }
            Move::Exchange(_) => self.rules.limits.count_after_exchange(count),
            Move::Pass => count.saturating_add(1),
        };
        undo
    }

    /// Takes back the last move that was made.
    pub fn unmake(&mut self, undo: Undo) {
        let [opponent_score, score] = self.setup.scores;
        self.setup.scores = [score.wrapping_sub(undo.mv.score()), opponent_score];
        self.setup.racks = undo.racks;
        self.setup.scoreless_turns = undo.scoreless_turns;

        if let Some(play) = undo.mv.play() {
            for (square, tile) in play.new_tiles() {
                self.setup.board[square] = None;
                self.off_board.add(tile.on_rack(), 1);
            }
        }
        for change in self.history.drain(undo.history_len..).rev() {
            self.lanes[change.lane.index()][change.offset] = change.before;
        }
    }

    /// The changes to slots that the move of `undo`, and any later moves, have made.
    pub fn changes_since(&self, undo: &Undo) -> &[SlotChange] {
        &self.history[undo.history_len..]
    }

    fn put_on_board(&mut self, play: Play) {
        for (square, tile) in play.new_tiles() {
            self.setup.board[square] = Some(tile);
            self.off_board.remove_one(tile.on_rack());
            for place in Start::both_of(square) {
                self.set_slot(place.lane, place.offset(), Slot::of_tile(tile));
            }
        }

        // Only the squares at the ends of the runs that have grown have new cross-checks.
        let lane = play.start.lane;
        for offset in play.filled_offsets() {
            let (crossing, crossing_offset) = lane.crossing(offset);
            self.update_ends_of_run(crossing, crossing_offset);
        }
        self.update_ends_of_run(lane, play.start.offset());
    }

    fn update_ends_of_run(&mut self, lane: Lane, offset: usize) {
        for end in ends_of(run_through(self.slots(lane), offset)) {
            self.update_anchor(lane, end);
        }
    }

    /// Updates an empty square that has a tile beside it in `lane`. It is an anchor in both of its
    /// lanes, and for a play in the other one, the tiles in `lane` are part of a cross-word.
    fn update_anchor(&mut self, lane: Lane, offset: usize) {
        let (crossing, crossing_offset) = lane.crossing(offset);
        let old = self.slots(crossing)[crossing_offset];
        let new = old.with_cross_word(self.slots(lane), offset, &self.lexicon.dawg, self.rules);
        self.set_slot(crossing, crossing_offset, new);

        let mut slot = self.slots(lane)[offset];
        if !slot.is_anchor {
            slot.is_anchor = true;
            self.set_slot(lane, offset, slot);
        }
    }

    fn set_slot(&mut self, lane: Lane, offset: usize, after: Slot) {
        let before = std::mem::replace(&mut self.lanes[lane.index()][offset], after);
        self.history.push(SlotChange {
            lane,
            offset,
            before,
            after,
        });
    }
}

/// Two positions are equal if they are the same now, whatever moves led to them.
#[cfg(test)]
impl PartialEq for Position<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup && self.off_board == other.off_board && self.lanes == other.lanes
    }
}
