//! The rules of play on a board.
//!
//! Read the types in this order. A [`Board`] holds tiles. A [`Position`] adds the racks and the
//! scores, and makes and unmakes a [`Move`]. The [`Generator`] finds the plays of a position, and
//! [`best_plays`] only the best of them. A [`Game`] adds a bag, and is played to its end. A
//! [`Replay`] follows a game that others recorded, and a [`Transcript`] lets it be changed.

mod bag;
mod best_first;
mod board;
mod ending;
mod generator;
mod moves;
mod position;
mod replay;
mod seat;
mod slots;
mod subrack;
mod transcript;
mod whole_game;

pub use self::bag::Bag;
pub use self::best_first::{BestPlayListener, best_plays};
pub use self::board::{Board, Direction, Lane, Row, Square, Start};
pub use self::ending::Ending;
pub use self::generator::{Generator, PlayListener};
pub use self::moves::{Move, PlacementError, Play};
pub use self::position::{Position, ScoredWord, Setup, Undo};
pub use self::replay::{
    Action, Discrepancy, Event, RecordedTile, RecordedTurn, Replay, ReplayError, SeenMove, Supply,
    place_written,
};
pub use self::seat::{BySeat, Seat};
pub use self::slots::Slot;
pub use self::subrack::Subrack;
pub use self::transcript::{AnnotatedEvent, Transcript};
pub use self::whole_game::{Game, IllegalMove};
