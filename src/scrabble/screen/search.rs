//! The searches that the screen needs. Each is a plain value with all that it has to know, so that
//! it can run on another thread while the keys change the state.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::scrabble::game::{Move, Position, RecordedTurn, Setup};
use crate::scrabble::strategy::review::Judgement;
use crate::scrabble::strategy::{Advice, Budget, Level, MoveFilter, Ranking, WinRanker};
use crate::scrabble::tiles::Rules;
use crate::scrabble::words::Lexicon;

/// How many of the best moves are listed.
const LISTED_MOVES: usize = 15;

#[derive(Clone, PartialEq)]
pub enum SearchRequest {
    /// The move that the program makes as an opponent.
    Reply { setup: Setup, level: Level },
    BestMoves {
        setup: Setup,
        /// The recorded move, which is valued whether or not it is among the best.
        played: Option<Move>,
        effort: Effort,
    },
    /// What the turn at `index` lost.
    Judgement {
        index: usize,
        turn: RecordedTurn,
        effort: Effort,
    },
}

/// How hard a position is searched.
#[derive(Clone, Copy, PartialEq)]
pub struct Effort {
    pub ranking: Ranking,
    /// The share of the user's limit, such as `--seconds`, that it may take.
    pub share: f64,
}

/// The result of the [`SearchRequest`] of the same name.
pub enum Finding {
    Reply(Move),
    BestMoves(Advice),
    Judgement(Option<Box<Judgement>>),
}

/// Runs searches under one set of rules.
pub struct Searcher<'a> {
    pub rules: &'a Rules,
    pub lexicon: &'a Lexicon,
    pub win_ranker: WinRanker<'a>,
}

impl Searcher<'_> {
    /// Once `is_cancelled` is set, it soon returns a result that is of no use.
    pub fn run(&self, search: &SearchRequest, is_cancelled: &Arc<AtomicBool>) -> Finding {
        match search {
            SearchRequest::Reply { setup, level } => {
                let ranking = if *level == Level::Five {
                    Ranking::Win
                } else {
                    Ranking::Equity
                };
                let budget = self.budget(
                    Effort {
                        ranking,
                        share: 1.0,
                    },
                    is_cancelled,
                );
                Finding::Reply(level.choose(&self.position(setup), &self.win_ranker, &budget))
            }
            SearchRequest::BestMoves {
                setup,
                played,
                effort,
            } => {
                let position = self.position(setup);
                let advice = self.advise(&position, LISTED_MOVES, *played, *effort, is_cancelled);
                Finding::BestMoves(advice)
            }
            SearchRequest::Judgement { turn, effort, .. } => {
                let position = self.position(&turn.setup);
                let advise =
                    |played| self.advise(&position, 1, Some(played), *effort, is_cancelled);
                let equity_ranker = &self.win_ranker.equity_ranker;
                let judgement = Judgement::of(turn, &position, equity_ranker, advise);
                Finding::Judgement(judgement.map(Box::new))
            }
        }
    }

    /// Finds the best `count` moves, and values the move that was `played`, if any.
    fn advise(
        &self,
        position: &Position,
        count: usize,
        played: Option<Move>,
        effort: Effort,
        is_cancelled: &Arc<AtomicBool>,
    ) -> Advice {
        let filter = MoveFilter {
            count,
            ..MoveFilter::ALL
        };
        let budget = self.budget(effort, is_cancelled);
        let by_equity = &self.win_ranker.equity_ranker;
        match effort.ranking {
            Ranking::Win => self.win_ranker.advise(position, filter, played, &budget),
            Ranking::Equity | Ranking::Score => by_equity.advise(position, filter, played, &budget),
        }
    }

    fn position(&self, setup: &Setup) -> Position<'_> {
        Position::new(setup.clone(), self.rules, self.lexicon)
    }

    fn budget(&self, effort: Effort, is_cancelled: &Arc<AtomicBool>) -> Budget {
        if effort.ranking == Ranking::Win {
            // The index is built before the clock starts, so that no search pays for it.
            self.lexicon.index();
        }
        let limit = self.win_ranker.equity_ranker.endgame_solver.limit;
        Budget::start(limit.share(effort.share)).cancelled_by(is_cancelled.clone())
    }
}
