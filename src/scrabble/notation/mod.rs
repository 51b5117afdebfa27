//! Racks, lists and positions, as people and other programs write them.

pub mod cgp;
pub mod grid;
pub mod rack;
pub mod word_list;
