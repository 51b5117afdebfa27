//! Finds why a move is worse than the best one, from the figures that ranked them.
//!
//! A gap in equity is a gap in score plus a gap in what comes later. A gap in chances may also come
//! from what a move opens. A cause is named only if its own figure favours the best move.

use itertools::{Itertools, chain};

use super::advice::{Advice, EndgameResult, Proof};
use super::equity::Equity;
use super::leaves::LeaveValues;
use super::ranking::RankedMove;
use super::replies::Reply;
use super::review::Chances;
use crate::scrabble::game::{Move, Play, Position, RecordedTurn, Subrack};
use crate::scrabble::tiles::{Rack, RackTile, Score};
use crate::top::highest_first;

/// A gap in equity of less than this is not worth a mention.
const NEGLIGIBLE: Equity = Equity(50);

/// One tile is named only if it gains this many times as much as any other.
const STANDING_OUT: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Reason {
    pub best: Move,
    pub played: Move,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The move lost nothing by this measure, among all moves or among those of common words.
    NoneBetter {
        measure: Measure,
        among_common: bool,
    },
    AlmostAsGood,
    WithinNoise,
    CameOff,
    /// The record gives only the number of the tiles that were exchanged.
    UnnamedExchange,
    MissedBingo {
        bonus: Score,
    },
    /// The best move has more equity: by its score, by what comes later, or by both.
    Points(Option<LaterGain>),
    Opening {
        after_played: Reply,
        after_best: Reply,
    },
    /// The best move wins more often, and no other figure shows why.
    WinsMore {
        best: f64,
        played: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Score,
    Equity,
    Endgame { is_proved: bool },
    Chance,
}

/// What the best move gains on the played one in later turns, or if negative loses, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaterGain {
    pub gain: Equity,
    pub means: GainSource,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GainSource {
    Keeps {
        tile: RackTile,
        is_duplicate: bool,
    },
    GetsRidOf {
        tile: RackTile,
        is_duplicate: bool,
    },
    /// No one tile makes the difference.
    Tiles {
        kept: Rack,
        in_place_of: Rack,
    },
    GoesOut,
    /// `next` is the same player's next move in the best line.
    Endgame {
        next: Option<Play>,
        is_proved: bool,
    },
}

impl Reason {
    /// The reason for the played move of `advice`, which lists the best of all the moves first.
    /// There are `leaves` unless the moves are ranked by score.
    pub fn of(advice: &Advice, position: &Position, leaves: Option<&LeaveValues>) -> Option<Self> {
        let best = *advice.moves.first()?;
        let played = advice.played?;
        let comparison = Comparison {
            position,
            best,
            played,
            leaves,
            endgame: advice.endgame.as_ref(),
            chances: Chances::of(advice, best.mv, played.mv),
        };
        Some(Self {
            best: best.mv,
            played: played.mv,
            cause: comparison.cause(),
        })
    }

    /// The same reason for a recorded `turn`, unless another move was valued in place of its own.
    pub fn for_turn(self, turn: &RecordedTurn) -> Self {
        let cause = match self.cause {
            _ if turn.is_withdrawn => Cause::CameOff,
            Cause::MissedBingo { .. } => self.cause,
            _ if turn.hidden_exchange.is_some() => Cause::UnnamedExchange,
            cause => cause,
        };
        Self { cause, ..self }
    }
}

struct Comparison<'a> {
    position: &'a Position<'a>,
    best: RankedMove,
    played: RankedMove,
    leaves: Option<&'a LeaveValues>,
    endgame: Option<&'a EndgameResult>,
    chances: Option<Chances>,
}

