//! Sorts the words of a typed move, which may be half typed, without reading its tiles.
//!
//! Besides the players' notation it takes what a beginner would write, such as `swap u v` and
//! `wiper d8 across`.

use super::coordinates;
use crate::input::{is_space, split_at_spaces};
use crate::scrabble::game::{Direction, Start};

const EXCHANGE_VERBS: [&str; 2] = ["swap", "exchange"];

/// The words that people put round a move, as in `play wiper at d8` or `swap my u and v`.
const PLAY_VERBS: [&str; 3] = ["play", "put", "place"];
const FILLERS: [&str; 7] = ["at", "on", "from", "going", "my", "the", "and"];

const DIRECTIONS: [(&str, Direction); 2] =
    [("across", Direction::Across), ("down", Direction::Down)];

#[derive(Debug, PartialEq)]
pub enum Phrase {
    Pass,
    /// The text of the tiles, or of their number. It is empty until they are typed.
    Exchange(String),
    /// A word and its first square.
    Placed(Start, String),
    /// A word with no square, and perhaps its direction.
    Unplaced(Option<Direction>, String),
}

impl Phrase {
    pub fn of(text: &str) -> Self {
        let text = text.trim_matches(is_space);
        if text == "-" || text.eq_ignore_ascii_case("pass") {
            return Self::Pass;
        }
        if let Some(tiles) = text.strip_prefix('-') {
            return Self::Exchange(tiles.trim_matches(is_space).into());
        }

        let mut parts: Vec<&str> = split_at_spaces(text).collect();
        let start = take_last(&mut parts, coordinates::parse_start);
        let direction = take_direction(&mut parts, str::eq_ignore_ascii_case);
        // With a square or a direction, SWAP is a word like any other.
        if let (None, None, [verb, tiles @ ..]) = (start, direction, parts.as_slice())
            && is_among(verb, &EXCHANGE_VERBS)
        {
            return Self::Exchange(without_fillers(tiles).concat().replace(',', ""));
        }

        let mut parts = without_fillers(&parts);
        let is_begun = |name: &str, part: &str| name.starts_with(&part.to_ascii_lowercase());
        let direction = direction.or_else(|| take_direction(&mut parts, is_begun));
        let word = parts.join(" ");
        match start {
            Some(start) => Self::Placed(start.turned(direction), word),
            None => Self::Unplaced(direction, word),
        }
    }
}

/// If there are only fillers, the word to play is the first after any verb, as in `play the at d8`.
fn without_fillers<'a>(parts: &[&'a str]) -> Vec<&'a str> {
    let is_filler = |part: &str| is_among(part, &FILLERS) || is_among(part, &PLAY_VERBS);
    let mut rest: Vec<_> = parts
        .iter()
        .copied()
        .filter(|part| !is_filler(part))
        .collect();
    // A number after a word is its score, and no word itself.
    if rest.iter().all(|part| part.parse::<i32>().is_ok()) {
        let fillers: Vec<_> = parts.iter().filter(|part| is_filler(part)).collect();
        match fillers.as_slice() {
            [verb, word, ..] if is_among(verb, &PLAY_VERBS) => rest.insert(0, word),
            [word, ..] => rest.insert(0, word),
            [] => {}
        }
    }
    rest
}

fn is_among(part: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(part))
}

/// Removes the last of `parts` that `matches` the name of a direction. A lone part is the word to
/// play, as in `8D DOWN`.
fn take_direction(
    parts: &mut Vec<&str>,
    matches: impl Fn(&str, &str) -> bool,
) -> Option<Direction> {
    if parts.len() < 2 {
        return None;
    }
    take_last(parts, |part| {
        let (_, direction) = DIRECTIONS.iter().find(|(name, _)| matches(name, part))?;
        Some(*direction)
    })
}

/// Removes the last of `parts` that `parse` takes, and returns its value.
fn take_last<T>(parts: &mut Vec<&str>, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    let index = parts.iter().rposition(|part| parse(part).is_some())?;
    parse(parts.remove(index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_play_come_in_any_order_and_the_direction_word_wins() {
        for (typed, square, word) in [
            ("8d wiper", "8D", "wiper"),
            ("d8 wiper across", "8D", "wiper"),
            ("7l cry DOWN", "L7", "cry"),
            ("l7 cry down", "L7", "cry"),
            ("wiper d8 across", "8D", "wiper"),
            ("across d8 do", "8D", "do"),
            ("d8 wiper acr", "8D", "wiper"),
            ("8d down", "8D", "down"),
            ("8d across down", "D8", "across"),
            ("8d swap", "8D", "swap"),
            ("8d wiper 28", "8D", "wiper 28"),
            ("play unduly going down from j5", "J5", "unduly"),
            ("play at 8d", "8D", "at"),
            ("play the at 8d", "8D", "the"),
            ("put on at 8d", "8D", "on"),
            ("and at 8d", "8D", "and"),
            ("8d play", "8D", "play"),
            ("8D AT 4", "8D", "AT 4"),
        ] {
            let start = coordinates::parse_start(square).unwrap();
            assert_eq!(
                Phrase::of(typed),
                Phrase::Placed(start, word.into()),
                "{typed}"
            );
        }
    }

    #[test]
    fn an_exchange_has_a_dash_or_a_verb_and_no_direction() {
        for typed in [
            "-ad",
            "swap ad",
            "Exchange a d",
            "swap a, d",
            "swap my a and d",
        ] {
            assert_eq!(Phrase::of(typed), Phrase::Exchange("ad".into()), "{typed}");
        }
        assert_eq!(Phrase::of("swap my"), Phrase::Exchange("my".into()));
        for word in ["swap", "pass"] {
            let expected = Phrase::Unplaced(Some(Direction::Down), word.into());
            assert_eq!(Phrase::of(&format!("{word} down")), expected);
        }
    }
}
