//! A recorded game, and its replay.

use super::board::{Board, Start};
use super::moves::{Move, PlacementError, Play};
use super::position::{Position, Setup};
use crate::scrabble::tiles::{Rack, Rules, Score, Tile, Word};
use crate::scrabble::words::Dawg;

/// One line of a record.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// 0 or 1.
    pub player: usize,
    /// As much of it as is known.
    pub rack: Rack,
    pub action: Action,
    pub score: Option<Score>,
    pub total: Option<Score>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Each tile, if it is named, and whether it is said to be there already.
    Place(Start, Vec<(Option<Tile>, bool)>),
    Exchange(Rack),
    /// Of so many tiles, which the record does not name.
    HiddenExchange(usize),
    Pass,
    Withdrawal,
    /// Points for a challenge, for time, or for the tiles left, with the record's word for it.
    Adjustment(String),
}

/// A play, an exchange or a pass.
pub struct Turn {
    pub player: usize,
    /// Before the move. The rack has the tiles that the record shows or that the move spends.
    pub setup: Setup,
    pub recorded_rack: Rack,
    pub is_rack_whole: bool,
    pub made: Move,
    /// The number of tiles in a hidden exchange, for which `made` is a pass.
    pub hidden: Option<usize>,
    pub is_withdrawn: bool,
    pub phonies: Vec<Word>,
    pub total: Score,
    /// What was added to a player's score before the next turn, why, and the total then.
    pub adjustments: Vec<(usize, String, Score, Score)>,
}

impl Turn {
    /// Whether the whole rack is known, and possible. `position` is the one before the move.
    pub fn can_be_judged(&self, position: &Position) -> bool {
        self.is_rack_whole && position.surplus_tile().is_none()
    }
}

pub enum Fault {
    PlacementError(PlacementError),
    TooManyTiles(usize),
    NothingToWithdraw,
    BeforeAnyTurn,
}

/// Where a record differs from the replay, which goes on.
pub enum Doubt {
    Score { recorded: Score, own: Score },
    Total { recorded: Score, own: Score },
    NotOnRack,
}

pub struct Replay<'a> {
    rules: &'a Rules,
    lexicon: &'a Dawg,
    rack_size: usize,
    pub turns: Vec<Turn>,
    pub scores: [Score; 2],
    /// By the record's own sums.
    recorded_scores: [Score; 2],
    board: Board,
    scoreless_turns: u32,
    /// How many tiles each player holds, now and before the last play.
    pub held: [usize; 2],
    held_before: [usize; 2],
}

impl<'a> Replay<'a> {
    pub fn new(rules: &'a Rules, lexicon: &'a Dawg, rack_size: usize) -> Self {
        Self {
            rules,
            lexicon,
            rack_size,
            turns: Vec::new(),
            scores: [0; 2],
            recorded_scores: [0; 2],
            board: Board::default(),
            scoreless_turns: 0,
            held: [rack_size; 2],
            held_before: [rack_size; 2],
        }
    }

    pub fn mover(&self) -> usize {
        self.turns.last().map_or(0, |turn| 1 - turn.player)
    }

    pub fn in_bag(&self) -> usize {
        let drawn = self.board.tiles().count() + self.held[0] + self.held[1];
        self.rules.distribution.len().saturating_sub(drawn)
    }

    /// The game as it stands, for `player` to move with `rack`.
    pub fn setup(&self, player: usize, rack: Rack) -> Setup {
        let scores = [self.scores[player], self.scores[1 - player]];
        Setup {
            board: self.board.clone(),
            racks: [rack, Rack::default()],
            scores,
            scoreless_turns: self.scoreless_turns,
        }
    }

    pub fn add(&mut self, event: &Event) -> Result<Vec<Doubt>, Fault> {
        let (player, mut doubts) = (event.player, Vec::new());
        let own = match &event.action {
            Action::Place(start, tiles) => {
                let play = self.check(*start, tiles).map_err(Fault::PlacementError)?;
                self.turn(event, Move::Place(play), &mut doubts)?
            }
            Action::Exchange(tiles) => self.turn(event, Move::Exchange(*tiles), &mut doubts)?,
            Action::HiddenExchange(_) | Action::Pass => {
                self.turn(event, Move::Pass, &mut doubts)?
            }
            Action::Withdrawal => self.withdraw(player)?,
            Action::Adjustment(reason) => self.adjust(player, reason, event.score.unwrap_or(0))?,
        };
        let score = event.score.filter(|&score| score != own);
        doubts.extend(score.map(|recorded| Doubt::Score { recorded, own }));

        // One slip in a record is one doubt, and not one for each later total.
        let expected = self.recorded_scores[player].saturating_add(event.score.unwrap_or(own));
        let total = event
            .total
            .filter(|&total| total != expected && total != self.scores[player]);
        doubts.extend(total.map(|recorded| Doubt::Total {
            recorded,
            own: self.scores[player],
        }));
        self.recorded_scores[player] = event.total.unwrap_or(expected);
        Ok(doubts)
    }

