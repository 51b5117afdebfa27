//! Everything that the screen shows, and what follows from it. The other files change it.
//!
//! | File | Job |
//! |---|---|
//! | `update` | Hands each command to whatever has the focus. Start here |
//! | `cursor` | Choosing a square and a direction |
//! | `changes` | Stepping through the game, making moves, setting racks and undoing |
//! | `best_moves`, `losses` | The list of the best moves, or of a word's places; the worst turns |
//! | `hint` | Giving a good move away by degrees |
//! | `editor` | Copying a board tile by tile |
//! | `names` | Naming the players |
//! | `saving`, `leaving` | Which file the game is kept in; leaving without losing it |
//! | `contest` | What is different in a game against the program |
//! | `analysis` | What the searches have found, and which is wanted next |
//! | `commentary` | The state in sentences, for the lines above the prompt |

mod analysis;
mod best_moves;
mod changes;
mod commentary;
mod contest;
mod cursor;
mod editor;
mod hint;
mod leaving;
mod losses;
mod names;
mod saving;
mod update;

use anyhow::{Result, ensure};

use self::analysis::LiveAnalysis;
use self::changes::Checkpoint;
pub use self::saving::OwnFile;
pub(super) use self::saving::SaveRequest;
use self::saving::SaveState;
use super::keys;
use super::referee::{Attempt, Referee};
use super::remark::{Remark, Tone};
use crate::random::Random;
use crate::scrabble::game::{
    Board, Direction, Position, RecordedTurn, Seat, Square, Start, Transcript,
};
use crate::scrabble::notation::game_file::{Header, MAX_MOVES};
use crate::scrabble::notation::stamp::Opponent;
use crate::scrabble::strategy::{RankedMove, Ranking};
use crate::scrabble::tiles::{Alphabet, Rack, RackTile};

/// The seat of the user in a game against the program.
const USER: Seat = Opponent::SEAT.other();

pub struct State<'a> {
    pub(super) header: Header,
    pub(super) game: Transcript<'a>,
    /// Present during a game against the program, until its review begins.
    pub(super) opponent: Option<Opponent>,
    /// The turn on show, counted from 0. The number of turns stands for the end of the record.
    pub(super) turn: usize,
    /// How things stood before each change, with the latest last.
    undo_stack: Vec<Checkpoint<'a>>,

    pub saving: SaveState,

    pub(super) analysis: LiveAnalysis,
    /// The measure by which turns are judged.
    pub ranking: Ranking,
    /// Whether the last command went to one of the worst turns.
    has_just_found_turn: bool,

    pub(super) focus: Focus,
    /// The text at the prompt.
    pub(super) typed: String,
    /// Where a word starts if it is typed without a square.
    pub(super) cursor: Start,
    /// Whether the cursor has moved since this turn came on show.
    pub(super) has_moved_cursor: bool,
    /// The order of the rack since it was shuffled.
    rack_order: Vec<RackTile>,
    shuffler: Random,
    /// Messages that stay until the next command.
    notices: Vec<Remark>,
    pub(super) has_quit: bool,
}

/// What the keys are working on.
#[derive(Debug, PartialEq)]
pub(super) enum Focus {
    /// The prompt takes a move. Every other focus returns to this one.
    Move,
    /// The best moves are listed. Until the user has `chosen` one, the first is on show.
    BestMoves { chosen: Option<RankedMove> },
    /// The same for the places of a word that was typed without a square, or a hint's move.
    Choices {
        moves: Vec<RankedMove>,
        chosen: Option<RankedMove>,
    },
    /// The prompt takes the mover's tiles.
    Rack,
    /// The keys put tiles on this copy of the board.
    Editor(Box<Board>),
    /// The prompt takes the scores that go with this edited board.
    Scores(Box<Board>),
    /// The prompt takes the name under which to save.
    FileName,
    /// A question: whether to save before leaving.
    ConfirmQuit,
    /// A text covers the screen, from its line `first` on.
    Page { lines: Vec<String>, first: usize },
}

impl<'a> State<'a> {
    /// Shows `game` at `turn`, which is counted from 0.
    pub fn new(header: Header, game: Transcript<'a>, turn: usize) -> Self {
        let mut state = Self {
            saving: SaveState::new(game.rules()),
            header,
            turn: turn.min(game.turns().len()),
            game,
            opponent: None,
            undo_stack: Vec::new(),
            analysis: LiveAnalysis::default(),
            ranking: Ranking::Equity,
            has_just_found_turn: false,
            focus: Focus::Move,
            typed: String::new(),
            cursor: Start::of(Square::CENTRE, Direction::Across),
            has_moved_cursor: false,
            rack_order: Vec::new(),
            shuffler: Random::new(0),
            notices: Vec::new(),
            has_quit: false,
        };
        state.refresh();
        state.count_as_saved();
        state
    }

    pub(super) fn name_of(&self, seat: Seat) -> &str {
        &self.header.nicknames[seat]
    }

    pub fn inform(&mut self, message: String) {
        self.notices.push(Remark::new(Tone::Good, &message));
    }

