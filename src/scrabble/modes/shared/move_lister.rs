//! Ranks the moves of a position as the user's settings ask, with warnings of whatever is doubtful
//! in it. It prints no results.

use anyhow::{Context, Result, bail};

use super::analysis::Analysis;
use super::given_position::Warner;
use super::listing::Listing;
use super::own_move;
use crate::output::progress;
use crate::scrabble::game::{Move, Position, RecordedTurn, Square};
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::report::best_moves::BestMovesReport;
use crate::scrabble::report::warnings;
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::strategy::reason::Reason;
use crate::scrabble::strategy::review::{Judgement, move_to_judge};
use crate::scrabble::strategy::{
    self, Advice, Assessment, Budget, EquityRanker, MoveFilter, RankedMove, Ranking, WinRanker,
};

/// Which moves of a position are listed.
pub struct MoveSettings {
    pub analysis: Analysis,
    /// The most moves that are listed.
    pub count: usize,
    /// A square that every listed play must cover.
    pub through: Option<Square>,
    /// The text of a move to assess beside the best ones.
    pub own_move: Option<String>,
    pub listing: Listing,
}

/// Ranks the moves of one engine's positions.
pub struct MoveLister<'a> {
    analysis: &'a Analysis,
    method: Method<'a>,
}

enum Method<'a> {
    Score,
    Equity(EquityRanker<'a>),
    Win(WinRanker<'a>),
}

/// The best moves of a position, and the verdict on any move that was asked about.
struct Findings {
    advice: Advice,
    assessment: Option<Assessment>,
    reason: Option<Reason>,
}

impl<'a> MoveLister<'a> {
    /// Fails if the ranking needs leave values, and there are none for the rules of `engine`.
    pub fn new(engine: &'a Engine, analysis: &'a Analysis, resources: &Resources) -> Result<Self> {
        let method = match analysis.ranking {
            Ranking::Score => Method::Score,
            Ranking::Equity => Method::Equity(analysis.equity_ranker(resources.leaves(engine)?)),
            Ranking::Win => Method::Win(analysis.win_ranker(resources.leaves(engine)?, engine)?),
        };
        Ok(Self { analysis, method })
    }

    fn equity_ranker(&self) -> Option<&EquityRanker<'a>> {
        match &self.method {
            Method::Score => None,
            Method::Equity(ranker) => Some(ranker),
            Method::Win(ranker) => Some(&ranker.equity_ranker),
        }
    }

    /// Whether advising on `position` runs a timed search of an endgame.
    pub fn will_search_endgame(&self, position: &Position) -> bool {
        let is_endgame = |ranker: &EquityRanker| ranker.is_endgame(position);
        self.analysis.searches_endgames() && self.equity_ranker().is_some_and(is_endgame)
    }

    /// A warning if the advice rests on tiles that were made up for the mover's rack.
    fn short_rack_warning(&self, position: &Position) -> Option<String> {
        let Method::Win(WinRanker { equity_ranker, .. }) = &self.method else {
            return None;
        };
        let found = position.rack().len();
        let expected = equity_ranker.rack_size;
        (found < expected && !equity_ranker.is_endgame(position)).then(|| {
            format!(
                "found a rack of {found} tile(s), expected {expected} while the bag has some; \
                 the rest are drawn at random"
            )
        })
    }

    /// Judges a recorded turn, if it can be judged. `position` is the one before it.
    pub fn judge(&self, turn: &RecordedTurn, position: &Position) -> Option<Judgement> {
        let advise = |played| {
            self.search(position, |budget| {
                self.rank(position, MoveFilter::BEST, Some(played), budget)
            })
        };
        Judgement::of(turn, position, self.equity_ranker()?, advise)
    }

    /// The report of the best moves for `position`, whose mover has the rack `typed`. If a `turn`
    /// was taken there, it gets a reason, unless the user asks about another move or only some.
    pub fn report<'p>(
        &self,
        position: &'p Position,
        typed: &'p TypedRack,
        turn: Option<&RecordedTurn>,
        settings: &MoveSettings,
        warner: &mut Warner,
    ) -> Result<BestMovesReport<'p>> {
        // These come first, since they may explain why there is no advice.
        warner.check_board(position);
        let findings = self.advise(position, turn, settings)?;
        // These come last, since under equity `advise` has failed already if there is a surplus.
        warner.check_surplus(position);
        if let Some(problem) = self.short_rack_warning(position) {
            warner.warn_once("short rack", &problem);
        }
        Ok(BestMovesReport {
            position,
            typed,
            advice: findings.advice,
            assessment: findings.assessment,
            reason: findings.reason,
            ranking: self.analysis.ranking,
            game: None,
        })
    }

    /// Finds the best moves, and assesses any move of the user's own, or else that of `turn`.
    fn advise(
        &self,
        position: &Position,
        turn: Option<&RecordedTurn>,
        settings: &MoveSettings,
    ) -> Result<Findings> {
        let listing = &settings.listing;
        let accepts = |word| listing.accepts(word, &position.rules.alphabet);
        let filter = MoveFilter {
            count: settings.count,
            word: (!listing.patterns.is_empty()).then_some(&accepts),
            through: settings.through,
        };
        // Equity depends on the unseen tiles, which are in doubt if there is more of a tile than
        // the set has.
        if self.equity_ranker().is_some()
            && let Some(surplus) = warnings::about_surplus(position)
        {
            bail!(surplus);
        }
        let list = |played| {
            self.search(position, |budget| {
                self.rank(position, filter, played, budget)
            })
        };
        let leaves = self.equity_ranker().map(|ranker| ranker.leaves);
        let Some(text) = &settings.own_move else {
            let turn =
                turn.filter(|turn| turn.can_be_judged(position) && !filter.restricts_words());
            let advice = list(turn.map(|turn| move_to_judge(turn, position, self.equity_ranker())));
            let reason = Reason::of(&advice, position, leaves).zip(turn);
            return Ok(Findings {
                advice,
                assessment: None,
                reason: reason.map(|(reason, turn)| reason.for_turn(turn)),
            });
        };

        let mv = own_move::read(text, position, self.analysis.rack_size).context("--move")?;
        let (mut advice, assessment) = self.search(position, |budget| {
            self.assess(position, mv, filter.count, budget)
        });
        let reason = Reason::of(&advice, position, leaves);
        // The move is measured against all the others, whichever of them are to be listed.
        if filter.restricts_words() {
            advice = list(None);
        }
        Ok(Findings {
            advice,
            assessment,
            reason,
        })
    }

    /// Finds the best `count` moves of any kind, and where `mv` stands among them all.
    fn assess(
        &self,
        position: &Position,
        mv: Move,
        count: usize,
        budget: &Budget,
    ) -> (Advice, Option<Assessment>) {
        let advise = |mv, count| {
            let filter = MoveFilter {
                count,
                ..MoveFilter::ALL
            };
            self.rank(position, filter, Some(mv), budget)
        };
        Assessment::with_advice(mv, position, count, advise)
    }

    /// Gives `work` the budget of one position, and shows its progress.
    fn search<T>(&self, position: &Position, work: impl FnOnce(&Budget) -> T) -> T {
        if self.analysis.ranking == Ranking::Win {
            // The index is built before the clock starts, so that no position pays for it.
            position.lexicon.index();
        }
        let budget = Budget::start(self.analysis.endgame_solver.limit);
        progress::follow(|| budget.share_used(), || work(&budget))
    }

    fn rank(
        &self,
        position: &Position,
        filter: MoveFilter,
        played: Option<Move>,
        budget: &Budget,
    ) -> Advice {
        match &self.method {
            Method::Score => Advice {
                moves: strategy::by_score(position, filter),
                played: played.map(|mv| RankedMove::new(mv, mv.score().into())),
                ..Advice::default()
            },
            Method::Equity(ranker) => ranker.advise(position, filter, played, budget),
            Method::Win(ranker) => ranker.advise(position, filter, played, budget),
        }
    }
}
