//! Replays a game that was recorded elsewhere, and checks the record as it goes.
//!
//! A replay differs from a [`Game`](super::Game) in what it knows and allows. It has no bag, and
//! may know a rack only in part. A word that is not in our list stays on the board, because the
//! players may have used another list. The record, and not our rules, says when the game ends.

use super::board::{Board, Start};
use super::moves::{Move, PlacementError, Play};
use super::position::{Position, Setup};
use super::seat::{BySeat, Seat};
use crate::scrabble::tiles::{Rack, Rules, Score, Tile, Word};
use crate::scrabble::words::Lexicon;

/// The two reasons for which a score may be adjusted while a game goes on.
const WITHDRAWN: &str = "withdrawn";
const CHALLENGE: &str = "(challenge)";

/// The reason for a penalty for being slow.
const TIME: &str = "(time)";

/// One line of a record: something that a player did, or that happened to their score.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub seat: Seat,
    /// As much of the player's rack as the record shows.
    pub rack: Rack,
    pub action: Action,
    /// The points for this event, if the record gives them.
    pub score: Option<Score>,
    /// The player's total after it, if the record gives it.
    pub total: Option<Score>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Place(Start, Vec<RecordedTile>),
    Exchange(Rack),
    /// An exchange of this many tiles, which the record does not name.
    HiddenExchange(usize),
    Pass,
    /// The player's last play was challenged, and is taken off the board.
    Withdrawal,
    /// Points for a challenge, for time, or for the tiles left. It holds the record's word for it.
    Adjustment(String),
}

impl Action {
    /// A move as GCG records it, which leaves out the letters that a word plays through.
    pub fn of(seen: SeenMove) -> Self {
        let play = match seen {
            SeenMove::Whole(Move::Place(play)) => play,
            SeenMove::Whole(Move::Exchange(tiles)) => return Self::Exchange(tiles),
            SeenMove::Whole(Move::Pass) => return Self::Pass,
            SeenMove::HiddenExchange(count) => return Self::HiddenExchange(count),
        };
        let record = |(square, tile)| match play.new_tiles().any(|(new, _)| new == square) {
            true => RecordedTile::Named(tile),
            false => RecordedTile::OnBoard(None),
        };
        Self::Place(play.start, play.tiles().map(record).collect())
    }

    /// Whether it uses up a turn. A withdrawal or an adjustment belongs to the turn before.
    pub fn is_turn(&self) -> bool {
        !matches!(self, Self::Withdrawal | Self::Adjustment(_))
    }

    /// Whether it gives points for time or for the tiles left, which come only at the end.
    pub fn is_final_adjustment(&self) -> bool {
        matches!(self, Self::Adjustment(reason) if reason != CHALLENGE)
    }

    /// The text of the tiles for which an adjustment is made, if it is one for the tiles left.
    pub fn tiles_left(&self) -> Option<&str> {
        let Self::Adjustment(reason) = self else {
            return None;
        };
        let is_for_tiles = reason != CHALLENGE && reason != TIME;
        is_for_tiles.then(|| reason.trim_matches(['(', ')']))
    }

    /// The tiles of a play's word that are named, whether they are new or not.
    pub fn tiles_mut(&mut self) -> impl Iterator<Item = &mut Tile> {
        let word = match self {
            Self::Place(_, word) => word.as_mut_slice(),
            _ => &mut [],
        };
        word.iter_mut().filter_map(|square| match square {
            RecordedTile::Named(tile) => Some(tile),
            RecordedTile::OnBoard(tile) => tile.as_mut(),
        })
    }
}

/// One square of a word in a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordedTile {
    /// A tile that is placed, unless it is on the board already.
    Named(Tile),
    /// A tile that must be on the board already. The record may leave out which tile it is.
    OnBoard(Option<Tile>),
}

impl RecordedTile {
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Named(tile) => Some(tile),
            Self::OnBoard(tile) => tile,
        }
    }

    fn tile_to_place(self) -> Option<Tile> {
        match self {
            Self::Named(tile) => Some(tile),
            Self::OnBoard(_) => None,
        }
    }
}

/// Fits a word, as players write it, onto the board of `position`.
pub fn place_written(
    position: &Position,
    start: Start,
    tiles: &[RecordedTile],
) -> Result<Play, PlacementError> {
    // A tile that is said to be on the board must be the right letter, and must be there.
    let named: Vec<_> = tiles.iter().map(|tile| tile.tile()).collect();
    position.place(start, &named)?;
    let to_place: Vec<_> = tiles.iter().map(|tile| tile.tile_to_place()).collect();
    position.place(start, &to_place)
}

