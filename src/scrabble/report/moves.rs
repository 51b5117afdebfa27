//! One move, in text and in JSON.

use compact_str::{CompactString, ToCompactString, format_compact};
use serde::Serialize;

use crate::scrabble::game::{Move, Position};
use crate::scrabble::strategy::Equity;
use crate::scrabble::tiles::{Alphabet, Rack, Score};

/// A square and a word, or else no square and `-UV` for an exchange.
pub fn notation(made: Move, alphabet: &Alphabet) -> [CompactString; 2] {
    match made {
        Move::Place(play) => [
            play.start.to_compact_string(),
            alphabet.format_played(play.tiles().map(|(_, tile)| tile)),
        ],
        Move::Exchange(tiles) => [
            "".into(),
            format_compact!("-{}", alphabet.format_rack(tiles)),
        ],
        Move::Pass => ["".into(), "pass".into()],
    }
}

#[derive(Serialize)]
pub struct Record {
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<CompactString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    word: Option<CompactString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exchange: Option<CompactString>,
    pub score: Score,
    pub leave: CompactString,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equity: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<Record>>,
}

impl Record {
    pub fn new(made: Move, equity: Option<Equity>, position: &Position) -> Self {
        Self::from_rack(made, equity, position.rack(), &position.rules.alphabet)
    }

    pub fn from_rack(made: Move, equity: Option<Equity>, rack: Rack, alphabet: &Alphabet) -> Self {
        let ([square, word], spent) = (
            notation(made, alphabet).map(|part| made.play().map(|_| part)),
            made.tiles_used(),
        );
        let (exchange, leave) = (
            made.play().is_none().then(|| alphabet.format_rack(spent)),
            alphabet.format_rack(rack.without(spent)),
        );
        Self {
            square,
            word,
            exchange,
            score: made.score(),
            leave,
            equity: equity.map(Equity::points),
            line: None,
        }
    }

    /// Adds the moves from this one to the end of an endgame. Each has the equity that is left
    /// for its own player.
    pub fn with_line(self, line: Option<&[Move]>, position: &Position) -> Self {
        let Some(line) = line else { return self };
        let mut racks = [position.rack(), position.unseen().tiles().sum()];
        let mut equity = self.equity.map(Equity::of_points);
        let records = line.iter().map(|&made| {
            let record = Self::from_rack(made, equity, racks[0], &position.rules.alphabet);
            (racks, equity) = (
                [racks[1], racks[0].without(made.tiles_used())],
                equity.map(|equity| Equity::from(made.score()) - equity),
            );
            record
        });
        Self {
            line: Some(records.collect()),
            ..self
        }
    }
}
