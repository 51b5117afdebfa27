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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scrabble::testing::for_all_inputs;

    #[test]
    fn a_text_is_two_scores_only_if_it_has_two_numbers_that_fit() {
        let scores = regex::Regex::new("^[,/ ]*(-?7{1,9})[,/ ]+(-?7{1,9})[,/ ]*$").unwrap();
        let texts = "((-?7{1,3}|-?7{9,10}|[é-])[,/ ]{1,2}){1,2}-?7{0,3}";
        for_all_inputs(500, texts, |text| {
            let expected = scores.captures(&text).map(|found| {
                let (_, numbers) = found.extract();
                numbers.map(|number| number.parse().unwrap())
            });
            assert_eq!(parse(&text).ok(), expected);
            expected.is_some()
        });
    }
}
