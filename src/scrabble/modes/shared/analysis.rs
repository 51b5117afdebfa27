//! How the moves of a position are ranked, in every mode that has a board.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;

use crate::output::{hint, warn};
use crate::scrabble::game::Position;
use crate::scrabble::notation::rack::TypedRack;
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::screen::{Searcher, State};
use crate::scrabble::strategy::leaves::LeaveValues;
use crate::scrabble::strategy::{EndgameSolver, EquityRanker, Limit, Ranking, WinRanker};
use crate::scrabble::tiles::{Rack, Score};
use crate::warning::Warning;

pub struct Analysis {
    pub ranking: Ranking,
    pub rack_size: usize,
    /// Its limit is also that of a search for the chances of winning.
    pub endgame_solver: EndgameSolver,
    /// Replace a position's own scores. The mover's is first.
    pub scores: Option<[Score; 2]>,
    /// The text of the tiles that the opponent is known to hold.
    pub other_rack: Option<String>,
    /// Fixes the tiles that a simulation deals.
    pub seed: u64,
}

impl Analysis {
    /// Whether an endgame gets a search, which may take seconds, rather than an instant estimate.
    pub fn searches_endgames(&self) -> bool {
        self.ranking != Ranking::Score && self.endgame_solver.limit != Limit::Time(Duration::ZERO)
    }

    /// The tiles of `--other-rack`, if the opponent can hold them in `position`.
    pub fn other_rack(&self, position: &Position) -> Result<Rack> {
        let Some(text) = &self.other_rack else {
            return Ok(Rack::default());
        };
        let alphabet = &position.rules.alphabet;
        let typed = TypedRack::parse(text, self.rack_size, alphabet).context("--other-rack")?;
        let unseen = position.unseen();
        let is_lacking = |&tile: &_| typed.rack.count(tile) > unseen.count(tile);
        if let Some(tile) = typed.rack.tiles().find(is_lacking) {
            bail!(
                "--other-rack: found {} of the tile {}, expected at most the {} unseen",
                typed.rack.count(tile),
                alphabet.format_rack(tile.into()),
                unseen.count(tile)
            );
        }
        let shown = position.setup().shown;
        ensure!(
            shown.union(typed.rack).len() <= self.rack_size,
            "--other-rack: found more tiles than fit beside the {} of a withdrawn play",
            alphabet.format_rack(shown)
        );
        Ok(typed.rack)
    }

    /// A program writes both racks of a game, though its mover sees only one. So the second is used
    /// only if the user asks for that.
    pub fn hint_at_other_rack(&self, position: &Position) {
        let written = position.opponent_rack();
        let has_bag = position.bag_size(self.rack_size) > 0;
        if self.other_rack.is_none() && !written.is_empty() && has_bag {
            let tiles = position.rules.alphabet.format_rack(written);
            let advice = format!(
                "the position's second rack is not used; if you know it, add --other-rack '{tiles}'"
            );
            hint(Warning::new(advice).once_for("other rack"));
        }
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
