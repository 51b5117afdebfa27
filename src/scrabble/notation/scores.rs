//! Reads the two scores of a position as people type them, such as `310,285`.

use itertools::Itertools;

use crate::scrabble::tiles::Score;

/// CGP joins its scores with a slash, so that is accepted too.
pub fn parse(text: &str) -> Result<[Score; 2], &'static str> {
    let scores = text
        .split([',', '/'])
        .map(|score| score.trim().parse().ok());
    match scores.collect_array() {
        Some([Some(own), Some(opponent)]) => Ok([own, opponent]),
        _ => Err("expected your score and then the other player's, such as 310,285"),
    }
}
