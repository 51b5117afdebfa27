//! The game on a board: positions, and the moves that lead from one to the next.

mod board;
mod generator;
mod moves;
mod position;
mod record;
mod slots;
mod subrack;

pub use self::board::{Board, Direction, Lane, Row, Square, Start};
pub use self::generator::{Generator, PlayListener};
pub use self::moves::{Move, PlacementError, Play};
pub use self::position::{Position, Setup, Undo};
pub use self::record::{Action, Doubt, Event, Fault, Replay, Turn};
pub use self::slots::Slot;
pub use self::subrack::Subrack;