/// A play, an exchange or a pass, with what the replay knows of it.
#[derive(Clone, PartialEq)]
pub struct RecordedTurn {
    pub seat: Seat,
    /// The position before the move. Its rack has the tiles that the record shows or the move uses.
    pub setup: Setup,
    /// The tiles that the record shows.
    pub recorded_rack: Rack,
    /// Whether those are all the tiles that the player held.
    pub is_rack_whole: bool,
    /// Where the tiles were before the move.
    pub supply: Supply,
    pub mv: Move,
    /// The number of tiles in a hidden exchange, for which `mv` is a pass.
    pub hidden_exchange: Option<usize>,
    pub is_withdrawn: bool,
    /// The words that the move forms and that are not in our list.
    pub phonies: Vec<Word>,
    /// The player's score after the move.
    pub total: Score,
    /// The changes to either score between this turn and the next.
    pub adjustments: Vec<Adjustment>,
}

/// How many tiles are off the board, and where. This follows from the plays, even where the racks
/// are unknown.
#[derive(Clone, Copy, PartialEq)]
pub struct Supply {
    pub bag: usize,
    pub held: BySeat<usize>,
}

/// A change to a score that is not the score of a move.
#[derive(Clone, PartialEq)]
pub struct Adjustment {
    pub seat: Seat,
    pub reason: String,
    pub points: Score,
    /// That player's score after the change.
    pub total: Score,
}

/// What a player can be seen to do with a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeenMove {
    Whole(Move),
    /// An exchange of this many tiles, which are not shown.
    HiddenExchange(usize),
}

impl SeenMove {
    /// The move as far as it is seen, so that a hidden exchange is an exchange of no tiles.
    pub fn as_move(self) -> Move {
        match self {
            Self::Whole(mv) => mv,
            Self::HiddenExchange(_) => Move::Exchange(Rack::default()),
        }
    }
}

impl RecordedTurn {
    pub fn seen_move(&self) -> SeenMove {
        match self.hidden_exchange {
            Some(count) => SeenMove::HiddenExchange(count),
            None => SeenMove::Whole(self.mv),
        }
    }

    /// The tiles that the player is known to have kept.
    pub fn leave(&self) -> Rack {
        let [rack, _] = self.setup.racks;
        match self.seen_move() {
            _ if self.is_withdrawn => rack,
            SeenMove::Whole(mv) => rack.without(mv.tiles_used()),
            SeenMove::HiddenExchange(_) => Rack::default(),
        }
    }

    /// Whether nothing is known of the rack but the tiles that the move used.
    pub fn shows_only_tiles_used(&self) -> bool {
        self.setup.racks[0] == self.mv.tiles_used()
    }

    /// Whether points for time or for the tiles left follow it, which shows that the game is over.
    pub fn has_final_adjustment(&self) -> bool {
        let is_final = |it: &Adjustment| ![WITHDRAWN, CHALLENGE].contains(&it.reason.as_str());
        self.adjustments.iter().any(is_final)
    }

    /// Whether the whole rack is known, and the set has its tiles. `position` is before the move.
    pub fn can_be_judged(&self, position: &Position) -> bool {
        self.is_rack_whole && position.surplus_tile().is_none()
    }

    /// Whether the move is a bingo that stayed on the board.
    pub fn is_standing_bingo(&self) -> bool {
        self.mv.is_bingo() && !self.is_withdrawn
    }
}

/// An event that cannot have happened, so that the replay cannot go on.
#[derive(Debug)]
pub enum ReplayError {
    Placement(PlacementError),
    /// The move uses this many tiles, which is more than a rack holds.
    TooManyTiles(usize),
    NothingToWithdraw,
    AdjustmentBeforeAnyTurn,
}

/// A detail in which the record differs from the replay. The replay goes on with its own value.
pub enum Discrepancy {
    Score {
        recorded: Score,
        computed: Score,
    },
    Total {
        recorded: Score,
        computed: Score,
    },
    /// The move's tiles and the recorded rack together are more than a rack holds.
    NotOnRack,
}

/// Tiles that the user knows a player to hold before some turn.
#[derive(Clone, Copy)]
pub struct Disclosure {
    pub turn: usize,
    pub seat: Seat,
    pub tiles: Rack,
}

/// The state of a recorded game after the events that have been applied so far.
#[derive(Clone)]
pub struct Replay<'a> {
    pub rules: &'a Rules,
    pub lexicon: &'a Lexicon,
    pub rack_size: usize,
    pub turns: Vec<RecordedTurn>,
    pub disclosure: Option<Disclosure>,
    board: Board,
    scoreless_turns: u32,
    scores: BySeat<Score>,
    /// The totals by the record's own figures, which may be wrong.
    recorded_totals: BySeat<Score>,
    tiles_held: BySeat<usize>,
    /// The tiles of each rack that the other player has seen, and that must still be on it.
    shown: BySeat<Rack>,
}

