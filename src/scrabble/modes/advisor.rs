//! Ranks the moves of a position as the user's settings ask. It neither reads nor prints.

use anyhow::{Result, bail};

use crate::scrabble::game::Position;
use crate::scrabble::report::warnings;
use crate::scrabble::resources::{Engine, Resources};
use crate::scrabble::settings::Settings;
use crate::scrabble::strategy::{self, Advice, Coach, MoveFilter, Ranking};

/// Advises on the positions of one engine.
pub struct Advisor<'a> {
    settings: &'a Settings,
    method: Method<'a>,
}

enum Method<'a> {
    ByScore,
    ByEquity(Coach<'a>),
}

/// The coach for the positions of `engine`. Fails if there are no leave values for its rules.
pub fn coach<'a>(
    engine: &'a Engine,
    settings: &Settings,
    resources: &Resources,
) -> Result<Coach<'a>> {
    Ok(Coach {
        leaves: resources.leaves(engine)?,
        endgame_solver: settings.endgame_solver,
        rack_size: settings.rack_size,
    })
}

impl<'a> Advisor<'a> {
    pub fn new(engine: &'a Engine, settings: &'a Settings, resources: &Resources) -> Result<Self> {
        let method = match settings.ranking {
            Ranking::Score => Method::ByScore,
            Ranking::Equity => Method::ByEquity(coach(engine, settings, resources)?),
        };
        Ok(Self { settings, method })
    }

    /// Whether advising on `position` runs a timed search.
    pub fn will_search(&self, position: &Position) -> bool {
        match &self.method {
            Method::ByScore => false,
            Method::ByEquity(coach) => {
                !coach.endgame_solver.time.is_zero() && coach.is_endgame(position)
            }
        }
    }

    /// Finds the best moves: as many as the user asked for, or else `default_count`.
    pub fn advise(&self, position: &Position, default_count: usize) -> Result<Advice> {
        let settings = self.settings;
        let accepts = |word| settings.accepts(word, &position.rules.alphabet);
        let filter = MoveFilter {
            count: settings.top.unwrap_or(default_count),
            word: settings.pattern.is_some().then_some(&accepts),
            through: settings.through,
        };
        match &self.method {
            Method::ByScore => Ok(Advice {
                moves: strategy::by_score(position, filter),
                ..Advice::default()
            }),
            Method::ByEquity(coach) => {
                // Equity depends on the unseen tiles, which such a position leaves in doubt.
                if let Some(surplus) = warnings::about_surplus(position) {
                    bail!(surplus);
                }
                Ok(coach.advise(position, filter, None))
            }
        }
    }
}
