//! Puts the reason for a verdict into one plain sentence.

use std::cmp::Ordering;

use super::move_notation::MoveNotation;
use crate::scrabble::game::{Direction, Lane, Move, Play};
use crate::scrabble::strategy::Equity;
use crate::scrabble::strategy::reason::{Cause, GainSource, LaterGain, Measure, Reason};
use crate::scrabble::tiles::{Alphabet, RackTile};

pub fn sentence(reason: Reason, alphabet: &Alphabet) -> String {
    let best = name(reason.best, reason.played, alphabet);
    let played = name(reason.played, reason.best, alphabet);
    let text = match reason.cause {
        Cause::NoneBetter {
            measure,
            among_common,
        } => none_better(measure, among_common),
        Cause::AlmostAsGood => format!("it is worth almost as much as {best}"),
        Cause::WithinNoise => format!("it is too close to {best} for the search to be sure"),
        Cause::CameOff => "the play came off after a challenge, which cost the turn".into(),
        Cause::UnnamedExchange => {
            "its tiles are not known, so it gets the benefit of the doubt".into()
        }
        Cause::MissedBingo { bonus } => {
            let count = reason.best.tiles_used().len();
            format!("it missed a bingo: {best} plays {count} tiles, for a bonus of {bonus}")
        }
        Cause::Points(later) => format!("{best} {}", describe_gain(reason, later, alphabet)),
        Cause::Opening {
            after_played,
            after_best,
        } => {
            let opened = after_played
                .usual_lane
                .filter(|&it| Some(it) != after_best.usual_lane);
            let place = opened.map(|lane| format!(", often along {}", describe_lane(lane)));
            format!(
                "after {played} their reply averages {:.0}{}; after {best}, only {:.0}",
                after_played.score,
                place.unwrap_or_default(),
                after_best.score
            )
        }
        Cause::WinsMore {
            best: higher,
            played: lower,
        } => format!(
            "looking ahead, {best} wins {:.1}% of the time, and {played} only {:.1}%",
            100.0 * higher,
            100.0 * lower
        ),
    };
    // Every sentence starts with a square, a word in capitals, or a small letter of ASCII.
    let mut sentence = text + ".";
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// What a sentence calls `mv`. A play has its square only if `other` has the same word.
fn name(mv: Move, other: Move, alphabet: &Alphabet) -> String {
    match mv {
        Move::Place(play) if other.play().is_some_and(|other| other.word == play.word) => {
            MoveNotation::new(mv, alphabet).to_string()
        }
        Move::Place(play) => spell(play, alphabet),
        Move::Exchange(tiles) => format!("exchanging {}", alphabet.format_rack(tiles)),
        Move::Pass => "passing".into(),
    }
}

fn none_better(measure: Measure, among_common: bool) -> String {
    let others = if among_common {
        "move of common words"
    } else {
        "other move"
    };
    match measure {
        Measure::Score => format!("no {others} scores more"),
        Measure::Equity => {
            format!("no {others} is worth more, counting its score and the tiles kept")
        }
        Measure::Endgame { is_proved: true } => {
            format!("no {others} does better by the end of the game")
        }
        Measure::Endgame { is_proved: false } => {
            format!("no {others} seems to do better by the end of the game")
        }
        Measure::Chance => format!("no {others} was found to win more often"),
    }
}

/// What the best move gains, such as `scores 4 less, but keeps the blank, which gains about 30
/// later`. The two figures add up to the loss.
fn describe_gain(reason: Reason, later: Option<LaterGain>, alphabet: &Alphabet) -> String {
    let gap = reason.best.score() - reason.played.score();
    let Some(LaterGain { gain, means }) = later else {
        return format!("scores {gap} more");
    };
    let points = gain.points().abs().round();
    if gain < Equity::ZERO {
        return format!("scores {gap} more, and gives back only about {points} later");
    }
    let clause = describe_means(means, points, alphabet);
    match gap.cmp(&0) {
        Ordering::Less => format!("scores {} less, but {clause}", -gap),
        Ordering::Equal if reason.best.score() == 0 => clause,
        Ordering::Equal => format!("scores the same, and {clause}"),
        Ordering::Greater => format!("scores {gap} more, and {clause}"),
    }
}

/// How a move gains `points` in later turns.
fn describe_means(means: GainSource, points: f64, alphabet: &Alphabet) -> String {
    let tiles = |rack| alphabet.format_rack(rack);
    let one = |tile: RackTile, is_duplicate| {
        let article = if is_duplicate { "a duplicate" } else { "the" };
        match tile {
            RackTile::Blank => format!("{article} blank"),
            RackTile::Letter(_) => format!("{article} {}", tiles(tile.into())),
        }
    };
    let deed = match means {
        GainSource::Keeps { tile, is_duplicate } => format!("keeps {}", one(tile, is_duplicate)),
        GainSource::GetsRidOf { tile, is_duplicate } => {
            format!("gets rid of {}", one(tile, is_duplicate))
        }
        GainSource::Tiles { kept, in_place_of } if kept.is_empty() => {
            format!("gets rid of {}", tiles(in_place_of))
        }
        GainSource::Tiles { kept, in_place_of } if in_place_of.is_empty() => {
            format!("keeps {}", tiles(kept))
        }
        GainSource::Tiles { kept, in_place_of } => {
            format!("keeps {} and not {}", tiles(kept), tiles(in_place_of))
        }
        GainSource::GoesOut => return "ends the game by playing the last tiles".into(),
        GainSource::Endgame { next, is_proved } => {
            let verb = if is_proved { "gains" } else { "seems to gain" };
            let next = next.map(|play| format!(", with {} next", spell(play, alphabet)));
            return format!("{verb} {points} later{}", next.unwrap_or_default());
        }
    };
    format!("{deed}, which gains about {points} later")
}

fn spell(play: Play, alphabet: &Alphabet) -> String {
    alphabet.spell_in_capitals(play.word).into()
}

fn describe_lane(lane: Lane) -> String {
    let square = lane.square(0);
    match lane.direction() {
        Direction::Across => format!("row {}", square.row + 1),
        Direction::Down => format!("column {}", square.column_name()),
    }
}
