//! Writes one move, in the players' notation and in JSON.

use std::fmt;

use compact_str::{CompactString, ToCompactString, format_compact};
use serde::Serialize;

use super::or_dash;
use crate::scrabble::game::{Move, Play, Position, RecordedTurn, ScoredWord};
use crate::scrabble::strategy::chance::round;
use crate::scrabble::strategy::{Chance, Equity};
use crate::scrabble::tiles::{Alphabet, Rack, Score};

/// A move as players write it: `8D WINDY`, `-UV` for an exchange, or `pass`.
pub struct MoveNotation {
    /// Empty unless the move is a play.
    pub square: CompactString,
    pub word: CompactString,
}

impl MoveNotation {
    pub fn new(mv: Move, alphabet: &Alphabet) -> Self {
        let word = match mv {
            Move::Place(play) => alphabet.format_played(play.tiles().map(|(_, tile)| tile)),
            Move::Exchange(tiles) => format_compact!("-{}", alphabet.format_rack(tiles)),
            Move::Pass => "pass".into(),
        };
        let square = mv.play().map(|play| play.start.to_compact_string());
        Self {
            square: square.unwrap_or_default(),
            word,
        }
    }

    /// The move of a turn. `-3` is an exchange of three unnamed tiles, and `*` marks a phony.
    pub fn recorded(turn: &RecordedTurn, alphabet: &Alphabet) -> Self {
        let mut notation = Self::new(turn.mv, alphabet);
        if let Some(count) = turn.hidden_exchange {
            notation.word = format_compact!("-{count}");
        }
        if !turn.phonies.is_empty() {
            notation.word.push('*');
        }
        notation
    }

    /// The move for a column of a table, with its square padded so that the words line up.
    pub fn padded(&self) -> String {
        format!("{:3} {}", self.square, self.word)
    }
}

impl fmt::Display for MoveNotation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let space = if self.square.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.square, self.word)
    }
}

/// The tiles that `mv` keeps, or a dash if it keeps none.
pub fn leave(mv: Move, position: &Position) -> String {
    let kept = position.rack().without(mv.tiles_used());
    or_dash(&position.rules.alphabet.format_rack(kept)).into()
}

/// What adds up to the score of `play`, such as `RETAINS 28`, `AX 12` and `bonus 50`.
pub fn score_parts(play: Play, position: &Position) -> Vec<String> {
    let mut parts = Vec::new();
    for ScoredWord { word, score } in position.scored_words(play) {
        let word = position.rules.alphabet.spell_in_capitals(word);
        parts.push(format!("{word} {score}"));
    }
    let bonus = position.rules.bonus(play.new_tile_count());
    parts.extend((bonus > 0).then(|| format!("bonus {bonus}")));
    parts
}

/// A move as a JSON object. A play has `square` and `word`, and any other move has `exchange`.
#[derive(Serialize)]
pub struct MoveJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<CompactString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    word: Option<CompactString>,
    /// A pass is an exchange of no tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    exchange: Option<CompactString>,
    score: Score,
    leave: CompactString,
    #[serde(skip_serializing_if = "Option::is_none")]
    equity: Option<Equity>,
    #[serde(flatten)]
    chance: Option<ChanceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<MoveJson>>,
}

#[derive(Serialize)]
struct ChanceJson {
    win: f64,
    error: f64,
    exact: bool,
    spread: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<ReplyJson>,
}

#[derive(Serialize)]
struct ReplyJson {
    score: f64,
    bingo: f64,
}

impl MoveJson {
    /// `rack` is what the move's player holds before it.
    pub fn new(mv: Move, equity: Option<Equity>, rack: Rack, alphabet: &Alphabet) -> Self {
        let used = mv.tiles_used();
        let mut json = Self {
            square: None,
            word: None,
            exchange: None,
            score: mv.score(),
            leave: alphabet.format_rack(rack.without(used)),
            equity,
            chance: None,
            line: None,
        };
        if mv.play().is_some() {
            let MoveNotation { square, word } = MoveNotation::new(mv, alphabet);
            json.square = Some(square);
            json.word = Some(word);
        } else {
            json.exchange = Some(alphabet.format_rack(used));
        }
        json
    }

    pub fn with_chance(self, chance: Option<Chance>) -> Self {
        let chance = chance.map(|chance| ChanceJson {
            win: chance.win,
            error: chance.error.unwrap_or(0.0),
            exact: chance.is_exact(),
            spread: chance.spread,
            reply: chance.reply.map(|reply| ReplyJson {
                score: round(reply.score, 10.0),
                bingo: round(reply.bingo_share, 1000.0),
            }),
        });
        Self { chance, ..self }
    }

    /// The move of a turn. An exchange of unnamed tiles has their number, and no known leave.
    pub fn recorded(turn: &RecordedTurn, equity: Option<Equity>, alphabet: &Alphabet) -> Self {
        let [rack, _] = turn.setup.racks;
        let mut json = Self::new(turn.mv, equity, rack, alphabet);
        if let Some(count) = turn.hidden_exchange {
            json.exchange = Some(count.to_compact_string());
            json.leave.clear();
        }
        json
    }

    /// Adds the moves from this one to the end of an endgame, which starts at `position`. Each gets
    /// the equity that is left for its own player.
    pub fn add_line(&mut self, line: &[Move], position: &Position) {
        let mut rack = position.rack();
        let mut opponent_rack: Rack = position.unseen().tiles().sum();
        let mut equity = self.equity;
        let mut moves = Vec::new();
        for &mv in line {
            moves.push(Self::new(mv, equity, rack, &position.rules.alphabet));
            rack = rack.without(mv.tiles_used());
            std::mem::swap(&mut rack, &mut opponent_rack);
            // A move is worth its score less what the reply is worth, and this solves for the
            // reply.
            equity = equity.map(|equity| Equity::from(mv.score()) - equity);
        }
        self.line = Some(moves);
    }
}
