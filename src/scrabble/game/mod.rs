//! The game on a board: positions, and the moves that lead from one to the next.

mod board;
mod generator;
mod hand;
mod moves;
mod position;
mod record;
mod slots;

pub use self::board::{Board, Direction, Lane, Row, Square, Start};
pub use self::generator::{Generator, Listener};
pub use self::hand::Hand;
pub use self::moves::{Misfit, Move, Play};
pub use self::position::{Position, Setup};
pub use self::record::{Action, Doubt, Event, Fault, Replay, Turn};
