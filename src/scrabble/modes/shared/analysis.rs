//! How the moves of a position are ranked, in every mode that has a board.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use foldhash::HashMap;

use crate::output::warn;
use crate::scrabble::game::Position;
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::screen::{Searcher, State};
use crate::scrabble::strategy::leaves::LeaveValues;
use crate::scrabble::strategy::{EndgameSolver, EquityRanker, Limit, Ranking, WinRanker};
use crate::scrabble::tiles::Score;
use crate::warning::Warning;

pub struct Analysis {
    pub ranking: Ranking,
    pub rack_size: usize,
    /// Its limit is also that of a search for the chances of winning.
    pub endgame_solver: EndgameSolver,
    /// Replace a position's own scores. The mover's is first.
    pub scores: Option<[Score; 2]>,
    /// Fixes the tiles that a simulation deals.
    pub seed: u64,
}

impl Analysis {
    /// Whether an endgame gets a search, which may take seconds, rather than an instant estimate.
    pub fn searches_endgames(&self) -> bool {
        self.ranking != Ranking::Score && self.endgame_solver.limit != Limit::Time(Duration::ZERO)
    }

    pub fn equity_ranker<'a>(&self, leaves: &'a LeaveValues) -> EquityRanker<'a> {
        EquityRanker {
            leaves,
            endgame_solver: self.endgame_solver,
            rack_size: self.rack_size,
        }
    }

    pub fn win_ranker<'a>(
        &self,
        leaves: &'a LeaveValues,
        engine: &Engine,
    ) -> Result<WinRanker<'a>> {
        Ok(WinRanker {
            equity_ranker: self.equity_ranker(leaves),
            model: engine.win_model()?,
            seed: self.seed,
        })
    }

    /// What the full screen searches with, for the game of `state`.
    pub fn searcher<'a>(
        &self,
        state: &State<'a>,
        engine: &'a Engine,
        resources: &Resources,
    ) -> Result<Searcher<'a>> {
        static NO_VALUES: LazyLock<LeaveValues> =
            LazyLock::new(|| LeaveValues::Listed(HashMap::default()));
        // A game can be played without leave values.
        let leaves = resources.leaves(engine).unwrap_or_else(|advice| {
            let problem = format!("kept tiles count for nothing, since {advice}");
            warn(Warning::new(problem));
            &NO_VALUES
        });
        // The game may have numbers of its own in the rules, and a level that narrows the words.
        let Position { rules, lexicon, .. } = state.position();
        Ok(Searcher {
            rules,
            lexicon,
            win_ranker: self.win_ranker(leaves, engine)?,
        })
    }
}
