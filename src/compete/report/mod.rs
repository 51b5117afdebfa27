//! Games and summaries, as users see them.

pub mod game;
pub mod summary;
