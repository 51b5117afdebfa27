//! Racks, lists and positions, as people and other programs write them.

pub mod board_file;
pub mod cgp;
mod drawing;
pub mod game_file;
mod grid;
pub mod leave_file;
pub mod pattern;
pub mod rack;
pub mod rule_file;
pub mod word_list;
