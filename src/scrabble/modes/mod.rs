//! The jobs that `scrabble` can do, a file for each. A mode reads its input through `notation`,
//! asks a search for the answer, and prints it through `report`.
//!
//! Three more files hold what modes share. `lines` answers a file line by line on all threads,
//! `question` reads a position from a board or from CGP, and `advisor` ranks its moves.

mod advisor;
pub mod board;
pub mod game;
pub mod judge;
pub mod learn;
mod lines;
pub mod lookup;
pub mod positions;
mod question;
pub mod quiz;
pub mod racks;
