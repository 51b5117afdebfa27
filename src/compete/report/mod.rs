//! Prints what `compete` finds: `game` prints one game, and `summary` the statistics of many.

pub mod game;
pub mod summary;
