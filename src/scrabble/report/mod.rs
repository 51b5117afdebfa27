//! Prints the results of each mode, as text or as JSON. Nothing here searches or decides.

mod bars;
pub mod drawing;
mod graph;
pub mod lookup;
pub mod moves;
pub mod plays;
pub mod review;
mod scoresheet;
pub mod warnings;
pub mod words;

/// Shows an empty list of tiles as `-`, so that its column does not look left out.
fn or_dash(tiles: &str) -> &str {
    if tiles.is_empty() { "-" } else { tiles }
}
