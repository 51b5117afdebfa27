//! The jobs that `scrabble` can do, a file for each. A mode reads its input through `notation`,
//! asks a search for the answer, and prints it through `report` or shows it on the `screen`.
//!
//! The private files hold what modes share. `lines` answers a file line by line on all threads,
//! `question` reads a position from a board or from CGP, `record` replays a recorded game, and
//! `move_lister` ranks the moves of a position, with the user's own from `own_move` among them.

pub mod board;
pub mod folder;
pub mod interactive;
pub mod judge;
pub mod learn;
mod lines;
pub mod lookup;
mod move_lister;
mod own_move;
pub mod play;
pub mod positions;
mod question;
pub mod quiz;
pub mod racks;
mod record;
pub mod review;
pub mod turn;