impl Comparison<'_> {
    fn cause(&self) -> Cause {
        match self.chances {
            Some(chances) if chances.loss() == 0.0 => self.none_better(),
            Some(chances) if chances.is_loss_within_noise() => Cause::WithinNoise,
            Some(chances) if self.endgame.is_none() => self.cause_of_chances(chances),
            _ if self.equity_gap() <= Equity::ZERO => self.none_better(),
            _ if self.equity_gap() < NEGLIGIBLE => Cause::AlmostAsGood,
            _ => self
                .missed_bingo()
                .unwrap_or_else(|| Cause::Points(self.later())),
        }
    }

    fn none_better(&self) -> Cause {
        let measure = match (self.chances, self.endgame, self.leaves) {
            (Some(_), ..) => Measure::Chance,
            (None, Some(endgame), _) => Measure::Endgame {
                is_proved: endgame.proof == Proof::AllMoves,
            },
            (None, None, Some(_)) => Measure::Equity,
            (None, None, None) => Measure::Score,
        };
        Cause::NoneBetter {
            measure,
            among_common: self.position.lexicon.is_narrowed(),
        }
    }

    /// Takes whichever is worth more points of the gap in equity and the gap in the replies.
    fn cause_of_chances(&self, Chances { best, played }: Chances) -> Cause {
        let wins_more = Cause::WinsMore {
            best: best.win,
            played: played.win,
        };
        // The last two tiles are searched and not simulated, and equity has no say in that.
        let Some((after_best, after_played)) = best.reply.zip(played.reply) else {
            return wins_more;
        };
        let reply_gap = Equity::of_points(after_played.score - after_best.score);
        let equity_gap = self.equity_gap();
        if equity_gap + reply_gap <= Equity::ZERO {
            wins_more
        } else if reply_gap > equity_gap && after_played.is_clearly_above(after_best) {
            Cause::Opening {
                after_played,
                after_best,
            }
        } else if equity_gap >= NEGLIGIBLE {
            self.missed_bingo()
                .unwrap_or_else(|| Cause::Points(self.later()))
        } else {
            wins_more
        }
    }

    fn equity_gap(&self) -> Equity {
        self.best.equity() - self.played.equity()
    }

    fn score_gap(&self) -> Score {
        self.best.mv.score() - self.played.mv.score()
    }

    fn missed_bingo(&self) -> Option<Cause> {
        let bonus = self.position.rules.bonus(self.best.mv.tiles_used().len());
        let is_missed = self.best.mv.is_bingo() && !self.played.mv.is_bingo();
        (is_missed && bonus > 0 && self.score_gap() > 0).then_some(Cause::MissedBingo { bonus })
    }

    /// Returns `None` if the scores say enough.
    fn later(&self) -> Option<LaterGain> {
        let gain = self.equity_gap() - self.score_gap().into();
        // The equity of a pass is a penalty, and says nothing of its tiles.
        let is_beside_pass = self.played.mv == Move::Pass && self.endgame.is_none();
        let is_negligible = gain.0.abs() < NEGLIGIBLE.0;
        if is_negligible || (is_beside_pass && self.score_gap() > 0) {
            return None;
        }
        let [kept, in_place_of] = [self.best, self.played].map(|it| self.kept_by(it.mv));
        let means = match self.endgame {
            Some(_) if kept.is_empty() && !in_place_of.is_empty() => GainSource::GoesOut,
            Some(endgame) => GainSource::Endgame {
                next: endgame.line.get(2).and_then(|mv| mv.play()),
                is_proved: endgame.proof == Proof::AllMoves,
            },
            None => self
                .decisive_tile(kept, in_place_of, gain)
                .unwrap_or(GainSource::Tiles { kept, in_place_of }),
        };
        Some(LaterGain { gain, means })
    }

    fn kept_by(&self, mv: Move) -> Rack {
        self.position.rack().without(mv.tiles_used())
    }

    /// The one tile that makes at least half of the `gain` of keeping `kept` and not `other`.
    fn decisive_tile(&self, kept: Rack, other: Rack, gain: Equity) -> Option<GainSource> {
        let rack = self.position.rack();
        if gain < Equity::ZERO || kept == rack || other == rack {
            return None;
        }
        let values = self.leaves?.of_subracks(rack);
        let value = |leave| values[Subrack::from_tiles(leave, rack).index()].points();
        let worth_in =
            |leave: Rack, tile: RackTile| value(leave) - value(leave.without(tile.into()));

        let keeps = kept.without(other).tiles().dedup().map(|tile| {
            let is_duplicate = kept.count(tile) > 1;
            (
                worth_in(kept, tile),
                GainSource::Keeps { tile, is_duplicate },
            )
        });
        let sheds = other.without(kept).tiles().dedup().map(|tile| {
            let is_duplicate = other.count(tile) > 1;
            (
                -worth_in(other, tile),
                GainSource::GetsRidOf { tile, is_duplicate },
            )
        });
        let mut shares = chain(keeps, sheds).sorted_by_key(|&(share, _)| highest_first(share));
        let (greatest, means) = shares.next()?;
        let stands_out = shares.all(|(share, _)| greatest >= STANDING_OUT * share);
        (stands_out && 2.0 * greatest >= gain.points()).then_some(means)
    }
}
