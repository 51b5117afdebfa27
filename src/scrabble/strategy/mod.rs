//! Which move is best.

pub mod ranking;
