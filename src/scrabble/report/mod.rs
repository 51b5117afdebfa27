//! Answers, as users see them.

pub mod drawing;
pub mod lookup;
pub mod moves;
pub mod plays;
pub mod review;
mod scoresheet;
pub mod warnings;
pub mod words;

/// Keeps an empty column visible.
fn or_dash(tiles: &str) -> &str {
    if tiles.is_empty() { "-" } else { tiles }
}