    pub(super) fn warn(&mut self, message: String) {
        let warning = Remark::new(Tone::Bad, &message);
        // A save may fail in the same way after a move and after the reply to it.
        if !self.notices.contains(&warning) {
            self.notices.push(warning);
        }
    }

    pub(super) fn alphabet(&self) -> &'a Alphabet {
        &self.game.rules().alphabet
    }

    /// The player whose rack is on show.
    pub(super) fn viewer(&self) -> Seat {
        match self.opponent {
            Some(_) => USER,
            None => self.game.mover(self.turn),
        }
    }

    /// The position on show, as the viewer sees it.
    pub fn position(&self) -> Position<'a> {
        match self.opponent {
            Some(_) => self.game.last_position(USER),
            None => self.with_edited_board(self.game.position(self.turn)),
        }
    }

    /// What the record has for the turn on show. Its end has nothing.
    pub(super) fn recorded_turn(&self) -> Option<&RecordedTurn> {
        self.game.turns().get(self.turn)
    }

    /// Whether the screen shows the end of a finished game.
    pub(super) fn shows_result(&self) -> bool {
        self.recorded_turn().is_none() && self.game.is_over()
    }

    pub(super) fn rack(&self) -> Rack {
        self.game.rack(self.turn, self.viewer())
    }

    /// How many tiles the viewer holds that nobody has named.
    pub(super) fn unknown_tiles(&self) -> usize {
        let held = self.game.supply(self.turn).held[self.viewer()];
        held.saturating_sub(self.rack().len())
    }

    /// This goes by the board on show, which may be one that is being edited.
    pub(super) fn bag_size(&self) -> usize {
        let on_racks: usize = self.game.supply(self.turn).held.0.iter().sum();
        self.position().off_board().len().saturating_sub(on_racks)
    }

    /// The known tiles of the rack, in the order in which they are shown.
    pub(super) fn rack_in_order(&self) -> Vec<RackTile> {
        if self.rack_order.iter().copied().sum::<Rack>() == self.rack() {
            self.rack_order.clone()
        } else {
            self.rack().tiles().collect()
        }
    }

    /// The move at the prompt, if one is being typed.
    pub(super) fn attempt(&self) -> Option<Attempt> {
        let is_command = keys::of_word(&self.typed).is_some() || self.typed_names().is_some();
        let is_move = self.focus == Focus::Move && !self.typed.is_empty() && !is_command;
        is_move.then(|| self.rule_on(&self.typed))
    }

    /// Rules on `text` as a move at the turn on show.
    fn rule_on(&self, text: &str) -> Attempt {
        let mut attempt = self.attempt_with(text, self.rack_for_move());
        if attempt.is_hopeless() && self.may_have_wrong_rack() {
            attempt = self.attempt_with(text, Rack::default());
        }
        if let Err(error) = self.check_that_moves_are_open() {
            attempt.ruling = Err(error);
            attempt.places.clear();
        }
        attempt
    }

    /// The tiles that the viewer is known to hold, for a move that is typed.
    pub(super) fn rack_for_move(&self) -> Rack {
        match self.opponent {
            Some(_) => self.rack(),
            None => self.game.rack_for_other_move(self.turn),
        }
    }

    /// Whether the rack may only have been worked out from moves that were typed. Those may have
    /// had a slip, so in a game that goes on, a move that was really made has the last word.
    fn may_have_wrong_rack(&self) -> bool {
        let is_inferred = match self.recorded_turn() {
            Some(turn) => turn.shows_only_tiles_used(),
            None => self.unknown_tiles() > 0,
        };
        is_inferred && !self.game.is_over()
    }

    /// Rules on `text`, for a viewer who holds `rack` and otherwise unknown tiles.
    fn attempt_with(&self, text: &str, rack: Rack) -> Attempt {
        let mut position = self.position();
        position.set_rack(rack);
        let held = self.game.supply(self.turn).held[self.viewer()];
        let referee = Referee {
            position,
            unknown_tiles: held.saturating_sub(rack.len()),
            bag_size: self.bag_size(),
            allows_phonies: self.opponent.is_none(),
            cursor: self.cursor,
            is_cursor_meant: self.has_moved_cursor,
        };
        referee.rule_on(text)
    }

    /// Fails if no move at all can be made now.
    pub(super) fn check_that_moves_are_open(&self) -> Result<()> {
        ensure!(!self.shows_result(), "The game is over.");
        ensure!(self.has_room_for_move(), "The record is full.");
        ensure!(!self.is_opponent_to_move(), self.describe_wait());
        Ok(())
    }

    /// Whether the record could still be read after a move and the two lines that may end a game.
    pub(super) fn has_room_for_move(&self) -> bool {
        self.recorded_turn().is_some() || self.game.entries().len() + 3 <= MAX_MOVES
    }

    pub(super) fn describe_wait(&self) -> String {
        format!("{} is thinking…", self.name_of(USER.other()))
    }

    pub(super) fn explain_used_up(&self, tile: RackTile) -> String {
        let name = self.alphabet().format_rack(tile.into());
        let count = self.game.rules().distribution.count(tile);
        format!("The set has only {count} of the tile {name}.")
    }
}
