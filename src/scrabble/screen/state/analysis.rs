//! What the searches have found so far, and which search should come next.
//!
//! A search gives its answer only at its end. So each question is asked several times with more and
//! more effort, and the screen always shows the latest answer.

use super::hint::Hint;
use super::{Focus, State};
use crate::scrabble::game::{Move, RecordedTurn, SeenMove, Setup};
use crate::scrabble::screen::search::{Effort, Finding, SearchRequest};
use crate::scrabble::strategy::review::Judgement;
use crate::scrabble::strategy::{Advice, Proof, Ranking};

/// The first needs no search, and is made before anyone asks, so that the list opens at once.
const EFFORTS_FOR_BEST_MOVES: [Effort; 4] = [
    effort(Ranking::Equity, 0.0),
    effort(Ranking::Win, 1.0 / 16.0),
    effort(Ranking::Win, 1.0 / 4.0),
    effort(Ranking::Win, 1.0),
];

/// Each is made for all the turns before the next. By equity only an endgame takes any time.
const EFFORTS_FOR_JUDGEMENT: [Effort; 4] = [
    effort(Ranking::Equity, 0.0),
    effort(Ranking::Win, 1.0 / 16.0),
    effort(Ranking::Equity, 1.0),
    effort(Ranking::Win, 1.0 / 2.0),
];

const fn effort(ranking: Ranking, share: f64) -> Effort {
    Effort { ranking, share }
}

#[derive(Default)]
pub struct LiveAnalysis {
    /// For the position on show.
    best_moves: BestMoves,
    /// One for each turn of the game.
    reviews: Vec<TurnReview>,
}

#[derive(Default)]
struct BestMoves {
    setup: Setup,
    played: Option<Move>,
    efforts_made: usize,
    advice: Advice,
    hint: Hint,
}

struct TurnReview {
    turn: RecordedTurn,
    efforts_made: usize,
    by_equity: Option<Judgement>,
    by_chance: Option<Judgement>,
}

impl LiveAnalysis {
    /// Forgets what was found about any other position than `shown`, with the move that was
    /// `played` there, and about any other `turns`.
    pub fn keep_only(&mut self, shown: &Setup, played: Option<Move>, turns: &[RecordedTurn]) {
        if self.best_moves.setup != *shown || self.best_moves.played != played {
            self.best_moves = BestMoves {
                setup: shown.clone(),
                played,
                ..BestMoves::default()
            };
        }
        let pairs = self.reviews.iter().zip(turns);
        let unchanged = pairs
            .take_while(|(review, turn)| review.turn == **turn)
            .count();
        self.reviews.truncate(unchanged);
        self.reviews
            .extend(turns[unchanged..].iter().map(|turn| TurnReview {
                turn: turn.clone(),
                efforts_made: 0,
                by_equity: None,
                by_chance: None,
            }));
    }

    /// The best moves of the position on show. There are none until the first search has ended.
    pub fn advice(&self) -> &Advice {
        &self.best_moves.advice
    }

    /// The hint for the position on show.
    pub(super) fn hint(&self) -> Hint {
        self.best_moves.hint
    }

    pub(super) fn count_request_for_hint(&mut self) {
        self.best_moves.hint.requests += 1;
    }

    pub fn is_advice_final(&self) -> bool {
        self.best_moves.efforts_made == EFFORTS_FOR_BEST_MOVES.len()
    }

    /// The latest judgement of a turn by `ranking`. One by equity stands in until there is one.
    pub fn judgement(&self, index: usize, ranking: Ranking) -> Option<&Judgement> {
        let review = self.reviews.get(index)?;
        let by_chance = review
            .by_chance
            .as_ref()
            .filter(|_| ranking == Ranking::Win);
        by_chance.or(review.by_equity.as_ref())
    }

    fn search_for_best_moves(&self, is_listing: bool) -> Option<SearchRequest> {
        let best_moves = &self.best_moves;
        let effort = *EFFORTS_FOR_BEST_MOVES.get(best_moves.efforts_made)?;
        let is_wanted = is_listing || best_moves.hint.is_awaited() || best_moves.efforts_made == 0;
        is_wanted.then(|| SearchRequest::BestMoves {
            setup: best_moves.setup.clone(),
            played: best_moves.played,
            effort,
        })
    }

    /// Of the turns that have had the least effort, the `shown` one comes first.
    fn search_for_judgement(&self, shown: usize) -> Option<SearchRequest> {
        let reviews = self.reviews.iter().enumerate();
        let urgency =
            |&(index, review): &(usize, &TurnReview)| (review.efforts_made, index != shown);
        let (index, review) = reviews.min_by_key(urgency)?;
        Some(SearchRequest::Judgement {
            index,
            turn: review.turn.clone(),
            effort: *EFFORTS_FOR_JUDGEMENT.get(review.efforts_made)?,
        })
    }

    fn set_advice(&mut self, advice: Advice) {
        self.best_moves.efforts_made += 1;
        // A first guess at an endgame is often a move that the review would then blame.
        let is_guess = advice
            .endgame
            .as_ref()
            .is_some_and(|it| it.proof == Proof::Nothing);
        if !is_guess || self.is_advice_final() {
            let hint = &mut self.best_moves.hint;
            hint.about = hint.about.or(advice.moves.first().copied());
        }
        self.best_moves.advice = advice;
    }

    fn set_judgement(&mut self, index: usize, effort: Effort, judgement: Option<Judgement>) {
        let review = &mut self.reviews[index];
        review.efforts_made = match judgement {
            Some(_) => review.efforts_made + 1,
            // More effort would not help a turn whose rack is not known.
            None => EFFORTS_FOR_JUDGEMENT.len(),
        };
        match effort.ranking {
            Ranking::Win => review.by_chance = judgement,
            Ranking::Equity | Ranking::Score => review.by_equity = judgement,
        }
    }
}

impl State<'_> {
    /// The search that should be running now, if any.
    pub fn wanted_search(&self) -> Option<SearchRequest> {
        let is_listing = matches!(self.focus, Focus::BestMoves { .. });
        let for_best_moves = self.analysis.search_for_best_moves(is_listing);
        let for_best_moves = for_best_moves.filter(|_| self.can_list_best_moves());
        for_best_moves.or_else(|| match self.opponent {
            Some(_) => self.search_for_reply(),
            None => self.analysis.search_for_judgement(self.turn),
        })
    }

    /// Takes what `search` has found, unless the state has moved on meanwhile.
    pub fn receive(&mut self, search: &SearchRequest, finding: Finding) {
        if self.wanted_search().as_ref() != Some(search) {
            return;
        }
        match (search, finding) {
            (&SearchRequest::Judgement { index, effort, .. }, Finding::Judgement(judgement)) => {
                self.analysis
                    .set_judgement(index, effort, judgement.map(|it| *it));
            }
            (_, Finding::Reply(mv)) => {
                if let Err(error) = self.play(SeenMove::Whole(mv)) {
                    self.warn(format!("{error:#}"));
                }
            }
            (_, Finding::BestMoves(advice)) => {
                let is_hint_awaited = self.analysis.hint().is_awaited();
                self.analysis.set_advice(advice);
                if is_hint_awaited {
                    self.point_out_hint();
                }
            }
            (_, Finding::Judgement(_)) => {}
        }
        self.refresh();
    }

    /// Brings what follows from the game into line with it. Every change ends with this.
    pub(super) fn refresh(&mut self) {
        let position = self.position();
        let played = self.played_move();
        self.analysis
            .keep_only(position.setup(), played, self.game.turns());
    }
}