impl<'a> Replay<'a> {
    pub fn new(rules: &'a Rules, lexicon: &'a Lexicon, rack_size: usize) -> Self {
        Self {
            rules,
            lexicon,
            rack_size,
            turns: Vec::new(),
            disclosure: None,
            board: Board::default(),
            scoreless_turns: 0,
            scores: BySeat::default(),
            recorded_totals: BySeat::default(),
            tiles_held: BySeat([rack_size; 2]),
            shown: BySeat::default(),
        }
    }

    /// A replay under the same rules that has no turns, and starts from `setup` as `mover` sees it.
    pub fn restarted(&self, setup: &Setup, mover: Seat) -> Self {
        let on_board = setup.board.tiles().count();
        let off_board = self.rules.distribution.len().saturating_sub(on_board);
        // A short rack is all that the mover holds if the opponent's has room for the rest. Failing
        // that, nothing says how the last tiles are shared, and each player is given half.
        let known = setup.racks[0].len();
        let own = if known > 0 && off_board <= known + self.rack_size {
            known
        } else {
            off_board.div_ceil(2).max(known).min(self.rack_size)
        };
        let others = off_board.saturating_sub(own).min(self.rack_size);
        Self {
            board: setup.board.clone(),
            scoreless_turns: setup.scoreless_turns,
            scores: BySeat::starting_with(mover, setup.scores),
            tiles_held: BySeat::starting_with(mover, [own, others]),
            disclosure: self.disclosure,
            ..Self::new(self.rules, self.lexicon, self.rack_size)
        }
    }

    pub fn to_move(&self) -> Seat {
        let last_turn = self.turns.last();
        last_turn.map_or(Seat::First, |turn| turn.seat.other())
    }

    pub fn scores(&self) -> BySeat<Score> {
        self.scores
    }

    pub fn supply(&self) -> Supply {
        let on_racks: usize = self.tiles_held.0.iter().sum();
        let drawn = self.board.tiles().count() + on_racks;
        Supply {
            bag: self.rules.distribution.len().saturating_sub(drawn),
            held: self.tiles_held,
        }
    }

    /// Whether the game has ended, by our rules or because the record has its final points.
    pub fn is_over(&self) -> bool {
        let has_gone_out = self.tiles_held.0.contains(&0);
        let position = self.position(Seat::First, Rack::default());
        let last_turn = self.turns.last();
        let is_settled = last_turn.is_some_and(RecordedTurn::has_final_adjustment);
        has_gone_out || position.scoreless_turns_left() == 0 || is_settled
    }

