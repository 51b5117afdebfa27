//! Reads the two scores of a position as people type them, such as `310,285`.

use itertools::Itertools;

use crate::scrabble::tiles::Score;

/// A space is accepted between them too, and so is the slash of CGP.
pub fn parse(text: &str) -> Result<[Score; 2], &'static str> {
    let fields = text
        .split([',', '/', ' '])
        .filter(|field| !field.is_empty());
    let scores = fields.map(|score| score.trim().parse().ok());
    match scores.collect_array() {
        Some([Some(own), Some(opponent)]) => Ok([own, opponent]),
        _ => Err("expected your score and then the other player's, such as 310,285"),
    }
}