    fn position(&self, player: usize, rack: Rack) -> Position<'a> {
        Position::new(self.setup(player, rack), self.rules, self.lexicon)
    }

    fn check(&self, start: Start, tiles: &[(Option<Tile>, bool)]) -> Result<Play, PlacementError> {
        let position = self.position(0, Rack::default());
        let named: Vec<_> = tiles.iter().map(|&(tile, _)| tile).collect();
        let new: Vec<_> = tiles
            .iter()
            .map(|&(tile, is_old)| tile.filter(|_| !is_old))
            .collect();
        // A tile that is said to be there must be the right letter, and must be there.
        position
            .place(start, &named)
            .and_then(|_| position.place(start, &new))
    }

    fn withdraw(&mut self, player: usize) -> Result<Score, Fault> {
        let last = self.turns.last_mut().filter(|last| {
            last.player == player && last.made.play().is_some() && !last.is_withdrawn
        });
        let last = last.ok_or(Fault::NothingToWithdraw)?;
        last.is_withdrawn = true;
        self.board = last.setup.board.clone();
        self.scoreless_turns = last.setup.scoreless_turns + 1;
        self.held = self.held_before;
        let points = -last.made.score();
        self.adjust(player, "withdrawn", points)
    }

    fn adjust(&mut self, player: usize, reason: &str, points: Score) -> Result<Score, Fault> {
        let last = self.turns.last_mut().ok_or(Fault::BeforeAnyTurn)?;
        self.scores[player] = self.scores[player].saturating_add(points);
        last.adjustments
            .push((player, reason.into(), points, self.scores[player]));
        Ok(points)
    }

    fn turn(&mut self, event: &Event, made: Move, doubts: &mut Vec<Doubt>) -> Result<Score, Fault> {
        let (player, spent) = (event.player, made.tiles_used());
        let hidden = if let Action::HiddenExchange(count) = event.action {
            Some(count)
        } else {
            None
        };
        let count = hidden.unwrap_or(spent.len());
        if count > self.rack_size {
            return Err(Fault::TooManyTiles(count));
        }
        // The record may show only some of the rack, and the move shows more.
        let add_missing = |rack: Rack, kind| {
            let is_missing = rack.count(kind) < event.rack.count(kind);
            if is_missing && rack.len() < self.rack_size {
                rack + kind.into()
            } else {
                rack
            }
        };
        let rack = event.rack.tiles().fold(spent, add_missing);
        let is_possible = rack.contains(event.rack);
        doubts.extend((!is_possible).then_some(Doubt::NotOnRack));

        let mut position = self.position(player, if is_possible { rack } else { spent });
        let words = made
            .play()
            .into_iter()
            .flat_map(|play| position.phonies(play));
        self.scores[player] = self.scores[player].saturating_add(made.score());
        self.turns.push(Turn {
            player,
            setup: position.setup().clone(),
            recorded_rack: event.rack,
            is_rack_whole: rack == event.rack
                && rack.len() == self.held[player]
                && !rack.is_empty(),
            made,
            hidden,
            is_withdrawn: false,
            phonies: words.collect(),
            total: self.scores[player],
            adjustments: Vec::new(),
        });
        if made.play().is_some() {
            self.refill(player, spent.len());
        }
        position.make(made);
        self.board = position.setup().board.clone();
        self.scoreless_turns = position.setup().scoreless_turns;
        Ok(made.score())
    }

    /// For a play of `laid` tiles that are not on the board yet.
    fn refill(&mut self, player: usize, laid: usize) {
        let drawn = laid.min(self.in_bag());
        self.held_before = self.held;
        self.held[player] = (self.held[player] + drawn).saturating_sub(laid);
    }
}