    /// The game as it stands, for `seat` to move with `rack`.
    pub fn position(&self, seat: Seat, rack: Rack) -> Position<'a> {
        let setup = Setup {
            board: self.board.clone(),
            racks: [rack, Rack::default()],
            shown: self.shown_of(seat.other()),
            scores: [self.scores[seat], self.scores[seat.other()]],
            scoreless_turns: self.scoreless_turns,
        };
        Position::new(setup, self.rules, self.lexicon)
    }

    /// The tiles of `seat` that the other player knows of now.
    fn shown_of(&self, seat: Seat) -> Rack {
        let is_due = |it: &Disclosure| it.turn == self.turns.len() && it.seat == seat;
        let disclosed = self.disclosure.filter(is_due).map(|it| it.tiles);
        self.shown[seat].union(disclosed.unwrap_or_default())
    }

    pub fn position_before(&self, turn: &RecordedTurn) -> Position<'a> {
        Position::new(turn.setup.clone(), self.rules, self.lexicon)
    }

    /// Applies the next event, and returns whatever is wrong with its details.
    pub fn apply(&mut self, event: &Event) -> Result<Vec<Discrepancy>, ReplayError> {
        let mut discrepancies = Vec::new();
        let points = match &event.action {
            Action::Place(start, tiles) => {
                let position = self.position(event.seat, Rack::default());
                let play =
                    place_written(&position, *start, tiles).map_err(ReplayError::Placement)?;
                self.take_turn(event, Move::Place(play), &mut discrepancies)?
            }
            Action::Exchange(tiles) => {
                self.take_turn(event, Move::Exchange(*tiles), &mut discrepancies)?
            }
            Action::HiddenExchange(_) | Action::Pass => {
                self.take_turn(event, Move::Pass, &mut discrepancies)?
            }
            Action::Withdrawal => self.withdraw(event.seat)?,
            Action::Adjustment(reason) => {
                self.adjust(event.seat, reason, event.score.unwrap_or(0))?
            }
        };
        self.compare_figures(event, points, &mut discrepancies);
        Ok(discrepancies)
    }

    /// Compares an event's score and total with the replay's, which gave it `points`.
    fn compare_figures(&mut self, event: &Event, points: Score, found: &mut Vec<Discrepancy>) {
        let score = event.score.unwrap_or(points);
        if score != points {
            found.push(Discrepancy::Score {
                recorded: score,
                computed: points,
            });
        }
        // A total may follow from the record's own figures or from ours. So one slip in a record is
        // reported once, and not again for each later total.
        let by_record = self.recorded_totals[event.seat].saturating_add(score);
        let total = event.total.unwrap_or(by_record);
        if total != by_record && total != self.scores[event.seat] {
            found.push(Discrepancy::Total {
                recorded: total,
                computed: self.scores[event.seat],
            });
        }
        self.recorded_totals[event.seat] = total;
    }

    /// Makes a move and adds it to the turns. Returns its score.
    fn take_turn(
        &mut self,
        event: &Event,
        mv: Move,
        discrepancies: &mut Vec<Discrepancy>,
    ) -> Result<Score, ReplayError> {
        let seat = event.seat;
        let used = mv.tiles_used();
        let hidden_exchange = match event.action {
            Action::HiddenExchange(count) => Some(count),
            _ => None,
        };
        let used_count = hidden_exchange.unwrap_or(used.len());
        if used_count > self.rack_size {
            return Err(ReplayError::TooManyTiles(used_count));
        }

        // The record may show only some of the rack, and the move may show more.
        let kept = event.rack.without(used);
        let rack = if used.len() + kept.len() <= self.rack_size {
            used + kept
        } else {
            discrepancies.push(Discrepancy::NotOnRack);
            used
        };
        let is_rack_whole =
            rack == event.rack && rack.len() == self.tiles_held[seat] && !rack.is_empty();

        let supply = self.supply();
        let mut position = self.position(seat, rack);
        let mut phonies = Vec::new();
        if let Some(play) = mv.play() {
            phonies.extend(position.phonies(play));
            self.count_draw(seat, used.len());
        }
        self.scores[seat] = self.scores[seat].saturating_add(mv.score());
        let turn = RecordedTurn {
            seat,
            setup: position.setup().clone(),
            recorded_rack: event.rack,
            is_rack_whole,
            supply,
            mv,
            hidden_exchange,
            is_withdrawn: false,
            phonies,
            total: self.scores[seat],
            adjustments: Vec::new(),
        };
        self.shown = BySeat(Seat::BOTH.map(|seat| self.shown_of(seat)));
        self.shown[seat] = match turn.seen_move().as_move() {
            // The other player does not see which tiles go back.
            Move::Exchange(_) => Rack::default(),
            // A record that has no room for those tiles beside the move's refutes them.
            _ if self.shown[seat].union(used).len() > self.rack_size => Rack::default(),
            Move::Place(_) | Move::Pass => self.shown[seat].without(used),
        };
        position.make(turn.seen_move().as_move());
        self.turns.push(turn);
        self.board = position.setup().board.clone();
        self.scoreless_turns = position.setup().scoreless_turns;
        Ok(mv.score())
    }

    /// Updates the number of tiles held, for a play of `placed` tiles that are not on the board
    /// yet.
    fn count_draw(&mut self, seat: Seat, placed: usize) {
        let drawn = placed.min(self.supply().bag);
        self.tiles_held[seat] = (self.tiles_held[seat] + drawn).saturating_sub(placed);
    }

    /// Takes the last play off the board. Returns the change to its player's score.
    fn withdraw(&mut self, seat: Seat) -> Result<Score, ReplayError> {
        let last = self
            .turns
            .last_mut()
            .filter(|last| last.seat == seat && last.mv.play().is_some() && !last.is_withdrawn)
            .ok_or(ReplayError::NothingToWithdraw)?;
        last.is_withdrawn = true;
        self.board = last.setup.board.clone();
        self.scoreless_turns = last.setup.scoreless_turns + 1;
        self.tiles_held = last.supply.held;
        self.shown[seat] = self.shown[seat] + last.mv.tiles_used();
        let points = -last.mv.score();
        self.adjust(seat, WITHDRAWN, points)
    }

    /// Adds `points` to a score, notes that on the last turn, and returns them.
    fn adjust(&mut self, seat: Seat, reason: &str, points: Score) -> Result<Score, ReplayError> {
        let Some(last) = self.turns.last_mut() else {
            return Err(ReplayError::AdjustmentBeforeAnyTurn);
        };
        self.scores[seat] = self.scores[seat].saturating_add(points);
        last.adjustments.push(Adjustment {
            seat,
            reason: reason.into(),
            points,
            total: self.scores[seat],
        });
        Ok(points)
    }
}
